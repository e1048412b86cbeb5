"""This module reads and writes Kakuro grids, whether typed or saved from a spreadsheet.

`rows` finds the lines, `table` splits them, `tokens` knows the spellings of a cell, and `blanks`
makes the puzzle.
"""

from dataclasses import replace
from itertools import pairwise

from ...core.errors import InputError, printable
from ...core.puzzle.model import Kakuro, Puzzle
from ..reading import Reading
from ..text.helpers import first_fit, solution_from
from ..text.source import Source
from ..text.strays import BRACKETS
from .blanks import kakuro_of
from .rows import GridDialect, dialects, tables
from .table import GridRow, is_numbering
from .tokens import has_clue, token_of
from .totals import excess_across, stray_warnings

NO_CLUE = "this grid has no clue like 17\\4, so it is no Kakuro; a Sudoku or a solution is not read"


def read(source: Source, needs_clue: bool = True) -> list[Reading]:
    return first_fit(dialects(source), lambda dialect: _readings(source, dialect, needs_clue))


def _readings(source: Source, dialect: GridDialect, needs_clue: bool) -> list[Reading]:
    """Returns the puzzles of a text.

    A grid that only fills in the one before it is left out, since it is that puzzle's solution.
    """
    found: list[Reading] = []
    for section, table in tables(source, dialect):
        for rows in _without_solution(table):
            puzzle, odd_cells = kakuro_of(rows, section.title)
            if needs_clue and not puzzle.clues:
                raise InputError(NO_CLUE, rows[0].number)
            if found and _solves(puzzle, found[-1].puzzle):
                found[-1] = found[-1].warned(solution_from(rows[0].number))
            else:
                pieces = [] if section.size else _in_pieces(puzzle)
                strays = odd_cells + stray_warnings(puzzle, section.lines, BRACKETS)
                found.append(Reading(puzzle, (*pieces, *strays, *_typed_twice(puzzle, rows))))
        found[-1] = found[-1].warned(*section.warnings)
    return found


def _without_solution(rows: list[GridRow]) -> list[list[GridRow]]:
    """Splits the rows in two if their lower half is the solution of their upper half."""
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


def _typed_twice(puzzle: Kakuro, rows: list[GridRow]) -> list[str]:
    """Warns of a repeated row, if the across clues then add up to more than the down clues."""
    repeated = [b.number for a, b in pairwise(rows) if a.fields == b.fields and has_clue(a.fields)]
    is_typo = repeated and excess_across(puzzle) > 0 and all(run.clue for run in puzzle.runs)
    return [f"line {repeated[0]} repeats the row above it"] if is_typo else []


def _in_pieces(puzzle: Kakuro) -> list[str]:
    """Warns if no run crosses some row or column.

    Without a gap or a size line, two puzzles that touch look just like one puzzle in two pieces.
    """
    down = _cuts([y for _, y in puzzle.cells], [y for _, y, way, _ in puzzle.clues if way == "v"])
    across = _cuts([x for x, _ in puzzle.cells], [x for x, _, way, _ in puzzle.clues if way == "h"])
    if not (down or across):
        return []
    place = f"row {down[0]}" if down else f"column {across[0]}"
    return [
        f"no run crosses {place}, so this may be two puzzles; put the second below an empty "
        f"line, or the size '{puzzle.width} {puzzle.height}' above a single one"
    ]


def _cuts(of_cells: list[int], of_clues: list[int]) -> list[int]:
    """Returns the rows that have clues but no open cell, and lie below an open cell.

    The arguments are the rows of the open cells and of the clues. It works for columns alike.
    """
    first_open = min(of_cells)
    return sorted(place for place in set(of_clues) - set(of_cells) if place > first_open)


def spelled(puzzle: Kakuro, open_cell: str) -> list[list[str]]:
    """Returns the text of each cell, row by row."""
    values = {clue[:3]: str(clue.value) for clue in puzzle.clues}
    rows = [[open_cell] * puzzle.width for _ in range(puzzle.height)]
    for x, y in puzzle.filled:
        rows[y][x] = values.get((x, y, "v"), "") + "\\" + values.get((x, y, "h"), "")
    for x, y, digit in puzzle.givens:
        rows[y][x] = str(digit)
    return rows


def check_fits_a_grid(puzzle: Kakuro) -> None:
    """Refuses a puzzle whose grid would be read back as another puzzle, or not at all."""
    if any(clue.value == 0 for clue in puzzle.clues):
        raise InputError("a grid cannot hold a clue of 0, which means no clue; use clues or json")
    rows = spelled(puzzle, "_")
    edges = [rows[-1], [row[0] for row in rows], [row[-1] for row in rows]]
    if all(map(str.isdigit, rows[0])) or any(map(is_numbering, edges)):
        raise InputError("a grid's edge cannot be given digits alone; use json")
    if not puzzle.clues:
        raise InputError("a grid needs a clue; use clues or json")


def write(puzzle: Kakuro) -> list[str]:
    check_fits_a_grid(puzzle)
    rows = spelled(puzzle, "_")
    room = max(len(field) for row in rows for field in row)
    lines = [" ".join(field.ljust(room) for field in row).rstrip() for row in rows]
    title = " ".join(printable(puzzle.title).split())
    return [f"# {title}", *lines] if title else lines
