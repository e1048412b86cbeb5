"""This module lays a grid between four corners that the user has set.

The user sets them because the search has gone wrong, so they decide where the grid ends. Lines in
the picture only refine them, and count the rows and columns unless the user has stated those too.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

import cv2
import numpy as np

from ..core.errors import InputError
from ..core.job import Job
from .finding import FARTHEST_CORNER, FEWEST_CELLS, MOST_CELLS, find_grids, size_by_lines
from .grid import Grid
from .lines import SMALL_CELL, has_lines, snapped
from .pages import Array, Page
from .tiles import UNIT_SQUARE, clockwise

CLOSE_UP_MESH = 10
"""A close-up of the marked area is sampled as a grid with this many squares along a side."""
CLOSE_UP_PITCH = 100
"""Each of those squares is this many pixels wide."""
NEAR_CORNER = 0.15
"""Lines that end farther from a corner than this share of a cell may not be the grid's."""


class MarkedArea:
    """Holds four corners on a page, and the columns and rows between them if those are stated."""

    def __init__(
        self,
        page: Page,
        corners: Sequence[Sequence[float]],
        columns: int | None,
        rows: int | None,
        job: Job,
    ) -> None:
        for count in (columns, rows):
            if count is not None and not FEWEST_CELLS <= count <= MOST_CELLS:
                raise InputError(f"a grid has from {FEWEST_CELLS} to {MOST_CELLS} rows and columns")
        self._frame, self._page, self._job = _frame(corners, page), page, job
        self._columns, self._rows = columns, rows
        self._grey = cv2.cvtColor(page.pixels, cv2.COLOR_RGB2GRAY)

    def grids(self) -> Iterator[Grid]:
        """Yields the grids that fill the area exactly, the likeliest first."""
        tried = set()
        for columns, rows in self._sizes():
            size = self._columns or columns, self._rows or rows
            if size not in tried and FEWEST_CELLS <= min(size) <= max(size) <= MOST_CELLS:
                tried.add(size)
                yield from self._on_the_lines(Grid.within(self._frame, *size))

    def _sizes(self) -> Iterator[tuple[int, int]]:
        """Counts the columns and rows by the lines, and then by the size of the cells."""
        yield size_by_lines(self._frame, self._grey)
        if self._columns and self._rows:
            return
        to_unit_square = cv2.getPerspectiveTransform(self._frame, UNIT_SQUARE)
        for grid in self.nearby:
            left, top = cv2.perspectiveTransform(grid.nodes, to_unit_square).T
            yield round(1 / np.diff(left, axis=0).mean()), round(1 / np.diff(top, axis=1).mean())

    def _on_the_lines(self, even: Grid) -> Iterator[Grid]:
        fitted = snapped(snapped(even, self._grey), self._grey)
        if not (has_lines(fitted, self._grey) or (self._columns and self._rows)):
            return
        if abs(fitted.corners - even.corners).max() > NEAR_CORNER * even.pitch:
            yield Grid(_with_border_of(even, fitted), is_marked=True)
        yield Grid(fitted.nodes, is_marked=True)

    @cached_property
    def nearby(self) -> list[Grid]:
        """Returns the grids that a search finds in and around the area, wherever they end."""
        close_up = Grid.within(self._frame, CLOSE_UP_MESH, CLOSE_UP_MESH).padded()
        flat = close_up.straightened(self._page.pixels, CLOSE_UP_PITCH)
        back = cv2.getPerspectiveTransform(UNIT_SQUARE * len(flat), close_up.corners)
        grids = find_grids(flat, self._job)
        return [Grid(cv2.perspectiveTransform(grid.nodes, back)) for grid in grids]


def _with_border_of(even: Grid, fitted: Grid) -> Array:
    """Returns the nodes of `fitted`, but with the outer ones back where the user has put them."""
    nodes = even.nodes.copy()
    nodes[1:-1, 1:-1] = fitted.nodes[1:-1, 1:-1]
    shift = fitted.nodes - even.nodes
    nodes[[0, -1], 1:-1, 0] += shift[[1, -2], 1:-1, 0]  # along the border, they follow the lines
    nodes[1:-1, [0, -1], 1] += shift[1:-1, [1, -2], 1]
    return nodes


def _frame(corners: Sequence[Sequence[float]], page: Page) -> Array:
    wrong = InputError("the corners must be four points [x, y] of the picture, around the grid")
    try:
        points = np.array(corners, float) * page.scale
    except (TypeError, ValueError, OverflowError):
        raise wrong from None
    if points.shape != (4, 2) or not abs(points).max() < FARTHEST_CORNER * max(page.pixels.shape):
        raise wrong
    frame = clockwise(points)
    if not cv2.isContourConvex(frame) or cv2.contourArea(frame) < SMALL_CELL**2:
        raise wrong
    return frame
