"""One tuned formula in Z3, with restarts against heavy-tailed run times."""

from collections.abc import Collection, Sequence
from itertools import count

from ..encoders import Problem, strengthened
from .replies import decode
from .z3_engine import ConflictLimitError, Engine, Session

TUNED_OPTIONS = {"arith.solver": 2, "relevancy": 0}
"""The older simplex engine is faster on these small sums, and every atom here is relevant."""


def search(
    problem: Problem, engine: Engine, sums_only: Collection[str] = (), wishes: Sequence[str] = ()
) -> list[int] | None:
    """Solves a narrowed problem. Limits count conflicts, not seconds, so answers repeat."""
    for attempt in count():
        limit = min((2000 + 4 * len(problem.places)) * 3**attempt, 2**32 - 1)
        options = {**TUNED_OPTIONS, "random_seed": attempt, "max_conflicts": limit}
        try:
            values = Session(
                engine, strengthened(problem, sums_only=sums_only), options
            ).check_preferring(wishes)
        except ConflictLimitError:
            engine.job.count("restarts")
            continue
        break
    return None if values is None else decode(problem, values)
