"""This module finds the lines of a file that are rows of Kakuro grids, in each dialect."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ...core.errors import InputError, quoted
from ...core.puzzle.model import MAX_SIDE, check_board
from ..text.classifier import hides_data, is_blank, kind_of
from ..text.helpers import is_gap
from ..text.sections import Section, Size, sections, size_in
from ..text.signatures import format_in
from ..text.source import GLANCE, Source, located, uncommented
from .table import MAX_FIELDS, SEPARATORS, Fields, GridRow, grid_rows, is_ruler, split_row
from .tokens import has_clue, is_all_cells, token_of

_ONLY_A_COMMENT = re.compile(r"\s*(//|%|# *[0-9]+( ?x ?[0-9]+)?\s*$)")
_LIKE_A_CLUE = re.compile(r"[0-9][^\w\s,;.]|[^\w\s#;][0-9]|\b[cdfa][0-9]", re.IGNORECASE)
_NOTE_IN_FRONT = re.compile(r"^.* \(?(?=0?[-\\/:]+[0-9])")
"""This matches a note that stands before the across clue at the start of a row."""
_WORD = re.compile(r"[^\W\d_]{2}")


class GridDialect(NamedTuple):
    separator: str
    hash_is_a_cell: bool

    def data_of(self, text: str) -> str:
        """Returns a line without its comment.

        Where `#` is a cell, a comment may still follow a row.
        """
        bare = uncommented(text)
        if not self.hash_is_a_cell or bare == text or _ONLY_A_COMMENT.match(text):
            return bare
        for end in (len(text), text.rfind(" #"), text.find(" //")):
            row = split_row(text[:end], self.separator) if end > 0 else ()
            if len(row) > 1 and is_all_cells(row):
                return text[:end]
        return text if format_in(text[len(bare) :]) == "grid" else bare  # a damaged row

    def parse(self, text: str) -> Fields | Size | None:
        if is_blank(text) or text.isspace():
            return None
        if (size := size_in(text)) and size.numbers != (0, 0):
            return size
        row = split_row(text, self.separator)
        if is_all_cells(row) or is_ruler(row):
            return row
        is_damaged = kind_of(text) == "data" and format_in(text) in ("grid", None)
        return row if is_damaged and len(row) > 1 else None


def dialects(source: Source) -> list[GridDialect]:
    """Returns the dialects that are worth trying, the likeliest first."""
    lines = [text[:GLANCE] for _, text in islice(source.lines(), MAX_SIDE)]
    data = [text for text in lines if kind_of(text.lstrip("# ")) == "data"]
    data += [uncommented(text) for text in data]
    used = [sign for sign in SEPARATORS if any(sign in text for text in data)]
    fitting = [sign for sign in used if any(_is_clued_row(split_row(text, sign)) for text in data)]
    hashes = [text for text in lines if "#" in text]
    found = []
    for separator in fitting or used[:1] or " ":
        is_a_cell = any(_comment_has_cells(text, separator) for text in hashes)
        found.append(GridDialect(separator, is_a_cell))
        if hashes:
            found.append(GridDialect(separator, not is_a_cell))
    return found


def _is_clued_row(row: Fields) -> bool:
    return len(row) > 1 and is_all_cells(row) and has_clue(row)


def _comment_has_cells(text: str, separator: str) -> bool:
    """Returns whether what looks like a comment is really cells, so that `#` is a filled cell.

    Comments like `# 6 x 6`, or `# x` after a row, consist of cells only by chance, and do not
    count.
    """
    bare = uncommented(text)
    comment = text[len(bare) :]
    row = split_row(comment, separator)
    if hides_data(comment) or _is_clued_row(row):
        return True
    if len(row) < 2 or not is_all_cells(row):
        return False
    kinds = {token_of(field).kind for field in row}
    return "blank" in kinds or (not bare and "given" not in kinds)


def _starts(section: Section[Fields], row: Fields, distance: int) -> bool:
    """Returns whether a row starts the next grid: it follows a gap, and has no across clue."""
    return is_gap(section, row, distance) and not any(token_of(field).across for field in row)


def tables(source: Source, dialect: GridDialect) -> Iterator[tuple[Section[Fields], list[GridRow]]]:
    """Yields the rows of each grid in a file."""
    for section in sections(source, dialect.parse, MAX_FIELDS, _starts, dialect.data_of):
        with located(section.start):
            if section.size:
                check_board(section.size.numbers[0], section.size.numbers[-1])
            if not section.values:
                raise InputError(f"no row follows the size{source.cut_off(section.start)}")
            rows = list(map(GridRow, section.numbers, section.values))
            rows = grid_rows(rows, dialect.separator, source)
            _check_remarks(section, rows, dialect)
            check_size(section.size, rows)
        yield section, rows


def check_size(size: Size | None, rows: list[GridRow]) -> None:
    """Refuses a grid that differs from its stated size.

    The two sides may be given in either order, and may leave out the top row and the left column.
    """
    height, width = len(rows), len(rows[0].fields)
    if size is None:
        return
    first, second = size.numbers[0], size.numbers[-1]
    if sorted([height, width]) not in (sorted([first, second]), sorted([first + 1, second + 1])):
        cause = f"the size says {first} x {second}, but there are {height} rows and {width} columns"
        is_cut = (width == second and height < first) or (width == first and height < second)
        raise InputError(cause + ("; the file may be cut off" if is_cut else ""))


def _check_remarks(section: Section[Fields], rows: list[GridRow], dialect: GridDialect) -> None:
    """Refuses a remark that has the shape of this grid's rows, since it is a damaged row."""
    top, bottom, width = rows[0].number, rows[-1].number, len(rows[0].fields)
    lacks_top = any(token_of(field).kind == "blank" for field in rows[0].fields[1:])
    lacks_left = not all(row.fields[0] for row in rows)
    used = {field for row in rows for field in row.fields}
    for number, text in (section.above if lacks_top else []) + section.remarks:
        row = split_row(text[:GLANCE], dialect.separator)
        if len(row) >= width and not any(row) and lacks_left and top < number < bottom:
            cause = "an empty row may be a gap or open cells; write _ for an open cell"
            raise InputError(cause, number)
        is_commented_out = uncommented(text) != text and not dialect.hash_is_a_cell and number > top
        is_whole = len(row) >= width and _is_clued_row(row[-width:])
        is_row = is_whole or _has_shape(row[: len(section.values[-1])], width, dialect, used)
        could_be_last = number > top and is_all_cells(row) and not has_clue(row)
        has_place = dialect.hash_is_a_cell or top < number < bottom or could_be_last
        if (is_row and not is_commented_out) or (has_place and _is_hash_row(row, width, used)):
            raise InputError(f"{quoted(text)} looks like a damaged row, not a remark", number)


