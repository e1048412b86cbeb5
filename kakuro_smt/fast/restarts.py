"""This module restarts the core's search with a new seed when it takes too long.

Run times are heavy-tailed: one unlucky early choice can cost minutes where another seed takes a
moment (Gomes, Selman and Kautz, "Boosting combinatorial search through randomization", 1998). So
each attempt has a budget. It counts conflicts and not seconds, so that answers repeat.
"""

from collections.abc import Iterator
from itertools import count, islice

from ..core.job import Job
from ..core.pipeline import search_with_z3
from ..core.puzzle.problem import Digits, Problem
from ..core.z3_solver import TUNED_OPTIONS, ConflictLimitError, Options

_FIRST_CONFLICTS = 2000
_CONFLICTS_PER_CELL = 4
"""The first search gets _FIRST_CONFLICTS conflicts, and this many more for each undecided cell."""
_GROWTH = 3
"""Each restart gets this many times the conflicts of the search before it."""
_MOST_CONFLICTS = 2**32 - 1
"""Z3 takes no larger number."""


def attempts(problem: Problem) -> Iterator[Options]:
    """Yields Z3's options for each attempt, with a new seed and a larger budget each time."""
    budget = _FIRST_CONFLICTS + _CONFLICTS_PER_CELL * len(problem.undecided_cells())
    for seed in count():
        yield {**TUNED_OPTIONS, "random_seed": seed, "max_conflicts": budget}
        budget = min(budget * _GROWTH, _MOST_CONFLICTS)


def search_with_restarts(problem: Problem, job: Job, attempts_made: int = 0) -> Iterator[Digits]:
    """Runs the core's search again and again, until one attempt stays within its budget."""
    found: list[Digits] = []
    for options in islice(attempts(problem), attempts_made, None):
        try:
            for digits in search_with_z3(problem.without(*found), job, options):
                found.append(digits)
                yield digits
            return
        except ConflictLimitError:
            job.count("restarts")
