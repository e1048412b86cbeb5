"""Kakuro grids, typed or saved from a spreadsheet: one row a line.

`rows` finds the lines, `table` splits them, `tokens` knows the spellings of a cell, and `board`
makes the puzzle.
"""

from collections.abc import Iterator
from dataclasses import replace

from ..errors import InputError, printable
from ..puzzle.model import Kakuro, Puzzle
from .board import kakuro_of
from .reading import Reading
from .rows import has_clue, is_mostly_cells, tables
from .table import Row, counts_up, separator_of, split
from .text import Source
from .tokens import token_of

NO_CLUE = "this grid has no clue like 17\\4, so it is no Kakuro; a Sudoku or a solution is not read"


def is_typical(text: str) -> bool:
    row = split(text, separator_of([text]))
    return len(row) > 1 and (has_clue(row) or "\\" in row) and is_mostly_cells(row)


def read(source: Source, needs_clue: bool = True) -> Iterator[Reading]:
    """A grid that only fills in the one before it is its solution, not a second puzzle."""
    before: Reading | None = None
    for part, table in tables(source):
        for rows in _without_solution(table):
            puzzle = kakuro_of(rows, part.title)
            if needs_clue and not puzzle.clues:
                raise InputError(NO_CLUE, rows[0].number)
            if before and _solves(puzzle, before.puzzle):
                warning = f"the grid from line {rows[0].number} on is a solution, and is not read"
                before = before._replace(warnings=(*before.warnings, warning))
                continue
            if before:
                yield before
            before = Reading(puzzle, (*part.warnings, *_second_top(rows)))
    assert before
    yield before


def _without_solution(rows: list[Row]) -> list[list[Row]]:
    """A solution may follow its puzzle with no gap."""
    upper, lower = rows[: len(rows) // 2], rows[len(rows) // 2 :]
    if len(upper) == len(lower) and upper[0].fields == lower[0].fields:
        pairs = [pair for a, b in zip(upper, lower) for pair in zip(a.fields, b.fields)]
        changes = {(token_of(a).kind, token_of(b).kind) for a, b in pairs if a != b}
        if changes == {("blank", "given")} and not any(b == "_" for _, b in pairs):
            return [upper, lower]
    return [rows]


def _solves(puzzle: Kakuro, before: Puzzle) -> bool:
    is_full = len(puzzle.givens) == len(puzzle.cells)
    if not (is_full and isinstance(before, Kakuro) and puzzle != before):
        return False
    return replace(puzzle, givens=()) == replace(before, givens=())


def _second_top(rows: list[Row]) -> list[str]:
    """With no gap between them, two puzzles of one width are one puzzle in two pieces."""
    with_clues = [row for row in rows if has_clue(row.fields)]
    for number, row in with_clues[2:]:
        if all(token_of(field).kind in ("filled", "clue") for field in row):
            return [f"no run crosses line {number}; put an empty line above a second puzzle"]
    return []


def _fields(puzzle: Kakuro, open_cell: str) -> list[list[str]]:
    values = {clue[:3]: str(clue.value) for clue in puzzle.clues}
    rows = [[open_cell] * puzzle.width for _ in range(puzzle.height)]
    for x, y in puzzle.filled:
        rows[y][x] = values.get((x, y, "v"), "") + "\\" + values.get((x, y, "h"), "")
    for x, y, digit in puzzle.givens:
        rows[y][x] = str(digit)
    return rows


def _writable(puzzle: Kakuro, open_cell: str) -> list[list[str]]:
    if any(clue.value == 0 for clue in puzzle.clues):
        raise InputError("a grid cannot hold a clue of 0, which means no clue; use clues or json")
    rows = _fields(puzzle, open_cell)
    if all(map(str.isdigit, rows[0])) or counts_up([row[0] for row in rows]):
        raise InputError("a grid's edge cannot be given digits alone; use json")
    if not puzzle.clues:
        raise InputError("a grid needs a clue; use clues or json")
    return rows


def write(puzzle: Kakuro) -> list[str]:
    rows = _writable(puzzle, "_")
    room = max(len(field) for row in rows for field in row)
    lines = [" ".join(field.ljust(room) for field in row).rstrip() for row in rows]
    title = " ".join(printable(puzzle.title).split())
    return [f"# {title}", *lines] if title else lines


def write_csv(puzzle: Kakuro) -> list[str]:
    """No title is written, so no text of a file's can become a formula in a spreadsheet."""
    framed = all(x and y for x, y in puzzle.cells)  # or else empty fields could pass for padding
    return [",".join(row) for row in _writable(puzzle, "" if framed else "_")]
