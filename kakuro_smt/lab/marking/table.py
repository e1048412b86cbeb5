"""This module writes marks.csv, and keeps what the teacher has typed into it.

A hidden copy holds the table as we last made it. A cell that differs from the copy is an edit by
the teacher, and it stays when the class is marked again. So do the teacher's own columns and rows.
"""

import csv
import io
import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...common.files import naming
from ...common.saving import write_atomically
from ...core.errors import InputError, printable
from ..submissions.sources import decoded_text
from .results import RESULTS, Mark, folder_for, mark_in
from .weights import PARTS

TABLE, _OUR_COPY = "marks.csv", ".marks.csv"
_KEY = "submission"
_COLUMNS = (_KEY, "mark", *PARTS, "id", "sort", "note")
_STARTS_A_FORMULA = ("=", "+", "-", "@")
_BY_HAND = "by hand"
"""Our copy has this for an edited mark, so that the edit stays even if ours comes to equal it."""

TableRow = dict[str, str]


class TableSummary(NamedTuple):
    edited: dict[str, str]
    """This maps a submission's name to the mark that the teacher has typed in place of ours."""
    absent: list[str]
    """These have a row from an earlier run or from the teacher, and no work in this export."""


def prepare_table(output: Path) -> None:
    """Refuses a table that cannot be read, before any time is spent on marking.

    A folder from before there was a hidden copy gets one now, from each student's results.json.
    """
    theirs = _read(output / TABLE)
    if theirs and not (output / _OUR_COPY).exists():
        ours = []
        for name in map(_name_in, theirs):
            with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
                results = json.loads((folder_for(name, output) / RESULTS).read_bytes())
                ours.append(_row_of(mark_in(name, results)))
        write_atomically(output / _OUR_COPY, [_as_csv(ours).encode()])


def ids_by_name(output: Path) -> dict[str, str]:
    """Returns the platform's number for each name, in lower case, that earlier runs have marked."""
    return {_name_in(row).casefold(): row["id"] for row in _read(output / _OUR_COPY) if row["id"]}


def write_table(marks: Iterable[Mark], output: Path) -> TableSummary:
    """Writes the marks with the teacher's edits. No row that is in the table is dropped."""
    ours = list(map(_row_of, marks))
    before, theirs = _read(output / _OUR_COPY), _read(output / TABLE)
    our_old_rows, their_rows = _take_rows_for(ours, before), _take_rows_for(ours, theirs)
    edits = list(map(_edits, their_rows, our_old_rows))
    rows = [row | its_edits for row, its_edits in zip(ours, edits)]
    edited = {_name_in(row): its["mark"] for row, its in zip(ours, edits) if "mark" in its}
    copy = [row | {"mark": _BY_HAND} if _name_in(row) in edited else row for row in ours]
    # The table is written first. If the run is killed before the copy is written, our new marks
    # look like edits and are kept. In the other order, our old marks would be kept instead.
    write_atomically(output / TABLE, [_as_csv(rows + theirs).encode()])
    write_atomically(output / _OUR_COPY, [_as_csv(copy + before).encode()])
    return TableSummary(edited, absent=[name for name in map(_name_in, theirs) if name])


def _take_rows_for(students: list[TableRow], table: list[TableRow]) -> list[TableRow]:
    """Takes each student's row out of `table`. The row is empty if the table has none.

    A spreadsheet may garble the accents of a name or drop the zeros of 007, and we lengthen a name
    when a namesake arrives. So the platform's number is tried first, and the name after that.
    """
    tests: list[Callable[[TableRow, TableRow], bool]] = [
        lambda row, student: _has_same_id(row, student) and _name_in(row) == _name_in(student),
        _has_same_id,
        lambda row, student: _name_in(row) == _name_in(student),
        lambda row, student: not _differ(_name_in(row), _name_in(student)),
    ]
    taken: list[TableRow] = [{} for _ in students]
    for is_theirs in tests:
        for index, student in enumerate(students):
            rows = [row for row in table if is_theirs(row, student)]
            if rows and not taken[index]:
                taken[index] = rows[0]
                table.remove(rows[0])
    return taken


def _has_same_id(row: TableRow, student: TableRow) -> bool:
    return bool(student["id"]) and not _differ(row.get("id", ""), student["id"])


def _row_of(mark: Mark) -> TableRow:
    points = {"mark": mark.mark, **mark.parts}
    texts = {_KEY: mark.submission, "id": mark.id, "sort": mark.sort, "note": mark.note}
    row = {column: f"{value:g}" for column, value in points.items() if value is not None}
    return row | {column: _escaped(text) for column, text in texts.items()}


def _escaped(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a student's text for a formula."""
    return "'" * text.lstrip().startswith(_STARTS_A_FORMULA) + printable(text)


def _name_in(row: TableRow) -> str:
    return row[_KEY].removeprefix("'")


def _edits(theirs: TableRow, ours: TableRow) -> TableRow:
    """Returns the cells that the teacher has changed. Every cell in a column of theirs is one."""
    edits = {
        column: cell
        for column, cell in theirs.items()
        if column not in _COLUMNS or _differ(cell, ours.get(column, ""))
    }
    edits.pop(_KEY, None)  # the name may have been garbled, or lengthened for a namesake
    if not edits.get("mark", "").strip():  # to empty the cell is to ask for our mark again
        edits.pop("mark", None)
    return edits


def _differ(first: str, second: str) -> bool:
    """Compares two cells. A spreadsheet may save 47.5 as 47,50 or drop an apostrophe, unasked."""
    with suppress(ValueError):
        return float(first.replace(",", ".")) != float(second)
    return first.strip().removeprefix("'") != second.strip().removeprefix("'")


def _read(path: Path) -> list[TableRow]:
    """Reads the table as a spreadsheet may have saved it, with commas, semicolons or tabs."""
    with naming(path):
        text = decoded_text(path.read_bytes()) if path.exists() else ""
        if not text.strip():
            return []
        delimiter = max(",;\t", key=text.splitlines()[0].count)
        try:
            header, *lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        except csv.Error as error:
            raise InputError(f"it cannot be read as a table: {error}") from None
        if _KEY not in header:
            raise InputError(f"it has no column '{_KEY}'; restore that, or move the file away", 1)
    columns = _named_columns(header, width=max(map(len, [header, *lines])))
    rows = (dict(zip(columns, [*line, *[""] * len(columns)])) for line in lines)
    return [row for row in rows if any(row.values())]


def _named_columns(header: list[str], width: int) -> list[str]:
    """A column whose title is missing or repeated gets one, or its cells would be lost."""
    columns: list[str] = []
    for number, title in enumerate([*header, *[""] * (width - len(header))], 1):
        columns.append(title if title and title not in columns else f"column {number}")
    return columns


def _as_csv(rows: list[TableRow]) -> str:
    columns = list(dict.fromkeys([*_COLUMNS, *(column for row in rows for column in row)]))
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
