"""Each digit must occur as often in a Kakuro's across runs as in its down runs.

Say that ten across runs are 3 in two cells, so they hold ten 1s, but only nine down runs have a
combination with a 1. Then there is no solution. This is a pigeonhole problem, which takes clause
learning exponential time (Haken, "The intractability of resolution", 1985), so it pays to count.

Three tests are made, each dearer than the last:

1. Each digit is counted alone. A run with several combinations may hold the digit or not, so the
   count is a range.
2. Sets of digits are counted together. 5 in two cells has exactly one of 1 and 2, though it need
   not have either in particular.
3. All counts that the across runs can make are listed, and compared with those of the down runs.

Runs that have the same possible combinations are of one kind, and are counted in one step.
"""

from collections import Counter
from functools import cache, lru_cache, reduce
from itertools import combinations as choose
from operator import or_
from typing import NamedTuple

from ...core.puzzle.combinations import combinations
from ...core.puzzle.domains import digits_of, domain_of
from ...core.puzzle.problem import Problem
from ...core.puzzle.rules import DistinctSum
from .balance import sign

_CELLS_PER_KIND = 10
"""Tests 2 and 3 need at least this many cells for each kind of run with several combinations."""
_MOST_OPEN_SHARE = 0.5
"""They also need that at most this share of the runs has several combinations."""
_SUMS_PER_CELL = 500
"""Test 3 gives up after this many additions for each cell."""
_BITS_PER_COUNT = 20
"""The counts of all digits are packed into one integer, with this many bits for each."""

Choices = tuple[int, ...]
"""These are the combinations that a run may still have, each as a bit mask."""


class Miscount(NamedTuple):
    """A miscount proves that there is no solution.

    The runs in `direction` hold the `digits` in at least `least` cells, but the runs in the other
    direction hold them in at most `most`.
    """

    digits: int
    direction: str
    least: int
    most: int


def counts_can_agree(component: Problem) -> bool:
    """Returns False if one of the tests proves that the counts differ. True proves nothing."""
    across, down = _kinds_of_run(component, 1), _kinds_of_run(component, -1)
    if _miscount(component, across, down):
        return False
    if not _has_few_choices(component, across + down):
        return True
    budget = _SUMS_PER_CELL * len(component.places)
    one, other = _tallies(across, budget), _tallies(down, budget)
    return one is None or other is None or not one.isdisjoint(other)


def miscount(component: Problem) -> Miscount | None:
    """Returns a smallest set of digits whose counts cannot agree, or None if none is found."""
    return _miscount(component, _kinds_of_run(component, 1), _kinds_of_run(component, -1))


def _has_few_choices(component: Problem, kinds: Counter[Choices]) -> bool:
    """Returns whether the dearer tests are worth making.

    In a dense grid most runs have many combinations. The ranges are then so wide that they nearly
    always overlap, and the tests would cost time and prove nothing.
    """
    open_kinds = [choices for choices in kinds if len(choices) > 1]
    open_runs = sum(kinds[choices] for choices in open_kinds)
    is_cheap = len(open_kinds) * _CELLS_PER_KIND <= len(component.places)
    return is_cheap and open_runs <= _MOST_OPEN_SHARE * kinds.total()


def _miscount(
    component: Problem, across: Counter[Choices], down: Counter[Choices]
) -> Miscount | None:
    if not across:  # a KenKen
        return None
    largest = component.size // 2 if _has_few_choices(component, across + down) else 1
    for digits in _digit_sets(component.size, largest):
        least_across, most_across = _count_range(across, digits)
        least_down, most_down = _count_range(down, digits)
        if least_across > most_down:
            return Miscount(digits, "h", least_across, most_down)
        if least_down > most_across:
            return Miscount(digits, "v", least_down, most_across)
    return None


@cache
def _digit_sets(size: int, largest: int) -> list[int]:
    """Returns the sets of up to `largest` digits, smallest first.

    Half of the digits is enough, since the count of a larger set follows from that of the others.
    """
    lengths = range(1, largest + 1)
    return [domain_of(digits) for n in lengths for digits in choose(range(1, size + 1), n)]


def _kinds_of_run(component: Problem, wanted_sign: int) -> Counter[Choices]:
    """Counts the across runs (sign 1) or the down runs (sign -1) of each kind."""
    kinds: Counter[Choices] = Counter()
    for run in component.rules:
        if sign(run) == wanted_sign:
            offered = reduce(or_, component.domains_of(run), 0)
            total = run.target if isinstance(run, DistinctSum) else None
            kinds[_choices(total, len(run.cells), offered)] += 1
    return kinds


@lru_cache(maxsize=4096)
def _choices(total: int | None, length: int, offered: int) -> Choices:
    if total is None:
        return tuple(map(domain_of, choose(digits_of(offered), length)))
    return tuple(digits for digits in combinations(total, length) if not digits & ~offered)


def _count_range(kinds: Counter[Choices], digits: int) -> tuple[int, int]:
    """Returns the least and the most cells of these runs that can hold one of `digits`."""
    least = most = 0
    for choices, runs in kinds.items():
        counts = [(choice & digits).bit_count() for choice in choices] or [0]
        least += runs * min(counts)
        most += runs * max(counts)
    return least, most


def _tallies(kinds: Counter[Choices], budget: int) -> set[int] | None:
    """Returns every tally that the runs can make, or None if that takes over `budget` additions.

    A tally says how often each digit occurs. It is one integer with a field of bits for each digit,
    so that two tallies are added in one step.
    """
    reached = {0}
    for choices in sorted(kinds.elements(), key=len):
        budget -= len(reached) * len(choices)
        if budget < 0:
            return None
        reached = {tally + _tally(choice) for choice in choices for tally in reached}
    return reached


@cache
def _tally(digits: int) -> int:
    return sum(1 << (_BITS_PER_COUNT * digit) for digit in digits_of(digits))
