"""The ways in which lines may make a square of cage labels with its clues. `regions` tries each."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from ...core.puzzle.model import MAX_KENKEN
from ..text.remarks import has_digit, is_blank, remark_in
from ..text.source import Source, fields, short, uncommented
from ..text.walks import TextLine

_MAX_COMMENTS = 20
"""Inside a square or a legend."""
_NO_CLUE = {".", "-", "_"}
_OP = r"(?:[^\w\s]|\*\*|[xXgG]|[A-Za-z]{3,})"
_CLUE = re.compile(rf"[0-9]+{_OP}?|[-+*/x\u00d7\u00f7][0-9]+")
_INLINE = re.compile(rf"(\w+?)[.:=]({_CLUE.pattern})|([A-Za-z]+)([0-9]+[^\w\s])")
_GAP = r"""[\s,;|"'()\[\]]*"""
_LEGEND_CLUE = re.compile(
    rf"{_GAP}(?:[-=]>|[:=])?((?:{_GAP}{_OP})?{_GAP}[0-9]+(?:{_GAP}{_OP})?){_GAP}"
)

Splitter = Callable[[str], list[str]]
_SPLITTERS: list[Splitter] = [
    fields,
    lambda text: list(short(text).strip()),
    lambda text: fields(uncommented(text)),
    lambda text: list(short(uncommented(text)).strip()),
]


class LabelRow(NamedTuple):
    number: int
    cells: list[str]


class Draft(NamedTuple):
    size: int
    rows: list[LabelRow]
    """The rows of the labels."""
    clues: list[tuple[str, TextLine]]
    """Each with its label."""
    last: int
    """The number of the last line that it takes."""
    has_givens: bool = False
    ragged: tuple[int, int] | None = None
    """The line at which a square broke off, and its number of cells."""


def lines_after(source: Source, number: int) -> Iterator[TextLine]:
    for index in range(number, len(source.lines)):
        if (text := source.lines[index]) and not is_blank(text):
            yield TextLine(index + 1, text)


def drafts(source: Source, top: TextLine, stated_size: int) -> Iterator[Draft]:
    """Labels may be spaced or packed, and `#` may be one of them or start a comment."""
    for split in _SPLITTERS:
        size = len(split(top.text))
        if size == stated_size > 0 or (not stated_size and 2 <= size <= MAX_KENKEN):
            first = _square(source, top.number - 1, split, size)
            if first.ragged:
                yield first
            else:
                yield from _with_clues(source, first, split)


def _square(source: Source, after: int, split: Splitter, size: int) -> Draft:
    rows: list[LabelRow] = []
    for line in islice(lines_after(source, after), size + _MAX_COMMENTS):
        if cells := split(line.text):
            if len(cells) != size:
                return Draft(size, rows, [], line.number, ragged=(line.number, len(cells)))
            rows.append(LabelRow(line.number, cells))
            if len(rows) == size:
                return Draft(size, rows, [], line.number)
    last = rows[-1].number if rows else after
    return Draft(size, rows, [], last, ragged=(last, 0))


def _with_clues(source: Source, first: Draft, split: Splitter) -> Iterator[Draft]:
    second = _square(source, first.last, split, first.size)
    if _is_numbers(first):  # numbered cages, or else the clues of a puzzle of givens
        if not second.ragged and _is_numbers(second):
            yield _paired(first, second)
    elif _holds_clues(first):
        rows = first.rows + second.rows
        yield second._replace(rows=rows) if second.ragged else _paired(first, second)
    elif any(_INLINE.fullmatch(cell) for row in first.rows for cell in row.cells):
        yield _inline(first)
    yield _with_legend(source, first)
    if not second.ragged and _holds_clues(second):
        yield _paired(second, first)


def _is_numbers(square: Draft) -> bool:
    return all(cell.isdigit() for row in square.rows for cell in row.cells)


def _holds_clues(square: Draft) -> bool:
    return all(c in _NO_CLUE or _CLUE.fullmatch(c) for row in square.rows for c in row.cells)


def _paired(clues: Draft, labels: Draft) -> Draft:
    found = [
        (label, TextLine(row.number, clue))
        for row, label_row in zip(clues.rows, labels.rows)
        for clue, label in zip(row.cells, label_row.cells)
        if clue not in _NO_CLUE
    ]
    return labels._replace(clues=found, last=max(clues.last, labels.last))


def _inline(square: Draft) -> Draft:
    """One cell of each cage is like `r1.10+`."""
    rows, clues = [], []
    for number, cells in square.rows:
        labels = list(cells)
        for x, cell in enumerate(cells):
            if match := _INLINE.fullmatch(cell):
                labels[x], clue = filter(None, match.groups())
                clues.append((labels[x], TextLine(number, clue)))
        rows.append(LabelRow(number, labels))
    return square._replace(rows=rows, clues=clues, has_givens=True)


def _with_legend(source: Source, square: Draft) -> Draft:
    """The legend ends at the first line that has no clue for a label that still needs one."""
    labels = {label for row in square.rows for label in row.cells}
    waiting = sorted(labels, key=len, reverse=True)
    clues, last = [], square.last
    for index, line in enumerate(lines_after(source, square.last)):
        entries = _entries(line.text, waiting)
        for label, clue in entries:
            clues.append((label, TextLine(line.number, clue)))
            waiting = [other for other in waiting if other != label]
            last = line.number
        is_count = line.text.strip() == str(len(labels))
        is_heading = not clues and (is_count or (not has_digit(line.text) and remark_in(line.text)))
        is_remark = is_heading or not uncommented(line.text)
        if not waiting or not (entries or is_remark) or index > len(clues) + _MAX_COMMENTS:
            break
    return square._replace(clues=clues, last=last, has_givens=True)


def _entries(text: str, labels: list[str]) -> list[tuple[str, str]]:
    """The labels and clues in a line like `a: 12*` or `A 2-, B 3+`."""
    for pieces in ([text], re.split("[,;]", short(text)), text.split()):
        entries = [_entry(piece, labels) for piece in pieces if piece.strip()]
        if all(entries):
            return [entry for entry in entries if entry]
    return []


def _entry(text: str, labels: list[str]) -> tuple[str, str] | None:
    start = re.sub(r"""^[\s|"']*(?:[Cc]age )?""", "", short(text))
    for label in filter(start.startswith, labels):
        rest = uncommented("_" + start[len(label) :])[1:]  # the label itself starts no comment
        splits_a_number = label[-1].isdigit() and rest[:1].isdigit()
        if not splits_a_number and (match := _LEGEND_CLUE.fullmatch(" ".join(rest.split())[:300])):
            return label, match[1]
    return None
