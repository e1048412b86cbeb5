"""This module recognises other puzzles with cages, so that each can be refused by name."""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from ..core.job import Job
from ..core.puzzle.model import Cell
from ..formats.kenken.operators import KILLER_TITLE
from .grid import CELL, Grid
from .ink import Box, Ink
from .labels import find_labels, large_label, without_dashes
from .ocr import line_of_text, recognise
from .pages import Array
from .transcript import SIGNS
from .view import View

KILLER = "a Killer Sudoku, whose boxes a KenKen does not have"
OBLONG = "a Calcudoku that is not square, as a KenKen must be, or is cut off"
BOXES = {4: [(2, 2)], 6: [(3, 2), (2, 3)], 8: [(4, 2), (2, 4)], 9: [(3, 3)], 12: [(4, 3), (3, 4)]}
"""This gives the columns and rows of a box, for each size of Sudoku."""
FEWEST_LABELS = 0.2
"""A puzzle with cages has at least this many labels for each cell."""
MOSTLY = 0.7
"""This share of the labels, the cells or the pixels counts as most of them."""
SIGNED_SHARE = 0.4
"""A Calcudoku has a sign in over this share of its labels. A cage of one cell has none."""
KEYPAD_SIDE = 3
"""A grid with no more rows or columns than this is taken for a keypad."""
SAMPLE_SIZE = 8
"""About this many labels are read first, to see whether they are all sums."""
TOTAL_TOLERANCE = 0.05
"""The labels of a Killer Sudoku add up to the total of its digits, to within this share."""
LINE_REACH = 4
"""A line is measured this many pixels to either side, which leaves out a cage's outline."""
BOLDER = 1.3
"""The sides of a Sudoku's boxes have more than this many times the ink of the other sides."""
OUTLIERS = 0.12
"""This share of each kind of side may be an exception to that."""
EDGE_LEVELS = 80, 160
"""Canny's detector finds the outlines of a title's letters with these thresholds."""
TITLE_ROWS = 3
"""A title is sought in the space of this many rows above the grid."""
LOWEST_TITLE = 10
"""A title's words are taller than this many pixels."""


class Unread(NamedTuple):
    grid: Grid
    kind: str = ""
    """This names the puzzle, where that can be told."""


def is_killer(view: View, pixels: Array, job: Job) -> bool:
    """Returns whether the grid is a Killer Sudoku.

    Its labels are all sums, and it has bold boxes, dashed cages or a title that says so.
    """
    padded, size = view.padded, view.padded.columns - 2
    if padded.columns != padded.rows or size not in BOXES:
        return False
    for ink in view.inks:
        labels = _labels(padded, ink)
        sample = dict(list(labels.items())[:: len(labels) // SAMPLE_SIZE + 1])
        if len(_sums(_texts(sample, ink, job))) <= MOSTLY * len(sample):
            continue
        sums = _sums(_texts(labels, ink, job))
        if len(sums) > size and max(sums) > size and _has_boxes(ink.flat, size):
            return True
        total = size * sum(range(size + 1))
        if abs(sum(sums) - total) < TOTAL_TOLERANCE * total:
            return _is_dashed(ink, size) or bool(KILLER_TITLE.search(_title(padded, pixels)))
    return False


def is_oblong_calcudoku(view: View, job: Job) -> bool:
    """Returns whether the grid is not square, and yet has labels with operators."""
    if view.padded.columns == view.padded.rows:
        return False
    for ink in view.inks:
        texts = _texts(_labels(view.padded, ink), ink, job)
        signed = [text for text in texts if text.strip(SIGNS).isdigit() and not text.isdigit()]
        if len(signed) > SIGNED_SHARE * len(texts):
            return True
    return False


def is_keypad(view: View) -> bool:
    """Returns whether the grid is an app's keypad or a printed answer.

    Such a grid is too narrow for a puzzle, or has a digit in most cells.
    """
    columns, rows = view.padded.columns - 2, view.padded.rows - 2
    cells = list(product(range(1, columns + 1), range(1, rows + 1)))
    numbered = max(sum(bool(large_label(ink, cell)) for cell in cells) for ink in view.inks)
    return min(columns, rows) <= KEYPAD_SIDE or numbered > MOSTLY * len(cells)


def _labels(padded: Grid, ink: Ink) -> dict[Cell, Box]:
    """Returns the labels, or none if there are too few for a puzzle with cages."""
    labels = find_labels(padded, ink)
    return labels if len(labels) >= FEWEST_LABELS * (padded.columns - 2) * (padded.rows - 2) else {}


def _texts(labels: dict[Cell, Box], ink: Ink, job: Job) -> list[str]:
    crops = [ink.crop((x + 1, y + 1), box) for (x, y), box in labels.items()]
    return [max(texts, key=texts.__getitem__, default="") for texts in recognise(crops, job, True)]


def _sums(texts: list[str]) -> list[int]:
    return [int(text.strip("+")) for text in texts if text.strip("+").isdigit()]


def _has_boxes(flat: Array, size: int) -> bool:
    upright, level = _line_weights(flat, size), _line_weights(flat.T, size)
    lines = np.arange(1, size)
    for columns, rows in BOXES[size]:
        bold = np.r_[upright[lines % columns == 0], level[lines % rows == 0]]
        thin = np.r_[upright[lines % columns > 0], level[lines % rows > 0]]
        if np.quantile(bold, OUTLIERS) > BOLDER * np.quantile(thin, 1 - OUTLIERS):
            return True
    return False


def _line_weights(flat: Array, size: int) -> Array:
    """Returns the ink of each inner upright side, indexed [line, row]."""
    rows = np.median(flat[CELL:-CELL].reshape(size, CELL, -1), axis=1)
    paper = np.quantile(rows[:, CELL:-CELL], MOSTLY, axis=1, keepdims=True)
    darkness = (1 - rows / (paper + 1)).clip(0)
    across = CELL * np.arange(2, size + 1)[:, None] + np.arange(-LINE_REACH, LINE_REACH)
    return darkness[:, across].sum(2).T


def _is_dashed(ink: Ink, size: int) -> bool:
    cells = [ink.marks[x + 1, y + 1] for x in range(size) for y in range(size)]
    return sum(without_dashes(marks) != marks for marks in cells) > MOSTLY * len(cells)


def _title(padded: Grid, pixels: Array) -> str:
    """Returns the lines of text just above the grid."""
    columns = padded.columns
    for _ in range(TITLE_ROWS - 1):
        padded = padded.padded()
    above = padded.part(TITLE_ROWS - 1, 0, columns, TITLE_ROWS).straightened(pixels)
    grey = cv2.cvtColor(above, cv2.COLOR_RGB2GRAY)
    edges = cv2.Canny(grey, *EDGE_LEVELS)
    words = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((1, CELL // 4)))
    words = cv2.morphologyEx(words, cv2.MORPH_OPEN, np.ones((4, 4)))  # This drops lines.
    boxes = cv2.connectedComponentsWithStats(words)[2][1:, :4].tolist()
    crops = [grey[y : y + h, x : x + w] for x, y, w, h in boxes if LOWEST_TITLE < h < w]
    return " ".join(map(line_of_text, crops))
