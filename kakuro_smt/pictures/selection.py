"""This module allows for an app's frame around the selected cell, which looks like four walls.

Its colour and width vary, but its effect does not: it cuts a cell out of its cage, and so leaves
a region without a label. What it hides is decided by the labels, and then by the solver.
"""

from collections.abc import Collection, Iterator
from itertools import combinations

from ..core.puzzle.model import Cell
from .transcript import Site
from .walls import beyond, cages, fit, sides


def sides_of(cell: Cell, size: int) -> list[Site]:
    return [side for side in sides(size) if cell in (side.cell, beyond(side))]


def hidden_sides(
    size: int, gaps: list[Site], labelled: Collection[Cell]
) -> tuple[list[Site], tuple[Site, ...]]:
    """Returns the sides of the framed cell, if any, and those of them that seem to be no walls."""
    best: tuple[list[Site], tuple[Site, ...]] = [], ()
    best_fit = fit(cages(size, gaps), labelled)
    for cell, *others in cages(size, gaps):
        around = [] if others else sides_of(cell, size)
        for opened in _subsets(around):
            if (agreement := fit(cages(size, [*gaps, *opened]), labelled)) > best_fit:
                best, best_fit = (around, opened), agreement
    around, opened = best
    cage_of = {cell: cage[0] for cage in cages(size, [*gaps, *opened]) for cell in cage}
    return around, tuple(side for side in around if cage_of[side.cell] == cage_of[beyond(side)])


def _subsets(around: list[Site]) -> Iterator[tuple[Site, ...]]:
    for count in range(1, len(around) + 1):
        yield from combinations(around, count)
