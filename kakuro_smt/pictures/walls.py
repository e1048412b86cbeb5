"""Which sides between the cells of a KenKen are cage walls.

A wall may be thick, double, dashed, set in from the line, or only a change of colour. Each
measure ranks the sides, and the cut in a ranking wins that leaves one label in each cage.
"""

from collections.abc import Collection, Iterable, Iterator

import numpy as np

from ..core.puzzle.model import Cell
from ..formats.kenken.walls import regions_of
from .draft import Place
from .grid import CELL
from .pages import Array

REACH = CELL // 6
"""A wall lies within this many pixels of the line between two cells."""


def sides(size: int) -> list[Place]:
    """Each inner side, named by the cell that is left of it or above it."""
    upright = [Place(x, y, "right") for y in range(size) for x in range(size - 1)]
    return upright + [Place(y, x, "below") for x, y, _ in upright]


def beyond(side: Place) -> Cell:
    return (side.x + 1, side.y) if side.subject == "right" else (side.x, side.y + 1)


def cages(size: int, gaps: Iterable[Place]) -> list[list[Cell]]:
    """The regions that remain when the sides `gaps` are no walls. Each is in reading order."""
    joined = [(side.cell, beyond(side)) for side in gaps]
    return [sorted(cage, key=lambda cell: cell[::-1]) for cage in regions_of(size, joined)]


def measures(flat: Array) -> Iterator[Array]:
    """Several measures of how bold each of `sides` is, as logarithms."""
    upright, level = _measured(flat), _measured(flat.swapaxes(0, 1))
    for across, down in zip(upright, level):
        boldness = np.concatenate([across.ravel(), down.ravel()])
        yield np.log(boldness + 0.05 * np.quantile(boldness, 0.8) + 1e-3)


def _measured(flat: Array) -> list[Array]:
    """For upright sides: the amount of ink, its depth, and the change of colour across it."""
    size = len(flat) // CELL
    offsets = np.arange(-REACH - 4, REACH + 4)
    # The lower part of a side, clear of the label that may stand beside its top.
    strips = flat.reshape(size, CELL, -1, 3)[:, CELL * 2 // 5 : CELL * 5 // 6]
    strips = strips[:, :, CELL * np.arange(1, size)[:, None] + offsets].astype(np.float32)
    middle = np.median(strips, axis=1)
    before, after = np.median(middle[:, :, :6], axis=2), np.median(middle[:, :, -6:], axis=2)
    low, high = np.minimum(before, after)[:, :, None], np.maximum(before, after)[:, :, None]
    light = np.maximum(high.max(3), 60)

    def ink(profile: Array) -> Array:
        """How far the colour lies outside those of the two cells."""
        outside = np.maximum(low - profile, profile - high).max(3) / light
        return np.maximum(outside - 0.01, 0)

    solid, dashed = ink(middle), ink(strips.mean(1))
    step = (high - low).max(3) / light
    return [solid.sum(2), solid.max(2), dashed.sum(2), step[..., 0] + 0.02]


def fit(regions: list[list[Cell]], labelled: Collection[Cell]) -> float:
    """How well cages agree with the labels: each should have one, in its first cell."""
    total = 0.0
    for first, *others in regions:
        total += 1 if first in labelled else -1 if others else -0.5
        total -= sum(cell in labelled for cell in others)
    return total


def best_walls(size: int, rankings: list[Array], labelled: set[Cell]) -> tuple[float, Array]:
    """The fit, and for each side how far it is above the cut: 1 for a usual wall, -1 for none."""
    inner, best = sides(size), (-np.inf, 0.0, np.ones(len(rankings[0])))
    for boldness in rankings:
        order = np.argsort(boldness)
        ranked = boldness[order]
        for count in _likely_cuts(ranked):
            regions = cages(size, (inner[index] for index in order[:count]))
            thin, bold = np.median(ranked[:count]), np.median(ranked[count:])
            cut = (ranked[count - 1] + ranked[count]) / 2
            # Among cuts that fit about as well, a wide gap in the ranking is the best sign.
            clearness = min(ranked[count] - ranked[count - 1], 1) * 3
            agreement = fit(regions, labelled)
            if agreement + clearness > best[0] and bold - thin > 0.15:
                margins = (boldness - cut) / np.where(boldness > cut, bold - cut, cut - thin)
                best = agreement + clearness, agreement, margins
    return best[1:]


def _likely_cuts(ranked: Array) -> list[int]:
    """How many sides may be no walls: where the ranking has its widest gaps."""
    gaps = np.diff(ranked)
    counts = [
        n + 1 for n in np.argsort(-gaps) if gaps[n] > 0 and 0.15 < (n + 1) / len(ranked) < 0.8
    ]
    return counts[:12]
