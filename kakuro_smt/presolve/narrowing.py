"""Narrowing: revise group after group until no candidate goes.

A group is revised again whenever one of its cells loses a candidate. This is arc consistency by
AC-3 (Mackworth, "Consistency in networks of relations", 1977). It finishes most published puzzles.
"""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import compress
from operator import itemgetter
from typing import NamedTuple

from ..puzzle.problem import Domains, Problem
from ..puzzle.tables import usable_digits
from .revision import reviser_for


class Change(NamedTuple):
    cell: int
    before: int
    after: int
    group: int


def _reader(cells: tuple[int, ...]) -> Callable[[list[int]], Domains]:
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
        members, revisers, groups_by_cell = self.cells, self.revisers, self.groups_by_cell
        readers = self._readers
        if start is None:  # short groups are cheap to revise and make the long ones cheaper
            start = sorted(range(len(members)), key=list(map(len, members)).__getitem__)
        queue = deque(start)
        waiting = set(queue)
        revisions = 0
        while queue:
            revisions += 1
            if not revisions & 255:
                self._tick()
            group = queue.popleft()
            old = readers[group](domains)
            new = revisers[group](old)
            if new is None:
                return group
            if new != old:
                for cell, before, after in zip(members[group], old, new):
                    if before != after:
                        domains[cell] = after
                        if trail is not None:
                            trail.append(Change(cell, before, after, group))
                        for other in groups_by_cell[cell]:
                            if other not in waiting:
                                waiting.add(other)
                                queue.append(other)
            waiting.remove(group)
        return None


def _place_singles(problem: Problem, narrower: Narrower, domains: list[int]) -> list[int] | None:
    """A cheap start that saves half of the revisions: what each run's placed digits rule out.

    Returns the groups that are left to revise, shortest first, or None for a contradiction.
    """
    groups = problem.groups
    empty = [list(group.cells) for group in groups]
    clued = [group.distinct and bool(group.op) for group in groups]
    placed = [0] * len(groups)
    for group in compress(groups, clued):
        if (usable := usable_digits(group.target, len(group.cells), 0)) is None:
            return None
        for cell in group.cells:
            domains[cell] &= usable
    singles = [cell for cell, domain in enumerate(domains) if not domain & (domain - 1)]
    for cell in singles:
        if not (digit := domains[cell]):
            return None
        for index in narrower.groups_by_cell[cell]:
            if clued[index]:
                group, others = groups[index], empty[index]
                others.remove(cell)
                placed[index] |= digit
                if (usable := usable_digits(group.target, len(group.cells), placed[index])) is None:
                    return None
                for other in others:
                    if domains[other] & ~usable:
                        domains[other] = kept = domains[other] & usable
                        if not kept:
                            return None
                        if not kept & (kept - 1):
                            singles.append(other)
    lengths = list(map(len, empty))
    return sorted(compress(range(len(groups)), lengths), key=lengths.__getitem__)


def narrowed(problem: Problem, tick: Callable[[], None] = lambda: None) -> Problem | None:
    """The problem with its domains narrowed, or None if that shows it has no solution."""
    narrower, domains = Narrower(problem, tick), list(problem.domains)
    start = _place_singles(problem, narrower, domains)
    if start is None or narrower.narrow(domains, start) is not None:
        return None
    return problem._replace(domains=tuple(domains))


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
