"""How the cells of a Kakuro look, and the simple rules that may tell the open ones by that."""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np

from .grid import CELL, by_cell
from .lines import boxed
from .pages import Array

TOLERANCES = (0.04, 0.08, 0.16, 0.32, 0.64)
"""How far an open cell's colour may be from the usual one, as the logarithm of their ratio."""
ALIKE = 0.08
SMALL = 20
"""Colours are taken from cells of this many pixels, in which hatching blurs to a tint."""
DARKNESS = 25
"""Added to each colour before its logarithm, since noise rules in what is nearly black."""


class Looks:
    """What each cell of a straightened picture looks like, whatever is written in it."""

    def __init__(self, flat: Array, grey: Array) -> None:
        self.colours = _colours(flat)
        """Indexed [row, column, part of the cell, channel]."""
        self.diagonal = _diagonal(grey)
        """From 0 for none to 1 for as clear as any in the picture."""
        self.crossed = self.diagonal > 0.5
        self.boxed = boxed(grey, *self.diagonal.shape[::-1])
        """Where filled cells are left out, what has no box is bare paper."""

    def layouts(self, has_clue: Array) -> Iterator[Array]:
        """The open cells by each rule. The picture has a spare cell on every side of the grid."""
        inner = np.zeros_like(has_clue)
        inner[2:-1, 2:-1] = True
        for colours, marked in product(self._lightings(), (self.crossed, has_clue)):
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
        return (abs(looks[:, :, None] - looks[models]).max(3) < ALIKE).any(2)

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
        # A diagonal weighs as much as a clear tint, and a missing box as much as a pale one.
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
        alike = abs(sample[:, None] - colours).max((2, 3)) < ALIKE
        members = alike[alike.sum(1).argmax()]
        yield np.median(colours[members], axis=0)
        colours = colours[~members]
