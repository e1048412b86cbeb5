"""How to solve, and the one interface of every solver."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...encoders import Encoding
from ..errors import WrongModelError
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
    screened: bool = True
    """Whether a group that cannot be filled gives the answer "none" before the solver runs."""
    whole_only: bool = False
    """Whether it needs the whole puzzle, so that presolve must not split it."""
    constraints: tuple[str, ...] = ()
    """The user's extra rules, as SMT-LIB terms."""
    heuristics: str = "ac"
    seed: int = 0
    limit: int | None = None
    is_named: bool = False
    """Whether the user named a solver or an encoding, so that no other may do a part."""

    @property
    def splits(self) -> bool:
        return self.presolve and not self.whole_only

    def solve(self, problem: Problem, job: Job) -> Iterator[Digits]:
        for digits in self.solver(problem, self, job):
            if not problem.admits(digits):
                raise WrongModelError("it breaks an extra rule, or was ruled out before")
            yield digits


def by_search(search: Solve) -> Solve:
    """Makes a solver of a search of our own: it is timed, and passes over what is not admitted."""

    def solve(problem: Problem, method: Method, job: Job) -> Iterator[Digits]:
        found = search(problem, method, job)
        while True:
            with job.timing("solve_seconds"):
                digits = next(found, None)
            if digits is None:
                return
            if problem.admits(digits):
                yield digits

    return solve
