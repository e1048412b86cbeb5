"""Rules that look at one run, or at one row or column of a KenKen.

Each takes a view of the group and returns its narrowed domains and a reason, or None. A reason
is a template: {run} is the group, and {0}, {1} and so on are its cells.
"""

from collections.abc import Callable
from functools import lru_cache, partial, reduce
from itertools import combinations as choose
from operator import and_, or_
from typing import NamedTuple

from ..presolve.revision import revise_distinct, revise_run
from ..puzzle.matching import live_combinations
from ..puzzle.problem import Domains, digits_of, domain_of, lowest
from ..puzzle.tables import combinations
from .pencil_marks import between, either, listed

Found = tuple[Domains, Callable[[], str]] | None


class RunView(NamedTuple):
    size: int
    total: int | None
    domains: Domains
    empty: tuple[int, ...]
    """The positions that have no digit yet."""
    placed: int
    needed: int
    """What the empty cells must add up to."""
    sets: tuple[int, ...]
    """The combinations for that, without the placed digits. Empty if there is no clue."""
    usable: int

    def keeping(self, digits: int, positions: tuple[int, ...] | None = None) -> Domains:
        where = self.empty if positions is None else positions
        return tuple([d & digits if i in where else d for i, d in enumerate(self.domains)])

    def need(self) -> str:
        if not self.placed:
            return f"{{run}} has {len(self.empty)} cells"
        cells = f"{len(self.empty)} cells without {either(self.placed)}"
        return f"{{run}} still needs {self.needed} in {cells}"

    def required(self) -> int:
        """The digits that the empty cells must hold somewhere."""
        offered = reduce(or_, [self.domains[i] for i in self.empty], 0) & ~self.placed
        if self.total is None:
            return offered if len(self.domains) == self.size else 0
        return reduce(and_, [digits for digits in self.sets if not digits & ~offered], offered)


@lru_cache(maxsize=1 << 14)
def _sets(needed: int, length: int, placed: int) -> tuple[tuple[int, ...], int]:
    sets = tuple(digits for digits in combinations(needed, length) if not digits & placed)
    return sets, reduce(or_, sets, 0)


def run_view(size: int, total: int | None, domains: Domains) -> RunView:
    empty = []
    placed, needed = 0, total or 0
    for position, domain in enumerate(domains):
        if domain & (domain - 1):
            empty.append(position)
        else:
            placed |= domain
            needed -= domain.bit_length()
    sets, usable = ((), ~placed) if total is None else _sets(needed, len(empty), placed)
    return RunView(size, total, domains, tuple(empty), placed, needed, sets, usable)


def _sums(sets: tuple[int, ...] | list[int]) -> str:
    if len(sets) > 4:
        return f"{len(sets)} combinations"
    return listed(("+".join(map(str, digits_of(digits))) for digits in sets), "or")


def _cells(positions: tuple[int, ...] | list[int]) -> str:
    return listed(f"{{{position}}}" for position in positions)


def _if_new(run: RunView, domains: Domains, reason: Callable[[], str]) -> Found:
    return None if domains == run.domains else (domains, reason)


def last_cell(run: RunView) -> Found:
    if len(run.empty) != 1:
        return None
    if run.total is None:
        if len(run.domains) < run.size:
            return None
        return run.keeping(run.usable), lambda: "{run} has one empty cell and lacks one digit"
    reason = f"{{run}} has one empty cell and still needs {run.needed}"
    return run.keeping(run.usable), lambda: reason


def unique_combination(run: RunView) -> Found:
    if len(run.sets) != 1:
        return None
    return _if_new(
        run, run.keeping(run.usable), lambda: f"{run.need()}, which can only be {_sums(run.sets)}"
    )


def possible_digits(run: RunView) -> Found:
    if run.total is None:
        return None
    return _if_new(
        run, run.keeping(run.usable), lambda: f"{run.need()}, which allows {_sums(run.sets)}"
    )


def no_repeats(run: RunView) -> Found:
    if run.total is not None:  # the combinations leave out placed digits already
        return None
    return _if_new(
        run,
        run.keeping(run.usable),
        lambda: f"{{run}} already holds {listed(digits_of(run.placed))}",
    )


def extreme_sums(run: RunView) -> Found:
    if run.total is None:
        return None
    least = sum([lowest(run.domains[i]) for i in run.empty])
    most = sum([run.domains[i].bit_length() for i in run.empty])
    for position in run.empty:
        domain = run.domains[position]
        low, high = least - lowest(domain), most - domain.bit_length()
        if domain & ~(digits := between(run.needed - high, run.needed - low)):
            return run.keeping(digits, (position,)), partial(_others_make, run, position, low, high)
    return None


def _others_make(run: RunView, position: int, low: int, high: int) -> str:
    others = [i for i in run.empty if i != position]
    verb = "give" if len(others) > 1 else "gives"
    reach = f"{_cells(others)} {verb} {low} to {high}"
    return f"{{run}} needs {run.needed} from its empty cells, and {reach}"


def hidden(count: int, run: RunView) -> Found:
    """As many required digits as there are cells that can take them."""
    if len(run.empty) <= count:
        return None
    for digits in choose(digits_of(run.required()), count):
        wanted = domain_of(digits)
        homes = tuple([i for i in run.empty if run.domains[i] & wanted])
        if len(homes) == count and (domains := run.keeping(wanted, homes)) != run.domains:
            reason = f"{{run}} must hold {listed(digits)}, which only {_cells(homes)} can take"
            return domains, reason.__str__
    return None


def only_place(run: RunView) -> Found:
    """A hidden single in a row or column, where it takes no combinations to see what is needed."""
    return hidden(1, run) if run.total is None else None


def naked(count: int, run: RunView) -> Found:
    """As many cells as they have candidates between them."""
    if len(run.empty) <= count:
        return None
    for cells in choose([i for i in run.empty if run.domains[i].bit_count() <= count], count):
        digits = reduce(or_, [run.domains[i] for i in cells])
        if digits.bit_count() == count:
            domains = run.keeping(~digits, tuple(i for i in run.empty if i not in cells))
            if domains != run.domains:
                reason = f"in {{run}}, {_cells(cells)} use up {listed(digits_of(digits))}"
                return domains, reason.__str__
    return None


def combination_elimination(run: RunView) -> Found:
    """Only the candidates that some whole filling of the group uses. This is narrowing's rule."""
    if run.total is None:
        domains = revise_distinct(run.size, run.domains) or run.domains
        return _if_new(run, domains, lambda: "the digits of {run} fit its candidates in few ways")
    total = run.total

    def reason() -> str:
        live = [digits & ~run.placed for digits in live_combinations(total, run.domains)]
        return f"{run.need()}, and their candidates fit only {_sums(live)}, in few orders"

    return _if_new(run, revise_run(total, run.domains) or run.domains, reason)
