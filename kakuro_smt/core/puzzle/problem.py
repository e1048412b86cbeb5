"""A problem is cells, their candidates, and rules. Solvers see only this, and never a puzzle.

Both puzzles reduce to it, so each encoding and each search is written once. Two cells that take
the digits 1 to 9 and must make 4 are this problem:

    Problem.blank(9, [(0, 0), (1, 0)], [DistinctSum("a run", (0, 1), 4)])
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, get_args

from ..errors import InputError
from .domains import Domains, all_digits, undecided_cells
from .model import Cell
from .rules import Arithmetic, ExtraRule, Operation, Rule

Digits = list[int]
"""This has a digit for each cell of a problem, in the order of its cells."""


class Problem(NamedTuple):
    """The cells take the digits 1 to `size`. A cell is an index, and each is under some rule."""

    size: int
    places: tuple[Cell, ...]
    """This has each cell's (x, y), which names its variable."""
    domains: Domains
    rules: tuple[Rule, ...]
    excluded: tuple[Digits, ...] = ()
    """These solutions are known already, and so do not count."""
    extra: tuple[ExtraRule, ...] = ()
    """These are the user's own rules, as given with `--assert`."""

    @staticmethod
    def blank(size: int, places: Sequence[Cell], rules: Iterable[Rule]) -> "Problem":
        """Makes a problem by hand, in which every cell may still take every digit."""

        problem = Problem(size, tuple(places), (all_digits(size),) * len(places), tuple(rules))
        _check_form(problem.places, problem.rules)
        return problem

    def with_rules(self, rules: Iterable[Rule]) -> "Problem":
        return self._replace(rules=tuple(rules))

    def with_domains(self, domains: Iterable[int]) -> "Problem":
        return self._replace(domains=tuple(domains))

    def without(self, *solutions: Digits) -> "Problem":
        """Returns the problem with these solutions ruled out."""
        return self._replace(excluded=(*self.excluded, *solutions))

    def admits(self, digits: Digits) -> bool:
        """Says whether digits that keep the rules also keep the extra ones, and are new."""
        grid = dict(zip(self.places, digits)) if self.extra else {}
        return digits not in self.excluded and all(rule.holds(grid) for rule in self.extra)

    def undecided_cells(self) -> list[int]:
        """Returns the cells that have more than one candidate."""
        return undecided_cells(self.domains)

    def domains_of(self, rule: Rule) -> Domains:
        return tuple([self.domains[cell] for cell in rule.cells])

    def names(self) -> list[str]:
        """Returns the names of the cells' variables."""
        return list(map(variable_name, self.places))

    def rules_by_cell(self) -> list[list[int]]:
        """Returns, for each cell, the indices of the rules that it is under."""
        found: list[list[int]] = [[] for _ in self.places]
        for index, rule in enumerate(self.rules):
            for cell in rule.cells:
                found[cell].append(index)
        return found


@lru_cache(maxsize=4096)
def variable_name(place: Cell) -> str:
    """Returns the name of a cell's variable."""
    return f"c_{place[0]}_{place[1]}"


def _check_form(places: Sequence[Cell], rules: Sequence[Rule]) -> None:
    """Checks what every solver takes for granted. A puzzle's own problem needs no such check."""
    if len(set(places)) < len(places) or any(x < 0 or y < 0 for x, y in places):
        raise InputError("each cell needs a place of its own, with x and y from 0 up")
    cells = set(range(len(places)))
    for rule in rules:
        if fault := _fault_in(rule, cells):
            raise InputError(f"the rule {rule.origin} {fault}")
    if free := cells.difference(*(rule.cells for rule in rules)):
        raise InputError(f"cell {min(free)} is under no rule; an AllDifferent of it alone will do")


def _fault_in(rule: Rule, cells: set[int]) -> str | None:
    if not cells.issuperset(rule.cells):
        return f"has a cell that is not an index from 0 to {len(cells) - 1}"
    if len(set(rule.cells)) < len(rule.cells):
        return "has a cell twice"
    if isinstance(rule, Arithmetic):
        if rule.op not in (*get_args(Operation), "?"):
            return f"has the unknown operator {rule.op!r}"
        if rule.op in ("-", "/") and len(rule.cells) != 2:
            return f"needs two cells for {rule.op!r}"
    return None
