"""This module splits lines into fields, and removes a spreadsheet's padding and numbering."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from ...core.errors import InputError
from ...core.puzzle.model import MAX_SIDE
from ..text.source import Source, checked_line, fields
from .tokens import is_all_cells, token_of

PAST_LIMIT = f"the board is past the limit of {MAX_SIDE} x {MAX_SIDE} cells"
SEPARATORS = ("|", ";", "\t", ",", " ")
MAX_FIELDS = 2 * MAX_SIDE
"""This leaves room for the empty columns that a spreadsheet adds."""
_COLUMN_NAMES = "".join(f",{a}{b}" for a in ("", *ascii_uppercase) for b in ascii_uppercase) + ","

Fields = tuple[str, ...]


class GridRow(NamedTuple):
    number: int
    fields: Fields


def split_row(text: str, separator: str) -> Fields:
    if separator == " ":
        found = re.sub(
            r"(?<=[0-9]), (?=[0-9]+\))", ",", checked_line(text)
        ).split()  # (17, 4) is one
    else:
        try:
            found = next(
                csv.reader([checked_line(text)], delimiter=separator, skipinitialspace=True)
            )
        except csv.Error as error:
            raise InputError(f"the quotes do not match: {error}") from None
    if len(found) > MAX_FIELDS:
        raise InputError(PAST_LIMIT)
    return tuple([field.strip(" \t\f\v\"'()[]") for field in found])


def _counts_up(labels: Sequence[str]) -> bool:
    """Returns whether the labels count up like 1 2 3 or A B C, as along the edge of a sheet."""
    if len(labels) > 1 and all(re.fullmatch("[0-9]{1,8}", label) for label in labels):
        return all(int(a) + 1 == int(b) for a, b in pairwise(labels))
    return len(labels) > 1 and f",{','.join(labels).upper()}," in _COLUMN_NAMES


def is_ruler(row: Fields) -> bool:
    """Returns whether a row numbers the columns. It may start with a corner such as `y\\x`."""
    labels = fields(" ".join(row))
    return _counts_up(labels) or (len(labels) > 3 and _counts_up(labels[1:]))


def is_numbering(edge: Sequence[str]) -> bool:
    """Returns whether the fields along an edge only count, as 1 2 3, as 1: 2: 3: or as 3 2 1."""
    labels = [field.rstrip(":.") for field in edge]
    return _counts_up(labels) or (len(labels) > 2 and _counts_up(labels[::-1]))


def _unnumbered(rows: list[GridRow]) -> list[GridRow]:
    """Returns the rows without the numbers or letters that label them, on any of the four sides."""
    while len(rows) > 1 and is_ruler(rows[0].fields):
        rows = rows[1:]
    bottom = list(filter(None, rows[-1].fields))
    if len(rows) > 2 and len(bottom) > 2 and is_numbering(bottom):
        rows = rows[:-1]
    rows = _trimmed(rows)
    different = dict.fromkeys(row.fields for row in rows)  # a row may be typed twice
    if is_numbering([row[0] if row else "" for row in different]):
        rows = _trimmed([GridRow(number, row[1:]) for number, row in rows])
    if len(rows) > 2 and is_numbering([row[-1] if row else "" for _, row in rows]):
        rows = [GridRow(number, row[:-1]) for number, row in rows]
    return rows


def grid_rows(rows: list[GridRow], separator: str, source: Source) -> list[GridRow]:
    """Returns the rows of the grid itself, all of one length."""
    is_stripped = all(row.fields[-1:] != ("",) for row in rows)
    rows = _unnumbered(rows)
    if separator == "\t":
        rows = _realigned(rows, is_stripped)
    if max(len(rows), len(rows[0].fields)) > MAX_SIDE:
        raise InputError(PAST_LIMIT, rows[0].number)
    width = Counter(len(row.fields) for row in rows).most_common(1)[0][0]
    for number, row in rows:
        if len(row) != width:
            remark = source.cut_short(number) if len(row) < width and is_all_cells(row[:-1]) else ""
            raise InputError(
                f"ragged row: {len(row)} cells, but others have {width}{remark}", number
            )
    return rows


def _trimmed(rows: list[GridRow]) -> list[GridRow]:
    """Drops the empty outer columns that spreadsheets and `|` borders add."""
    used = [x for row in rows for x, field in enumerate(row.fields) if field]
    left, right = min(used, default=0), max(used, default=0) + 1
    # An empty field may be an open cell, so a row that is longer than the first is not padded.
    longest = max(len(rows[0].fields), right)
    spelled = _spells_blanks(rows)
    return [
        GridRow(n, row[left : right if spelled or len(row) <= longest else None]) for n, row in rows
    ]


def _spells_blanks(rows: list[GridRow]) -> bool:
    """Returns whether the grid has a sign for open cells, so that its empty fields are not open."""
    return any(token_of(f).kind == "blank" for row in rows for f in row.fields if f and f != "-")


def _realigned(rows: list[GridRow], is_stripped: bool) -> list[GridRow]:
    """Mends rows that are separated by tabs.

    Typists add tabs to line cells up, and editors remove them from the ends of lines.
    """
    packed = [GridRow(number, tuple(filter(None, row))) for number, row in rows]
    if len({len(row.fields) for row in packed}) == 1 and any(
        token_of(field).kind == "blank" for row in packed for field in row.fields
    ):
        return packed
    width = len(rows[0].fields)
    if is_stripped and not _spells_blanks(rows) and any(len(r.fields) < width for r in rows[:-1]):
        return [GridRow(number, row + ("",) * (width - len(row))) for number, row in rows]
    return rows
