"""Which cells of a Kakuro are open.

No one sign holds in every style: filled cells may be black, tinted, hatched or only crossed by a
diagonal. So many simple rules are tried, and the one wins whose runs start where numbers are
written. Each cell is then compared with the open and the filled cells of this same picture.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from .grid import CELL, by_cell
from .lines import boxed
from .pages import Array

TOLERANCES = (0.04, 0.08, 0.16, 0.32, 0.64)
"""How far an open cell's colour may be from the usual one, as the logarithm of their ratio."""
SMALL = 20
"""Colours are taken from cells of this many pixels, in which hatching blurs to a tint."""
DARKNESS = 25
"""Added to each colour before its logarithm, since noise rules in what is nearly black."""


class Written(NamedTuple):
    """For each cell: 1 if it seems to hold such a clue, less if that may be something else."""

    across: Array
    down: Array


def fit(is_open: Array, written: Written) -> float:
    """How well a layout agrees with the writing. Its first row and column must be filled."""
    total = 0.0
    for cells, clues in ((is_open, written.across), (is_open.T, written.down.T)):
        starts = ~cells[:, :-1] & cells[:, 1:]
        is_long = np.zeros_like(starts)
        is_long[:, :-1] = cells[:, 2:]
        clued = clues[:, :-1]
        bare = starts & (clued == 0)
        idle = ~cells[:, :-1] & ~cells[:, 1:] & (clued == 1)
        total += clued[starts & is_long].sum() + 0.4 * clued[starts & ~is_long].sum()
        total -= (bare & is_long).sum() + 0.4 * (bare & ~is_long).sum()
        total -= 0.7 * idle.sum()
    return total


class Looks:
    """What each cell of a straightened picture looks like, whatever is written in it."""

    def __init__(self, flat: Array, grey: Array) -> None:
        self.colours = _colours(flat)
        """Indexed [row, column, part of the cell, channel]."""
        self.diagonal = _diagonal(grey)
        """From 0 for none to 1 for as clear as any in the picture."""
        self.boxed = boxed(grey, *self.diagonal.shape[::-1])
        """Where filled cells are left out, what has no box is bare paper."""

    def layouts(self, written: Written) -> Iterator[Array]:
        """The open cells by each rule. The picture has a spare cell on every side of the grid."""
        has_clue = np.maximum(*written) == 1
        inner = np.zeros_like(has_clue)
        inner[2:-1, 2:-1] = True
        for colours, marked in product(self._lightings(), (self.diagonal > 0.5, has_clue)):
            for usual in _commonest(colours[inner & ~marked]):
                distance = abs(colours - usual).max((2, 3))
                for tolerance in TOLERANCES:
                    yield (distance < tolerance) & ~marked & self.boxed
                    yield (distance < tolerance) & ~marked

    def _lightings(self) -> Iterator[Array]:
        """The colours as they are, and as if the light were even."""
        yield self.colours
        brightest = self.colours.max(2)
        brightest[[0, -1]] = brightest[:, [0, -1]] = 0
        light = cv2.morphologyEx(brightest, cv2.MORPH_CLOSE, np.ones((3, 3)))
        yield self.colours - light[:, :, None]
        yield self.colours - cv2.dilate(brightest, np.ones((3, 3)))[:, :, None]

    def like(self, models: Array) -> Array:
        """The cells that look the same as one of the cells `models`."""
        looks = np.dstack([self.colours.reshape(*models.shape, -1), 0.15 * self.diagonal])
        return (abs(looks[:, :, None] - looks[models]).max(3) < TOLERANCES[1]).any(2)

    def openness(self, is_open: Array, surely_filled: Array) -> Array:
        """Above 0 where a cell is more like the open cells around it than like any filled one."""
        places = np.indices(is_open.shape).reshape(2, -1).T
        colours = self.colours.reshape(len(places), -1)
        opened, filled = np.flatnonzero(is_open), np.flatnonzero(surely_filled)
        apart = abs(places[:, None] - places[opened]).sum(2).astype(np.float32)
        apart[apart == 0] = np.inf  # no cell vouches for itself
        nearest = opened[np.argsort(apart, axis=1)[:, :5]]
        tint = colours - np.median(colours[nearest], axis=1)
        diagonal = self.diagonal.ravel() - np.median(self.diagonal[is_open])
        lacks_box = ~self.boxed.ravel() & (self.boxed[is_open].mean() > 0.9)
        looks = np.column_stack([tint, 0.4 * diagonal, 0.1 * lacks_box])
        to_open = abs(looks).max(1)
        to_filled = abs(looks[:, None] - looks[filled]).max(2)
        to_filled[filled, np.arange(len(filled))] = np.inf
        noise = 0.015 + np.median(to_open[opened])
        return np.log((to_filled.min(1) + noise) / (to_open + noise)).reshape(is_open.shape)


