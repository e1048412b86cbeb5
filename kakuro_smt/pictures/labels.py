"""This module finds where the labels of cages are written."""

from itertools import compress, product

import numpy as np

from ..core.puzzle.model import Cell
from .grid import Grid
from .ink import Box, Ink, word
from .pages import Array

LABEL_LEFT = 0.4
"""A label starts within this share of a cell from the cell's left side."""
LABEL_Y = 0.38
"""Its middle is within this share of a cell from the cell's top."""
HEIGHT_SLACK = 0.01
"""This share of a cell is added to HEIGHT_TOLERANCE."""
LEVEL_SLACK = 0.03
"""This share of a cell is added to LEVEL_TOLERANCE."""
DASH_WIDTH = 0.06
"""A dash of an outline is thinner than this share of a cell."""
DASH_OFF_CENTRE = 0.36
"""It is farther than this share of a cell from the cell's middle."""
USUAL_Y = 0.53
"""A digit in mid cell usually has its centre this share of a cell from the top."""
OFF_CENTRE = 0.17
"""It may be off from that place by this share of a cell."""
LOWEST_LARGE = 0.3
"""A large digit is taller than this share of a cell."""
HEIGHT_TOLERANCE = 0.15
"""Two digits are alike if their heights and levels differ by less than this share of a height."""
LEVEL_TOLERANCE = 0.3
"""A label may be above or below the usual level by this share of its height."""
LOWEST_DIGIT = 0.72
"""A label's digit is taller than this share of the labels' usual height."""
TALLEST_DIGIT = 1.45
"""It is lower than this many times that height."""
WIDEST_SPACE = 1.6
"""A target and its sign are closer than this many times their height."""
WIDEST_GAP = 0.1
"""The parts of a large label are closer than this share of their height."""
FEWEST_DASHES = 3
"""A dashed line has at least this many dashes in a cell."""


def find_labels(padded: Grid, ink: Ink) -> dict[Cell, Box]:
    """Returns the writing in each cell's top left corner that has the usual size and position."""
    writing, corners = {}, {}
    for x, y in product(range(padded.columns - 2), range(padded.rows - 2)):
        writing[x, y] = without_dashes(ink.marks[x + 1, y + 1])
        digits = [d for d in ink.digits((x + 1, y + 1)) if d in writing[x, y]]
        corners[x, y] = [d for d in digits if d.y < LABEL_Y and d.left < LABEL_LEFT]
    marks = np.array([(d.height, d.y) for digits in corners.values() for d in digits])
    if not len(marks):
        return {}
    tolerances = HEIGHT_TOLERANCE * marks[:, None, :1] + HEIGHT_SLACK
    alike = (abs(marks[:, None] - marks) < tolerances).all(2)
    height, level = marks[(alike.sum(1) * marks[:, 0]).argmax()]
    reach = LEVEL_TOLERANCE * height + LEVEL_SLACK
    labels = {}
    for cell, digits in corners.items():
        digits = [d for d in digits if LOWEST_DIGIT < d.height / height < TALLEST_DIGIT]
        if digits := [d for d in digits if abs(d.y - level) < reach]:
            seed = min(digits, key=lambda digit: abs(digit.height - height))
            labels[cell] = word(seed, writing[cell], WIDEST_SPACE)
    return labels


def large_label(ink: Ink, cell: Cell) -> Box | None:
    """Returns the box of a large digit in mid cell, which is how some print a one-cell cage."""
    for box in ink.digits(cell):
        if is_central(box) and box.height > LOWEST_LARGE:
            return word(box, ink.marks[cell], WIDEST_GAP)
    return None


def is_central(box: Box) -> bool:
    return abs(box.x - 0.5) < OFF_CENTRE and abs(box.y - USUAL_Y) < OFF_CENTRE


def without_dashes(marks: list[Box]) -> list[Box]:
    """Removes the marks of a dashed outline, which are thin and in a line along the cell's edge."""
    on_upright = _on_dashed_line([(mark.x, mark.width) for mark in marks])
    on_level = _on_dashed_line([(mark.y, mark.height) for mark in marks])
    return list(compress(marks, ~(on_upright | on_level)))


def _on_dashed_line(marks: list[tuple[float, float]]) -> Array:
    """Returns which marks lie on a dashed line, given the middle and thickness of each."""
    middles, thicknesses = np.reshape(marks, (-1, 2)).T
    is_dash = (thicknesses < DASH_WIDTH) & (abs(middles - 0.5) > DASH_OFF_CENTRE)
    in_line = abs(middles[:, None] - middles) < DASH_WIDTH / 2
    is_dashed = is_dash & (in_line[:, is_dash].sum(1) >= FEWEST_DASHES)
    return in_line[:, is_dashed].any(1)
