"""Kakuro grids, typed or saved from a spreadsheet: one row a line.

`table` splits the lines, `tokens` knows the spellings of a cell, and `board` makes the puzzle.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ..errors import InputError, printable, quoted
from ..puzzle.model import MAX_SIDE, Kakuro, Puzzle, check_board
from .board import kakuro_of
from .parts import Part, Size, parts, size_in
from .reading import Reading
from .remarks import is_blank, is_words
from .table import Fields, Row, board_rows, counts_up, is_ruler, separator_of, split
from .text import Source, located, uncommented
from .tokens import token_of

_GLANCE = 10_000
"""Characters: enough for a row of the widest board."""
_ONLY_A_COMMENT = re.compile(r"\s*(//|%|# *[0-9]+( ?x ?[0-9]+)?\s*$)")
NO_CLUE = "this grid has no clue like 17\\4, so it is no Kakuro; a Sudoku or a solution is not read"


def is_typical(text: str) -> bool:
    row = split(text, separator_of([text]))
    return len(row) > 1 and (_has_clue(row) or "\\" in row) and _is_mostly_cells(row)


def _has_clue(row: Fields) -> bool:
    return any(token_of(field).kind == "clue" for field in row)


def _is_mostly_cells(row: Fields) -> bool:
    kinds = [token_of(field).kind for field in row if field]
    return 2 * kinds.count("unknown") < len(kinds)


def _is_all_cells(row: Fields) -> bool:
    return all(token_of(field).kind != "unknown" for field in row)


def _hash_is_a_cell(source: Source, separator: str) -> bool:
    """It is if a line with what might be a comment is a row, and as wide as a row without."""
    widths: dict[bool, set[int]] = {True: set(), False: set()}
    for text in list(dict.fromkeys(source.lines))[: 2 * MAX_SIDE]:
        row = split(text[:_GLANCE], separator)
        if len(row) > 1 and _is_mostly_cells(row) and not is_words(text.lstrip("# ")):
            has_hash = uncommented(text) != text and "#" in text
            if not has_hash or _is_hash_row(text, separator):
                widths[has_hash].add(len(row))
    return bool(widths[True] & widths[False] if widths[False] else widths[True])


def _is_hash_row(text: str, separator: str) -> bool:
    """Comments like `# 2` and `# 6 x 6` are made of cells too."""
    rest = text[len(uncommented(text)) :]
    row = split(rest, separator)
    return _is_all_cells(row) and (_has_clue(row) or not any(map(str.isdigit, rest)))


def _parse(text: str, separator: str, hash_is_a_cell: bool) -> Fields | Size | None:
    bare = uncommented(text)
    if hash_is_a_cell and bare != text and not _ONLY_A_COMMENT.match(text):
        for end in (len(text), text.rfind(" #"), text.find(" //")):  # a comment may still follow
            row = split(text[:end], separator) if end > 0 else ()
            if len(row) > 1 and _is_all_cells(row):
                return row
        if _has_clue(row := split(text, separator)) and _is_mostly_cells(row):
            return row  # damaged
    if is_blank(bare):
        return None
    if (size := size_in(bare)) and size.numbers != (0, 0):
        return size
    row = split(bare, separator)
    if _is_all_cells(row) or is_ruler(row):
        return row
    return row if len(row) > 1 and not is_words(bare) and not _is_header(row) else None


def _is_header(row: Fields) -> bool:
    return all(field.isalpha() and token_of(field).kind == "unknown" for field in row)


def _starts(part: Part[Fields], row: Fields, gap: int) -> bool:
    """A top row has no across clue."""
    return part.is_wide(gap) and not any(token_of(field).across for field in row)


def tables(source: Source) -> Iterator[tuple[Part[Fields], list[Row]]]:
    """The rows of each grid in a file."""
    separator = separator_of(source.lines)
    is_cell = any("#" in text for text in source.lines) and _hash_is_a_cell(source, separator)
    for part in parts(
        source, partial(_parse, separator=separator, hash_is_a_cell=is_cell), _starts
    ):
        with located(part.start):
            if part.size:
                check_board(part.size.numbers[0], part.size.numbers[-1])
            if not part.values:
                raise InputError(f"no row follows the size{source.cut_off(part.start)}")
            rows = list(map(Row, part.numbers[: 2 * MAX_SIDE + 1], part.values))
            rows = board_rows(rows, separator, source)
            check_size(part.size, rows)
        _check_between(part, rows, source, separator)
        yield part, rows


def check_size(size: Size | None, rows: list[Row]) -> None:
    """The grid says which side is which. A size may leave out the top row and the left column."""
    height, width = len(rows), len(rows[0].fields)
    if size is None:
        return
    first, second = size.numbers[0], size.numbers[-1]
    if sorted([height, width]) not in (sorted([first, second]), sorted([first + 1, second + 1])):
        cause = f"the size says {first} x {second}, but there are {height} rows and {width} columns"
        raise InputError(cause + ("; the file may be cut off" if height < first else ""))


def _check_between(part: Part[Fields], rows: list[Row], source: Source, separator: str) -> None:
    """Looks at the lines in and around a grid that were taken for remarks, but may be rows."""
    top, bottom, width = rows[0].number, rows[-1].number, len(rows[0].fields)
    open_top = any(token_of(field).kind == "blank" for field in rows[0].fields[1:])
    open_left = not all(row.fields[0] for row in rows)
    around = range(max(1, part.numbers[0] - 1), min(bottom + 1, len(source.lines)) + 1)
    for number in sorted(set(around).difference(part.numbers)):
        text = source.lines[number - 1]
        row = split(text[:_GLANCE], separator)
        if len(row) >= width and not any(row) and open_left and top < number < bottom:
            cause = "an empty row may be a gap or open cells; write _ for an open cell"
            raise InputError(cause, number)
        if not size_in(text) and len(row) >= width - 1 and _has_clue(row) and _is_mostly_cells(row):
            if number < top and open_top:
                cause = f"{quoted(text)} looks like a damaged top row, not like a remark"
                raise InputError(cause, number)
            part.warnings.append(f"line {number} looks like a row, but is read as a remark")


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
    with_clues = [row for row in rows if _has_clue(row.fields)]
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
