"""This module separates the writing on a straightened grid from its lines, diagonals and shading.

Whatever holds a long straight stroke or a thick blob is background, and the rest is ink. That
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
"""This is the structuring element that finds a long horizontal stroke."""
DIAGONAL = (np.eye(CELL // 2 + 1, dtype=np.uint8), np.ones((1, 3)))
"""This pairs the element that finds a diagonal with one that thickens it, in case it is bent."""
STROKES = [(_LEVEL, np.ones((3, 1))), (_LEVEL.T, np.ones((1, 3))), DIAGONAL]
"""These are such pairs for horizontal, vertical and diagonal strokes."""
BLOB = np.ones((CELL // 4 + 1, CELL // 4 + 1), np.uint8)
"""Whatever is dark over a square of this size is background."""
WEDGE_CORE = np.ones((6, 6))
"""A wedge must hold a square of this size, which is thicker than the stroke of a digit."""

FAINTEST_INK = 10
"""A difference from the background of no more grey levels than this is noise."""
STRONG_INK = 0.9
"""Strong ink is this quantile of the cells' darkest ink, or this share of a box's."""
GLOBAL_THRESHOLD = 0.2
"""A pixel is ink only if it has more than this share of the strong ink's strength."""
LOCAL_THRESHOLD = 0.4
"""It must also have more than this share of the strongest ink near it."""
MID_CELL = slice(CELL // 6, -CELL // 6)
"""These rows and columns of pixels are the middle of a cell."""
CELL_BORDER = 6
"""This many pixels at each edge of a cell are left out when its darkest ink is measured."""
SMALLEST_MARK = 4
"""A mark covers at least this many pixels."""
BLANK = 0.05
"""A box is blank if less than this share of it is ink."""
SLASH_STRAIGHTNESS = 0.7
"""In a slash, the squared correlation of the pixels' x and y is more than this."""
SLASH_ASPECT = 0.3
"""A slash is wider than this share of its height, so that a 1 is no slash."""
WEDGE_SOLIDITY = 0.6
"""A wedge fills more than this share of the triangle around it."""
NARROWEST_DIGIT = 0.1
"""A digit is wider than this share of its height."""
WIDEST_NUMBER = 5
"""Digits that touch are together narrower than this many times their height."""
TALLEST_IN_WORD = 1.5
"""A mark joins a word only if it is lower than this many heights of the first digit."""
LOWEST_DIGIT = 0.085
"""A digit is taller than this share of a cell."""
TALLEST_DIGIT = 0.9
"""It is lower than this share of a cell."""
CROP_MARGIN = 0.02
"""A crop of the ink alone has a margin of this share of a cell."""
RAW_CROP_MARGIN = 0.03
"""A crop with its background has a margin of this share of a cell."""
ON_THE_LINE = 0.045
"""A mark whose centre is within this share of a cell from the edge is part of a line."""
WEDGE_TO_EDGE = 0.13
"""A wedge comes closer to its cell's edge than this share of a cell."""
WEDGE_TO_DIAGONAL = 0.27
"""A wedge's centre is at most this share of a cell to the side of the diagonal."""


class Box(NamedTuple):
    """Describes a rectangle within a cell. The whole cell is Box(0, 0, 1, 1)."""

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

    def holds(self, other: "Box") -> bool:
        """Returns whether the middle of `other` is in this box."""
        return self.left < other.x < self.right and self.top < other.y < self.bottom

    def joined(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


class Ink:
    """Finds the dark marks of `flat`. For light writing on a dark ground, give it the negative."""

    def __init__(self, flat: Array, by_hand: bool = False) -> None:
        """A digit written `by_hand` may have a stroke as long as a line, in mid cell."""
        self.flat = flat
        self.strength = _without_background(flat, STROKES)
        if by_hand:
            with_strokes = _without_background(flat, [DIAGONAL])
            by_cell(self.strength)[..., MID_CELL, MID_CELL] = by_cell(with_strokes)[
                ..., MID_CELL, MID_CELL
            ]
        self.marks: dict[Cell, list[Box]] = defaultdict(list)
        """This holds the boxes of each cell's digits, signs and specks."""
        self.slashes: set[tuple[Cell, Box]] = set()
        self.wedges: set[tuple[Cell, Box]] = set()
        self._mask = _mask(self.strength)
        for cell, box, shape in _marks(self._mask):
            self.marks[cell].append(box)
            if _is_slash(shape):
                self.slashes.add((cell, box))
            elif _is_wedge(box, shape):
                self.wedges.add((cell, box))

    def is_blank(self, cell: Cell, box: Box) -> bool:
        return bool(_cut(self._mask, cell, box).mean() < BLANK)

    def digits(self, cell: Cell) -> list[Box]:
        """Returns the marks that have the shape of a digit, or of several that touch."""
        return [
            mark
            for mark in self.marks[cell]
            if LOWEST_DIGIT < mark.height < TALLEST_DIGIT
            and NARROWEST_DIGIT < mark.width / mark.height < WIDEST_NUMBER
            and (cell, mark) not in self.slashes
        ]

    def contrast(self, cell: Cell, box: Box) -> int:
        """Returns how strong the ink in the box is, in grey levels."""
        return int(_cut(self.strength, cell, box).max())

    def is_on_plain_ground(self, cell: Cell, box: Box) -> bool:
        """Returns whether a mark stands out from the cell's own grey.

        A gap between marks of the opposite ink does not.
        """
        ground = np.median(_cut(self.flat, cell, Box(0, 0, 1, 1)))
        return bool(ground - _cut(self.flat, cell, box).min() > self.contrast(cell, box) / 2)

    def colour(self, coloured: Array, cell: Cell, box: Box) -> Array:
        """Returns the colour of the strongest ink in the box. `coloured` is `flat` in colour."""
        is_strong = _cut(self.strength, cell, box) >= STRONG_INK * self.contrast(cell, box)
        return _cut(coloured, cell, box)[is_strong].mean(0)

    def crop(self, cell: Cell, box: Box) -> Array:
        """Returns the ink alone, dark on white."""
        return 255 - _cut(self.strength, cell, box, CROP_MARGIN)

    def raw_crop(self, cell: Cell, box: Box) -> Array:
        """Returns the box with its background, in case removing that has lost part of a digit."""
        return _cut(self.flat, cell, box, RAW_CROP_MARGIN)


def _without_background(flat: Array, strokes: list[tuple[Array, Array]]) -> Array:
    background = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, BLOB)
    for stroke, sideways in strokes:
        lines = cv2.morphologyEx(cv2.erode(flat, sideways), cv2.MORPH_CLOSE, stroke)
        background = cv2.min(background, lines)
    return cv2.subtract(background, flat)


def _mask(strength: Array) -> Array:
    """Returns the pixels that count as ink: strong for the picture, and for the ink near them."""
    inner = slice(CELL_BORDER, -CELL_BORDER)
    peaks = by_cell(strength)[:, :, inner, inner].max((2, 3))
    floor = max(FAINTEST_INK, GLOBAL_THRESHOLD * np.quantile(peaks, STRONG_INK))
    local_floor = cv2.convertScaleAbs(cv2.dilate(strength, BLOB), alpha=LOCAL_THRESHOLD)
    mask = (strength > floor) & (strength > local_floor)
    mask[:, ::CELL] = mask[::CELL] = False  # no mark reaches into the next cell
    return mask.astype(np.uint8)


def _marks(mask: Array) -> Iterator[tuple[Cell, Box, Array]]:
    """Yields each connected mark, with its pixels."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    for label, (x, y, width, height, area) in enumerate(stats.tolist()):
        left, top = x % CELL / CELL, y % CELL / CELL
        box = Box(left, top, left + width / CELL, top + height / CELL)
        is_on_a_line = min(box.x, box.y, 1 - box.x, 1 - box.y) < ON_THE_LINE
        if label and area >= SMALLEST_MARK and not is_on_a_line:
            shape = (labels[y : y + height, x : x + width] == label).astype(np.uint8)
            yield (x // CELL, y // CELL), box, shape


def _is_slash(shape: Array) -> bool:
    """Returns whether a mark is one slanting stroke, such as hatching or a short diagonal."""
    moments = cv2.moments(shape)
    is_straight = moments["mu11"] ** 2 > SLASH_STRAIGHTNESS * moments["mu20"] * moments["mu02"]
    return bool(is_straight and shape.shape[1] > SLASH_ASPECT * shape.shape[0])


def _is_wedge(box: Box, shape: Array) -> bool:
    """Returns whether a mark is a solid triangle at an end of the diagonal.

    A white disc on a shaded cell leaves such triangles.
    """
    at_the_edge = min(box.left, box.top, 1 - box.right, 1 - box.bottom) < WEDGE_TO_EDGE
    on_the_diagonal = abs(box.x - box.y) <= WEDGE_TO_DIAGONAL
    if not (at_the_edge and on_the_diagonal and cv2.erode(shape, WEDGE_CORE, borderValue=0).any()):
        return False
    triangle_area, _ = cv2.minEnclosingTriangle(cv2.findNonZero(shape).astype(np.float32))
    return bool(shape.sum() > WEDGE_SOLIDITY * triangle_area)


def word(seed: Box, marks: list[Box], gap: float) -> Box:
    """Returns the line of writing that `seed` is in. Its marks are at most `gap` heights apart."""
    line = seed
    tallest = TALLEST_IN_WORD * seed.height
    level = [mark for mark in marks if seed.top < mark.y < seed.bottom and mark.height < tallest]
    for mark in sorted(level, key=lambda mark: abs(mark.x - seed.x)):
        if max(mark.left - line.right, line.left - mark.right) < gap * seed.height:
            line = line.joined(mark)
    return line


def usual_box(boxes: list[Box]) -> Box:
    """Returns a box at the height of most of `boxes`, and as wide as their outer quartiles."""
    left, top, right, bottom = np.array(boxes).T
    return Box(np.quantile(left, 0.25), np.median(top), np.quantile(right, 0.75), np.median(bottom))


def _cut(flat: Array, cell: Cell, box: Box, margin: float = 0) -> Array:
    edges = (box.left - margin, box.top - margin, box.right + margin, box.bottom + margin)
    left, top, right, bottom = (round(CELL * min(max(edge, 0), 1)) for edge in edges)
    return by_cell(flat)[cell[1], cell[0], top:bottom, left:right]
