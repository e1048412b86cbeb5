"""How to solve, and the one interface of every solver."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..encoders import Encoding
from ..job import Job
from ..puzzle.problem import Digits, Problem

Solve = Callable[[Problem, "Method", Job], Iterator[Digits]]
"""A solver. It yields a problem's solutions one by one, as far as they are asked for.

It ends when there is no other, and raises UndecidedError when it cannot tell.
"""


class Method(NamedTuple):
    """Every choice is made. `solvers.method_for` makes one from what a user asks for."""

    solver: Solve
    encoding: Encoding | None
    """None for a solver that needs no formula."""
    presolve: bool
    complete: bool = True
    """Whether the solver can tell that there is no solution."""
    heuristics: str = "ac"
    seed: int = 0
    limit: int | None = None

    def solve(self, problem: Problem, job: Job) -> Iterator[Digits]:
        return self.solver(problem, self, job)


def by_search(search: Solve) -> Solve:
    """Makes a solver of a search of our own: it is timed, and passes over excluded solutions."""

    def solve(problem: Problem, method: Method, job: Job) -> Iterator[Digits]:
        found = search(problem, method, job)
        while True:
            with job.timing("solve_seconds"):
                digits = next(found, None)
            if digits is None:
                return
            if digits not in problem.excluded:
                yield digits

    return solve
