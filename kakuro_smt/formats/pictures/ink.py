"""The writing on a straightened grid, freed of its lines, diagonals and shading.

Whatever holds a long straight stroke or a thick blot is background, and the rest is ink. That
holds in any style, and it parts a digit from a line that it touches.
"""

from collections import defaultdict
from typing import NamedTuple

import cv2
import numpy as np

from ...puzzle.model import Cell
from .grid import CELL, by_cell
from .pages import Array

STROKES = [
    np.ones((1, CELL * 3 // 4 + 1), np.uint8),
    np.ones((CELL * 3 // 4 + 1, 1), np.uint8),
    np.eye(CELL // 2 + 1, dtype=np.uint8),
]
BLOT = np.ones((CELL // 4 + 1, CELL // 4 + 1), np.uint8)
FAINTEST = 10
"""Of 255: ink that differs less from its background is noise."""
LOWEST_DIGIT = 0.085


class Box(NamedTuple):
    """A part of a cell. The whole cell is Box(0, 0, 1, 1)."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def joined(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def widened(self, sideways: float, upwards: float) -> "Box":
        left, top, right, bottom = self
        return Box(left - sideways, top - upwards, right + sideways, bottom + upwards)


class Ink:
    """The dark marks of `flat`. For light writing on a dark ground, give it the negative."""

    def __init__(self, flat: Array) -> None:
        self.flat = flat
        self.strength = _without_background(flat)
        self.marks = _marks(self.strength)
        """For each cell, the boxes of its digits, signs and specks."""

    def digits(self, cell: Cell) -> list[Box]:
        """The marks that have the shape of a digit, or of several that touch."""
        return [mark for mark in self.marks[cell] if _is_like_digit(mark)]

    def crop(self, cell: Cell, box: Box) -> Array:
        """The ink alone, dark on white."""
        return 255 - _cut(self.strength, cell, box.widened(0.02, 0.02))

    def other_crops(self, cell: Cell, box: Box) -> list[Array]:
        """For when taking the background away, or finding the box, has lost part of a digit."""
        wider = box.widened(0.7 * box.height, 0.1 * box.height)
        return [_cut(self.flat, cell, box.widened(0.03, 0.03)), self.crop(cell, wider)]


def _without_background(flat: Array) -> Array:
    thickened = cv2.erode(flat, np.ones((3, 3)))  # so that a slightly bent line is still straight
    background = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, BLOT)
    for stroke in STROKES:
        background = cv2.min(background, cv2.morphologyEx(thickened, cv2.MORPH_CLOSE, stroke))
    return cv2.subtract(background, flat)


def _marks(strength: Array) -> dict[Cell, list[Box]]:
    peaks = by_cell(strength)[:, :, 6:-6, 6:-6].max((2, 3))
    floor = max(FAINTEST, 0.2 * np.quantile(peaks, 0.9))
    threshold = np.maximum(0.4 * peaks, floor).astype(np.uint8).repeat(CELL, 0).repeat(CELL, 1)
    mask = (strength > threshold).astype(np.uint8)
    mask[:, ::CELL] = mask[::CELL] = 0  # no mark reaches into the next cell
    marks: dict[Cell, list[Box]] = defaultdict(list)
    for x, y, width, height, area in cv2.connectedComponentsWithStats(mask)[2][1:].tolist():
        left, top = x % CELL / CELL, y % CELL / CELL
        box = Box(left, top, left + width / CELL, top + height / CELL)
        is_on_a_line = min(box.x, box.y, 1 - box.x, 1 - box.y) < 0.045
        if area >= 4 and not is_on_a_line:
            marks[x // CELL, y // CELL].append(box)
    return marks


def _is_like_digit(mark: Box) -> bool:
    return LOWEST_DIGIT < mark.height < 0.9 and 0.1 < mark.width / mark.height < 5


def word(seed: Box, marks: list[Box], gap: float) -> Box:
    """The line of writing that `seed` is in. Its marks are at most `gap` heights apart."""
    line = seed
    level = [m for m in marks if seed.top < m.y < seed.bottom and m.height < 1.5 * seed.height]
    for mark in sorted(level, key=lambda mark: abs(mark.x - seed.x)):
        if max(mark.left - line.right, line.left - mark.right) < gap * seed.height:
            line = line.joined(mark)
    return line


def _cut(flat: Array, cell: Cell, box: Box) -> Array:
    left, top, right, bottom = (round(CELL * min(max(edge, 0), 1)) for edge in box)
    return by_cell(flat)[cell[1], cell[0], top:bottom, left:right]
