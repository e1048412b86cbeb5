"""This module keeps a grid as the points where its lines cross, so it can follow a bent page."""

from dataclasses import dataclass

import cv2
import numpy as np

from .pages import Array
from .tiles import OUTSIDE, UNIT_SQUARE, resized

CELL = 80
"""A straightened cell is this many pixels wide."""
MOST_REDUCTION = 1.4
"""A picture that must shrink by a larger factor is averaged first, or thin lines would be lost."""
PITCH_TOLERANCE = 0.15
"""Two grids have the same cells if their widths differ by less than this share."""
CONTAINED = 0.93
"""A grid is part of another that covers more than this share of it."""
CUBIC_REACH = 2
"""Cubic interpolation reads this many pixels around a point."""


@dataclass(frozen=True, eq=False)
class Grid:
    nodes: Array
    """`nodes[y, x]` is the top left corner of the cell (x, y), in the page's pixels."""
    is_marked: bool = False
    """This is true if the user has set its corners. Then no row or column is added or left out."""

    @staticmethod
    def mapped(mapping: Array, columns: int, rows: int) -> "Grid":
        lattice = np.dstack(np.meshgrid(range(columns + 1), range(rows + 1)))
        return Grid(cv2.perspectiveTransform(lattice.astype(np.float32), mapping))

    @staticmethod
    def within(corners: Array, columns: int, rows: int) -> "Grid":
        board = UNIT_SQUARE * np.array([columns, rows], np.float32)
        return Grid.mapped(cv2.getPerspectiveTransform(board, corners), columns, rows)

    @property
    def columns(self) -> int:
        return int(self.nodes.shape[1]) - 1

    @property
    def rows(self) -> int:
        return int(self.nodes.shape[0]) - 1

    @property
    def corners(self) -> Array:
        return self.nodes[[0, 0, -1, -1], [0, -1, -1, 0]].astype(np.float32)

    @property
    def area(self) -> float:
        return float(cv2.contourArea(self.corners))

    @property
    def pitch(self) -> float:
        """Returns the side of an average cell."""
        return float((self.area / (self.columns * self.rows)) ** 0.5)

    def is_covered(self, other: "Grid", share: float) -> bool:
        """Returns whether more than `share` of this grid lies within `other`."""
        return bool(cv2.intersectConvexConvex(self.corners, other.corners)[0] > share * self.area)

    def is_part_of(self, other: "Grid") -> bool:
        same_cells = abs(self.pitch / other.pitch - 1) < PITCH_TOLERANCE
        return same_cells and self.is_covered(other, CONTAINED)

    def part(self, left: int, top: int, columns: int, rows: int) -> "Grid":
        return Grid(self.nodes[top : top + rows + 1, left : left + columns + 1])

    def padded(self) -> "Grid":
        """Returns the grid with one more cell on every side."""
        nodes = np.pad(self.nodes, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")
        return Grid(nodes, self.is_marked)

    def turned(self, quarters: int) -> "Grid":
        return Grid(np.rot90(self.nodes, quarters), self.is_marked)

    def straightened(self, pixels: Array, cell: int = CELL) -> Array:
        """Returns the grid's part of the page, with square cells of `cell` pixels."""
        low = np.maximum(self.nodes.min((0, 1)).astype(int) - CUBIC_REACH, 0)
        high = np.maximum(self.nodes.max((0, 1)).astype(int) + CUBIC_REACH + 1, 1)
        low = np.minimum(low, np.array(pixels.shape[1::-1]) - 1)
        region = pixels[low[1] : high[1], low[0] : high[0]]
        is_large = self.pitch > MOST_REDUCTION * cell
        small = resized(region, cell / self.pitch) if is_large else region
        scale = np.array(small.shape[1::-1]) / region.shape[1::-1]
        nodes = ((self.nodes - low) * scale - 0.5).astype(np.float32)
        down, across = _node_weights(self.rows, cell), _node_weights(self.columns, cell)
        xs, ys = (down @ nodes[..., axis] @ across.T for axis in (0, 1))
        return cv2.remap(small, xs, ys, cv2.INTER_CUBIC, borderValue=OUTSIDE)


def _node_weights(cells: int, cell: int) -> Array:
    """Returns, for each pixel along a side, the weights of the two nodes that it lies between."""
    positions = (np.arange(cells * cell) + 0.5) / cell
    return np.maximum(0, 1 - abs(positions[:, None] - np.arange(cells + 1))).astype(np.float32)


def by_cell(flat: Array, cell: int = CELL) -> Array:
    """Returns a view of a straightened picture that is indexed [row, column, y, x]."""
    rows, columns = flat.shape[0] // cell, flat.shape[1] // cell
    return flat.reshape(rows, cell, columns, cell, *flat.shape[2:]).swapaxes(1, 2)
