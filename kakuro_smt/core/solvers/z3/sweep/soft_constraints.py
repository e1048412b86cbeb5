"""A search that follows wishes as far as it can.

Each wish is an assumption. When some cannot hold together, Z3's unsat core names them, and each
of those gives way to its next, weaker form. So wishes steer the search and lose no solution.
"""

from collections.abc import Collection, Sequence

from .....encoders import encode_tuned
from ....job import Job
from ....puzzle.problem import Digits, Origin, Problem
from ..engine import ConflictLimitError, Session
from ..restarts import attempts

Wish = Sequence[str]
"""Terms, the strongest first."""


def search_with_wishes(
    problem: Problem, sums_only: Collection[Origin], facts: list[str], wishes: list[Wish], job: Job
) -> Digits | None:
    for options in attempts(problem):
        session = Session(encode_tuned(problem, sums_only=sums_only), job, options)
        session.add(f"(assert {fact})" for fact in facts)
        try:
            return _granting(session, wishes)
        except ConflictLimitError:
            job.count("restarts")
    raise AssertionError("the attempts have no end")


def _granting(session: Session, wishes: list[Wish]) -> Digits | None:
    ladders = [[f"w_{n}_{rung}" for rung in range(len(wish))] for n, wish in enumerate(wishes)]
    session.add(
        f"(declare-const {name} Bool)(assert (=> {name} {term}))"
        for names, wish in zip(ladders, wishes)
        for name, term in zip(names, wish)
    )
    while (digits := session.check([names[0] for names in ladders if names])) is None:
        if not (core := session.core()):
            return None
        ladders = [[name for name in names if name not in core] for names in ladders]
    return digits
