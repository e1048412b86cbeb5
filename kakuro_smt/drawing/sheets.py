"""This module lays out a book's pages of grids, and decides how many grids fit on one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.errors import InputError
from .drawing import Drawing, Label, Shape, fitted
from .minimums import legible_scale
from .paper import PER_PAGE, Frame

_GAP = 20
"""Two grids on a page are this far apart. Lengths here are in points."""
_CAPTION = 17
"""The caption above a grid is this high."""
_LARGEST_CELL = 64
"""A cell is never wider than this."""
_CELL_TO_WRITE_IN = 22.5
"""A cell of this width, about 8 mm, is large enough to write in."""
_SMALLEST_SLOT = 40
"""A page is refused if it leaves less than this width or height for each grid."""
_NARROWEST_CAPTION = 120
"""A caption is this wide even above a narrower grid."""
_NUMBER_SIZE = 11
_CAPTION_SIZE = 9
_DIGIT_WIDTH = 8
"""A digit of a puzzle's number is taken to be this many points wide."""
_LETTER_WIDTH = 6
"""A letter of its level is taken to be this wide."""
_SPACE = 6
"""The parts of a caption are this many points from each other and from the grid."""


class NumberedGrid(NamedTuple):
    number: int
    drawing: Drawing
    level: str = ""


def _slots(frame: Frame, per_page: int) -> list[Frame]:
    """Divides the frame into `per_page` equal frames, row by row."""
    columns, rows = sorted(PER_PAGE[per_page], reverse=frame.width > frame.height)
    across, down = (frame.width + _GAP) / columns, (frame.height + _GAP) / rows
    return [
        Frame(frame.left + column * across, frame.top + row * down, across - _GAP, down - _GAP)
        for row in range(rows)
        for column in range(columns)
    ]


def _scale(drawing: Drawing, slot: Frame) -> float:
    """Returns the side of a cell, in points, when the drawing fills the slot under its caption."""
    room = slot.below(_CAPTION)
    return min(room.width / drawing.width, room.height / drawing.height, _LARGEST_CELL)


def _fit(grids: Sequence[NumberedGrid], frame: Frame, per_page: int, least_cell: float = 0) -> bool:
    """Returns whether each grid is legible, with cells of `least_cell`, at `per_page` a page."""
    slot = _slots(frame, per_page)[0]
    drawings = (grid.drawing for grid in grids)
    return all(_scale(each, slot) >= max(least_cell, legible_scale(each)) for each in drawings)


def puzzles_per_page(grids: Sequence[NumberedGrid], frame: Frame) -> int:
    """Returns 1, 2 or 4: the most that leave room to write, without a page being half empty."""
    roomy = [n for n in (2, 4) if _fit(grids, frame, n, _CELL_TO_WRITE_IN)]
    return max([1, *(n for n in roomy if n < 2 * len(grids))])


def solutions_per_page(grids: Sequence[NumberedGrid], frame: Frame) -> int:
    """Returns how many of the first `grids` fit legibly on one page."""
    return max([1, *(n for n in PER_PAGE if _fit(grids[:n], frame, n))])


def _captioned(grid: NumberedGrid, slot: Frame) -> Iterator[Shape]:
    drawing, room = grid.drawing, slot.below(_CAPTION)
    scale = _scale(drawing, slot)
    height = scale * drawing.height
    top = room.top + (room.height - height) / 3  # a little above the middle looks centred
    width = min(max(scale * drawing.width, _NARROWEST_CAPTION), slot.width)
    left, baseline = slot.middle - width / 2, top - _SPACE
    number, level = str(grid.number), grid.level.capitalize()
    indent = _DIGIT_WIDTH * len(number) + _SPACE
    yield Label(left, baseline, number, _NUMBER_SIZE, "start", True)
    if (title_room := width - indent - _LETTER_WIDTH * len(level) - _SPACE) > 0:
        yield Label(
            left + indent, baseline, drawing.title, _CAPTION_SIZE, "start", max_width=title_room
        )
    yield Label(left + width, baseline, level, _CAPTION_SIZE, "end")
    yield fitted(drawing, room.left, top, room.width, height)


def sheet(grids: Sequence[NumberedGrid], per_page: int, frame: Frame) -> Iterator[Shape]:
    """Yields the shapes of one page, which is divided into `per_page` slots."""
    for grid, slot in zip(grids, _slots(frame, per_page)):
        if min(slot.width, slot.height) < _SMALLEST_SLOT:
            raise InputError(f"this paper has no room for {per_page} puzzles on a page")
        yield from _captioned(grid, slot)
