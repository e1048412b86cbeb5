"""The solutions of one component, one after another."""

from collections.abc import Iterator, Sequence

from ..encoders import any_of, strengthened
from ..job import Job
from ..presolve.components import open_part
from ..presolve.narrowing import narrowed
from ..puzzle.problem import Problem
from ..solvers.dfs import search_all
from ..solvers.replies import decode
from ..solvers.search import TUNED_OPTIONS
from ..solvers.tuned_path import DEFAULT_TILING, solve_component
from ..solvers.z3_engine import Session

_WINDOW = 12
"""The side of the squares in which a large component's first solution is varied."""
_SMALL = 40
"""Up to this many cells, the third and later solutions come faster from the DFS."""


def by_blocking(
    problem: Problem, job: Job, known: Sequence[Sequence[int]] = ()
) -> Iterator[list[int]]:
    """Z3's solutions other than `known`. Each is ruled out before the next check."""
    names = problem.names()

    def block(digits: Sequence[int]) -> str:
        return f"(assert {any_of([f'(not (= {n} {d}))' for n, d in zip(names, digits)])})"

    session = Session(job, strengthened(problem), TUNED_OPTIONS)
    session.add(map(block, known))
    while (values := session.check()) is not None:
        digits = decode(problem, values)
        yield digits
        session.add([block(digits)])


def _variations(problem: Problem, first: list[int], job: Job) -> Iterator[list[int]]:
    """Solutions that differ from `first` within one square. Each has a small formula."""
    squares = [(x // _WINDOW, y // _WINDOW) for x, y in problem.places]
    for square in dict.fromkeys(squares):
        free = (
            d if s == square else 1 << f - 1 for s, d, f in zip(squares, problem.domains, first)
        )
        tight = narrowed(problem._replace(domains=tuple(free)), job.check)
        part, cells = open_part(tight or problem)
        if cells:
            for digits in by_blocking(part, job, [[first[cell] for cell in cells]]):
                changed = dict(zip(cells, digits))
                yield [changed.get(cell, digit) for cell, digit in enumerate(first)]


def component_solutions(component: Problem, job: Job) -> Iterator[list[int]]:
    cells = len(component.places)
    known: list[list[int]] = []
    if cells > DEFAULT_TILING.above:
        if (first := solve_component(component, job)) is None:
            return
        known.append(first)
        yield first
        for digits in _variations(component, first, job):
            known.append(digits)
            yield digits
    for digits in by_blocking(component, job, known):
        yield digits
        if cells <= _SMALL:
            known.append(digits)
            if len(known) == 2:
                yield from (d for d in search_all(component, job) if d not in known)
                return
