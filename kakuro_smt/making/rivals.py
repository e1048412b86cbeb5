"""Looking for a second solution beside a known one.

A second solution mostly differs in a few cells. So one cell is denied its known digit, and only
the groups that this disturbs are searched: everywhere else, the known digits still fit.
"""

from collections.abc import Iterable, Sequence

from ..core.presolve.narrowing import Narrower
from ..core.puzzle.problem import digits_of, is_open

_NODES = 120


def _disturbed(narrower: Narrower, domains: list[int], known: list[int]) -> list[int]:
    """The undecided cells of each group in which a cell has lost its known digit."""
    changed = [cell for cell, domain in enumerate(domains) if not domain & known[cell]]
    groups = {group for cell in changed for group in narrower.groups_by_cell[cell]}
    return [cell for group in groups for cell in narrower.cells[group] if is_open(domains[cell])]


def _with(narrower: Narrower, domains: list[int], cell: int, kept: int) -> list[int] | None:
    domains = [*domains[:cell], kept, *domains[cell + 1 :]]
    return domains if narrower.narrow(domains, narrower.groups_by_cell[cell]) is None else None


def surely_unique(
    narrower: Narrower, domains: list[int], digits: Sequence[int], first: Iterable[int] = ()
) -> bool:
    """Whether a short search shows that `digits` are the only solution in the narrowed `domains`.

    The cells `first` are the likeliest to differ.
    """
    known = [1 << digit - 1 for digit in digits]
    nodes = 0
    for start in (*first, *range(len(digits))):
        if not is_open(domains[start]):
            continue
        stack = [(domains, start, domains[start] ^ known[start])]
        while stack:
            if (nodes := nodes + 1) > _NODES:
                return False
            if (trial := _with(narrower, *stack.pop())) is None:
                continue
            if not (cells := _disturbed(narrower, trial, known)):
                return False
            _, cell = min((trial[cell].bit_count(), cell) for cell in cells)
            choices = [1 << digit - 1 for digit in digits_of(trial[cell])]
            choices.sort(key=known[cell].__eq__)  # the known digit is last, so it is tried first
            stack += [(trial, cell, choice) for choice in choices]
        domains = _with(narrower, domains, start, known[start]) or domains
    return True
