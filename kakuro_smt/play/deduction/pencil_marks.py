"""This module defines the pencil marks, and the form of what a rule finds in them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ...common.coordinates import PLAIN_SIGNS, Coordinates, Signs, cell_name
from ...core.puzzle.domains import Domains, all_digits, is_undecided, undecided_cells
from ...core.puzzle.problem import Problem
from ...core.puzzle.rules import Rule
from ...fast.presolve.narrowing import Narrower
from .words import the

Keep = dict[int, int]
"""This maps each cell that loses candidates to those that it keeps, as a bit mask."""
Removal = dict[int, int]
"""This maps each cell that loses candidates to those that it loses, as a bit mask."""


class Reason(NamedTuple):
    """A reason is the first half of a step's sentence, which "so" and the conclusion follow."""

    text: str
    groups: Sequence[int]
    """These are the indices of the runs, lines and cages that the reason is about."""
    terse: str = ""
    """If set, this gives the same reason with less detail, for when `text` is too long."""


class Deduction(NamedTuple):
    """A deduction is what a rule finds: the candidates to keep, and a way to say why."""

    keep: Keep
    reason: Callable[[Keep], Reason]
    """This words the reason for `keep` or a part of it. Call it before the marks change.

    It is a function so that grading, which needs no words, does not pay for them.
    """
    is_partial: bool = False
    """This is true if the rule could remove more, so that some kept candidates are impossible."""


class PencilMarks:
    """These are the candidates of every cell. A cell with a single candidate holds that digit.

    The sentences about them name cells in `coordinates`, and write operators with `signs`.
    """

    def __init__(
        self,
        problem: Problem,
        tick: Callable[[], None],
        coordinates: Coordinates = "xy",
        signs: Signs = PLAIN_SIGNS,
    ) -> None:
        self.problem, self.tick = problem, tick
        self.coordinates, self.signs = coordinates, signs
        self.domains = list(problem.domains)
        self.narrower = Narrower(problem, tick)
        self.groups, self.groups_by_cell = problem.rules, self.narrower.rules_by_cell

    def domains_of(self, group: Rule) -> Domains:
        return tuple([self.domains[cell] for cell in group.cells])

    def undecided_cells(self) -> list[int]:
        return undecided_cells(self.domains)

    def has_open_cell(self, index: int) -> bool:
        return any(is_undecided(self.domains[cell]) for cell in self.groups[index].cells)

    def revised(self, index: int, domains: list[int]) -> Keep | None:
        """Returns what one group's fillings leave of `domains`, or None if it has no filling."""
        cells = self.narrower.cells[index]
        before = tuple([domains[cell] for cell in cells])
        after = self.narrower.revisers[index](before)
        return None if after is None else changes(cells, before, after)

    def basic_candidates(self, cell: int) -> int:
        """Returns the digits that the cell's own clues and their placed digits allow.

        A person would never pencil in any other digit.
        """
        allowed = every = all_digits(self.problem.size)
        for index in self.groups_by_cell[cell]:
            cells = self.groups[index].cells
            bare = tuple(
                [every if is_undecided(self.domains[c]) else self.domains[c] for c in cells]
            )
            allowed &= (self.narrower.revisers[index](bare) or bare)[cells.index(cell)]
        return allowed

    @contextmanager
    def replaced(self, domains: Sequence[int]) -> Iterator[list[int]]:
        """Replaces the marks by a copy of `domains` for the length of a `with` block."""
        latest, self.domains = self.domains, list(domains)
        try:
            yield self.domains
        finally:
            self.domains = latest

    def name(self, cell: int) -> str:
        return cell_name(self.problem.places[cell], self.coordinates)

    def group_name(self, index: int) -> str:
        return the(self.groups[index].origin, self.coordinates, self.signs)

    def filled_in(self, template: str, index: int) -> str:
        """Puts the names of a group and its cells, and the operators' signs, into a template."""
        names = map(self.name, self.groups[index].cells)
        return template.format(*names, group=self.group_name(index), signs=self.signs)


def changes(cells: Sequence[int], before: Sequence[int], after: Sequence[int]) -> Keep:
    """Returns the new domain of each of `cells` whose domain differs from before."""
    return {cell: new for cell, old, new in zip(cells, before, after) if new != old}


def narrow(domains: list[int], keep: Keep) -> None:
    for cell, domain in keep.items():
        domains[cell] &= domain
