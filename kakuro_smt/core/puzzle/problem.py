"""The one constraint type behind both puzzles.

A cell is an index. A domain is a bit mask of candidates: bit 0 stands for the digit 1.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from .model import Cage, Given, Line, Run
from .terms import ExtraRule, extra_rule

Origin = Run | Given | Cage | Line
Operation = Literal["+", "-", "*", "/"]
GroupOp = Operation | Literal["?", ""]
"""? stands for any of the four, and the empty string for a group without a target."""
Domains = tuple[int, ...]
Digits = list[int]
"""A digit for each cell of a problem."""
Pairs = tuple[tuple[int, int], ...]


class Group(NamedTuple):
    """Cells under one rule: a run, a row, a column, a cage or a given digit."""

    origin: Origin
    """The rule of the puzzle that this is. It names the group in every part of a problem."""
    cells: tuple[int, ...]
    distinct: bool
    op: GroupOp = ""
    target: int = 0
    apart: Pairs = ()
    """Positions in `cells` that other groups force to differ. They only shrink tables."""

    @property
    def label(self) -> str:
        return str(self.origin)


class Problem(NamedTuple):
    """Cells that take the digits 1 to `size`, and the groups that constrain them."""

    size: int
    places: tuple[tuple[int, int], ...]
    """Each cell's (x, y), which names its variable."""
    domains: Domains
    groups: tuple[Group, ...]
    excluded: tuple[Digits, ...] = ()
    """Solutions that are known already, and so do not count."""
    extra: tuple[ExtraRule, ...] = ()
    """The user's own rules."""

    def with_rules(self, terms: Iterable[str]) -> "Problem":
        cells = dict(zip(self.names(), self.places))
        return self._replace(extra=tuple(extra_rule(term, cells) for term in terms))

    def admits(self, digits: Digits) -> bool:
        """Whether digits that fit the groups are also new, and keep the extra rules."""
        grid = dict(zip(self.places, digits)) if self.extra else {}
        return digits not in self.excluded and all(rule.holds(grid) for rule in self.extra)

    def with_domains(self, domains: Iterable[int]) -> "Problem":
        return self._replace(domains=tuple(domains))

    def holding(self, digits: Iterable[int]) -> "Problem":
        """The problem with one candidate in each cell."""
        return self.with_domains([1 << digit - 1 for digit in digits])

    def without(self, *solutions: Digits) -> "Problem":
        return self._replace(excluded=(*self.excluded, *solutions))

    def open_cells(self) -> list[int]:
        return [cell for cell, domain in enumerate(self.domains) if domain & (domain - 1)]

    def names(self) -> list[str]:
        return list(map(name_of, self.places))

    def groups_by_cell(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.places]
        for index, group in enumerate(self.groups):
            for cell in group.cells:
                found[cell].append(index)
        return found

    def cells_of(self, rule: ExtraRule) -> list[int]:
        return [self.places.index(place) for place in rule.cells.values()]

    def part(
        self, groups: Sequence[Group], domains: Sequence[int], extra: Sequence[ExtraRule] = ()
    ) -> "Part":
        """The problem that `groups` and the rules `extra` make alone."""
        cells = sorted(
            {cell for group in groups for cell in group.cells}.union(*map(self.cells_of, extra))
        )
        local = {cell: index for index, cell in enumerate(cells)}
        part = Problem(
            self.size,
            tuple(self.places[cell] for cell in cells),
            tuple(domains[cell] for cell in cells),
            tuple(g._replace(cells=tuple(local[cell] for cell in g.cells)) for g in groups),
            extra=tuple(extra),
        )
        return Part(part, cells)


class Part(NamedTuple):
    problem: Problem
    cells: list[int]
    """For each of its cells, the index in the whole."""


@lru_cache(maxsize=4096)
def name_of(place: tuple[int, int]) -> str:
    """A cell's variable."""
    return f"c_{place[0]}_{place[1]}"


@cache
def digits_of(domain: int) -> tuple[int, ...]:
    return tuple(bit + 1 for bit in range(domain.bit_length()) if domain >> bit & 1)


def domain_of(digits: Iterable[int]) -> int:
    domain = 0
    for digit in digits:
        domain |= 1 << digit - 1
    return domain


def all_digits(size: int) -> int:
    return (1 << size) - 1


def is_open(domain: int) -> bool:
    """Whether more than one candidate is left."""
    return domain & (domain - 1) != 0


def lowest(domain: int) -> int:
    return (domain & -domain).bit_length()
