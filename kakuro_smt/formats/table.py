"""Splitting the rows of a token grid into fields, whichever separator they use."""

import csv
from collections.abc import Callable
from typing import NamedTuple

from ..puzzle.model import MAX_SIDE
from .text import Line, Source

_SEPARATORS = ("|", ";", "\t", ",", " ")
_MAX_FIELDS = 2 * MAX_SIDE
"""Leaves room for the empty columns that a spreadsheet adds."""
_PAST_LIMIT = f"the board is past the limit of {MAX_SIDE} x {MAX_SIDE} cells"


class Row(NamedTuple):
    line: Line
    fields: list[str]


def _split(line: Line, separator: str) -> list[str]:
    text = line.checked()
    if separator == " ":
        fields = text.split()
    elif '"' in text:
        try:
            fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise line.error(f"the quotes do not match: {error}") from None
    else:
        fields = text.split(separator)
    if len(fields) > _MAX_FIELDS:
        return fields[: _MAX_FIELDS + 1]
    return [field.strip().strip("\"'") for field in fields]


def best_separator(lines: list[Line], known: Callable[[str], bool]) -> tuple[str, int]:
    """The separator under which most fields are known tokens, and how many more than are not."""

    def score(separator: str) -> int:
        rows = [_split(line, separator) for line in lines[:12]]
        if separator != " " and all(len(row) == 1 for row in rows):
            return -_MAX_FIELDS
        return sum(1 if known(field) else -1 for row in rows for field in row if field)

    return max(((s, score(s)) for s in _SEPARATORS), key=lambda pair: pair[1])


def split_rows(source: Source, separator: str, skip: int) -> list[Row]:
    """The rows after the first `skip` that hold something. Empty rows stay."""
    rows: list[Row] = []
    full = 0
    for line in source.rows():
        fields = _split(line, separator)
        if skip:
            skip -= any(fields)
            continue
        full += any(fields)
        if len(fields) > _MAX_FIELDS or full > MAX_SIDE or len(rows) > 2 * MAX_SIDE:
            raise line.error(_PAST_LIMIT)
        rows.append(Row(line, fields))
    return rows


def without_padding(rows: list[Row]) -> list[Row]:
    """Drops the empty rows and outer columns that spreadsheets and `|` borders add."""
    full = [row for row in rows if any(row.fields)]
    left = min(next(i for i, field in enumerate(row.fields) if field) for row in full)
    right = max(i for row in full for i, field in enumerate(row.fields) if field) + 1
    if right - left > MAX_SIDE:
        raise full[0].line.error(_PAST_LIMIT)
    if len(full) < len(rows) and not all(row.fields[left] for row in full):
        blank = next(row for row in rows if not any(row.fields))
        raise blank.line.error("an empty row may be a gap or open cells; write _ for an open cell")
    # An empty field may be an open cell, so a row that is longer than the first is not padded.
    longest = max(len(full[0].fields), right)
    return [Row(line, f[left : right if len(f) <= longest else None]) for line, f in full]
