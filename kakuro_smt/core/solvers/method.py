"""How to solve, and the one interface of every solver."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...encoders import ENCODINGS, Encoding
from ..errors import WrongModelError
from ..job import Job
from ..puzzle.problem import Digits, Problem

Solve = Callable[[Problem, "Method", Job], Iterator[Digits]]
"""A solver. It yields a problem's solutions one by one, as far as they are asked for.

It ends when there is no other, and raises UndecidedError when it cannot tell.
"""

SMT_ENCODINGS = tuple(dict.fromkeys(["tuned", *ENCODINGS]))
SAT_ENCODINGS = ("bool",)


class Method(NamedTuple):
    """Every choice is made. `solvers.method_for` makes one from what a user asks for."""

    solver: Solve
    encoding: Encoding | None
    """None for a solver that needs no formula."""
    presolve: bool
    screened: bool = True
    """Whether a rule that cannot be kept gives the answer "none" before the solver runs."""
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


class Solver(NamedTuple):
    solve: Solve
    encodings: tuple[str, ...] = ()
    """Those that it takes, its default first. A baseline takes none."""
    screened: bool = True
    """False for one that never answers "none", not even where that is plain to see."""
