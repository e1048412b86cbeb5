"""Combination tables for runs and tuple tables for cages, computed on first use."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations as choose
from math import prod
from typing import NamedTuple

from .problem import Group, Pairs, all_digits, digits_of, domain_of

TUPLE_LIMIT = 3000
"""A cage with more tuples than this gets no table and is left to arithmetic."""
STEP_LIMIT = 60_000
"""Nor does a cage whose tuples take more steps than this to list."""

Tuples = tuple[tuple[int, ...], ...]


@cache
def _combinations_by_sum(length: int, size: int) -> dict[int, tuple[int, ...]]:
    found: dict[int, list[int]] = {}
    for digits in choose(range(1, size + 1), length):
        found.setdefault(sum(digits), []).append(domain_of(digits))
    return {total: tuple(sets) for total, sets in found.items()}


def combinations(total: int, length: int, size: int = 9) -> tuple[int, ...]:
    """Every set of `length` different digits that adds up to `total`, each as a bit mask."""
    return _combinations_by_sum(length, size).get(total, ()) if length <= size else ()


def operations(op: str, length: int) -> str:
    """The operations that `op` may stand for in a group of `length` cells."""
    if op != "?":
        return op
    return {1: "+", 2: "+-*/"}.get(length, "+*")


def result_of(op: str, digits: Sequence[int]) -> int | None:
    """What one of + - * / makes of `digits`; None for a division that leaves a remainder."""
    if op == "+":
        return sum(digits)
    if op == "*":
        return prod(digits)
    low, high = sorted(digits)
    if op == "-":
        return high - low
    return None if high % low else high // low


def within_reach(group: Group, digits: Sequence[int], size: int) -> bool:
    """Whether some of a group's digits leave its target possible. Exact once all are there."""
    left = len(group.cells) - len(digits)
    target = group.target
    for op in operations(group.op, len(group.cells)):
        if not left:
            fits = result_of(op, digits) == target
        elif op == "+":
            fits = left <= target - sum(digits) <= left * size
        elif op == "*":
            rest, remainder = divmod(target, prod(digits))
            fits = not remainder and 0 < rest <= size**left
        else:
            fits = True
        if fits:
            return True
    return not group.op


def _walk(group: Group, domains: Sequence[int], size: int) -> Iterator[tuple[int, ...] | None]:
    """Yields each filling, and None for each other step so that a caller can count the work."""
    length = len(domains)
    earlier: list[list[int]] = [list(range(i)) if group.distinct else [] for i in range(length)]
    for first, second in group.apart:
        earlier[second].append(first)
    stack: list[tuple[int, ...]] = [()]
    while stack:
        start = stack.pop()
        at = len(start)
        if at == length:
            yield start
            continue
        free = domains[at] & ~domain_of(start[i] for i in earlier[at])
        for digit in reversed(digits_of(free)):
            yield None
            longer = (*start, digit)
            if within_reach(group, longer, size):
                stack.append(longer)


def fillings(
    group: Group, domains: Sequence[int], size: int, tick: Callable[[], None] = lambda: None
) -> Iterator[tuple[int, ...]]:
    """Every way to fill a group from its cells' `domains`, in ascending order."""
    for step, found in enumerate(_walk(group, domains, size), 1):
        if not step & 1023:
            tick()
        if found is not None:
            yield found


class CageTable(NamedTuple):
    tuples: Tuples
    supports: tuple[tuple[int, ...], ...]
    """For each position and digit, the tuples that have it there, as a bit set."""

    def fitting(self, domains: Sequence[int]) -> int:
        """The tuples that fit `domains`, as a bit set."""
        live = -1
        for supports, domain in zip(self.supports, domains):
            here = 0
            for digit in digits_of(domain):
                here |= supports[digit]
            live &= here
        return live

    def tuples_in(self, domains: Sequence[int]) -> list[tuple[int, ...]]:
        bits = reversed(bin(self.fitting(domains)))
        return [row for row, bit in zip(self.tuples, bits) if bit == "1"]


@lru_cache(maxsize=1024)
def cage_table(op: str, target: int, length: int, apart: Pairs, size: int) -> CageTable | None:
    """A cage's table, or None if it would be too large."""
    cage = Group("", tuple(range(length)), False, op, target, apart)
    tuples = []
    for step, found in enumerate(_walk(cage, [all_digits(size)] * length, size)):
        if found is not None:
            tuples.append(found)
        if step > STEP_LIMIT or len(tuples) > TUPLE_LIMIT:
            return None
    supports = [[0] * (size + 1) for _ in range(length)]
    for index, row in enumerate(tuples):
        for column, digit in zip(supports, row):
            column[digit] |= 1 << index
    return CageTable(tuple(tuples), tuple(map(tuple, supports)))


def table_of(cage: Group, size: int) -> CageTable | None:
    return cage_table(cage.op, cage.target, len(cage.cells), cage.apart, size)
