"""The writing on a straightened grid, freed of its lines, diagonals and shading.

Whatever holds a long straight stroke or a thick blot is background, and the rest is ink. That
holds in any style, and it parts a digit from a line that it touches.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from ..core.puzzle.model import Cell
from .grid import CELL, by_cell
from .pages import Array

_LEVEL = np.ones((1, CELL * 3 // 4 + 1), np.uint8)
STROKES = [
    (_LEVEL, np.ones((3, 1))),
    (_LEVEL.T, np.ones((1, 3))),
    (np.eye(CELL // 2 + 1, dtype=np.uint8), np.ones((1, 3))),
]
"""Each with a way to thicken it sideways, so that a slightly bent line still holds it."""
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
        self.marks: dict[Cell, list[Box]] = defaultdict(list)
        """For each cell, the boxes of its digits, signs and specks."""
        self.slashes: set[tuple[Cell, Box]] = set()
        self._mask = _mask(self.strength)
        self.wedges: set[tuple[Cell, Box]] = set()
        for cell, box, shape in _marks(self._mask):
            self.marks[cell].append(box)
            if _is_slash(shape):
                self.slashes.add((cell, box))
            elif _is_wedge(box, shape):
                self.wedges.add((cell, box))

    def is_blank(self, cell: Cell, box: Box) -> bool:
        return bool(_cut(self._mask, cell, box).mean() < 0.05)

    def digits(self, cell: Cell) -> list[Box]:
        """The marks that have the shape of a digit, or of several that touch."""
        return [
            mark
            for mark in self.marks[cell]
            if _is_like_digit(mark) and (cell, mark) not in self.slashes
        ]

    def crop(self, cell: Cell, box: Box) -> Array:
        """The ink alone, dark on white."""
        return 255 - _cut(self.strength, cell, box.widened(0.02, 0.02))

    def other_crops(self, cell: Cell, box: Box, wider: Box) -> list[Array]:
        """For when taking the background away, or finding the box, has lost part of a digit."""
        return [_cut(self.flat, cell, part.widened(0.03, 0.03)) for part in (box, wider)]


def _without_background(flat: Array) -> Array:
    background = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, BLOT)
    for stroke, sideways in STROKES:
        lines = cv2.morphologyEx(cv2.erode(flat, sideways), cv2.MORPH_CLOSE, stroke)
        background = cv2.min(background, lines)
    return cv2.subtract(background, flat)


def _mask(strength: Array) -> Array:
    """What is strong for the picture, and for the ink near it."""
    peaks = by_cell(strength)[:, :, 6:-6, 6:-6].max((2, 3))
    floor = max(FAINTEST, 0.2 * np.quantile(peaks, 0.9))
    nearby = cv2.dilate(strength, BLOT)
    mask = (strength > floor) & (strength > cv2.convertScaleAbs(nearby, alpha=0.4))
    mask[:, ::CELL] = mask[::CELL] = False  # no mark reaches into the next cell
    return mask.astype(np.uint8)


def _marks(mask: Array) -> Iterator[tuple[Cell, Box, Array]]:
    """Each connected mark, with its pixels."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    for label, (x, y, width, height, area) in enumerate(stats.tolist()):
        left, top = x % CELL / CELL, y % CELL / CELL
        box = Box(left, top, left + width / CELL, top + height / CELL)
        is_on_a_line = min(box.x, box.y, 1 - box.x, 1 - box.y) < 0.045
        if label and area >= 4 and not is_on_a_line:
            shape = (labels[y : y + height, x : x + width] == label).astype(np.uint8)
            yield (x // CELL, y // CELL), box, shape


def _is_slash(shape: Array) -> bool:
    """One slanting stroke: hatching, or a short diagonal."""
    moments = cv2.moments(shape)
    is_straight = moments["mu11"] ** 2 > 0.7 * moments["mu20"] * moments["mu02"]
    return bool(is_straight and shape.shape[1] > 0.3 * shape.shape[0])


def _is_wedge(box: Box, shape: Array) -> bool:
    """A solid triangle at an end of the diagonal: the shading that a white disc leaves."""
    at_the_edge = min(box.left, box.top, 1 - box.right, 1 - box.bottom) < 0.13
    if not at_the_edge or abs(box.x - box.y) > 0.27:
        return False
    if not cv2.erode(shape, np.ones((6, 6)), borderValue=0).any():
        return False
    triangle_area, _ = cv2.minEnclosingTriangle(cv2.findNonZero(shape).astype(np.float32))
    return bool(shape.sum() > 0.6 * triangle_area)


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


def usual_box(boxes: list[Box]) -> Box:
    """At the height of most of `boxes`, and as wide as the wider ones."""
    left, top, right, bottom = np.array(boxes).T
    return Box(np.quantile(left, 0.25), np.median(top), np.quantile(right, 0.75), np.median(bottom))


def _cut(flat: Array, cell: Cell, box: Box) -> Array:
    left, top, right, bottom = (round(CELL * min(max(edge, 0), 1)) for edge in box)
    return by_cell(flat)[cell[1], cell[0], top:bottom, left:right]
