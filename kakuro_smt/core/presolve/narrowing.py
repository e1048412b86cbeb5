"""Narrowing: revise group after group until no candidate goes.

A group is revised again whenever one of its cells loses a candidate. This is arc consistency by
AC-3 (Mackworth, "Consistency in networks of relations", 1977). It finishes most published puzzles.
"""

from collections import deque
from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import NamedTuple

from ..puzzle.problem import Domains, Problem
from .revision import reviser_for
from .singles import place_singles

_REVISIONS_PER_TICK = 256


class Change(NamedTuple):
    """Revising `group` took candidates from `cell`."""

    cell: int
    before: int
    after: int
    group: int


def _reader(cells: tuple[int, ...]) -> Callable[[list[int]], Domains]:
    """Picks a group's domains. `itemgetter` is the quickest way, but gives no tuple of one."""
    if len(cells) > 1:
        return itemgetter(*cells)
    return lambda domains: tuple([domains[cell] for cell in cells])


class Narrower:
    """Narrows lists of domains for one problem. `tick` is called now and then and may raise."""

    def __init__(self, problem: Problem, tick: Callable[[], None] = lambda: None) -> None:
        self.cells = [group.cells for group in problem.groups]
        self.revisers = [reviser_for(group, problem.size) for group in problem.groups]
        self.groups_by_cell = problem.groups_by_cell()
        self._tick = tick
        self._readers = [_reader(cells) for cells in self.cells]

    def narrow(
        self,
        domains: list[int],
        start: Iterable[int] | None = None,
        trail: list[Change] | None = None,
    ) -> int | None:
        """Narrows in place from the groups `start` (default: all) and logs to `trail`.

        Returns the group that cannot be filled, or None if there is no contradiction.
        """
        queue = deque(_shortest_first(list(map(len, self.cells))) if start is None else start)
        waiting = set(queue)
        revisions = 0
        while queue:
            revisions += 1
            if revisions % _REVISIONS_PER_TICK == 0:
                self._tick()
            group = queue.popleft()
            old = self._readers[group](domains)
            new = self.revisers[group](old)
            if new is None:
                return group
            if new != old:
                for cell, before, after in zip(self.cells[group], old, new):
                    if before != after:
                        domains[cell] = after
                        if trail is not None:
                            trail.append(Change(cell, before, after, group))
                        for other in self.groups_by_cell[cell]:
                            if other not in waiting:
                                waiting.add(other)
                                queue.append(other)
            waiting.remove(group)
        return None

    def restrict(self, domains: list[int], cell: int, candidates: int) -> bool:
        """Keeps only `candidates` in a cell, and narrows. False for a contradiction."""
        domains[cell] &= candidates
        return self.narrow(domains, self.groups_by_cell[cell]) is None


def _shortest_first(lengths: list[int]) -> list[int]:
    """Short groups are cheap to revise, and make the long ones cheaper."""
    return sorted(range(len(lengths)), key=lengths.__getitem__)


def narrowed(problem: Problem, tick: Callable[[], None] = lambda: None) -> Problem | None:
    """The problem with its domains narrowed, or None if that shows it has no solution."""
    narrower, domains = Narrower(problem, tick), list(problem.domains)
    if (left := place_singles(problem.groups, narrower.groups_by_cell, domains)) is None:
        return None
    unfinished = [group for group in _shortest_first(left) if left[group]]
    return problem.with_domains(domains) if narrower.narrow(domains, unfinished) is None else None


def undo(domains: list[int], trail: list[Change], mark: int = 0) -> None:
    """Takes back the changes of `trail` until `mark` of them are left."""
    while len(trail) > mark:
        change = trail.pop()
        domains[change.cell] = change.before


def causes(trail: list[Change], cells: list[tuple[int, ...]], failed: int) -> list[Change]:
    """The changes of `trail`, in order, that led to the contradiction in the group `failed`."""
    relevant = set(cells[failed])
    found = []
    for change in reversed(trail):
        if change.cell in relevant:
            found.append(change)
            relevant.update(cells[change.group])
    return found[::-1]
