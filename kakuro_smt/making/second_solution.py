"""This module proves a puzzle unique quickly, given one of its solutions.

A second solution usually differs from the first in only a few cells. So the search forbids one cell
its known digit, and then branches only in the rules that this disturbs. Everywhere else the known
digits still fit. If the search fails, the cell keeps its digit and the next cell is tried.
"""

from collections.abc import Iterable, Sequence

from ..core.puzzle.domains import digits_of, is_undecided, singleton
from ..fast.presolve.narrowing import Narrower

_NODES = 120
"""The search stops after this many nodes."""


def _disturbed(narrower: Narrower, domains: list[int], known: list[int]) -> list[int]:
    """Returns the undecided cells of each rule in which some cell has lost its known digit."""
    changed = [cell for cell, domain in enumerate(domains) if not domain & known[cell]]
    rules = {rule for cell in changed for rule in narrower.rules_by_cell[cell]}
    return [cell for rule in rules for cell in narrower.cells[rule] if is_undecided(domains[cell])]


def surely_unique(
    narrower: Narrower, domains: list[int], digits: Sequence[int], first: Iterable[int] = ()
) -> bool:
    """Returns whether a short search proves that `digits` are the only solution.

    False means that there is a second solution or that the search gave up. `domains` must be
    narrowed already. The cells `first` are tried first, as the likeliest to differ.
    """
    known = [singleton(digit) for digit in digits]
    nodes = 0
    for start in (*first, *range(len(digits))):
        if not is_undecided(domains[start]):
            continue
        stack = [(domains, start, domains[start] ^ known[start])]
        while stack:
            nodes += 1
            if nodes > _NODES:
                return False
            if (trial := narrower.suppose(*stack.pop())) is None:
                continue
            if not (cells := _disturbed(narrower, trial, known)):
                return False
            _, cell = min((trial[cell].bit_count(), cell) for cell in cells)
            choices = [singleton(digit) for digit in digits_of(trial[cell])]
            choices.sort(key=known[cell].__eq__)  # the known digit is last, so it is tried first
            stack += [(trial, cell, choice) for choice in choices]
        domains = narrower.suppose(domains, start, known[start]) or domains
    return True
