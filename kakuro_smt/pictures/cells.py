"""Which cells of a Kakuro are open.

No one sign holds in every style: filled cells may be black, tinted, hatched or only crossed by a
diagonal. So many simple rules are tried, and the one wins whose runs start where numbers are
written. Each cell is then compared with the open and the filled cells of this same picture.
"""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from .looks import Looks
from .pages import Array

SHORT_RUN, IDLE_CLUE, UNLIKE_CELL, CUT_LINE = 0.4, 0.7, 1.5, 1.2
"""Weights in a fit, where a run that has its clue counts 1."""
BY_FIT, BY_LOOKS, BY_RULE = 3, 2.5, 1.5
"""Weights in the cost of changing one cell. The winning rule keeps what nothing else decides."""
LIKELY_RULES = 8


class Written(NamedTuple):
    """For each cell: 1 if it seems to hold such a clue, less if that may be something else."""

    across: Array
    down: Array

    @property
    def has_clue(self) -> Array:
        return np.maximum(self.across, self.down) == 1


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
        total += clued[starts & is_long].sum() + SHORT_RUN * clued[starts & ~is_long].sum()
        total -= (bare & is_long).sum() + SHORT_RUN * (bare & ~is_long).sum()
        total -= IDLE_CLUE * idle.sum()
    return total


def believable(written: Written, looks: Looks) -> Written:
    """Without the writing that is no clue: print beside the grid, and a player's pencil marks."""
    crossed = looks.crossed
    inside = np.zeros_like(crossed)
    inside[1:-1, 1:-1] = True
    numbered = inside & written.has_clue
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
        return fit(cells, written) - UNLIKE_CELL * unlike - CUT_LINE * cut_off, cells, board

    boards = []
    for top, left, bottom, right in product((2, 1, 3), (2, 1, 3), (-1, -2), (-1, -2)):
        boards.append(np.zeros_like(plain))
        boards[-1][top:bottom, left:right] = True
    # The first board is the grid as it was found. The best few rules on it try the others.
    likely = sorted(layouts, key=lambda layout: -judged(layout, boards[0])[0])[:LIKELY_RULES]
    candidates = (judged(layout, board) for board in boards for layout in likely)
    return max(candidates, key=lambda candidate: candidate[0])


def settled(is_open: Array, board: Array, looks: Looks, written: Written) -> tuple[Array, Array]:
    """The layout after single cells have changed sides, and what it would cost each to change."""
    rows, columns = np.nonzero(is_open)
    rim = np.zeros_like(board)
    rim[max(1, rows.min() - 1) : rows.max() + 1, max(1, columns.min() - 1) : columns.max() + 1] = 1
    surely_filled = ~is_open & ((rim & ~board) | written.has_clue)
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
            costs[cell] = BY_FIT * (current - changed) - BY_LOOKS * by_looks + BY_RULE
            if costs[cell] < 0:
                current, costs[cell] = changed, -costs[cell]
            else:
                is_open[cell] ^= True
        if (before == is_open).all():
            break
    return is_open, costs
