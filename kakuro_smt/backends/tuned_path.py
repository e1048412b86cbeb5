"""The default path: narrow, split into components, and let Z3 search what is left."""

from ..encoders import Problem, components, encode_decided, is_open, narrowed, totals_can_agree
from ..job import Job
from .replies import decode
from .search import search
from .sweep import Sweep, Tiling
from .z3_engine import Engine, evaluate

DEFAULT_TILING = Tiling()


def split(problem: Problem, job: Job) -> tuple[Problem, list[tuple[Problem, list[int]]]] | None:
    """The narrowed problem and its components, or None if that much shows it has no solution."""
    with job.timing("narrow_seconds"):
        tight = narrowed(problem, job.check)
        if tight is None:
            return None
        parts = list(components(tight))
        job.stats["cells_left_by_narrowing"] = sum(map(is_open, tight.domains)) if parts else 0
        if not all(totals_can_agree(part) for part, _ in parts):
            return None
    # Small parts first: they are the quickest to show that there is no solution.
    return tight, sorted(parts, key=lambda part: len(part[1]))


def solve_component(
    component: Problem, engine: Engine, tiling: Tiling = DEFAULT_TILING
) -> list[int] | None:
    if len(component.places) <= tiling.above:
        return search(component, engine)
    return Sweep(component, engine, tiling).run()


def solve_tuned(problem: Problem, job: Job, tiling: Tiling = DEFAULT_TILING) -> list[int] | None:
    if (found := split(problem, job)) is None:
        return None
    tight, parts = found
    if not parts:
        with job.timing("build_seconds"):
            formula = encode_decided(tight)
        values = evaluate(formula, job)
        return None if values is None else decode(tight, values)
    engine = Engine(job)
    digits = [domain.bit_length() for domain in tight.domains]
    for part, cells in parts:
        if (solved := solve_component(part, engine, tiling)) is None:
            return None
        for cell, digit in zip(cells, solved):
            digits[cell] = digit
    return digits
