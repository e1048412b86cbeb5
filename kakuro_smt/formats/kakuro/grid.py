"""Kakuro grids, typed or saved from a spreadsheet: one row a line.

`rows` finds the lines, `table` splits them, `tokens` knows the spellings of a cell, and `blanks`
makes the puzzle.
"""

from collections.abc import Iterator
from dataclasses import replace

from ...core.errors import InputError, printable
from ...core.puzzle.model import Kakuro, Puzzle
from ..reading import Reading
from ..text.source import Source
from .blanks import kakuro_of
from .rows import has_clue, is_mostly_cells, tables
from .table import GridRow, is_numbering, separator_of, split
from .tokens import token_of

NO_CLUE = "this grid has no clue like 17\\4, so it is no Kakuro; a Sudoku or a solution is not read"


def is_typical(text: str) -> bool:
    row = split(text, separator_of([text]))
    if "+" in text:  # a cage, though its cells may look like clues: 4+ 0,0 0,1
        return False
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
            doubts = [] if part.size else _in_pieces(puzzle, rows, source)
            before = Reading(puzzle, (*part.warnings, *doubts))
    assert before
    yield before


def _without_solution(rows: list[GridRow]) -> list[list[GridRow]]:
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


def _in_pieces(puzzle: Kakuro, rows: list[GridRow], source: Source) -> list[str]:
    """With no gap and no size, two puzzles look just like one that falls into two pieces."""
    down = _cuts([y for _, y in puzzle.cells], [y for _, y, way, _ in puzzle.clues if way == "v"])
    across = _cuts([x for x, _ in puzzle.cells], [x for x, _, way, _ in puzzle.clues if way == "h"])
    if not (down or across):
        return []
    place = f"row {down[0]}" if down else f"column {across[0]}"
    cause = (
        f"no run crosses {place}, so this may be two puzzles; put the second below an empty "
        f"line, or the size '{puzzle.width} {puzzle.height}' above a single one"
    )
    typed = [source.lines[number - 1] for number, _ in rows]
    is_ours = typed in (_aligned(puzzle), with_commas(puzzle))  # what we write must open again
    if is_ours or len(down) + len(across) > 1:  # so many pieces are a design, not an accident
        return [cause]
    raise InputError(cause, rows[down[0] if down else 0].number)


def _cuts(of_cells: list[int], of_clues: list[int]) -> list[int]:
    """The rows, or columns, that have clues and no open cell, but lie past one."""
    first_open = min(of_cells, default=0)
    return sorted(place for place in set(of_clues) - set(of_cells) if place > first_open)


def _fields(puzzle: Kakuro, open_cell: str) -> list[list[str]]:
    values = {clue[:3]: str(clue.value) for clue in puzzle.clues}
    rows = [[open_cell] * puzzle.width for _ in range(puzzle.height)]
    for x, y in puzzle.filled:
        rows[y][x] = values.get((x, y, "v"), "") + "\\" + values.get((x, y, "h"), "")
    for x, y, digit in puzzle.givens:
        rows[y][x] = str(digit)
    return rows


def _aligned(puzzle: Kakuro) -> list[str]:
    rows = _fields(puzzle, "_")
    room = max(len(field) for row in rows for field in row)
    return [" ".join(field.ljust(room) for field in row).rstrip() for row in rows]


def with_commas(puzzle: Kakuro) -> list[str]:
    framed = all(x and y for x, y in puzzle.cells)  # or else empty fields could pass for padding
    return [",".join(row) for row in _fields(puzzle, "" if framed else "_")]


def check_writable(puzzle: Kakuro) -> None:
    if any(clue.value == 0 for clue in puzzle.clues):
        raise InputError("a grid cannot hold a clue of 0, which means no clue; use clues or json")
    rows = _fields(puzzle, "_")
    edges = [rows[-1], [row[0] for row in rows], [row[-1] for row in rows]]
    if all(map(str.isdigit, rows[0])) or any(map(is_numbering, edges)):
        raise InputError("a grid's edge cannot be given digits alone; use json")
    if not puzzle.clues:
        raise InputError("a grid needs a clue; use clues or json")


def write(puzzle: Kakuro) -> list[str]:
    check_writable(puzzle)
    title = " ".join(printable(puzzle.title).split())
    return [f"# {title}", *_aligned(puzzle)] if title else _aligned(puzzle)
