"""This module lists the ways in which lines may form a square of cage labels with clues.

The clues may stand in a legend, in a second square, or beside the labels as in `a.3+`. The module
`regions` tries each candidate, and takes the first in which every cage has exactly one clue.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...core.errors import InputError, quoted
from ...core.puzzle.model import MAX_KENKEN
from ..text.classifier import kind_of, may_be_data
from ..text.helpers import TextLine
from ..text.source import Source, checked_line, fields, uncommented
from .legend import OPERATOR_PATTERN, entries_in
from .operators import NOT_SQUARE

_MAX_COMMENTS = 20
"""At most this many lines of comment may stand inside a square or a legend."""
_SMALLEST = ["r1.1"]
"""This is the 1 x 1 puzzle as inline labels. Any other single word is a title, as `p.23` is."""
_NO_CLUE = {".", "-", "_"}
_CLUE = re.compile(rf"[0-9]+{OPERATOR_PATTERN}?|[-+*/:x\u00d7\u00f7][0-9]+")
_INLINE = re.compile(rf"(\w+?)[.:=]({_CLUE.pattern})|([A-Za-z]+)([0-9]+[^\w\s])")

Splitter = Callable[[str], list[str]]
_DIALECTS: list[Splitter] = [  # spaced or packed; `#` is a label, or starts a comment
    fields,
    lambda text: list(checked_line(text).strip()),
    lambda text: fields(uncommented(text)),
    lambda text: list(checked_line(uncommented(text)).strip()),
]


class LabelRow(NamedTuple):
    number: int
    cells: list[str]


class LabelClue(NamedTuple):
    number: int
    label: str
    text: str


class LabelSquare(NamedTuple):
    rows: list[LabelRow]
    clues: list[LabelClue]
    used: list[int]
    """These are the numbers of the lines that it takes."""
    is_paired: bool = False
    """This is true if the clues stand in a second square. There a bare target is no typo."""
    fault: InputError | None = None
    """This says why its rows make no square, if they do not."""


def labels_in(text: str) -> list[str]:
    """Returns the labels of a row, whether it is spaced or packed."""
    found = fields(uncommented(text))
    return list(found[0]) if len(found) == 1 else found


def lines_after(lines: list[TextLine], number: int) -> list[TextLine]:
    return lines[bisect_left(lines, (number + 1, "")) :]


def squares_from(
    source: Source, lines: list[TextLine], top: int, stated_size: int
) -> Iterator[LabelSquare]:
    """Yields each square whose first row may be `lines[top]`."""
    for split in _DIALECTS:
        cells = split(lines[top].text)
        size = len(cells)
        has_size = 2 <= size <= MAX_KENKEN or cells == _SMALLEST
        if " " in cells or not (size == stated_size if stated_size else has_size):
            continue
        first = _square(source, lines[top:], split, size)
        if first.fault:
            yield first
            continue
        below = lines_after(lines, first.used[-1])
        second = _square(source, below, split, size)
        if _is_numbers(first):  # numbered cages, or else the clues of a puzzle of givens
            if not second.fault and _is_numbers(second):
                yield _paired(first, second)
        elif _holds_clues(first):
            yield _paired(first, second)
        elif not second.fault and _is_numbers(second) and (typo := _typo_in_clues(first)):
            yield _paired(first, second)._replace(fault=typo)
        elif any(_INLINE.fullmatch(cell) for row in first.rows for cell in row.cells):
            yield _inline(first)
        beside = lines[:top][-1:] + below[:1]
        yield _with_legend(first._replace(fault=_spare_row(first, beside, below, split)), below)
        if not second.fault and _holds_clues(second):
            yield _paired(second, first)


def _square(source: Source, lines: list[TextLine], split: Splitter, size: int) -> LabelSquare:
    rows: list[LabelRow] = []
    fault = None
    for number, text in lines[: size + _MAX_COMMENTS]:
        if cells := split(text):
            if len(rows) > 1 and entries_in(text) and (len(cells) != size or " " in cells):
                fault = InputError(f"a row is missing or damaged, or {NOT_SQUARE}", number)
            elif len(cells) != size:
                cause = f"ragged row: {len(cells)} cells, not {size}"
                remark = source.cut_short(number) if len(cells) < size else ""
                fault = InputError(cause + remark, number)
            else:
                rows.append(LabelRow(number, cells))
            if fault or len(rows) == size:
                break
    else:
        last = rows[-1].number if rows else None
        fault = InputError("a row is missing; the file may be cut off", last)
    return LabelSquare(rows, [], [row.number for row in rows], fault=fault)


def _spare_row(
    square: LabelSquare, beside: list[TextLine], below: list[TextLine], split: Splitter
) -> InputError | None:
    """Returns a fault for a further line of labels just above or below a square.

    That line would otherwise pass for a heading.
    """
    size = len(square.rows)
    spare = [line for line in beside if len(split(line.text)) == size and not entries_in(line.text)]
    if not spare:
        return None
    labels = {label for row in square.rows for label in row.cells}
    labels.update(label for _, text in below[: size**2] for label, _ in entries_in(text))
    for line in spare:
        if set(split(line.text)) <= labels and line.text != str(len(labels)):
            return line.error(f"a row is typed twice, or {NOT_SQUARE}")
    return None


def _is_numbers(square: LabelSquare) -> bool:
    return all(cell.isdigit() for row in square.rows for cell in row.cells)


def _holds_clues(square: LabelSquare) -> bool:
    return all(c in _NO_CLUE or _CLUE.fullmatch(c) for row in square.rows for c in row.cells)


def _typo_in_clues(square: LabelSquare) -> InputError | None:
    """Returns the fault of a square in which all cells but one are clues or empty."""
    cells = [(row.number, cell) for row in square.rows for cell in row.cells]
    odd = [(n, cell) for n, cell in cells if cell not in _NO_CLUE and not _CLUE.fullmatch(cell)]
    if len(odd) != 1:
        return None
    number, cell = odd[0]
    return InputError(f"{quoted(cell)} is neither a clue like 12+ nor a cell with none", number)


def _paired(clues: LabelSquare, labels: LabelSquare) -> LabelSquare:
    found = [
        LabelClue(row.number, label, clue)
        for row, label_row in zip(clues.rows, labels.rows)
        for clue, label in zip(row.cells, label_row.cells)
        if clue not in _NO_CLUE
    ]
    return labels._replace(clues=found, used=clues.used + labels.used, is_paired=True)


def _inline(square: LabelSquare) -> LabelSquare:
    """Separates the clues from the labels, where one cell of each cage is like `r1.10+`."""
    rows, clues = [], []
    for number, cells in square.rows:
        labels = list(cells)
        for x, cell in enumerate(cells):
            if match := _INLINE.fullmatch(cell):
                labels[x], clue = filter(None, match.groups())
                clues.append(LabelClue(number, labels[x], clue))
        rows.append(LabelRow(number, labels))
    return square._replace(rows=rows, clues=clues)


def _with_legend(square: LabelSquare, lines: list[TextLine]) -> LabelSquare:
    """Adds the clues of the legend in `lines`.

    The legend ends at the first line that neither gives a missing clue nor repeats one.
    """
    waiting = {label for row in square.rows for label in row.cells}
    count = str(len(waiting))
    clues: dict[tuple[str, str], int] = {}  # each entry, and its line
    used = list(square.used)
    for number, text in lines[: len(waiting) + _MAX_COMMENTS]:
        entries = entries_in(text)
        if entries and all(entry in clues or entry[0] in waiting for entry in entries):
            clues.update(dict.fromkeys(entries, number))
            waiting.difference_update(label for label, _ in entries)
            used.append(number)
        elif not clues and text.strip() == count:
            used.append(number)
        elif uncommented(text) and (clues or kind_of(text) == "data" or may_be_data(text)):
            break
    found = [LabelClue(number, *entry) for entry, number in clues.items()]
    return square._replace(clues=found, used=used)
