"""A problem as a graph: groups are the nodes, and two that share a cell are one step apart."""

from collections.abc import Collection, Container, Iterable, Iterator
from typing import NamedTuple

from ..puzzle.problem import Problem


class Visit(NamedTuple):
    group: int
    parent: int
    """The group that it was reached from; at the start, the group itself."""
    distance: int


class GroupGraph:
    def __init__(self, problem: Problem) -> None:
        self._groups = problem.groups
        self.groups_by_cell = by_cell = problem.groups_by_cell()
        self.everything = range(len(problem.groups))
        self._crossing = [
            [other for cell in group.cells for other in by_cell[cell] if other != index]
            for index, group in enumerate(problem.groups)
        ]

    def walk(self, start: Collection[int], within: Container[int]) -> Iterator[Visit]:
        """Breadth first, from all of `start` at once."""
        queue = [Visit(group, group, 0) for group in sorted(start)]
        seen = set(start)
        for visit in queue:  # the list grows as it is read
            yield visit
            for other in self._crossing[visit.group]:
                if other not in seen and other in within:
                    seen.add(other)
                    queue.append(Visit(other, visit.group, visit.distance + 1))

    def way(self, start: set[int], goal: set[int], within: Container[int]) -> list[int]:
        """The groups on a shortest way, from its end back. Empty if there is none."""
        parents = {}
        for group, parent, _ in self.walk(start, within):
            parents[group] = parent
            if group in goal:
                way = [group]
                while way[-1] not in start:
                    way.append(parents[way[-1]])
                return way
        return []

    def around(self, start: set[int], reach: int, within: Container[int] | None = None) -> set[int]:
        """The groups at most `reach` steps from `start`."""
        within = self.everything if within is None else within
        found, rim = set(start), start
        for _ in range(reach):
            crossing = {other for group in rim for other in self._crossing[group]}
            rim = {other for other in crossing - found if other in within}
            if not rim:
                break
            found |= rim
        return found

    def pieces(self, groups: set[int]) -> Iterator[set[int]]:
        """The connected pieces of `groups`."""
        left = set(groups)
        while left:
            piece = self.around({min(left)}, len(left), left)
            left -= piece
            yield piece

    def cells(self, groups: Iterable[int]) -> set[int]:
        return {cell for group in groups for cell in self._groups[group].cells}
