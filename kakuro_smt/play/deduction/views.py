"""What a player sees in one run, line or cage. Its cells are known by their positions in it."""

from functools import lru_cache, reduce
from operator import and_, or_
from typing import NamedTuple

from ...core.presolve.revision import reviser_for
from ...core.puzzle.combinations import combinations
from ...core.puzzle.domains import Domains, decided_digit, is_open
from ...core.puzzle.rules import Arithmetic, DistinctSum, Rule

Positions = tuple[int, ...]


class RunView(NamedTuple):
    """A run, or a row or column of a KenKen. `total` is None where there is no clue."""

    size: int
    total: int | None
    domains: Domains
    empty: Positions
    """The positions that have no digit yet."""
    placed: int
    needed: int
    """What the empty cells must add up to."""
    sets: tuple[int, ...]
    """The combinations for that, without the placed digits. Empty if there is no clue."""
    usable: int
    """The digits that the empty cells may take."""
    asked: Positions
    """The empty cells that a rule is asked about. Only a hint asks about fewer than all."""

    def keeping(self, digits: int, positions: Positions | None = None) -> Domains:
        where = self.asked if positions is None else [i for i in positions if i in self.asked]
        return tuple([d & digits if i in where else d for i, d in enumerate(self.domains)])

    def offered(self) -> int:
        """The digits that some empty cell has as a candidate."""
        return reduce(or_, [self.domains[i] for i in self.empty], 0) & ~self.placed

    def required(self) -> int:
        """The digits that the empty cells must hold somewhere."""
        offered = self.offered()
        if self.total is None:
            return offered if len(self.domains) == self.size else 0
        return reduce(and_, [digits for digits in self.sets if not digits & ~offered], offered)


@lru_cache(maxsize=1 << 14)
def _sets(needed: int, length: int, placed: int) -> tuple[tuple[int, ...], int]:
    sets = tuple(digits for digits in combinations(needed, length) if not digits & placed)
    return sets, reduce(or_, sets, 0)


def total_of(group: Rule) -> int | None:
    return group.target if isinstance(group, DistinctSum) else None


def run_view(size: int, total: int | None, domains: Domains) -> RunView:
    positions = []
    placed, needed = 0, total or 0
    for position, domain in enumerate(domains):
        if is_open(domain):
            positions.append(position)
        else:
            placed |= domain
            needed -= decided_digit(domain)
    empty = tuple(positions)
    sets, usable = ((), ~placed) if total is None else _sets(needed, len(empty), placed)
    return RunView(size, total, domains, empty, placed, needed, sets, usable, empty)


class CageView(NamedTuple):
    size: int
    cage: Arithmetic
    domains: Domains
    revised: Domains
    """The candidates that some filling of the cage uses."""


def cage_view(size: int, cage: Arithmetic, domains: Domains) -> CageView:
    return CageView(size, cage, domains, reviser_for(cage, size)(domains) or domains)
