"""This module finds a page's grids, moves them onto the lines, and extends them to their ends."""

from collections.abc import Iterator

import cv2
import numpy as np

from ..core.job import Job
from .grid import Grid
from .lines import SMALL_CELL, divisions, has_lines, lined, seam, snapped
from .pages import Array
from .tiles import lattices, patches

FEWEST_CELLS = 3
"""A grid has at least this many cells along each side."""
MOST_CELLS = 50
"""It has at most this many."""
MOST_GRIDS = 24
"""Only this many of a page's largest lattices are tried."""
SMALLEST_PITCH = 6
"""A grid's cells must be wider than this many pixels."""
FARTHEST_CORNER = 2
"""A grid must end within this many lengths of the page from the page's top left."""
FEW_LINED = 0.4
"""A strip beside the grid may hold cells if over this share of its far sides have a line."""
HALF_LINED = 0.5
"""At least this share of the sides between those cells must then have a line too."""
MOST_LINED = 0.8
"""A strip may be one block, with no inner lines, if over this share of its far sides have one."""
FRAME_MESH = 30
"""A frame is straightened as a grid with this many squares along a side."""
FRAME_PITCH = 30
"""Each of those squares is this many pixels wide."""


def find_grids(pixels: Array, job: Job) -> Iterator[Grid]:
    """Yields whatever looks like a grid, the surest first. Some overlap, and some are no puzzle."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    tiles, frames = patches(pixels)
    rough = [Grid.mapped(*lattice) for lattice in lattices(tiles, job)]
    rough = [grid for grid in rough if _is_sound(grid, grey)]
    rough.sort(key=lambda grid: grid.area, reverse=True)
    found: list[Grid] = []
    for grid in rough[:MOST_GRIDS]:
        if not any(grid.is_part_of(other) for other in found):
            grid = _grown(grid, grey, job)
            if min(grid.columns, grid.rows) >= FEWEST_CELLS and has_lines(grid, grey):
                for part in [*_either_side(grid, pixels, grey, job), grid]:
                    found.append(part)
                    yield part
    for frame in frames:
        job.check()
        for grid in divided(frame, grey):
            if not any(grid.is_part_of(other) and other.is_part_of(grid) for other in found):
                found.append(grid)
                yield grid


def _either_side(grid: Grid, pixels: Array, grey: Array, job: Job) -> Iterator[Grid]:
    """Yields the two grids on either side of a double line.

    Grids that nearly touch form one lattice, so each is sought again with the other hidden.
    """
    for whole in (grid, grid.turned(1)):
        x = seam(whole.straightened(grey))
        if x is None or not FEWEST_CELLS <= round(x) <= whole.columns - FEWEST_CELLS:
            continue
        nodes = whole.padded().nodes
        column, share = int(x) + 1, x % 1
        gap = (1 - share) * nodes[:, column] + share * nodes[:, column + 1]
        xs, ys = gap.astype(int).clip(0, np.array(grey.shape[::-1]) - 1).T
        paper = np.median(pixels[ys, xs], axis=0).astype(np.uint8)
        for far_edge in (nodes[:, 0], nodes[:, -1]):
            outline = np.r_[gap, far_edge[::-1]].round().astype(np.int32)
            is_shown = cv2.fillPoly(np.zeros_like(grey), [outline], 1)[..., None]
            yield from find_grids(np.where(is_shown, pixels, paper), job)
        return


def _is_sound(grid: Grid, grey: Array) -> bool:
    """Returns whether a grid is convex and on the page. A fit to a few stray tiles may not be."""
    on_page = abs(grid.nodes).max() < FARTHEST_CORNER * max(grey.shape)
    has_size = max(grid.columns, grid.rows) <= MOST_CELLS and grid.pitch > SMALLEST_PITCH
    return bool(on_page and has_size and cv2.isContourConvex(grid.corners))


def _grown(grid: Grid, grey: Array, job: Job) -> Grid:
    """Returns the grid with every further row and column that has lines of its own."""
    while True:
        job.check()
        grid = snapped(grid, grey)
        upright, level = lined(grid.padded().padded().straightened(grey, SMALL_CELL))
        left = _continues(upright[2:-2, 0], level[1, 1:-1])
        right = _continues(upright[2:-2, -1], level[-2, 1:-1])
        top = _continues(level[2:-2, 0], upright[1, 1:-1])
        bottom = _continues(level[2:-2, -1], upright[-2, 1:-1])
        columns, rows = grid.columns + left + right, grid.rows + top + bottom
        larger = grid.padded().part(1 - left, 1 - top, columns, rows)
        if not (left or right or top or bottom) or not _is_sound(larger, grey):
            return snapped(grid, grey)
        grid = larger


def _continues(far_sides: Array, cross_sides: Array) -> int:
    """Returns 1 if the lines of a strip of cells beside the grid show that it belongs to it."""
    has_cells = far_sides.mean() > FEW_LINED and cross_sides.mean() >= HALF_LINED
    # Black cells, or one cage, have no lines between them.
    is_one_block = far_sides.mean() > MOST_LINED and cross_sides[0] and cross_sides[-1]
    return int(has_cells or is_one_block)


def size_by_lines(corners: Array, grey: Array) -> tuple[int, int]:
    """Returns the columns and rows into which lines divide a frame, or 0 where none do."""
    flat = Grid.within(corners, FRAME_MESH, FRAME_MESH).straightened(grey, FRAME_PITCH)
    counts = range(FEWEST_CELLS, MOST_CELLS + 1)
    return divisions(flat, counts), divisions(flat.T, counts)


def divided(corners: Array, grey: Array) -> Iterator[Grid]:
    """Returns the grid that fills a frame, if lines divide the frame evenly."""
    columns, rows = size_by_lines(corners, grey)
    if min(columns, rows) >= FEWEST_CELLS:
        grid = snapped(snapped(Grid.within(corners, columns, rows), grey), grey)
        if has_lines(grid, grey):
            yield grid
