"""This module cuts out a grid, straightens it, and finds its dark and its light writing."""

from typing import NamedTuple

import cv2

from .grid import Grid
from .ink import Ink
from .pages import Array

HALFTONE_MARKS = 20
"""A cell with more marks than this is printed in dots."""
HALFTONE_BLUR = 2
"""A blur of this many pixels blends such dots, and leaves the digits legible."""


class View(NamedTuple):
    padded: Grid
    """This is the grid with a spare cell on every side."""
    flat: Array
    grey: Array
    inks: list[Ink]

    @property
    def is_halftone(self) -> bool:
        """Returns whether grey is printed as dots, as in a newspaper. Each dot counts as a mark."""
        cells = [marks for ink in self.inks for marks in ink.marks.values()]
        return sum(len(marks) > HALFTONE_MARKS for marks in cells) >= self.padded.columns

    def blended(self) -> "View":
        return _view(self.padded, cv2.GaussianBlur(self.flat, (0, 0), HALFTONE_BLUR))


def view_of(grid: Grid, pixels: Array) -> View:
    padded = grid.padded()
    return _view(padded, padded.straightened(pixels))


def _view(padded: Grid, flat: Array) -> View:
    grey = cv2.cvtColor(flat, cv2.COLOR_RGB2GRAY)
    return View(padded, flat, grey, [Ink(grey), Ink(255 - grey)])
