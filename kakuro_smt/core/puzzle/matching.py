"""Which combinations of a run fit its cells' candidates, and which candidates they use.

This is dynamic programming over sets of digits, one cell at a time, with all 512 sets in one
integer. A run of nine cells has 362,880 orders, and takes at most 81 shifts each way.
"""

from functools import lru_cache

from .problem import Domains
from .tables import combinations

EXACT_SIZE = 9
"""Up to this many digits, a set of digit sets fits one 512-bit integer."""

# Bit s of such an integer says that the digit set with mask s is present, so adding the digit with
# mask b to every set at once is a shift by b. _HOLDING[b] marks the sets that hold that digit.
_HOLDING = {1 << i: sum(1 << s for s in range(512) if s >> i & 1) for i in range(EXACT_SIZE)}
_MOVES = [[move for move in _HOLDING.items() if move[0] & domain] for domain in range(512)]


@lru_cache(maxsize=1024)
def digit_sets(total: int, length: int) -> int:
    """The combinations of a run, as one such integer."""
    return sum(1 << digits for digits in combinations(total, length))


def match(goal: int, domains: Domains) -> tuple[Domains, int]:
    """The domains and the digit sets of `goal` that take part in some filling."""
    layers = []
    sets = goal
    for domain in domains:  # take one digit out of the sets for each cell
        smaller, taken = 0, []
        for bit, holding in _MOVES[domain]:
            if having := sets & holding:
                smaller |= (rest := having >> bit)
                taken.append((bit, rest))
        layers.append(taken)
        sets = smaller
    if not sets:
        return (), 0
    kept = []
    for taken in reversed(layers):  # and put back those that led to the empty set
        larger = used = 0
        for bit, rest in taken:
            if alive := sets & rest:
                larger |= alive << bit
                used |= bit
        sets = larger
        kept.append(used)
    return tuple(kept[::-1]), sets


@lru_cache(maxsize=1 << 13)
def match_run(total: int, domains: Domains) -> tuple[Domains, int]:
    """Narrowing and the encoder ask about the same runs, so they share the answers."""
    return match(digit_sets(total, len(domains)), domains)


def live_combinations(total: int, domains: Domains) -> list[int]:
    """The combinations of a run that still fit its cells' candidates."""
    _, live = match_run(total, domains)
    return [digits for digits in combinations(total, len(domains)) if live >> digits & 1]
