"""The `tuned` formula in Z3's SMT core, with restarts.

Run times are heavy-tailed: one unlucky early choice can cost minutes where another seed takes a
moment (Gomes, Selman and Kautz, "Boosting combinatorial search through randomization", 1998). So
each attempt has a budget. It counts conflicts and not seconds, so that answers repeat.
"""

from collections.abc import Iterator
from itertools import count

from ....encoders import encode_tuned
from ...job import Job
from ...puzzle.problem import Digits, Problem
from .engine import ConflictLimitError, Options, Session

TUNED_OPTIONS: Options = {
    "logic": "QF_UFLIA",  # sets up arithmetic alone and, unlike QF_LIA, keeps equalities whole
    "arith.solver": 2,  # the older simplex is faster on these small sums
    "arith.propagate_eqs": False,  # no rule asks whether two cells are equal
    "relevancy": 0,  # every atom is relevant
    "propagate_values": False,  # presolve has done that
    "phase_selection": 2,  # after a conflict, take up the last values again
    "delay_units": True,  # and do not start afresh for each fact that is learnt
}

_FIRST_CONFLICTS, _CONFLICTS_PER_CELL = 2000, 4
_GROWTH = 3
_MOST_CONFLICTS = 2**32 - 1
"""Z3 takes no larger number."""


def attempts(problem: Problem) -> Iterator[Options]:
    """Z3's options for each attempt: a new seed, and a larger budget."""
    budget = _FIRST_CONFLICTS + _CONFLICTS_PER_CELL * len(problem.open_cells())
    for seed in count():
        yield {**TUNED_OPTIONS, "random_seed": seed, "max_conflicts": budget}
        budget = min(budget * _GROWTH, _MOST_CONFLICTS)


def search(problem: Problem, job: Job) -> Iterator[Digits]:
    found: list[Digits] = []
    for options in attempts(problem):
        try:
            for digits in Session(encode_tuned(problem.without(*found)), job, options).models():
                found.append(digits)
                yield digits
            return
        except ConflictLimitError:
            job.count("restarts")
