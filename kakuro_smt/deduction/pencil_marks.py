"""Pencil marks, and what a rule finds in them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..presolve.narrowing import Narrower
from ..puzzle.model import at
from ..puzzle.problem import Domains, Group, Problem, digits_of, is_open


class Deduction(NamedTuple):
    keep: dict[int, int]
    """The new candidates of each cell that loses some."""
    reason: Callable[[], tuple[str, Sequence[int]]]
    """The sentence up to its conclusion, and the cells that it is about. Made only if needed."""


class PencilMarks:
    """A cell with one candidate holds that digit."""

    def __init__(self, problem: Problem, tick: Callable[[], None]) -> None:
        self.problem, self.tick = problem, tick
        self.domains = list(problem.domains)
        self.narrower = Narrower(problem, tick)
        self.groups_by_cell = self.narrower.groups_by_cell

    def domains_of(self, group: Group) -> Domains:
        return tuple([self.domains[cell] for cell in group.cells])

    def open_cells(self) -> list[int]:
        return [cell for cell, domain in enumerate(self.domains) if is_open(domain)]

    def name(self, cell: int) -> str:
        return at(self.problem.places[cell])


def listed(items: Iterable[object], word: str = "and") -> str:
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {word} {last}" if rest else last


def either(domain: int) -> str:
    return listed(digits_of(domain), "or")


def between(low: int, high: int) -> int:
    """The digits from `low` to `high`, as a domain."""
    return (1 << max(high, 0)) - 1 & -1 << max(low, 1) - 1


def the(label: str) -> str:
    """A group's label as a sentence names it: the cage 7+ at (0,0), but row 2."""
    return f"the {label}" if "(" in label else label
