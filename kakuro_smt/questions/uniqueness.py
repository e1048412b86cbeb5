"""This module tests uniqueness: it rules out the first solution, and asks for another."""

from contextlib import suppress
from dataclasses import dataclass
from math import dist
from typing import Literal

from ..core.errors import InputError, UndecidedError
from ..core.job import Job
from ..core.puzzle.domains import singleton
from ..core.puzzle.model import Cell, Entry, Puzzle, Solution
from ..core.puzzle.problem import Digits, Problem
from ..core.puzzle.reduction import to_problem
from ..core.puzzle.verifier import certified
from ..fast.presolve.components import components
from ..fast.presolve.narrowing import narrowed
from ..solvers import PRESOLVING
from ..solvers.method import Method
from ..solvers.solving import solutions, why_none
from .sampling import sample
from .suggestions import suggested_givens

Verdict = Literal["unique", "multiple", "none", "unknown"]

_PARTS = 4
"""The quick look for a second solution tries this many components."""
_PATCH_CELLS = 80
"""It changes at most this many cells of a component."""
_NODES = 150
"""Its search of one component stops after this many nodes."""


@dataclass(frozen=True)
class Uniqueness:
    """This is the result of `check`, whose `status` says how many solutions a puzzle has.

    `other` is a second solution. If `givens` were asked for, they leave exactly one solution.
    """

    status: Verdict
    solution: Solution | None = None
    other: Solution | None = None
    message: str = ""
    givens: tuple[Entry, ...] = ()

    @property
    def cells(self) -> tuple[Entry, ...]:
        return self.solution.cells if self.solution else ()

    @property
    def differing(self) -> tuple[Cell, ...]:
        return tuple(a[:2] for a, b in zip(self.cells, self.other or ()) if a != b)


def check_puzzle(
    puzzle: Puzzle, job: Job, method: Method = PRESOLVING, suggest: bool = False
) -> Uniqueness:
    if suggest and method.constraints:
        raise InputError(
            "givens are suggested for the puzzle's own rules; leave out the extra ones"
        )
    found, first = solutions(puzzle, job, method), None
    try:
        if (first := next(found, None)) is None:
            return Uniqueness("none", message=why_none(puzzle))
        if (second := next(found, None)) is None:
            return Uniqueness("unique", first)
    except UndecidedError as error:
        return Uniqueness("unknown", first, None, str(error))
    try:
        givens = suggested_givens(puzzle, first.cells, job) if suggest else ()
    except UndecidedError as error:
        return Uniqueness("unknown", first, second, f"there are several solutions, but {error}")
    return Uniqueness("multiple", first, second, "", givens)


def finds_another_quickly(solution: Solution, job: Job) -> bool:
    """Returns whether a short search finds a second solution. False proves nothing."""
    known = [digit for _, _, digit in solution]
    with suppress(UndecidedError):
        tight = narrowed(to_problem(solution.puzzle), job.check)
        assert tight, "narrowing loses no solution"
        smallest_first = sorted(components(tight), key=lambda part: len(part.cells))
        for part, cells in smallest_first[:_PARTS]:
            own = [known[cell] for cell in cells]
            for digits in sample(_patch(part, own, job), job, 1, _NODES).solutions:
                changed = dict(zip(cells, digits))
                whole = [changed.get(cell, digit) for cell, digit in enumerate(known)]
                certified(solution.puzzle, whole)
                return True
    return False


def _patch(part: Problem, known: Digits, job: Job) -> Problem:
    """Returns the problem of the other solutions that differ from `known` only near the middle."""
    middle = part.places[len(known) // 2]
    nearest = sorted(range(len(known)), key=lambda cell: dist(part.places[cell], middle))
    domains = list(part.domains)
    for cell in nearest[_PATCH_CELLS:]:
        domains[cell] = singleton(known[cell])
    return (narrowed(part.with_domains(domains), job.check) or part).without(known)
