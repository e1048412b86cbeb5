"""Cutting a component into tiles, so that what is left always stays in one piece.

A dense grid is a maze of rooms and narrow necks, and the clues fix the total that crosses each
neck. Square tiles would cut off rooms whose totals then cannot balance. So tiles are peeled from
the far end of a spanning tree, and each takes along the branches that hang from it.
"""

from collections import defaultdict
from collections.abc import Iterator

from ....presolve.graph import GroupGraph


def peel(graph: GroupGraph, piece: set[int], size: int) -> Iterator[set[int]]:
    """Tiles of about `size` groups that make up a connected `piece`."""
    root, *tree = graph.walk([max(piece)], piece)
    children = defaultdict(list)
    for visit in tree:
        children[visit.parent].append(visit.group)
    left = set(piece)

    def branch(top: int) -> list[int]:
        groups = [top]
        for group in groups:  # the list grows as it is read
            groups += left.intersection(children[group])
        return groups

    for farthest in reversed([root, *tree]):
        if len(left) <= size * 3 / 2:  # too little for two tiles
            break
        if farthest.group in left:
            tile: set[int] = set()
            for near in graph.walk([farthest.group], left):
                if near.group not in tile:
                    tile.update(branch(near.group))
                if len(tile) >= size:
                    break
            left -= tile
            yield tile
    if left:
        yield left
