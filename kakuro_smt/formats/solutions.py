"""This module reads a file that has a solution below its puzzle, and leaves the solution out."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby

from ..core.errors import InputError
from ..core.puzzle.model import Puzzle
from .answers.written import read_entries
from .reading import Reading
from .text.helpers import solution_from
from .text.signatures import format_in
from .text.source import NumberedLine, Source, fields

_MAX_LINES = 50_000
"""A longer file is not read a second time."""
_DIGITS = re.compile(r"[0-9.x#\s,;|\[\]]+", re.IGNORECASE)
_TRIPLE = 3


def is_latin(rows: list[list[str]]) -> bool:
    digits = sorted(str(digit) for digit in range(1, len(rows) + 1))
    return len(rows) > 1 and all(sorted(line) == digits for line in (*rows, *zip(*rows)))


def _cells(text: str) -> list[str]:
    """Returns the cells of a line that has nothing but digits and filled cells, packed or not."""
    found = fields(text) if _DIGITS.fullmatch(text) else []
    return list(found[0]) if len(found) == 1 else found


def _solution_in(lines: list[NumberedLine]) -> list[NumberedLine]:
    """Returns the part of these lines that may be a solution. They all have the same width.

    A KenKen's solution is a Latin square at their end. A Kakuro's solution takes all of them.
    """
    rows = [_cells(text) for _, text in lines]
    width = len(rows[0])
    if is_latin(rows[-width:]):
        return lines[-width:]
    is_cage_numbers = len(rows) == width and all(cell.isdigit() for row in rows for cell in row)
    is_size = width * len(rows) <= _TRIPLE
    return [] if is_size or is_cage_numbers or format_in(lines[0][1]) else lines


def _fills(solution: list[NumberedLine], puzzle: Puzzle) -> bool:
    with suppress(InputError):
        entries = read_entries("\n".join(text for _, text in solution), puzzle)
        filled_in = [(x, y) for x, y, digit in entries if digit <= puzzle.largest_digit]
        return sorted(filled_in) == sorted(puzzle.cells)
    return False


def without_solutions(source: Source, read: Callable[[str], list[Reading]]) -> list[Reading]:
    """Reads the text again without its blocks of bare digits, and returns its puzzles.

    Each block must have a digit for every open cell of a puzzle. If not, the list is empty.
    """
    if source.raw.count("\n") > _MAX_LINES:
        return []
    with suppress(InputError):
        by_width = groupby(source.lines(), lambda line: len(_cells(line[1])))
        blocks = [_solution_in(list(lines)) for width, lines in by_width if width]
        solutions = list(filter(None, blocks))
        # A cage like `x 6 1,1 2,1` looks like a row of a Kakuro's solution, but no Latin square.
        squares = [lines for lines in solutions if is_latin([_cells(text) for _, text in lines])]
        found = _read_without(solutions, source, read)
        return found or (_read_without(squares, source, read) if squares != solutions else [])
    return []


def _read_without(
    solutions: list[list[NumberedLine]], source: Source, read: Callable[[str], list[Reading]]
) -> list[Reading]:
    left_out = {number for solution in solutions for number, _ in solution}
    lines = enumerate(source.raw.split("\n"), 1)
    rest = "\n".join("" if number in left_out else text for number, text in lines)
    try:
        readings = read(rest) if solutions else []
    except InputError:
        return []
    unused = list(solutions)
    for index, reading in enumerate(readings):
        if unused and _fills(unused[0], reading.puzzle):
            readings[index] = reading.warned(solution_from(unused.pop(0)[0][0]))
    return [] if unused else readings
