"""This module finds the cages of a KenKen that is given by its walls."""

from ...core.puzzle.model import Cell


def regions_of(n: int, joined: list[tuple[Cell, Cell]]) -> list[tuple[Cell, ...]]:
    """Returns the sets of cells that open edges connect, in order of their first cells."""
    region = {(x, y): [(x, y)] for y in range(n) for x in range(n)}
    for a, b in joined:
        if region[a] is not region[b]:
            region[a] += region[b]
            region.update(dict.fromkeys(region[b], region[a]))
    return list(dict.fromkeys(tuple(cells) for cells in region.values()))
