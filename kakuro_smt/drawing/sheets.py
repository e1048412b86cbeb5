"""Pages of grids: as many as leave room to write, each under its number."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.errors import InputError
from .drawing import Label, Shape, fitted
from .figure import Figure
from .grid import draw
from .paper import PER_PAGE, Frame

# Lengths in points.
_GAP, _CAPTION = 20, 17
_LARGEST_CELL = 64
_CELL_TO_WRITE_IN, _CELL_TO_READ = 22.5, 10.5
_SMALLEST_SLOT = 40
_NARROWEST_CAPTION = 120
_NUMBER_SIZE, _CAPTION_SIZE = 11, 9  # of fonts
_DIGIT_WIDTH, _LETTER_WIDTH, _SPACE = 8, 6, 6  # in a caption


class Numbered(NamedTuple):
    number: int
    figure: Figure
    level: str = ""


def _slots(frame: Frame, per_page: int) -> list[Frame]:
    columns, rows = sorted(PER_PAGE[per_page], reverse=frame.width > frame.height)
    across, down = (frame.width + _GAP) / columns, (frame.height + _GAP) / rows
    return [
        Frame(frame.left + column * across, frame.top + row * down, across - _GAP, down - _GAP)
        for row in range(rows)
        for column in range(columns)
    ]


def _smallest_cell(grids: Sequence[Numbered], frame: Frame, per_page: int) -> float:
    slot = _slots(frame, per_page)[0].below(_CAPTION)
    puzzles = [grid.figure.puzzle for grid in grids]
    return min(min(slot.width / p.width, slot.height / p.height) for p in puzzles)


def puzzles_per_page(grids: Sequence[Numbered], frame: Frame) -> int:
    """Up to four, and no more than it takes to hold them all."""
    roomy = [n for n in (2, 4) if _smallest_cell(grids, frame, n) >= _CELL_TO_WRITE_IN]
    return max([1, *(n for n in roomy if n < 2 * len(grids))])


def solutions_per_page(grids: Sequence[Numbered], frame: Frame) -> int:
    return max([1, *(n for n in PER_PAGE if _smallest_cell(grids, frame, n) >= _CELL_TO_READ)])


def _captioned(grid: Numbered, slot: Frame) -> Iterator[Shape]:
    drawing, room = draw(grid.figure), slot.below(_CAPTION)
    scale = min(room.width / drawing.width, room.height / drawing.height, _LARGEST_CELL)
    height = scale * drawing.height
    top = room.top + (room.height - height) / 3  # a little above the middle looks centred
    width = min(max(scale * drawing.width, _NARROWEST_CAPTION), slot.width)
    left, baseline = slot.middle - width / 2, top - _SPACE
    number, level = str(grid.number), grid.level.capitalize()
    indent = _DIGIT_WIDTH * len(number) + _SPACE
    yield Label(left, baseline, number, _NUMBER_SIZE, "start", True)
    if (title_room := width - indent - _LETTER_WIDTH * len(level) - _SPACE) > 0:
        yield Label(left + indent, baseline, drawing.title, _CAPTION_SIZE, "start", room=title_room)
    yield Label(left + width, baseline, level, _CAPTION_SIZE, "end")
    yield fitted(drawing, room.left, top, room.width, height)


def sheet(grids: Sequence[Numbered], per_page: int, frame: Frame) -> Iterator[Shape]:
    """The shapes of one page, which has room for `per_page` grids."""
    for grid, slot in zip(grids, _slots(frame, per_page)):
        if min(slot.width, slot.height) < _SMALLEST_SLOT:
            raise InputError(f"this paper has no room for {per_page} puzzles on a page")
        yield from _captioned(grid, slot)
