"""This module decides which sides between the cells of a KenKen are cage walls.

A wall may be thick, double, dashed, set in from the line, or only a change of colour. Each
measure ranks the sides, and the threshold wins that leaves one label in each cage.
"""

from collections.abc import Collection, Iterable, Iterator

import numpy as np

from ..core.puzzle.model import Cell
from ..formats.kenken.walls import regions_of
from .grid import CELL
from .pages import Array
from .transcript import Site

REACH = CELL // 6 + 4
"""A side is measured this many pixels to either side. That covers a wall, and a bit of the cell."""
GROUND = 6
"""Each cell's own colour is taken from this many pixels at the end of that reach."""
BELOW_LABEL = slice(CELL * 2 // 5, CELL * 5 // 6)
"""Only this part of a side's length is measured, since a label may stand beside the rest."""
DIMMEST_LIGHT = 60
"""Ink is measured as a share of the cells' brightness, taken to be at least this grey level."""
INK_NOISE = 0.01
"""Less ink than this is noise."""
STEP_NOISE = 0.02
"""This is added to the change of colour across a side, so that tiny changes all rank alike."""
LEAST_BOLDNESS = 1e-3
"""This is added to each side's boldness, so that its logarithm exists."""
BOLD_QUANTILE = 0.8
"""A typical bold side is at this quantile of boldness."""
BOLD_FLOOR = 0.05
"""This share of such a side's boldness is added too, so that all faint sides rank alike."""
LEAST_SEPARATION = 0.15
"""The logarithms for a usual wall and a usual thin line differ by more than this."""
GAP_WEIGHT = 3
"""A threshold's score gains this many times the gap in boldness at which it lies."""
WIDEST_GAP = 1
"""A wider gap than this gains no more."""
UNLABELLED_CELL = 0.5
"""The fit loses this much for a cage of one cell without a label, and 1 for a larger one."""
FEWEST_THIN = 0.15
"""More than this share of a KenKen's inner sides are no walls."""
MOST_THIN = 0.8
"""Less than this share of them are no walls."""
MOST_CUTS = 12
"""At most this many thresholds are tried for each measure."""


def sides(size: int) -> list[Site]:
    """Returns each inner side, named by the cell that is left of it or above it."""
    upright = [Site(x, y, "right") for y in range(size) for x in range(size - 1)]
    return upright + [Site(y, x, "below") for x, y, _ in upright]


def beyond(side: Site) -> Cell:
    return (side.x + 1, side.y) if side.subject == "right" else (side.x, side.y + 1)


def cages(size: int, gaps: Iterable[Site]) -> list[list[Cell]]:
    """Returns the regions that remain when the sides `gaps` are no walls, each in reading order."""
    joined = [(side.cell, beyond(side)) for side in gaps]
    return [sorted(cage, key=lambda cell: cell[::-1]) for cage in regions_of(size, joined)]


def label_first(cage: list[Cell], labelled: Collection[Cell]) -> list[Cell]:
    """Puts first the cell where the cage's label belongs.

    Most publishers use the leftmost cell of the cage's top row, and some the top cell of its
    leftmost column.
    """
    leftmost = min(cage)
    if cage[0] in labelled or leftmost not in labelled:
        return cage
    return [leftmost, *(cell for cell in cage if cell != leftmost)]


def measures(flat: Array) -> Iterator[Array]:
    """Yields several measures of how bold each of `sides` is, as logarithms."""
    upright, level = _measured(flat), _measured(flat.swapaxes(0, 1))
    for across, down in zip(upright, level):
        boldness = np.concatenate([across.ravel(), down.ravel()])
        floor = BOLD_FLOOR * np.quantile(boldness, BOLD_QUANTILE)
        yield np.log(boldness + floor + LEAST_BOLDNESS)


def _measured(flat: Array) -> list[Array]:
    """Returns, for each upright side, three measures of its ink and its change of colour."""
    size = len(flat) // CELL
    offsets = np.arange(-REACH, REACH)
    strips = flat.reshape(size, CELL, -1, 3)[:, BELOW_LABEL]
    strips = strips[:, :, CELL * np.arange(1, size)[:, None] + offsets].astype(np.float32)
    middle = np.median(strips, axis=1)
    before = np.median(middle[:, :, :GROUND], axis=2)
    after = np.median(middle[:, :, -GROUND:], axis=2)
    low, high = np.minimum(before, after)[:, :, None], np.maximum(before, after)[:, :, None]
    light = np.maximum(high.max(3), DIMMEST_LIGHT)

    def ink(profile: Array) -> Array:
        """Returns how far the colour lies outside those of the two cells."""
        outside = np.maximum(low - profile, profile - high).max(3) / light
        return np.maximum(outside - INK_NOISE, 0)

    solid, dashed = ink(middle), ink(strips.mean(1))
    step = (high - low).max(3) / light
    return [solid.sum(2), solid.max(2), dashed.sum(2), step[..., 0] + STEP_NOISE]


def fit(regions: list[list[Cell]], labelled: Collection[Cell]) -> float:
    """Returns how well cages agree with the labels: each should have one, in its proper cell."""
    total = 0.0
    for first, *others in (label_first(region, labelled) for region in regions):
        if first in labelled:
            total += 1
        else:
            total -= 1 if others else UNLABELLED_CELL
        total -= sum(cell in labelled for cell in others)
    return total


def best_walls(size: int, rankings: list[Array], labelled: set[Cell]) -> tuple[float, Array]:
    """Returns the best fit, and how bold each side is: about 1 for a wall, and -1 for none."""
    inner = sides(size)
    best_score, best = -np.inf, (0.0, np.ones(len(inner)))
    for boldness in rankings:
        order = np.argsort(boldness)
        ranked = boldness[order]
        for count in _likely_cuts(ranked):
            agreement = fit(cages(size, (inner[index] for index in order[:count])), labelled)
            thin, bold = np.median(ranked[:count]), np.median(ranked[count:])
            cut = (ranked[count - 1] + ranked[count]) / 2
            # Among cuts that fit about as well, a wide gap in the ranking is the best sign.
            score = agreement + GAP_WEIGHT * min(ranked[count] - ranked[count - 1], WIDEST_GAP)
            if score > best_score and bold - thin > LEAST_SEPARATION:
                margins = (boldness - cut) / np.where(boldness > cut, bold - cut, cut - thin)
                best_score, best = score, (agreement, margins)
    return best


def _likely_cuts(ranked: Array) -> list[int]:
    """Returns the likely numbers of sides that are no walls, by the widest gaps in the ranking."""
    gaps = np.diff(ranked)
    counts = [n + 1 for n in np.argsort(-gaps) if gaps[n] > 0]
    return [count for count in counts if FEWEST_THIN < count / len(ranked) < MOST_THIN][:MOST_CUTS]
