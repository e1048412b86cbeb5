"""The sweep: a large component is solved tile by tile, so that cost grows with its size.

Dense grids are mazes of rooms and narrow necks, and the clues fix the total that crosses each neck.
Square tiles cut off rooms whose totals then cannot balance. So tiles are sets of neighbouring
groups, peeled from the far end of a spanning tree, which keeps the unsolved rest in one piece.

A tile is solved inside a window that looks ahead, and only the tile's digits are kept. If the
digits kept so far leave no way, the tile grows back over some of them. If it would get large, the
tile is a tight spot, and the sweep retreats: it gives up digits until the tile can be solved, and
sweeps what it gave up again. Retreats are limited. After the last, a tile that fails keeps
growing, to the whole component if need be, so the sweep is complete.
"""

from collections.abc import Iterable, Iterator, Mapping
from math import fsum
from typing import NamedTuple

from ...job import Job
from ...presolve.components import open_part
from ...presolve.graph import GroupGraph
from ...presolve.narrowing import narrowed
from ...puzzle.problem import Problem
from .estimate import estimate
from .guide import Guide, guided_search


class Tiling(NamedTuple):
    """Distances count steps from a group to one that crosses it."""

    groups: int = 100
    """About how many groups make a tile."""
    margin: int = 1
    """How far beyond the tile all constraints hold."""
    horizon: int = 3
    """How much further the sums alone hold, which costs little."""
    growth: int = 3
    """How far back digits are given up after a failure, and twice that after each further one."""
    largest: int = 4
    """A tile grows to this many times its size before the sweep retreats instead."""


_SLACKS = (1, 2, 4, 8)
"""How far from the estimate a flow may be: the first of these that is possible."""


def _flow(cells: Iterable[tuple[int, int]], terms: Mapping[int, str]) -> str:
    sides: dict[int, list[str]] = {1: [], -1: []}
    for cell, sign in cells:
        sides[sign].append(terms[cell])
    return f"(- (+ 0 0 {' '.join(sides[1])}) (+ 0 0 {' '.join(sides[-1])}))"


