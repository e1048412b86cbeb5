"""The rules of both puzzles, restated plainly. This shares no logic with any solver."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from math import prod

from ..errors import SolverError
from .model import Cell, Entry, Kakuro, KenKen, Puzzle, Solution, at


@dataclass(frozen=True)
class Violation:
    """A broken rule: missing, extra, range, given, repeat, sum or cage."""

    rule: str
    text: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Verification:
    """True if no rule is broken."""

    violations: tuple[Violation, ...]

    @property
    def status(self) -> str:
        return "invalid" if self.violations else "valid"

    def __bool__(self) -> bool:
        return not self.violations


def violations(puzzle: Puzzle, entries: Iterable[Entry]) -> Iterator[Violation]:
    board = set(product(range(puzzle.width), range(puzzle.height)))
    wanted = board - puzzle.filled if isinstance(puzzle, Kakuro) else board
    largest = 9 if isinstance(puzzle, Kakuro) else puzzle.size
    digits: dict[Cell, int] = {}
    for x, y, digit in entries:
        cell = (x, y)
        if cell not in wanted:
            yield Violation("extra", f"extra cell: {at(cell)} is not an open cell", (cell,))
        elif digits.setdefault(cell, digit) != digit:
            text = f"extra cell: {at(cell)} is listed twice, as {digits[cell]} and as {digit}"
            yield Violation("extra", text, (cell,))
        elif not 1 <= digit <= largest:
            text = f"bad digit: {at(cell)} holds {digit}, not one of 1 to {largest}"
            yield Violation("range", text, (cell,))
    for cell in sorted(wanted.difference(digits), key=lambda cell: cell[::-1]):
        yield Violation("missing", f"missing cell: {at(cell)} has no digit", (cell,))
    if isinstance(puzzle, Kakuro):
        yield from _kakuro(puzzle, wanted, digits)
    else:
        yield from _kenken(puzzle, digits)


def certified(puzzle: Puzzle, digits: Iterable[int]) -> Solution:
    """The solution that a solver's digits make, if they break no rule."""
    entries = tuple([(x, y, digit) for (x, y), digit in zip(puzzle.cells, digits)])
    for violation in violations(puzzle, entries):
        raise SolverError(f"the solver gave a wrong model: {violation.text}")
    return Solution(puzzle, entries)


def _repeats(cells: list[Cell], digits: dict[Cell, int], where: str) -> Iterator[Violation]:
    for digit in sorted({digits[cell] for cell in cells if cell in digits}):
        same = tuple(cell for cell in cells if digits.get(cell) == digit)
        if len(same) > 1:
            text = f"repeated digit: {digit} is at {' and '.join(map(at, same))} in {where}"
            yield Violation("repeat", text, same)


def _kakuro(puzzle: Kakuro, wanted: set[Cell], digits: dict[Cell, int]) -> Iterator[Violation]:
    for x, y, given in puzzle.givens:
        if digits.get((x, y), given) != given:
            text = f"changed given: {at((x, y))} holds {digits[x, y]}, but {given} is given"
            yield Violation("given", text, ((x, y),))
    clues = {clue[:3]: clue for clue in puzzle.clues}
    for direction, word, dx, dy in (("h", "across", 1, 0), ("v", "down", 0, 1)):
        for x, y in sorted([(x, y) for x, y in wanted if (x - dx, y - dy) not in wanted]):
            clue = clues.get((x - dx, y - dy, direction))
            run, values = [], []
            while (cell := (x, y)) in wanted:
                run.append(cell)
                if cell in digits:
                    values.append(digits[cell])
                x, y = x + dx, y + dy
            if len(set(values)) < len(values):
                yield from _repeats(run, digits, f"the {word} run from {at(run[0])}")
            if clue and len(values) == len(run) and sum(values) != clue.value:
                text = f"wrong sum: the {clue} has {' + '.join(map(str, values))} = {sum(values)}"
                yield Violation("sum", text, tuple(run))


def _kenken(puzzle: KenKen, digits: dict[Cell, int]) -> Iterator[Violation]:
    lines = range(puzzle.size)
    for i in lines:
        for name, line in (("row", [(j, i) for j in lines]), ("column", [(i, j) for j in lines])):
            if len({digits.get(cell) for cell in line}) < len(line):
                yield from _repeats(line, digits, f"{name} {i}")
    for cage in puzzle.cages:
        values = [digits[cell] for cell in cage.cells if cell in digits]
        if len(values) < len(cage.cells):
            continue
        holds = {
            "g": values == [cage.target],
            "+": sum(values) == cage.target,
            "*": prod(values) == cage.target,
            "-": len(values) == 2 and max(values) - min(values) == cage.target,
            "/": len(values) == 2 and max(values) == min(values) * cage.target,
        }
        if not (any(holds.values()) if cage.op == "?" else holds[cage.op]):
            text = f"wrong cage: the {cage} holds {', '.join(map(str, values))}"
            yield Violation("cage", text, cage.cells)
