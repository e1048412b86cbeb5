"""Whole and partial answers: what `solve` prints, and what `verify` and `hint` read."""

import re
from typing import NamedTuple

from ...core.errors import InputError
from ...core.puzzle.model import Cell, Entry, Kakuro, KenKen, Puzzle, Solution
from ..text.source import Source, located, whole


class State(NamedTuple):
    """A player's digits, and the candidates of the cells that have pencil marks."""

    digits: list[Entry]
    marks: dict[Cell, frozenset[int]]


def write_solution(solution: Solution) -> list[str]:
    if isinstance(solution.puzzle, Kakuro):
        return [f"{x} {y} {digit}" for x, y, digit in solution.cells]
    lines = range(solution.puzzle.size)
    return [" ".join(str(solution[x, y]) for x in lines) for y in lines]


def read_entries(data: str | bytes, puzzle: Puzzle) -> list[Entry]:
    """An answer's digits. A number such as 12 is left for the verifier to find fault with."""
    from .written import written_in

    entries = []
    for x, y, text, line in written_in(Source(data), puzzle, has_marks=False):
        if not text.startswith("["):
            with located(line):
                entries.append((x, y, int(text) if text[0] == "-" else whole(text, "a digit")))
    return entries


def read_state(data: str | bytes, puzzle: Puzzle) -> State:
    """Several digits in a cell are pencil marks. A later line replaces them, as a digit does."""
    from .written import written_in

    largest = puzzle.size if isinstance(puzzle, KenKen) else 9
    cells, digits, marks = set(puzzle.cells), [], {}
    for x, y, text, line in written_in(Source(data), puzzle, has_marks=True):
        with located(line):
            numbers = _numbers(text, largest)
            if len(numbers) == 1 and not text.startswith("["):
                digits.append((x, y, numbers[0]))
                continue
            if (x, y) not in cells or not numbers or min(numbers) < 1 or max(numbers) > largest:
                raise InputError(f"pencil marks are digits from 1 to {largest} in an open cell")
            marks[x, y] = frozenset(numbers)
    for x, y, _ in digits:
        marks.pop((x, y), None)
    return State(digits, marks)


def _numbers(text: str, largest: int) -> list[int]:
    """Up to 9, digits need nothing between them."""
    numbers = [whole(piece, "a digit") for piece in re.findall(r"[^\s,/\[\]]+", text)]
    return numbers if largest > 9 else [int(digit) for n in numbers for digit in str(n)]
