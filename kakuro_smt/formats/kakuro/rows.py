"""Which lines of a file are the rows of its Kakuro grids. `#` may be a cell, or start a comment."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from ...core.errors import InputError, quoted
from ...core.puzzle.model import MAX_SIDE, check_board
from ..text.parts import Part, Size, parts, size_in
from ..text.remarks import is_blank, is_words
from ..text.source import Source, located, uncommented
from ..text.walks import is_wide
from .table import Fields, GridRow, grid_rows, is_ruler, separator_of, split
from .tokens import token_of

_GLANCE = 10_000
"""Characters: enough for a row of the widest board."""
_ONLY_A_COMMENT = re.compile(r"\s*(//|%|# *[0-9]+( ?x ?[0-9]+)?\s*$)")


def has_clue(row: Fields) -> bool:
    return any(token_of(field).kind == "clue" for field in row)


def is_mostly_cells(row: Fields) -> bool:
    kinds = [token_of(field).kind for field in row if field]
    return 2 * kinds.count("unknown") < len(kinds)


def _is_all_cells(row: Fields) -> bool:
    return all(token_of(field).kind != "unknown" for field in row)


def _hash_is_a_cell(source: Source, separator: str) -> bool:
    """It is if a line with what might be a comment is a row, and as wide as a row without."""
    plain, hashed = [], []
    for text in list(dict.fromkeys(source.lines))[: 2 * MAX_SIDE]:
        row = split(text[:_GLANCE], separator)
        if len(row) > 1 and is_mostly_cells(row) and not is_words(text.lstrip("# ")):
            if "#" not in text or uncommented(text) == text:
                plain.append(text)
            elif _is_hash_row(text, separator):
                hashed.append(text)
    if plain:
        return not _widths(plain, separator).isdisjoint(_widths(hashed, separator))
    # Every row has a #. If the grid is whole without them, each row has a comment such as `# x`.
    widths = _widths(map(uncommented, hashed), separator)
    cuts_a_clue = any(has_clue(split(text.partition("#")[2], separator)) for text in hashed)
    return len(widths) > 1 or 0 in widths or cuts_a_clue


def _widths(lines: Iterable[str], separator: str) -> set[int]:
    rows = [split(text[:_GLANCE], separator) for text in lines]
    widths = set(map(len, rows))
    if separator == "\t":  # tabs may only line the cells up
        widths.update(len(row) - row.count("") for row in rows)
    return widths


def _is_hash_row(text: str, separator: str) -> bool:
    """Comments like `# 2` and `# 6 x 6` are made of cells too."""
    rest = text[len(uncommented(text)) :]
    row = split(rest, separator)
    return _is_all_cells(row) and (has_clue(row) or not any(map(str.isdigit, rest)))


def _parse(text: str, separator: str, hash_is_a_cell: bool) -> Fields | Size | None:
    bare = uncommented(text)
    if hash_is_a_cell and bare != text and not _ONLY_A_COMMENT.match(text):
        for end in (len(text), text.rfind(" #"), text.find(" //")):  # a comment may still follow
            row = split(text[:end], separator) if end > 0 else ()
            if len(row) > 1 and _is_all_cells(row):
                return row
        if has_clue(row := split(text, separator)) and is_mostly_cells(row):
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
    return is_wide(part, gap) and not any(token_of(field).across for field in row)


def tables(source: Source) -> Iterator[tuple[Part[Fields], list[GridRow]]]:
    """The rows of each grid in a file."""
    separator = separator_of(source.lines)
    is_cell = any("#" in text for text in source.lines) and _hash_is_a_cell(source, separator)
    parse = partial(_parse, separator=separator, hash_is_a_cell=is_cell)
    for part in parts(source, parse, _starts):
        with located(part.start):
            if part.size:
                check_board(part.size.numbers[0], part.size.numbers[-1])
            if not part.values:
                raise InputError(f"no row follows the size{source.cut_off(part.start)}")
            rows = list(map(GridRow, part.numbers[: 2 * MAX_SIDE + 1], part.values))
            rows = grid_rows(rows, separator, source)
            check_size(part.size, rows)
        _check_between(part, rows, source, separator)
        yield part, rows


def check_size(size: Size | None, rows: list[GridRow]) -> None:
    """The grid says which side is which. A size may leave out the top row and the left column."""
    height, width = len(rows), len(rows[0].fields)
    if size is None:
        return
    first, second = size.numbers[0], size.numbers[-1]
    if sorted([height, width]) not in (sorted([first, second]), sorted([first + 1, second + 1])):
        cause = f"the size says {first} x {second}, but there are {height} rows and {width} columns"
        raise InputError(cause + ("; the file may be cut off" if height < first else ""))


def _check_between(part: Part[Fields], rows: list[GridRow], source: Source, separator: str) -> None:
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
        if not size_in(text) and len(row) >= width - 1 and has_clue(row) and is_mostly_cells(row):
            if number < top and open_top:
                cause = f"{quoted(text)} looks like a damaged top row, not like a remark"
                raise InputError(cause, number)
            part.warnings.append(f"line {number} looks like a row, but is read as a remark")
