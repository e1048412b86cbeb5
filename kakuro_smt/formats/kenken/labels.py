"""This module writes a KenKen as rows of cage labels, with each clue in its cage's first cell.

    #kenken www.kenkenpuzzle.com Puzzle 1 3x3 Medium
    r1.3+,r1,r2.3/
    ...

Some courses give this format to their students' programs. `regions` reads it.
"""

from ...core.puzzle.model import Cell, KenKen
from .regions import read as read

_HEADER = "#kenken www.kenkenpuzzle.com Puzzle 1 {size}x{size} Medium"
"""Some programs skip the first line unread, and some match it word for word."""


def write(puzzle: KenKen) -> list[str]:
    entries: dict[Cell, str] = {}
    for number, cage in enumerate(puzzle.cages, 1):
        entries |= dict.fromkeys(cage.cells, f"r{number}")
        entries[cage.cells[0]] += f".{cage.clue}"
    lines = range(puzzle.size)
    rows = [",".join(entries[x, y] for x in lines) for y in lines]
    return [_HEADER.format(size=puzzle.size), *rows]