def _is_hash_row(row: Fields, width: int, used: set[str]) -> bool:
    """Returns whether a comment is really a mistyped row that starts with the filled cell `#`.

    Such a row has as many fields as the others, and more of them are like cells than like words.
    `used` has every field of the grid.
    """
    words = [field for field in row if _WORD.search(field)]
    blanks = [field for field in row if field and field in used and token_of(field).kind == "blank"]
    clues = [field for field in row if re.search("[0-9]", field) and not field.isdigit()]
    return len(row) == width and row[0] == "#" and len(blanks) + len(clues) > len(words)


def _has_shape(row: Fields, width: int, dialect: GridDialect, used: set[str]) -> bool:
    """Returns whether a remark would be a row of the grid if one of its fields were corrected.

    The other fields must be cells, or resemble clues as `17|4` does. Filled cells and digits alone
    do not count, since a title like `6 x 6` consists of those.
    """
    cells = [_NOTE_IN_FRONT.sub("", field) for field in row if field != "#"]
    cells = [cell for cell in cells if not _WORD.search(cell)]
    cells = [cell for cell in cells if _LIKE_A_CLUE.search(cell) or is_all_cells([cell])]
    if cells and _WORD.search(row[0]):  # in a title, `-` or `b` is no cell unless the grid has it
        cells = [cell for cell in cells if cell in used or token_of(cell).kind != "blank"]
    kinds = {token_of(cell).kind for cell in cells if cell}
    hashes = (row if dialect.hash_is_a_cell else row[1:]).count("#")
    return bool(kinds - {"filled", "given"}) and len(cells) >= max(2, width - 1 - hashes)
