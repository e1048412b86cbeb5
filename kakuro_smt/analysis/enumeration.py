"""Uniqueness and counting. Components are independent, so their counts multiply."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product

from ..errors import InputError, UndecidedError
from ..job import Job
from ..presolve.components import split
from ..presolve.reach import impossible_group
from ..puzzle.model import Cell, Entry, Puzzle, Solution
from ..puzzle.reduction import to_problem
from ..puzzle.verifier import certified
from .streams import component_solutions


@dataclass(frozen=True)
class Uniqueness:
    """`status` is unique, multiple, none or unknown. `other` is a second solution."""

    status: str
    solution: Solution | None = None
    other: Solution | None = None
    message: str = ""

    @property
    def cells(self) -> tuple[Entry, ...]:
        return self.solution.cells if self.solution else ()

    @property
    def differing(self) -> tuple[Cell, ...]:
        return tuple(a[:2] for a, b in zip(self.cells, self.other or ()) if a != b)


@dataclass(frozen=True)
class Count:
    """At least `count` solutions; exactly so if `complete`. `message` names a limit of the job."""

    count: int
    complete: bool
    solutions: tuple[Solution, ...] = ()
    message: str = ""

    @property
    def status(self) -> str:
        return "unknown" if self.message else "solved" if self.count else "none"


class _Space:
    """A puzzle's components, and each one's solutions as far as they have been asked for."""

    def __init__(self, puzzle: Puzzle, job: Job) -> None:
        job.check()
        problem = to_problem(puzzle)
        self._puzzle, self._job = puzzle, job
        self._split = None if impossible_group(problem) else split(problem, job.check, probing=True)
        parts = self._split.parts if self._split else []
        self.streams = [component_solutions(part, job) for part, _ in parts]
        self.first: list[list[int]] = []
        for stream in self.streams:
            if (digits := next(stream, None)) is None:
                self._split = None
                break
            self.first.append(digits)
        self.solvable = self._split is not None

    def solution(self, choice: list[list[int]]) -> Solution:
        assert self._split
        self._job.check()
        return certified(self._puzzle, self._split.digits(choice))


def all_solutions(puzzle: Puzzle, job: Job) -> Iterator[Solution]:
    """Each new solution of a component is combined with all those of the components before it."""
    space = _Space(puzzle, job)
    if not space.solvable:
        return
    yield space.solution(space.first)
    found = [[digits] for digits in space.first]
    for index, stream in enumerate(space.streams):
        for digits in stream:
            if index < len(found) - 1:
                found[index].append(digits)
            for earlier in product(*found[:index]):
                yield space.solution([*earlier, digits, *space.first[index + 1 :]])


def check_puzzle(puzzle: Puzzle, job: Job) -> Uniqueness:
    found: list[Solution] = []
    try:
        for solution in islice(all_solutions(puzzle, job), 2):
            found.append(solution)
    except UndecidedError as error:
        return Uniqueness("unknown", found[0] if found else None, None, str(error))
    if not found:
        return Uniqueness("none", message=impossible_group(to_problem(puzzle)) or "")
    if len(found) == 1:
        return Uniqueness("unique", found[0])
    return Uniqueness("multiple", found[0], found[1])


def _totals(puzzle: Puzzle, job: Job) -> Iterator[int]:
    """Ever better lower bounds. The last is the number of solutions."""
    space = _Space(puzzle, job)
    if not space.solvable:
        return
    space.solution(space.first)
    yield (total := 1)
    for index, stream in enumerate(space.streams):
        before = total
        for digits in stream:
            space.solution([*space.first[:index], digits, *space.first[index + 1 :]])
            yield (total := total + before)


def count_solutions(puzzle: Puzzle, limit: int | None, keep: bool, job: Job) -> Count:
    """With `keep`, the solutions are listed as well."""
    if limit is not None and limit < 1:
        raise InputError("the limit must be at least 1")
    total = 0
    kept: list[Solution] = []

    def listed() -> Iterator[int]:
        for solution in all_solutions(puzzle, job):
            kept.append(solution)
            yield len(kept)

    try:
        for total in listed() if keep else _totals(puzzle, job):
            if limit is not None and total > limit:
                return Count(limit, False, tuple(kept[:limit]))
    except UndecidedError as error:
        return Count(total, False, tuple(kept[:total]), str(error))
    return Count(total, True, tuple(kept))
