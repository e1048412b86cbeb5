"""A problem: cells, their candidates, and rules. Solvers see only this, and never a puzzle."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from .domains import Domains, all_digits, is_open, singleton
from .model import Cell
from .rules import Rule

if TYPE_CHECKING:
    from .terms import ExtraRule

Digits = list[int]
"""A digit for each cell of a problem."""


class Problem(NamedTuple):
    """Cells that take the digits 1 to `size`. A cell is an index, and is under some rule."""

    size: int
    places: tuple[Cell, ...]
    """Each cell's (x, y), which names its variable."""
    domains: Domains
    rules: tuple[Rule, ...]
    excluded: tuple[Digits, ...] = ()
    """Solutions that are known already, and so do not count."""
    extra: tuple["ExtraRule", ...] = ()
    """The user's own rules, which are SMT-LIB terms."""

    @staticmethod
    def blank(size: int, places: Sequence[Cell], rules: Iterable[Rule]) -> "Problem":
        """A problem made by hand, in which every cell may still take every digit."""
        from .form import check_form

        problem = Problem(size, tuple(places), (all_digits(size),) * len(places), tuple(rules))
        check_form(problem.places, problem.rules)
        return problem

    def with_rules(self, rules: Iterable[Rule]) -> "Problem":
        return self._replace(rules=tuple(rules))

    def with_domains(self, domains: Iterable[int]) -> "Problem":
        return self._replace(domains=tuple(domains))

    def with_extra(self, terms: Iterable[str]) -> "Problem":
        from .terms import extra_rule

        cells = dict(zip(self.names(), self.places))
        return self._replace(extra=tuple(extra_rule(term, cells) for term in terms))

    def holding(self, digits: Iterable[int]) -> "Problem":
        """The problem with one candidate in each cell."""
        return self.with_domains(map(singleton, digits))

    def without(self, *solutions: Digits) -> "Problem":
        return self._replace(excluded=(*self.excluded, *solutions))

    def admits(self, digits: Digits) -> bool:
        """Whether digits that keep the rules are also new, and keep the extra ones."""
        grid = dict(zip(self.places, digits)) if self.extra else {}
        return digits not in self.excluded and all(rule.holds(grid) for rule in self.extra)

    def open_cells(self) -> list[int]:
        return [cell for cell, domain in enumerate(self.domains) if is_open(domain)]

    def domains_of(self, rule: Rule) -> Domains:
        return tuple([self.domains[cell] for cell in rule.cells])

    def names(self) -> list[str]:
        return list(map(name_of, self.places))

    def rules_by_cell(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.places]
        for index, rule in enumerate(self.rules):
            for cell in rule.cells:
                found[cell].append(index)
        return found

    def cells_of(self, rule: "ExtraRule") -> list[int]:
        return [self.places.index(place) for place in rule.cells.values()]

    def part(
        self, rules: Sequence[Rule], domains: Sequence[int], extra: Sequence["ExtraRule"] = ()
    ) -> "Part":
        """The problem that `rules` and `extra` make alone."""
        used = {cell for rule in rules for cell in rule.cells}
        cells = sorted(used.union(*map(self.cells_of, extra)))
        local = {cell: index for index, cell in enumerate(cells)}
        part = Problem(
            self.size,
            tuple(self.places[cell] for cell in cells),
            tuple(domains[cell] for cell in cells),
            tuple(rule._replace(cells=tuple(map(local.__getitem__, rule.cells))) for rule in rules),
            extra=tuple(extra),
        )
        return Part(part, cells)


class Part(NamedTuple):
    problem: Problem
    cells: list[int]
    """For each of its cells, the index in the whole."""


@lru_cache(maxsize=4096)
def name_of(place: Cell) -> str:
    """A cell's variable."""
    return f"c_{place[0]}_{place[1]}"
