"""What-if: suppose a candidate, follow what it forces, and remove it if a group breaks."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import groupby, islice
from typing import NamedTuple

from ...core.presolve.narrowing import Change, causes, undo
from ...core.puzzle.domains import digits_of, is_open, singleton
from ...core.puzzle.rules import AllDifferent
from ...words import listed
from .obstacles import shortage
from .pencil_marks import Deduction, Keep, PencilMarks, Reason, narrow
from .words import all_of, clauses, either

_COMPARED = 12
"""How many contradictions are compared for the shortest."""

Ignored = Collection[tuple[int, int]]
"""Losses to pass over, each as the number of a turn and a cell."""


class Turn(NamedTuple):
    """A group narrows some of its cells. For one that breaks, `before` has them all."""

    group: int
    before: Keep
    after: Keep


class Trial(NamedTuple):
    """Suppose `digit` at `cell`. Then `groups` narrow their cells in turn, until one breaks."""

    cell: int
    digit: int
    groups: list[int]
    """One group for each cell that loses candidates, so a group may follow itself."""

    def deduction(self, marks: PencilMarks) -> Deduction:
        keep = {self.cell: marks.domains[self.cell] & ~singleton(self.digit)}
        return Deduction(keep, partial(_reason, marks, self))

    def deduce(self, marks: PencilMarks) -> Deduction | None:
        """The deduction, if the trial fails with these marks too."""
        if self.digit in digits_of(marks.domains[self.cell]) and self.followed(marks):
            return self.deduction(marks)
        return None

    def followed(self, marks: PencilMarks, ignored: Ignored = ()) -> list[Turn] | None:
        """Each group's turn, up to the one that breaks. None if none breaks."""
        domains = marks.domains.copy()
        domains[self.cell] = singleton(self.digit)
        turns: list[Turn] = []
        for number, group in enumerate(self.groups):
            if (keep := marks.revised(group, domains)) is None:
                before = {cell: domains[cell] for cell in marks.narrower.cells[group]}
                return [*turns, Turn(group, before, {})]
            keep = {cell: keep[cell] for cell in keep if (number, cell) not in ignored}
            turns.append(Turn(group, {cell: domains[cell] for cell in keep}, keep))
            narrow(domains, keep)
        return None

    def shortened(self, marks: PencilMarks) -> "Trial":
        """Without the groups that the contradiction can do without."""
        trial = self._replace(groups=[group for group, _ in groupby(self.groups)])
        for index in reversed(range(len(trial.groups))):
            marks.tick()
            shorter = trial._replace(groups=trial.groups[:index] + trial.groups[index + 1 :])
            if shorter.followed(marks):
                trial = shorter
        return trial


def _essential_turns(marks: PencilMarks, trial: Trial) -> list[Turn]:
    """The turns, without the cells whose losses play no part in the contradiction."""
    turns = trial.followed(marks) or []
    ignored: set[tuple[int, int]] = set()
    for number, turn in reversed(list(enumerate(turns))):
        marks.tick()
        for cell in turn.after:
            if trial.followed(marks, ignored | {(number, cell)}):
                ignored.add((number, cell))
    return trial.followed(marks, ignored) or []


def _effects(marks: PencilMarks, turn: Turn) -> str:
    alike: dict[str, list[str]] = {}
    for cell, after in turn.after.items():
        gone = turn.before[cell] & ~after
        if not is_open(after):
            effect = f"set {{}} to {either(after)}"
        elif gone.bit_count() < after.bit_count():
            effect = f"take {all_of(gone)} from {{}}"
        else:
            effect = f"limit {{}} to {either(after)}"
        alike.setdefault(effect, []).append(marks.name(cell))
    return listed(effect.format(listed(names)) for effect, names in alike.items())


def _breakdown(marks: PencilMarks, turn: Turn) -> str:
    """A row or column has just one combination, so there is room to say what stops it."""
    group = marks.groups[turn.group]
    text = f"{marks.group_name(turn.group)} could not be filled"
    digits = range(1, marks.problem.size + 1)
    cells = dict(enumerate(turn.before.values()))
    if isinstance(group, AllDifferent) and (cause := shortage(digits, cells)):
        return f"{text}, as {cause.format(*map(marks.name, group.cells))}"
    return text


def _reason(marks: PencilMarks, trial: Trial, keep: Keep) -> Reason:
    *turns, last = _essential_turns(marks, trial.shortened(marks))
    parts = [f"{marks.group_name(turn.group)} would {_effects(marks, turn)}" for turn in turns]
    parts.append(_breakdown(marks, last))
    text = f"what if {marks.name(trial.cell)} were {trial.digit}: {clauses(parts)}"
    return Reason(text, [turn.group for turn in (*turns, last)])


def _suppose(marks: PencilMarks, cell: int, digit: int) -> Trial | None:
    """The trial, if it ends in a contradiction."""
    marks.tick()
    domains = marks.domains
    trail: list[Change] = []
    broken = marks.narrower.restrict(domains, cell, singleton(digit), trail)
    trial = None
    if broken is not None:
        chain = causes(trail[1:], marks.narrower.cells, broken)
        trial = Trial(cell, digit, [*(change.rule for change in chain), broken])
    undo(domains, trail)
    return trial


def _failing_trials(marks: PencilMarks, cells: list[int]) -> Iterator[Trial]:
    for cell in cells:
        for digit in digits_of(marks.domains[cell]):
            if trial := _suppose(marks, cell, digit):
                yield trial


def every_what_if(marks: PencilMarks) -> Iterator[Deduction]:
    return (trial.deduction(marks) for trial in _failing_trials(marks, marks.open_cells()))


def short_trials(marks: PencilMarks, near: Sequence[int]) -> list[Trial]:
    """The first few that fail, from the cells with the fewest candidates; the shortest first.

    The search goes on from the cells `near`, so that it does not try the same dead ends first.
    """
    start = near[0] if near else 0
    cells = sorted(marks.open_cells(), key=lambda c: (marks.domains[c].bit_count(), c < start))
    found = islice(_failing_trials(marks, cells), _COMPARED)
    return sorted(found, key=lambda trial: len(trial.groups))
