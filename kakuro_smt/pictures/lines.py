"""The lines of a roughly straightened grid: which sides have one, and where exactly it runs."""

import cv2
import numpy as np

from .grid import Grid
from .pages import Array

CELL = 40
"""Lines are looked for in cells of this many pixels,"""
REACH = 9
"""and this far to either side of where they should be."""
FAINTEST = 1.5
"""The least step in brightness, from one pixel to the next but one, that counts as a line."""


def _sides(flat: Array) -> tuple[Array, Array]:
    """For each upright side between two cells: whether a line is near, and how far off it is."""
    rows, columns = flat.shape[0] // CELL, flat.shape[1] // CELL
    flat = flat.astype(np.float32)
    slope = (np.roll(flat, -1, 1) - np.roll(flat, 1, 1)).reshape(rows, CELL, -1)
    # A line slopes one way all along the side, unlike digits, diagonals, text and noise.
    ranked = np.sort(slope[:, 4:-4:2], axis=1)
    profile = np.maximum(np.maximum(ranked[:, 4], -ranked[:, -5]), 0)
    noise = np.median(abs(ranked[:, 8]))
    offsets = np.arange(-REACH, REACH)
    near = profile[:, CELL * np.arange(1, columns)[:, None] + offsets]
    peak = near.max(2)
    is_line = peak > max(FAINTEST, 4 * noise)
    weights = np.maximum(near - 0.4 * peak[..., None], 0) + 1e-6
    return is_line, (weights * (offsets + 0.5)).sum(2) / weights.sum(2) / CELL


def has_lines(grid: Grid, grey: Array) -> bool:
    """Whether enough of the inner sides lie on lines, both ways. Not all need to be drawn."""
    flat = grid.straightened(grey, CELL)
    return bool(min(lined(flat, 0.07).mean(), lined(flat.T, 0.07).mean()) > 0.35)


def lined(flat: Array, within: float) -> Array:
    """The upright sides that have a line `within` so much of a cell."""
    is_line, offset = _sides(flat)
    return is_line & (abs(offset) < within)


def snapped(grid: Grid, grey: Array) -> Grid:
    """With each node moved onto the lines around it."""
    flat = grid.padded().straightened(grey, CELL)
    right, down = _shifts(flat), _shifts(flat.T).T
    along_y, along_x = np.gradient(grid.nodes, axis=(0, 1))
    return Grid(grid.nodes + right[..., None] * along_x + down[..., None] * along_y)


def _shifts(flat: Array) -> Array:
    """How far right each node belongs. A side without a line follows its neighbours."""
    is_line, offset = (values[1:-1] for values in _sides(flat))
    rows, lines = is_line.shape
    along = np.exp(-((np.arange(rows + 1)[:, None] - np.arange(rows) - 0.5) ** 2) / 2)
    apart = abs(np.arange(lines)[:, None] - np.arange(lines))
    across = np.where(apart == 0, 1, 0.2 / np.maximum(apart, 1) ** 2)
    return (along @ (is_line * offset) @ across) / (along @ is_line @ across + 0.02)


def boxed(grey: Array, columns: int, rows: int) -> Array:
    """The cells of a straightened picture that have a line on all four sides."""
    flat = cv2.resize(grey, (columns * CELL, rows * CELL), interpolation=cv2.INTER_AREA)
    upright, level = (np.pad(lined(f, 0.15), ((0, 0), (1, 1))) for f in (flat, flat.T))
    return upright[:, :-1] & upright[:, 1:] & (level[:, :-1] & level[:, 1:]).T


def divisions(flat: Array, counts: range) -> int:
    """The number of columns whose lines are the clearest against the cells' middles."""
    size = len(flat)
    slope = cv2.Sobel(flat, cv2.CV_32F, 1, 0)
    # Only what runs straight on for a while counts, and a faint line nearly as much as a bold one.
    upright = np.minimum(*(abs(half) for half in _runs(slope)))
    profile = np.sqrt(upright).mean(0)

    def clearness(count: int) -> float:
        reach = max(2, min(size // count // 6, size // 50))
        peaks = cv2.dilate(profile[None], np.ones((1, 2 * reach + 1)))[0]
        lines = peaks[np.arange(1, count) * size // count]
        middles = peaks[(2 * np.arange(count) + 1) * size // (2 * count)]
        return float((np.quantile(lines, 0.2) - middles.mean()) * count**0.5)

    best = max(counts, key=clearness)
    return best if clearness(best) > 1 else 0


def _runs(slope: Array) -> tuple[Array, Array]:
    """The mean slope over each stretch of 20 pixels downwards, and over the next."""
    means = slope.reshape(-1, 20, slope.shape[1]).mean(1)
    return means[:-1], means[1:]
