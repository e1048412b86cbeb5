"""This module measures the colour, diagonal and box of each cell, which show if it is open."""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np

from .grid import CELL, by_cell
from .lines import boxed
from .pages import Array
from .tiles import resized

TOLERANCES = (0.04, 0.08, 0.16, 0.32, 0.64)
"""Each rule takes a cell as open if its colour is within one of these distances of the usual one.
Colours are logarithms, so the distance between two is the logarithm of their ratio.
"""
ALIKE = 0.08
"""Two colours look the same if the distance between them is less than this."""
PLAIN_SHADE = 0.3
"""Two shades plainly differ if the distance between them is more than this."""
LEAST_NOISE = 0.015
"""The colours of equal cells are taken to differ by at least this distance."""
DIAGONAL_IN_LIKENESS = 0.15
"""In `Features.like`, a diagonal counts as much as this distance between colours."""
DIAGONAL_IN_OPENNESS = 0.4
"""In `Features.openness`, a diagonal counts as much as this distance."""
BOX_IN_OPENNESS = 0.1
"""In `Features.openness`, a missing box counts as much as this distance."""
BLACK_OFFSET = 25
"""This many grey levels are added before the logarithm, since near black is mostly noise."""
TINY_CELL = 20
"""Colours are measured in cells of this many pixels, at which hatching blurs to a tint."""
TINY_BORDER = 2
"""This many pixels are left out at each edge of such a cell."""
OFF_DIAGONAL = 1
"""A pixel of such a cell is above or below the diagonal if it is farther from it than this."""
ON_DIAGONAL = 3
"""It is along the diagonal if it is no farther from it than this."""
ALONG_DIAGONAL = np.arange(CELL // 5, CELL * 4 // 5, 2)[:, None]
"""A printed diagonal is sought in these rows of a cell's pixels."""
BESIDE_DIAGONAL = np.arange(-CELL // 8, CELL // 8 + 1)
"""In each of those rows, it is sought at these offsets from the true diagonal."""
BLUR = 1
"""Before that search, the picture is blurred by this many pixels."""
GRADIENT_STEP = 3
"""The gradient is taken between pixels that are this far apart."""
CLEAR_QUANTILE = 0.93
"""The strength of a clear diagonal is this quantile of the strengths in all cells."""
FAINTEST_CLEAR = 8
"""A clear diagonal is at least this many grey levels strong."""
CROSSED = 0.5
"""A cell is taken to have a diagonal if it scores more than this."""
MOSTLY_BOXED = 0.9
"""If over this share of the open cells have a box, a cell without one is unlike them."""
NEIGHBOURS = 5
"""A cell's colour is compared with that of this many of the nearest open cells."""
MOST_OPENNESS = 3
"""A cell's openness is kept between minus this and plus this."""
MOST_CLUSTERS = 3
"""This many of the commonest colours are each tried as the colour of an open cell."""
MOST_SAMPLES = 100
"""Those colours are sought among at most this many cells."""


class Features:
    """Describes what each cell of a straightened picture looks like, whatever is written in it."""

    def __init__(self, flat: Array, grey: Array) -> None:
        self.colours = _colours(flat)
        """The indexes are [row, column, part of the cell, channel]."""
        self.diagonal = _diagonal(grey)
        """This ranges from 0 for no diagonal to 1 for one as clear as any in the picture."""
        self.crossed = self.diagonal > CROSSED
        self.boxed = boxed(grey, *self.diagonal.shape[::-1])
        """These cells have a line on every side. Some puzzles draw no box for a filled cell."""

    def layouts(self, has_clue: Array) -> Iterator[Array]:
        """Yields the open cells by each rule.

        The picture has a spare cell on each side of the grid.
        """
        inner = np.zeros_like(has_clue)
        inner[2:-1, 2:-1] = True
        for colours, marked in product(self._lightings(), (self.crossed, has_clue)):
            for usual in _commonest(colours[inner & ~marked]):
                distance = abs(colours - usual).max((2, 3))
                for tolerance in TOLERANCES:
                    yield (distance < tolerance) & ~marked & self.boxed
                    yield (distance < tolerance) & ~marked

    def _lightings(self) -> Iterator[Array]:
        """Yields the colours as they are, and then as they would be under an even light."""
        yield self.colours
        brightest = self.colours.max(2)
        brightest[[0, -1]] = brightest[:, [0, -1]] = 0
        light = cv2.morphologyEx(brightest, cv2.MORPH_CLOSE, np.ones((3, 3)))
        yield self.colours - light[:, :, None]
        yield self.colours - cv2.dilate(brightest, np.ones((3, 3)))[:, :, None]

    def shaded_like(self, models: Array, others: Array) -> Array:
        """Returns the cells with the shade of `models`, if that plainly differs from `others`."""
        if not (models.any() and others.any()):
            return models
        shade = self.colours.mean((2, 3))
        usual, other = np.median(shade[models]), np.median(shade[others])
        return (abs(usual - other) > PLAIN_SHADE) & (abs(shade - usual) < abs(usual - other) / 3)

    def like(self, models: Array) -> Array:
        """Returns the cells that look the same as one of the cells `models`."""
        colours = self.colours.reshape(*models.shape, -1)
        vectors = np.dstack([colours, DIAGONAL_IN_LIKENESS * self.diagonal])
        return (abs(vectors[:, :, None] - vectors[models]).max(3) < ALIKE).any(2)

    def openness(self, is_open: Array, surely_filled: Array) -> Array:
        """Scores each cell above 0 if it is more like the nearby open cells than any filled one."""
        cells = np.indices(is_open.shape).reshape(2, -1).T
        colours = self.colours.reshape(len(cells), -1)
        opened, filled = np.flatnonzero(is_open), np.flatnonzero(surely_filled)
        apart = abs(cells[:, None] - cells[opened]).sum(2).astype(np.float32)
        apart[apart == 0] = np.inf  # no cell is its own neighbour
        nearest = opened[np.argsort(apart, axis=1)[:, :NEIGHBOURS]]
        tint = colours - np.median(colours[nearest], axis=1)
        diagonal = self.diagonal.ravel() - np.median(self.diagonal[is_open])
        lacks_box = ~self.boxed.ravel() & (self.boxed[is_open].mean() > MOSTLY_BOXED)
        vectors = np.c_[tint, DIAGONAL_IN_OPENNESS * diagonal, BOX_IN_OPENNESS * lacks_box]
        to_open = abs(vectors).max(1)
        to_filled = abs(vectors[:, None] - vectors[filled]).max(2)
        to_filled[filled, np.arange(len(filled))] = np.inf
        noise = LEAST_NOISE + np.median(to_open[opened])
        openness = np.log((to_filled.min(1) + noise) / (to_open + noise))
        return openness.clip(-MOST_OPENNESS, MOST_OPENNESS).reshape(is_open.shape)


def _colours(flat: Array) -> Array:
    """Returns the median colours above the diagonal, below it and along it."""
    inner = slice(TINY_BORDER, -TINY_BORDER)
    cells = by_cell(resized(flat, TINY_CELL / CELL), TINY_CELL)[:, :, inner, inner]
    y, x = np.indices(cells.shape[2:4])
    parts = (x - y > OFF_DIAGONAL, y - x > OFF_DIAGONAL, abs(x - y) <= ON_DIAGONAL)
    medians = np.stack([np.median(cells[:, :, part], axis=2) for part in parts], axis=2)
    return np.log(medians + BLACK_OFFSET).astype(np.float32)


def _diagonal(grey: Array) -> Array:
    cells = by_cell(cv2.GaussianBlur(grey, (0, 0), BLUR))
    beside = cells[:, :, ALONG_DIAGONAL, ALONG_DIAGONAL + BESIDE_DIAGONAL].astype(np.float32)
    gradient = beside[..., GRADIENT_STEP:] - beside[..., :-GRADIENT_STEP]
    # A digit crosses the diagonal for a short way; a line or an edge holds at both quartiles.
    low, high = np.quantile(gradient, [0.25, 0.75], axis=2)
    strength = np.maximum(low, -high).max(2).clip(0)
    clearest = max(np.quantile(strength, CLEAR_QUANTILE), FAINTEST_CLEAR)
    return np.minimum(1, 2 * strength / clearest)


def _commonest(colours: Array) -> Iterator[Array]:
    """Yields the centres of the largest clusters of colours."""
    for _ in range(MOST_CLUSTERS):
        if len(colours) < 2:
            return
        sample = colours[:: len(colours) // MOST_SAMPLES + 1]
        alike = abs(sample[:, None] - colours).max((2, 3)) < ALIKE
        members = alike[alike.sum(1).argmax()]
        yield np.median(colours[members], axis=0)
        colours = colours[~members]
