"""The sweep: a large component is solved tile by tile, so that cost grows with its size.

Dense grids are mazes of rooms and narrow necks, and the clues fix the total that crosses each neck.
Square tiles cut off rooms whose totals then cannot balance. So tiles are sets of neighbouring
groups, peeled from the far end of a spanning tree, which keeps the unsolved rest in one piece.

A tile is solved inside a window that looks ahead, and only the tile's digits are kept. If the
digits kept so far leave no way, the tile grows back over them and they are solved again. It may
grow to the whole component, so the sweep is complete.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from ..encoders import Problem, narrowed, open_part
from .estimate import estimate
from .search import search
from .z3_engine import Engine


class Tiling(NamedTuple):
    """Distances count steps from a group to one that crosses it."""

    groups: int = 100
    """About how many groups make a tile."""
    margin: int = 1
    """How far beyond the tile all constraints hold."""
    horizon: int = 3
    """How much further the sums alone hold, which costs little."""
    growth: int = 3
    """How far a tile grows after its first failure. Each further one doubles this."""
    slack: int = 1
    """How far from the estimate the flow out of a window should be."""
    above: int = 700
    """A component of at most this many cells is one formula."""


class Sweep:
    """Solves one narrowed component."""

    def __init__(self, problem: Problem, engine: Engine, tiling: Tiling) -> None:
        self._problem, self._engine, self._tiling = problem, engine, tiling
        self._groups_by_cell = by_cell = problem.groups_by_cell()
        self._crossing = [[g for c in group.cells for g in by_cell[c]] for group in problem.groups]
        self._tree = list(self._walk([len(problem.groups) - 1]))
        self._side = {group: distance % 2 for group, _, distance in self._tree}
        """Runs of one direction are on one side."""
        self._unsolved = set(range(len(problem.groups)))
        self._estimate = estimate(problem, engine.job.check)
        self._kept: dict[int, int] = {}

    def run(self) -> list[int] | None:
        total = len(self._problem.places)
        for tile in self._tiles():
            if not self._fill(tile):
                return None
            self._engine.job.progress(len(self._kept), total)
        return [self._kept[cell] for cell in range(total)]

    def _walk(
        self, start: Iterable[int], allowed: Callable[[int], bool] = lambda _: True
    ) -> Iterator[tuple[int, int, int]]:
        """Breadth first: each group reached, the one it was reached from, and its distance."""
        queue = [(group, group, 0) for group in sorted(start)]
        seen = set(start)
        for group, parent, distance in queue:
            yield group, parent, distance
            for other in self._crossing[group]:
                if other not in seen and allowed(other):
                    seen.add(other)
                    queue.append((other, group, distance + 1))

    def _around(self, start: set[int], reach: int, allowed: Callable[[int], bool]) -> set[int]:
        found = set()
        for group, _, distance in self._walk(start, allowed):
            if distance > reach:
                break
            found.add(group)
        return found

    def _tiles(self) -> Iterator[set[int]]:
        """The groups near the farthest unsolved one, with all that hangs below them in the tree."""
        unsolved, tree = self._unsolved, self._tree
        children: list[list[int]] = [[] for _ in tree]
        for group, parent, _ in tree[1:]:
            children[parent].append(group)
        for seed, _, _ in reversed(tree):
            if seed not in unsolved:
                continue
            if 2 * len(unsolved) <= 3 * self._tiling.groups:
                yield set(unsolved)
                return
            tile: set[int] = set()
            for near, _, _ in self._walk([seed], unsolved.__contains__):
                stack = [near]
                while stack:
                    if (group := stack.pop()) in unsolved and group not in tile:
                        tile.add(group)
                        stack += children[group]
                if len(tile) >= self._tiling.groups:
                    break
            yield tile

    def _cells(self, groups: Iterable[int]) -> set[int]:
        return {cell for group in groups for cell in self._problem.groups[group].cells}

    def _fill(self, tile: set[int]) -> bool:
        """Gives the tile's cells digits. False if the problem has no solution."""
        kept, unsolved, reach = self._kept, self._unsolved, self._tiling.growth
        while (digits := self._solve(tile, kept)) is None:
            self._engine.job.count("failed_windows")
            # Unsolvable with no digit kept? Then the fault is here, however large the grid is.
            if not kept or (reach > 2 * self._tiling.growth and self._solve(tile, {}) is None):
                return False
            tile = tile | (self._around(tile, reach, lambda _: True) - unsolved)
            reach *= 2
            unsolved |= tile
            for cell in self._cells(tile):
                kept.pop(cell, None)
        kept.update((cell, digits[cell]) for cell in self._cells(tile))
        unsolved -= tile
        return True

    def _solve(self, tile: set[int], kept: Mapping[int, int]) -> dict[int, int] | None:
        """Digits for the window around a tile."""
        problem, tiling, job = self._problem, self._tiling, self._engine.job
        job.count("windows")
        ahead = self._unsolved.__contains__
        # The groups that cross the tile share its cells, whether they are solved or not.
        exact = self._around(tile, 1, lambda _: True)
        exact |= self._around(tile, 1 + tiling.margin, ahead)
        loose = self._around(exact & self._unsolved, tiling.horizon, ahead) - exact
        groups = [problem.groups[group] for group in sorted(exact | loose)]
        part, cells = problem.part(groups, problem.domains)
        domains = (1 << kept[c] - 1 if c in kept else d for c, d in zip(cells, part.domains))
        tight = narrowed(part._replace(domains=tuple(domains)), job.check)
        if tight is None:
            return None
        rest, undecided = open_part(tight)
        sums_only = {problem.groups[group].label for group in loose}
        digits = {cell: domain.bit_length() for cell, domain in zip(cells, tight.domains)}
        names = {cells[index]: name for index, name in zip(undecided, rest.names())}
        window = exact | loose
        wishes = self._near_estimate((window & self._unsolved) - tile, window, names, digits)
        found = search(rest, self._engine, sums_only, wishes) if undecided else []
        if found is None:
            return None
        digits.update((cells[index], digit) for index, digit in zip(undecided, found))
        return digits

    def _near_estimate(
        self,
        ahead: set[int],
        window: set[int],
        names: Mapping[int, str],
        decided: Mapping[int, int],
    ) -> list[str]:
        """Terms that keep what each arm of a window hands on to the grid near the estimate.

        A tile that cuts a loop of the maze chooses how much flows round it. Left free, that may be
        more than a neck far beyond the horizon can take.
        """
        wishes, left = [], set(ahead)
        while left:
            arm = {group for group, _, _ in self._walk([min(left)], ahead.__contains__)}
            left -= arm
            sides: tuple[list[str], list[str]] = ([], [])
            flow = 0.0
            for group in sorted(arm):
                for cell in self._problem.groups[group].cells:
                    if cell not in self._kept and not window.issuperset(self._groups_by_cell[cell]):
                        side = self._side[group]
                        sides[side].append(names.get(cell) or str(decided[cell]))
                        flow += -self._estimate[cell] if side else self._estimate[cell]
            if any(sides):
                total = "(- (+ 0 0 {}) (+ 0 0 {}))".format(*map(" ".join, sides))
                wishes.append(
                    f"(<= (- {self._tiling.slack}) (- {total} {round(flow)}) {self._tiling.slack})"
                )
        return wishes
