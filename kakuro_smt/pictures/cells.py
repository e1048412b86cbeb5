"""This module decides which cells of a Kakuro are open.

No one sign holds in every style: filled cells may be black, tinted, hatched or only crossed by a
diagonal. So many simple rules are tried, and the one wins whose runs start where numbers are
written. How well they do is called the layout's fit. Each cell is then compared with the open and
the filled cells of this same picture.
"""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from .features import Features
from .pages import Array

SHORT_RUN = 0.4
"""In a layout's fit, a run of one cell has this weight, where a longer run has 1."""
IDLE_CLUE = 0.7
"""A layout's fit loses this much for each clue that has no run after it."""
UNLIKE_CELL = 1.5
"""It loses this much for each open cell whose diagonal is unlike that of the other open cells."""
CUT_LINE = 1.2
"""It loses this much for leaving out the grid's last row, and again for its last column."""
BY_FIT = 3
"""In the cost of changing one cell, the loss of fit has this weight."""
BY_FEATURES = 2.5
"""In that cost, the cell's own colour and diagonal have this weight."""
BY_RULE = 1.5
"""Any change costs this much more, so that the best rule stands where nothing else decides."""
NO_DIAGONAL = 0.2
"""A cell whose diagonal scores less than this surely has none."""
CLEAR_DIAGONAL = 0.8
"""A cell whose diagonal scores more than this surely has one."""
STARTS = (2, 1, 3)
"""The open cells may start at these rows or columns of the padded grid, the likeliest first."""
ENDS = (-1, -2)
"""They may end before these rows or columns, counted from the far side."""
LIKELY_RULES = 8
"""This many of the best rules are tried with each of those starts and ends."""
MOST_PASSES = 3
"""Single cells are changed in at most this many passes over the grid."""


class Evidence(NamedTuple):
    """Says for each cell how much it seems to hold an across or a down clue, from 0 to 1."""

    across: Array
    down: Array

    @property
    def has_clue(self) -> Array:
        return np.maximum(self.across, self.down) == 1


def fit(is_open: Array, written: Evidence) -> float:
    """Returns how well a layout agrees with the writing.

    A run gains 1 if it starts at a clue, and loses 1 if it does not. The layout's first row and
    column must be filled.
    """
    total = 0.0
    for cells, clues in ((is_open, written.across), (is_open.T, written.down.T)):
        starts = ~cells[:, :-1] & cells[:, 1:]
        is_long = np.zeros_like(starts)
        is_long[:, :-1] = cells[:, 2:]
        clued = clues[:, :-1]
        bare = starts & (clued == 0)
        idle = ~cells[:, :-1] & ~cells[:, 1:] & (clued == 1)
        total += clued[starts & is_long].sum() + SHORT_RUN * clued[starts & ~is_long].sum()
        total -= (bare & is_long).sum() + SHORT_RUN * (bare & ~is_long).sum()
        total -= IDLE_CLUE * idle.sum()
    return total


def clues_only(written: Evidence, features: Features) -> Evidence:
    """Removes the writing that is no clue: print beside the grid, and a player's pencil marks."""
    crossed = features.crossed
    inside = np.zeros_like(crossed)
    inside[1:-1, 1:-1] = True
    numbered = inside & written.has_clue
    first_lines = numbered.copy()
    first_lines[3:, 3:] = False
    clues_are_crossed = (first_lines & crossed).sum() > (first_lines & ~crossed).sum()
    # The first row and column may show their one clue without a diagonal.
    edge = np.zeros_like(crossed)
    edge[1, 1:-1] = edge[1:-1, 1] = True
    # In a dark or halftone cell the diagonal may be lost, but the shade is not.
    shaded = inside & features.shaded_like(numbered & crossed, inside & ~numbered & ~crossed)
    weight = np.where(crossed | shaded, 1, edge if clues_are_crossed else inside)
    return Evidence(written.across * weight, written.down * weight)


def best_layout(
    layouts: list[Array], features: Features, written: Evidence, is_marked: bool
) -> tuple[float, Array, Array]:
    """Returns the best layout's fit, its open cells, and where cells may be open at all.

    The row and the column of the first clues may have been missed, or a heading taken for them,
    unless the grid `is_marked` by the user.
    """
    crossed, plain = features.diagonal > CLEAR_DIAGONAL, features.diagonal < NO_DIAGONAL

    def judged(layout: Array, board: Array) -> tuple[float, Array, Array]:
        cells = layout & board
        unlike = min((cells & crossed).sum(), (cells & plain).sum())  # open cells are alike
        cut_off = [board[-2].any(), board[:, -2].any()].count(False)
        return fit(cells, written) - UNLIKE_CELL * unlike - CUT_LINE * cut_off, cells, board

    boards = []
    for top, left, bottom, right in product(STARTS, STARTS, ENDS, ENDS):
        boards.append(np.zeros_like(plain))
        boards[-1][top:bottom, left:right] = True
        if is_marked:
            break
    # The first board is the grid as it was found. The best few rules on it try the others.
    likely = sorted(layouts, key=lambda layout: -judged(layout, boards[0])[0])[:LIKELY_RULES]
    candidates = (judged(layout, board) for board in boards for layout in likely)
    return max(candidates, key=lambda candidate: candidate[0])


def refined(
    is_open: Array, board: Array, features: Features, written: Evidence
) -> tuple[Array, Array]:
    """Opens or fills single cells while that improves the layout.

    Returns the layout, and for each cell what it would cost to read it the other way.
    """
    left, top, width, height = cv2.boundingRect(is_open.astype(np.uint8))
    extent = np.zeros_like(board)
    extent[max(1, top - 1) : top + height, max(1, left - 1) : left + width] = True
    surely_filled = ~is_open & ((extent & ~board) | written.has_clue)
    surely_filled[0, 0] |= not surely_filled.any()
    openness = features.openness(is_open, surely_filled)
    board = board & (cv2.dilate(is_open.astype(np.uint8), np.ones((3, 3))) > 0)
    is_open, costs = is_open.copy(), np.full(is_open.shape, np.inf)
    for _ in range(MOST_PASSES):
        before, current = is_open.copy(), fit(is_open, written)
        for cell in map(tuple, np.argwhere(board)):
            is_open[cell] ^= True
            changed = fit(is_open, written)
            support = openness[cell] if is_open[cell] else -openness[cell]
            costs[cell] = BY_FIT * (current - changed) - BY_FEATURES * support + BY_RULE
            if costs[cell] < 0:
                current, costs[cell] = changed, -costs[cell]
            else:
                is_open[cell] ^= True
        if (before == is_open).all():
            break
    return is_open, costs
