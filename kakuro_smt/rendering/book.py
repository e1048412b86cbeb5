"""The pages of a book: numbered puzzles with their levels, and solutions at the back."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .drawing import Drawing, Label, Shape, Stroke, fitted
from .figure import Figure
from .grid import draw

PAPERS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}
PER_PAGE = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
"""Columns and rows."""

_MARGIN, _GAP, _HEADING, _CAPTION = 42, 22, 40, 17
_LARGEST_CELL = 64
_SMALLEST_ANSWER_CELL = 13
"""In points. Solutions are packed as tightly as this allows."""


class Item(NamedTuple):
    puzzle: Figure
    level: str = ""
    solution: Figure | None = None


def _slot(paper: str, per_page: int) -> tuple[float, float]:
    (width, height), (columns, rows) = PAPERS[paper], PER_PAGE[per_page]
    return (
        (width - 2 * _MARGIN + _GAP) / columns - _GAP,
        (height - 2 * _MARGIN - _HEADING + _GAP) / rows - _GAP,
    )


def _captioned(
    number: int, figure: Figure, level: str, x: float, y: float, slot: tuple[float, float]
) -> Iterator[Shape]:
    drawing = draw(figure)
    height = min(slot[1] - _CAPTION, _LARGEST_CELL * drawing.height)
    placed = fitted(drawing, x, y + _CAPTION, slot[0], height)
    width = max(placed.scale * drawing.width, 120)
    left, baseline = x + (slot[0] - width) / 2, y + _CAPTION - 6
    indent = 8 * len(str(number)) + 6
    yield Label(left, baseline, str(number), 11, "start", True)
    yield Label(left + indent, baseline, drawing.title, 9, "start", room=width - indent - 48)
    yield Label(left + width, baseline, level.capitalize(), 9, "end")
    yield placed


def _sheets(
    figures: Sequence[tuple[int, Figure, str]], heading: str, paper: str, per_page: int
) -> Iterator[list[Shape]]:
    right, columns = PAPERS[paper][0] - _MARGIN, PER_PAGE[per_page][0]
    slot = _slot(paper, per_page)
    for start in range(0, len(figures), per_page):
        shapes: list[Shape] = [
            Label(_MARGIN, _MARGIN + 14, heading, 16, "start", True, room=right - _MARGIN),
            Stroke([(_MARGIN, _MARGIN + 23, right, _MARGIN + 23)], 0.8),
        ]
        for index, entry in enumerate(figures[start : start + per_page]):
            x = _MARGIN + index % columns * (slot[0] + _GAP)
            y = _MARGIN + _HEADING + index // columns * (slot[1] + _GAP)
            shapes += _captioned(*entry, x, y, slot)
        yield shapes


def _answers_per_page(figures: Sequence[Figure], paper: str, at_least: int) -> int:
    def legible(per_page: int) -> bool:
        width, height = _slot(paper, per_page)
        cells = (
            min(width / f.puzzle.width, (height - _CAPTION) / f.puzzle.height) for f in figures
        )
        return all(cell >= _SMALLEST_ANSWER_CELL for cell in cells)

    return max([at_least, *filter(legible, PER_PAGE)])


def pages(items: Sequence[Item], title: str, paper: str, per_page: int) -> Iterator[Drawing]:
    width, height = PAPERS[paper]
    puzzles = [(number, item.puzzle, item.level) for number, item in enumerate(items, 1)]
    answers = [(n, item.solution, "") for n, item in enumerate(items, 1) if item.solution]
    packing = _answers_per_page([figure for _, figure, _ in answers], paper, per_page)
    number = 0
    for part in (puzzles, title, paper, per_page), (answers, "Solutions", paper, packing):
        for shapes in _sheets(*part):
            number += 1
            footer = Label(width / 2, height - _MARGIN + 16, str(number), 9)
            yield Drawing(width, height, [*shapes, footer])
