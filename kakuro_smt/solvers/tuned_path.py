"""The default path: narrow, split into components, probe the small ones, and let Z3 do the rest."""

from ..encoders import encode_decided
from ..job import Job
from ..presolve.components import split
from ..puzzle.problem import Problem
from .search import search
from .sweep.sweep import Sweep, Tiling
from .z3_engine import evaluate

DEFAULT_TILING = Tiling()


def solve_component(
    component: Problem, job: Job, tiling: Tiling = DEFAULT_TILING
) -> list[int] | None:
    if len(component.places) <= tiling.above:
        return search(component, job)
    return Sweep(component, job, tiling).run()


def solve_tuned(problem: Problem, job: Job, tiling: Tiling = DEFAULT_TILING) -> list[int] | None:
    with job.timing("narrow_seconds"):
        pieces = split(problem, job.check, probing=True)
    if pieces is None:
        return None
    job.count("cells_left_by_narrowing", sum(len(cells) for _, cells in pieces.parts))
    if pieces.parts:
        return pieces.solve(lambda part: solve_component(part, job, tiling))
    with job.timing("build_seconds"):
        formula = encode_decided(pieces.narrowed)
    return evaluate(formula, job)
