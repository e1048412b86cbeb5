"""A component as a graph: groups are the nodes, and two that share a cell are neighbours."""

from collections.abc import Collection, Container, Iterable, Iterator

from ..puzzle.problem import Problem
from .balance import sign


class GroupGraph:
    def __init__(self, problem: Problem) -> None:
        self._groups = problem.groups
        self.groups_by_cell = by_cell = problem.groups_by_cell()
        self._crossing = [[g for c in group.cells for g in by_cell[c]] for group in problem.groups]
        self.everything = range(len(problem.groups))
        self.sign = [sign(group) for group in problem.groups]
        self.is_kakuro = all(self.sign)

    def walk(
        self, start: Collection[int], within: Container[int]
    ) -> Iterator[tuple[int, int, int]]:
        """Breadth first: each group reached, the one it was reached from, and its distance."""
        queue = [(group, group, 0) for group in sorted(start)]
        seen = set(start)
        for group, parent, distance in queue:
            yield group, parent, distance
            for other in self._crossing[group]:
                if other not in seen and other in within:
                    seen.add(other)
                    queue.append((other, group, distance + 1))

    def around(self, start: set[int], reach: int, within: Container[int] | None = None) -> set[int]:
        found = set()
        for group, _, distance in self.walk(start, self.everything if within is None else within):
            if distance > reach:
                break
            found.add(group)
        return found

    def pieces(self, groups: set[int]) -> Iterator[set[int]]:
        left = set(groups)
        while left:
            piece = {group for group, _, _ in self.walk([min(left)], groups)}
            left -= piece
            yield piece

    def cells(self, groups: Iterable[int]) -> set[int]:
        return {cell for group in groups for cell in self._groups[group].cells}

    def exits(self, groups: set[int], inside: set[int]) -> Iterator[tuple[int, int]]:
        """The cells of `groups` that also lie in a group not `inside`, each with its sign."""
        for group in sorted(groups):
            for cell in self._groups[group].cells:
                if not inside.issuperset(self.groups_by_cell[cell]):
                    yield cell, self.sign[group]

    def tiles(self, root: int, unsolved: set[int], size: int) -> Iterator[set[int]]:
        """Peels the piece of `unsolved` around `root`. The caller removes each tile from it.

        A tile is the groups near the far end of a spanning tree, with all that hangs below them.
        """
        tree = list(self.walk([root], unsolved))
        children: dict[int, list[int]] = {group: [] for group, _, _ in tree}
        for group, parent, _ in tree[1:]:
            children[parent].append(group)
        left = len(tree)
        for seed, _, _ in reversed(tree):
            if seed not in unsolved:
                continue
            tile: set[int] = set()
            for near, _, _ in self.walk([seed], unsolved):
                stack = [near]
                while stack:
                    if (group := stack.pop()) in unsolved and group not in tile:
                        tile.add(group)
                        stack += children[group]
                if len(tile) >= size and 2 * left > 3 * size:
                    break
            left -= len(tile)
            yield tile