def _colours(flat: Array) -> Array:
    """The median colours above the diagonal, below it and along it."""
    small = cv2.resize(flat, None, fx=SMALL / CELL, fy=SMALL / CELL, interpolation=cv2.INTER_AREA)
    cells = by_cell(small, SMALL)[:, :, 2:-2, 2:-2]
    y, x = np.indices(cells.shape[2:4])
    parts = (x - y > 1, y - x > 1, abs(x - y) <= 3)
    medians = np.stack([np.median(cells[:, :, part], axis=2) for part in parts], axis=2)
    return np.log(medians + DARKNESS).astype(np.float32)


def _diagonal(grey: Array) -> Array:
    cells = by_cell(cv2.GaussianBlur(grey, (0, 0), 1))
    along = np.arange(CELL // 5, CELL * 4 // 5, 2)[:, None]
    aside = np.arange(-CELL // 8, CELL // 8 + 1)
    beside = cells[:, :, along, along + aside].astype(np.float32)
    slope = beside[..., 3:] - beside[..., :-3]
    # A digit crosses the diagonal for a short way; a line or an edge keeps to it all along.
    low, high = np.quantile(slope, [0.25, 0.75], axis=2)
    strength = np.maximum(np.maximum(low, -high).max(2), 0)
    clearest = max(np.quantile(strength, 0.93), 8)
    return np.minimum(1, 2 * strength / clearest)


def _commonest(colours: Array) -> Iterator[Array]:
    """The few looks that most cells have."""
    for _ in range(3):
        if len(colours) < 2:
            return
        sample = colours[:: len(colours) // 100 + 1]
        alike = abs(sample[:, None] - colours).max((2, 3)) < TOLERANCES[1]
        members = alike[alike.sum(1).argmax()]
        yield np.median(colours[members], axis=0)
        colours = colours[~members]


def believable(written: Written, looks: Looks) -> Written:
    """Without the writing that is no clue: print beside the grid, and a player's pencil marks."""
    crossed = looks.diagonal > 0.5
    inside = np.zeros_like(crossed)
    inside[1:-1, 1:-1] = True
    numbered = inside & (np.maximum(*written) == 1)
    first_lines = numbered.copy()
    first_lines[3:, 3:] = False
    clues_are_crossed = (crossed & first_lines).sum() > 0.5 * first_lines.sum()
    # The first row and column may show their one clue without a diagonal.
    edge = np.zeros_like(crossed)
    edge[1, 1:-1] = edge[1:-1, 1] = True
    weight = np.where(crossed, 1, edge if clues_are_crossed else inside)
    return Written(written.across * weight, written.down * weight)


def best_layout(layouts: list[Array], looks: Looks, written: Written) -> tuple[float, Array, Array]:
    """The fit, the open cells, and where cells may be open at all.

    The row and the column of the first clues may have been missed, or a heading taken for them.
    """
    crossed, plain = looks.diagonal > 0.8, looks.diagonal < 0.2

    def judged(layout: Array, board: Array) -> tuple[float, Array, Array]:
        cells = layout & board
        unlike = min((cells & crossed).sum(), (cells & plain).sum())  # open cells are alike
        cut_off = [board[-2].any(), board[:, -2].any()].count(False)
        return fit(cells, written) - 1.5 * unlike - 1.2 * cut_off, cells, board

    boards = []
    for top, left, bottom, right in product((2, 1, 3), (2, 1, 3), (-1, -2), (-1, -2)):
        boards.append(np.zeros_like(plain))
        boards[-1][top:bottom, left:right] = True
    # The first board is the grid as it was found. The best few rules on it try the others.
    likely = sorted(layouts, key=lambda layout: -judged(layout, boards[0])[0])[:8]
    candidates = (judged(layout, board) for board in boards for layout in likely)
    return max(candidates, key=lambda candidate: candidate[0])


def settled(is_open: Array, board: Array, looks: Looks, written: Written) -> tuple[Array, Array]:
    """The layout after single cells have changed sides, and what it would cost each to change."""
    rows, columns = np.nonzero(is_open)
    rim = np.zeros_like(board)
    rim[max(1, rows.min() - 1) : rows.max() + 1, max(1, columns.min() - 1) : columns.max() + 1] = 1
    surely_filled = ~is_open & ((rim & ~board) | (np.maximum(*written) == 1))
    surely_filled[0, 0] |= not surely_filled.any()
    openness = np.clip(looks.openness(is_open, surely_filled), -3, 3)
    board = board & (cv2.dilate(is_open.astype(np.uint8), np.ones((3, 3))) > 0)
    is_open, costs = is_open.copy(), np.full(is_open.shape, np.inf)
    for _ in range(3):
        before, current = is_open.copy(), fit(is_open, written)
        for cell in map(tuple, np.argwhere(board)):
            is_open[cell] ^= True
            changed = fit(is_open, written)
            by_looks = openness[cell] if is_open[cell] else -openness[cell]
            # The winning rule has a say too: it keeps a cell that nothing else decides.
            costs[cell] = 3 * (current - changed) - 2.5 * by_looks + 1.5
            if costs[cell] < 0:
                current, costs[cell] = changed, -costs[cell]
            else:
                is_open[cell] ^= True
        if (before == is_open).all():
            break
    return is_open, costs
