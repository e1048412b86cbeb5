"""Narrowing: revise group after group until no candidate goes (arc consistency)."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from .problem import Group, Problem
from .revision import Reviser, reviser_for
from .tables import usable_digits


class Change(NamedTuple):
    cell: int
    before: int
    after: int
    group: int


class Narrower:
    """Narrows lists of domains for one problem. `tick` is called now and then and may raise."""

    def __init__(
        self,
        problem: Problem,
        tick: Callable[[], None] = lambda: None,
        reviser: Callable[[Group, int], Reviser] = reviser_for,
    ) -> None:
        self.cells = [group.cells for group in problem.groups]
        self.revisers = [reviser(group, problem.size) for group in problem.groups]
        self.groups_by_cell = problem.groups_by_cell()
        self._tick = tick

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
            cells = members[group]
            old = tuple([domains[cell] for cell in cells])
            new = revisers[group](old)
            if new is None:
                return group
            if new != old:
                for cell, before, after in zip(cells, old, new):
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


def narrowed(problem: Problem, tick: Callable[[], None] = lambda: None) -> Problem | None:
    """The problem with its domains narrowed, or None if that shows it has no solution."""
    domains = list(problem.domains)
    for _, cells, distinct, op, target, _ in problem.groups:
        if distinct and op:  # a cheap first cut, which saves a fifth of the revisions
            usable = usable_digits(target, len(cells))
            for cell in cells:
                domains[cell] &= usable
    if Narrower(problem, tick).narrow(domains) is not None:
        return None
    return problem._replace(domains=tuple(domains))


def causes(trail: list[Change], cells: list[tuple[int, ...]], failed: int) -> list[Change]:
    """The changes of `trail`, in order, that led to the contradiction in the group `failed`."""
    relevant = set(cells[failed])
    found = []
    for change in reversed(trail):
        if change.cell in relevant:
            found.append(change)
            relevant.update(cells[change.group])
    return found[::-1]
