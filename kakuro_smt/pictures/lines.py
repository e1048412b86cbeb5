"""This module finds which sides of a grid's cells have a line, and where exactly it runs."""

import cv2
import numpy as np

from .grid import CELL, Grid
from .pages import Array
from .tiles import EPSILON

SMALL_CELL = 40
"""Lines are sought in cells that are this many pixels wide."""
REACH = 9
"""A line is sought this many pixels to either side of where it should be."""
CORNER = 4
"""This many pixels are left out at each end of a side."""
STRAIGHT_RUN = 20
"""An edge in a frame counts only if it runs straight for twice this many pixels."""
ON_SIDE = 0.07
"""A line is on a cell's side if it is closer to it than this share of a cell."""
NEAR_SIDE = 0.15
"""It is near the side if it is closer than this share of a cell."""
FAINTEST_LINE = 1.5
"""At a line, the grey changes by more than this many levels within two pixels."""
SIGNAL_TO_NOISE = 4
"""That change is also more than this many times the picture's noise."""
PEAK_BASE = 0.4
"""A line's position is the centre of the part of its peak above this share of the height."""
LEAST_LINED = 0.35
"""More than this share of a grid's inner sides must have a line."""
NEIGHBOUR_WEIGHT = 0.2
"""When a node is moved, the next parallel line has this weight, where its own line has 1."""
DAMPING = 0.02
"""Staying in place has this weight, so that a node with no line near it does not move."""
REACHES_IN_CELL = 6
"""A line in a frame may be off its place by a cell's width divided by this."""
REACHES_IN_FRAME = 50
"""It may never be off by more than the frame's width divided by this."""
WEAK_LINE = 0.2
"""A way to divide a frame is judged by its weak lines: those at this quantile of strength."""
LEAST_CONTRAST = 1
"""Those lines must stand out from the cells' middles by a score of more than this."""
SEAM_REACH = CELL * 2 // 5
"""A double line between two grids is sought this many pixels to either side of a line."""
SEAM_CONTRAST = 30
"""The gap within a double line differs from both its lines by more grey levels than this."""
MOSTLY_DOUBLE = 0.6
"""A line separates two grids if at least this share of its sides are double."""
SELDOM_DOUBLE = 0.3
"""On the grid's median line, less than this share of the sides may then be double."""


def _sides(flat: Array) -> tuple[Array, Array]:
    """Returns whether a line is near each upright side between two cells, and how far off it is."""
    rows, columns = flat.shape[0] // SMALL_CELL, flat.shape[1] // SMALL_CELL
    flat = flat.astype(np.float32)
    gradient = (np.roll(flat, -1, 1) - np.roll(flat, 1, 1)).reshape(rows, SMALL_CELL, -1)
    # A line's gradient has one sign all along the side, unlike digits, diagonals, text and noise.
    ranked = np.sort(gradient[:, CORNER:-CORNER:2], axis=1)
    quarter = ranked.shape[1] // 4
    profile = np.maximum(ranked[:, quarter], -ranked[:, -quarter - 1]).clip(0)
    noise = np.median(abs(ranked[:, 2 * quarter]))
    offsets = np.arange(-REACH, REACH)
    near = profile[:, SMALL_CELL * np.arange(1, columns)[:, None] + offsets]
    peak = near.max(2)
    is_line = peak > max(FAINTEST_LINE, SIGNAL_TO_NOISE * noise)
    weights = np.maximum(near - PEAK_BASE * peak[..., None], 0) + EPSILON
    return is_line, np.sum(weights * (offsets + 0.5), 2) / weights.sum(2) / SMALL_CELL


def has_lines(grid: Grid, grey: Array) -> bool:
    """Returns whether enough inner sides lie on lines, both ways. Not all need to be drawn."""
    upright, level = lined(grid.straightened(grey, SMALL_CELL), ON_SIDE)
    return bool(min(upright.mean(), level.mean()) > LEAST_LINED)


