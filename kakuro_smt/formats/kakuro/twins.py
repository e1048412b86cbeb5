"""This module reads a Kakuro that is written as two grids of the same shape.

The one under the heading `Horizontal` has the across clues, and the one under `Vertical` has the
down clues. They are merged into one ordinary grid, and read as that.
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from ...core.errors import InputError, quoted
from ..reading import Reading
from ..text.helpers import first_fit
from ..text.sections import Section, Size, sections, size_in
from ..text.source import GLANCE, Source, located, uncommented
from ..text.strays import PUNCTUATION
from .blanks import kakuro_of
from .grid import NO_CLUE
from .rows import check_size
from .table import MAX_FIELDS, SEPARATORS, Fields, GridRow, grid_rows, split_row
from .tokens import is_all_cells, token_of
from .totals import stray_warnings

_HEADING = re.compile(r"\W*(?:(horizontal|across)|vertical|down)(?: clues| sums)?\W*", re.I)
_ROW_SIGNS = re.compile(r"[\W\dxX_]+")
_TOP_LINES = 100
_NO_CELL = ("clue", "unknown")
"""A clue is a bare number here, so these kinds of token are typos."""
_OTHER_SIGNS = "\\/:*x"
"""These spell a filled cell, so one of them in place of a clue would hide it."""
_ACROSS, _DOWN = ("across",), ("down",)


def has_headings(source: Source) -> bool:
    return any(_HEADING.fullmatch(text[:GLANCE]) for _, text in islice(source.lines(), _TOP_LINES))


def _parse(text: str, separator: str) -> Fields | Size | None:
    if heading := _HEADING.fullmatch(text[:GLANCE]):
        return _ACROSS if heading[1] else _DOWN
    row = split_row(text, separator)
    odd = [field for field in row if not (field.isdigit() or is_all_cells([field]))]
    has_one_typo = len(odd) == 1 and not re.search(r"[^\W\d]{2}", odd[0]) and "#" in row[0]
    if len(row) > 2 and any(row) and (not odd or has_one_typo):  # or else it passes for a comment
        return row
    return size_in(uncommented(text))


def read(source: Source) -> list[Reading]:
    if not has_headings(source):
        raise InputError("expected the headings Horizontal and Vertical", 1)
    top = [text[:GLANCE] for _, text in islice(source.lines(), _TOP_LINES)]
    used = [sign for sign in SEPARATORS if any(_ROW_SIGNS.fullmatch(t) and sign in t for t in top)]
    return first_fit(used or " ", partial(_readings, source))


def _readings(source: Source, separator: str) -> Iterator[Reading]:
    parse = partial(_parse, separator=separator)
    for section in sections(source, parse, 2 * MAX_FIELDS, _starts, data_of=str):
        across, down = (grid_rows(rows, separator, source) for rows in _halves(section))
        with located(section.start):
            check_size(section.size, across)
            if (len(across), len(across[0].fields)) != (len(down), len(down[0].fields)):
                raise InputError(f"the two grids differ in size{source.cut_off(down[-1].number)}")
            puzzle, _ = kakuro_of(list(map(_merged, across, down)), section.title)
            if not puzzle.clues:
                raise InputError(NO_CLUE)
        rows = [
            line for line, row in zip(section.lines, section.values) if row not in (_ACROSS, _DOWN)
        ]
        signs = (PUNCTUATION + _OTHER_SIGNS).replace(separator, "")
        yield Reading(puzzle, stray_warnings(puzzle, rows, signs) + section.warnings)


def _starts(section: Section[Fields], row: Fields, distance: int) -> bool:
    return row in (_ACROSS, _DOWN) and row in section.values


def _halves(section: Section[Fields]) -> tuple[list[GridRow], list[GridRow]]:
    halves: dict[Fields, list[GridRow]] = {}
    rows = None
    for number, row in zip(section.numbers, section.values):
        if row in (_ACROSS, _DOWN) and row not in halves:
            rows = halves[row] = []
        elif rows is None:
            raise InputError("expected the heading Horizontal or Vertical first", number)
        else:
            rows.append(GridRow(number, row))
    if not (halves.get(_ACROSS) and halves.get(_DOWN)):
        cause = "expected a grid under Horizontal and one under Vertical"
        raise InputError(cause, section.start)
    return halves[_ACROSS], halves[_DOWN]


def _merged(across: GridRow, down: GridRow) -> GridRow:
    """Merges a row of each grid into one row with clues like 17\\4."""
    merged = []
    for x, pair in enumerate(zip(down.fields, across.fields)):
        kinds = {"clue" if f.isdigit() and f.strip("0") else token_of(f).kind for f in pair}
        if odd := [
            field for field in pair if not field.isdigit() and token_of(field).kind in _NO_CELL
        ]:
            row = down if odd[0] == pair[0] else across
            raise InputError(f"expected a number in column {x}, not {quoted(odd[0])}", row.number)
        if kinds == {"blank"}:
            merged.append("_")
        elif kinds <= {"clue", "filled"}:
            merged.append("\\".join(field if field.isdigit() else "" for field in pair))
        else:
            has = f"{quoted(pair[1])} here, but {quoted(pair[0])} in line {down.number}"
            raise InputError(f"the two grids disagree: column {x} has {has}", across.number)
    return GridRow(across.number, tuple(merged))
