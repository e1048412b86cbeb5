"""One tuned formula in Z3, with restarts against heavy-tailed run times."""

from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple

from ..encoders import strengthened
from ..job import Job
from ..puzzle.problem import Problem
from .replies import decode
from .z3_engine import ConflictLimitError, Session

TUNED_OPTIONS = {"arith.solver": 2, "relevancy": 0}
"""The older simplex engine is faster on these small sums, and every atom here is relevant."""


class Guide(NamedTuple):
    """What the sweep changes in a window's formula."""

    sums_only: Collection[str] = ()
    """The labels of the runs that are relaxed to their sums."""
    facts: Sequence[str] = ()
    wishes: Sequence[Sequence[str]] = ()


_UNGUIDED = Guide()


def search(problem: Problem, job: Job, guide: Guide = _UNGUIDED) -> list[int] | None:
    """Solves a narrowed problem. Limits count conflicts, not seconds, so answers repeat."""
    for attempt in count():
        limit = min((2000 + 4 * len(problem.places)) * 3**attempt, 2**32 - 1)
        options = {**TUNED_OPTIONS, "random_seed": attempt, "max_conflicts": limit}
        session = Session(job, strengthened(problem, sums_only=guide.sums_only), options)
        session.add(f"(assert {fact})" for fact in guide.facts)
        try:
            values = session.check_preferring(guide.wishes)
            break
        except ConflictLimitError:
            job.count("restarts")
    return None if values is None else decode(problem, values)
