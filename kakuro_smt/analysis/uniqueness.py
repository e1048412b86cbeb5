"""Uniqueness: rule out the first solution, and ask the solver for another."""

from dataclasses import dataclass
from typing import Literal

from ..errors import UndecidedError
from ..job import Job
from ..pipeline import solutions, why_none
from ..puzzle.model import Cell, Entry, Puzzle, Solution
from ..solvers import DEFAULT
from ..solvers.method import Method

Verdict = Literal["unique", "multiple", "none", "unknown"]


@dataclass(frozen=True)
class Uniqueness:
    """`other` is a second solution."""

    status: Verdict
    solution: Solution | None = None
    other: Solution | None = None
    message: str = ""

    @property
    def cells(self) -> tuple[Entry, ...]:
        return self.solution.cells if self.solution else ()

    @property
    def differing(self) -> tuple[Cell, ...]:
        return tuple(a[:2] for a, b in zip(self.cells, self.other or ()) if a != b)


def check_puzzle(puzzle: Puzzle, job: Job, method: Method = DEFAULT) -> Uniqueness:
    found, first = solutions(puzzle, job, method), None
    try:
        if (first := next(found, None)) is None:
            return Uniqueness("none", message=why_none(puzzle))
        second = next(found, None)
    except UndecidedError as error:
        return Uniqueness("unknown", first, None, str(error))
    return Uniqueness("unique" if second is None else "multiple", first, second)