class Sweep:
    """Solves one narrowed component."""

    def __init__(self, problem: Problem, job: Job, tiling: Tiling) -> None:
        self._problem, self._job, self._tiling = problem, job, tiling
        self._graph = GroupGraph(problem)
        self._unsolved = set(self._graph.everything)
        self._kept: dict[int, int] = {}
        self._estimate: dict[int, float] = {}
        self._retreats_left = 3 + len(problem.groups) // (4 * tiling.groups)

    def run(self) -> list[int] | None:
        total, job = len(self._problem.places), self._job
        while self._unsolved:
            piece = next(self._graph.pieces(self._unsolved))
            part, cells = self._part(piece, self._kept)
            self._estimate = dict(
                zip(cells, estimate(narrowed(part, job.check) or part, job.check))
            )
            retreats = self._retreats_left
            for tile in self._graph.tiles(max(piece), self._unsolved, self._tiling.groups):
                if not self._fill(tile):
                    return None
                job.report("sweep", len(self._kept), total)
                if self._retreats_left < retreats:
                    break
        return [self._kept[cell] for cell in range(total)]

    def _part(self, groups: set[int], kept: Mapping[int, int]) -> tuple[Problem, list[int]]:
        problem = self._problem
        part, cells = problem.part([problem.groups[g] for g in sorted(groups)], problem.domains)
        domains = (1 << kept[c] - 1 if c in kept else d for c, d in zip(cells, part.domains))
        return part._replace(domains=tuple(domains)), cells

    def _fill(self, first: set[int]) -> bool:
        """Gives a tile's cells digits. False if the problem has no solution."""
        graph, kept, unsolved, tiling = self._graph, self._kept, self._unsolved, self._tiling
        tile = area = first
        failures, reach, retreating = 0, 0, False
        while (digits := self._solve(tile, kept, balanced=retreating)) is None:
            failures += 1
            self._job.count("failed_windows")
            # Unsolvable with no digit kept? Then the fault is here, however large the grid is.
            alone = failures > 2 and (failures == 3 or not retreating)
            if not kept or (alone and self._solve(tile, {}, balanced=False) is None):
                return False
            reach += tiling.growth * min(failures, 2)
            released = graph.around(first, reach) - unsolved
            area = area | released
            unsolved |= released
            too_large = failures > 1 and len(area) > tiling.largest * tiling.groups
            retreating = too_large and self._retreats_left > 0
            tile = first if retreating else area
            for cell in graph.cells(area) & kept.keys():
                groups = graph.groups_by_cell[cell]
                if unsolved.issuperset(groups) or tile.intersection(groups):
                    self._estimate.setdefault(cell, kept.pop(cell))
        kept.update((cell, digits[cell]) for cell in graph.cells(tile))
        unsolved -= tile
        self._retreats_left -= retreating
        return True

    def _solve(
        self, tile: set[int], kept: Mapping[int, int], balanced: bool
    ) -> dict[int, int] | None:
        """Digits for the window around a tile."""
        graph, tiling, job, unsolved = self._graph, self._tiling, self._job, self._unsolved
        job.count("windows")
        # The groups that cross the tile share its cells, whether they are solved or not.
        exact = graph.around(tile, 1) | graph.around(tile, 1 + tiling.margin, unsolved)
        window = exact | graph.around(exact & unsolved, tiling.horizon, unsolved)
        part, cells = self._part(window, kept)
        if (tight := narrowed(part, job.check)) is None:
            return None
        rest, undecided = open_part(tight)
        digits = {cell: domain.bit_length() for cell, domain in zip(cells, tight.domains)}
        names = {cells[index]: name for index, name in zip(undecided, rest.names())}
        terms = {cell: names.get(cell) or str(digit) for cell, digit in digits.items()}
        guide = Guide(
            {self._problem.groups[group].origin for group in window - exact},
            list(self._balances(tile, terms)) if balanced and graph.is_kakuro else [],
            list(self._near_estimate(tile, window, terms)) if graph.is_kakuro else [],
        )
        found = guided_search(rest, self._job, guide) if undecided or guide.facts else []
        if found is None:
            return None
        digits.update((cells[index], digit) for index, digit in zip(undecided, found))
        return digits

    def _balances(self, tile: set[int], terms: Mapping[int, str]) -> Iterator[str]:
        """What each piece of the unsolved rest must get from the tile for its totals to agree."""
        graph, groups, kept = self._graph, self._problem.groups, self._kept
        for piece in graph.pieces(self._unsolved - tile):
            if all(groups[group].op for group in piece):
                exits = list(graph.exits(piece, piece))
                surplus = sum(graph.sign[group] * groups[group].target for group in piece)
                surplus -= sum(sign * kept[cell] for cell, sign in exits if cell in kept)
                if shared := [(cell, sign) for cell, sign in exits if cell not in kept]:
                    yield f"(= {_flow(shared, terms)} {surplus})"

    def _near_estimate(
        self, tile: set[int], window: set[int], terms: Mapping[int, str]
    ) -> Iterator[list[str]]:
        """Wishes that keep what each arm of a window hands on to the grid near the estimate.

        A tile that cuts a loop of the maze chooses how much flows round it. Left free, that may be
        more than a neck far beyond the horizon can take.
        """
        guess = self._estimate
        for arm in self._graph.pieces((window & self._unsolved) - tile):
            exits = [pair for pair in self._graph.exits(arm, window) if pair[0] not in self._kept]
            if exits and all(cell in guess for cell, _ in exits):
                flow = round(fsum(sign * guess[cell] for cell, sign in exits))
                yield [f"(<= (- {s}) (- {_flow(exits, terms)} {flow}) {s})" for s in _SLACKS]