def lined(flat: Array, within: float = NEAR_SIDE) -> list[Array]:
    """Returns which upright sides, and which level ones, have a line `within` this share of a cell.

    The array of the level sides is transposed.
    """
    return [is_line & (abs(offset) < within) for is_line, offset in (_sides(flat), _sides(flat.T))]


def seam(flat: Array) -> float | None:
    """Returns the x, in cells, of a double line that separates two grids, if there is one."""
    rows, columns = flat.shape[0] // CELL, flat.shape[1] // CELL
    offsets = np.arange(-SEAM_REACH, SEAM_REACH)
    along = np.median(flat.reshape(rows, CELL, -1)[:, ::4], axis=1)
    profiles = along[:, CELL * np.arange(1, columns)[:, None] + offsets]
    for levels in (profiles, -profiles):  # light paper between dark lines, or the reverse
        left = np.minimum.accumulate(levels, axis=2)
        right = np.minimum.accumulate(levels[..., ::-1], axis=2)[..., ::-1]
        is_gap = levels - np.maximum(left, right) > SEAM_CONTRAST
        doubled = is_gap.any(2).mean(0)
        line = int(doubled.argmax())
        if doubled[line] >= MOSTLY_DOUBLE and np.median(doubled) < SELDOM_DOUBLE:
            return line + 1 + float(np.median(offsets[is_gap[:, line].nonzero()[1]])) / CELL
    return None


def snapped(grid: Grid, grey: Array) -> Grid:
    """Returns the grid with each node moved onto the lines around it."""
    flat = grid.padded().straightened(grey, SMALL_CELL)
    right, down = _shifts(flat), _shifts(flat.T).T
    along_y, along_x = np.gradient(grid.nodes, axis=(0, 1))
    return Grid(grid.nodes + right[..., None] * along_x + down[..., None] * along_y)


def _shifts(flat: Array) -> Array:
    """Returns how far right each node belongs. A side without a line follows its neighbours."""
    is_line, offset = (values[1:-1] for values in _sides(flat))
    rows, lines = is_line.shape
    along = np.exp(-((np.arange(rows + 1)[:, None] - np.arange(rows) - 0.5) ** 2) / 2)
    apart = abs(np.arange(lines)[:, None] - np.arange(lines))
    across = np.where(apart == 0, 1, NEIGHBOUR_WEIGHT / np.maximum(apart, 1) ** 2)
    return (along @ (is_line * offset) @ across) / (along @ is_line @ across + DAMPING)


def boxed(grey: Array, columns: int, rows: int) -> Array:
    """Returns the cells of a straightened picture that have a line on all four sides."""
    flat = cv2.resize(grey, (columns * SMALL_CELL, rows * SMALL_CELL), interpolation=cv2.INTER_AREA)
    upright, level = (np.pad(sides, ((0, 0), (1, 1))) for sides in lined(flat))
    return upright[:, :-1] & upright[:, 1:] & (level[:, :-1] & level[:, 1:]).T


def divisions(flat: Array, counts: range) -> int:
    """Returns the number of columns whose lines are the clearest against the cells' middles."""
    size = len(flat)
    gradient = cv2.Sobel(flat, cv2.CV_32F, 1, 0)
    # Only what runs straight on for a while counts, and a faint line nearly as much as a bold one.
    runs = abs(gradient.reshape(-1, STRAIGHT_RUN, size).mean(1))
    profile = np.sqrt(np.minimum(runs[:-1], runs[1:])).mean(0)

    def contrast(count: int) -> float:
        reach = min(size // count // REACHES_IN_CELL, size // REACHES_IN_FRAME)
        peaks = cv2.dilate(profile[None], np.ones((1, 2 * reach + 1)))[0]
        lines = peaks[np.arange(1, count) * size // count]
        middles = peaks[(2 * np.arange(count) + 1) * size // (2 * count)]
        return float((np.quantile(lines, WEAK_LINE) - middles.mean()) * count**0.5)

    best = max(counts, key=contrast)
    return best if contrast(best) > LEAST_CONTRAST else 0
