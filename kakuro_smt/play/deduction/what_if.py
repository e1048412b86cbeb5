"""What-if: suppose a candidate, follow what it forces, and remove it if a group breaks.

This module finds the groups that a contradiction runs through. `refutations` puts them into words.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ...core.puzzle.domains import digits_of, singleton
from .pencil_marks import Deduction, Keep, PencilMarks, Reason, narrow


class Trial(NamedTuple):
    """Suppose `digit` at `cell`. Then `groups` narrow their cells in turn, and the last breaks."""

    cell: int
    digit: int
    groups: tuple[int, ...]

    def supposed(self, domains: Sequence[int]) -> list[int]:
        copy = list(domains)
        copy[self.cell] = singleton(self.digit)
        return copy

    def deduction(self, marks: PencilMarks) -> Deduction:
        keep = {self.cell: marks.domains[self.cell] & ~singleton(self.digit)}
        text = f"supposing {self.digit} at {marks.name(self.cell)} leads to a contradiction"
        return Deduction(keep, lambda keep: Reason(text, self.groups))

    def shortened(self, marks: PencilMarks) -> "Trial":
        """Without the groups that the contradiction can do without."""
        groups, start = self.groups, self.supposed(marks.domains)
        for index in reversed(range(len(groups))):
            marks.tick()
            if breaks(marks, fewer := groups[:index] + groups[index + 1 :], start):
                groups = fewer
        return self._replace(groups=groups)


def breaks(marks: PencilMarks, groups: Sequence[int], domains: list[int]) -> bool:
    """Whether one of `groups` has no filling, if each in turn narrows a copy of `domains`."""
    domains = domains.copy()
    for group in groups:
        if (keep := marks.revised(group, domains)) is None:
            return True
        narrow(domains, keep)
    return False


def _suppositions(marks: PencilMarks) -> Iterator[Trial]:
    """A trial for each candidate, with no groups yet."""
    for cell in marks.open_cells():
        for digit in digits_of(marks.domains[cell]):
            yield Trial(cell, digit, ())


def every_what_if(marks: PencilMarks) -> Iterator[Deduction]:
    """For grading, which asks only which candidates fail."""
    for trial in _suppositions(marks):
        marks.tick()
        if marks.narrower.suppose(marks.domains, trial.cell, singleton(trial.digit)) is None:
            yield trial.deduction(marks)


def _causes(marks: PencilMarks, rounds: list[dict[int, Keep]], broken: int) -> tuple[int, ...]:
    """The groups of `rounds` whose work reached the group `broken`, in order, and then that."""
    groups, relevant = [broken], set(marks.groups[broken].cells)
    for keeps in reversed(rounds):
        found = [group for group, keep in keeps.items() if not relevant.isdisjoint(keep)]
        relevant.update(cell for group in found for cell in marks.groups[group].cells)
        groups += found
    return tuple(reversed(groups))


def _rounds(marks: PencilMarks, start: Trial) -> Iterator[list[Trial]]:
    """Breadth first: in a round, each group narrows what the round before left.

    Gives the trials that end in each round, up to the first round that has any.
    """
    domains = start.supposed(marks.domains)
    rounds: list[dict[int, Keep]] = []
    changed = {start.cell}
    while changed:
        marks.tick()
        waiting = sorted({group for cell in changed for group in marks.groups_by_cell[cell]})
        keeps = {group: marks.revised(group, domains) for group in waiting}
        broken = [group for group in waiting if keeps[group] is None]
        yield [start._replace(groups=_causes(marks, rounds, group)) for group in broken]
        if broken:
            return
        rounds.append({group: keep for group, keep in keeps.items() if keep})
        changed = {cell for keep in rounds[-1].values() for cell in keep}
        for keep in rounds[-1].values():
            narrow(domains, keep)


def trials_by_length(marks: PencilMarks) -> Iterator[Trial]:
    """The trials that fail, over all cells and digits, with the fewest groups first.

    All candidates are followed side by side. A trial that ends in round N has at least N groups,
    so by then all those with N are known.
    """
    searches = [_rounds(marks, start) for start in _suppositions(marks)]
    found: list[Trial] = []
    for number, ends in enumerate(zip_longest(*searches, fillvalue=()), 1):
        found += [trial.shortened(marks) for trials in ends for trial in trials]
        found.sort(key=lambda trial: len(trial.groups))
        while found and len(found[0].groups) <= number:
            yield found.pop(0)
    yield from found
