"""Combination tables for runs and tuple tables for cages, computed on first use."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import combinations as choose
from math import prod
from operator import or_
from typing import NamedTuple

from .problem import Group, GroupOp, Operation, Pairs, digits_of, domain_of, lowest

TUPLE_LIMIT = 3000
"""A cage with more tuples than this gets no table and is left to arithmetic."""

Rows = list[tuple[int, ...]]


@cache
def _combinations_by_sum(length: int, size: int) -> dict[int, tuple[int, ...]]:
    found: dict[int, list[int]] = {}
    for digits in choose(range(1, size + 1), length):
        found.setdefault(sum(digits), []).append(domain_of(digits))
    return {total: tuple(sets) for total, sets in found.items()}


def combinations(total: int, length: int, size: int = 9) -> tuple[int, ...]:
    """Every set of `length` different digits that adds up to `total`, each as a bit mask."""
    return _combinations_by_sum(length, size).get(total, ()) if length <= size else ()


def sum_range(length: int, size: int) -> tuple[int, int]:
    """The least and the most that `length` different digits add up to."""
    least = length * (length + 1) // 2
    return least, length * (size + 1) - least


@lru_cache(maxsize=1 << 15)
def usable_digits(total: int, length: int, placed: int) -> int | None:
    """The other digits of the combinations that hold `placed`; None if there is no such one."""
    fitting = [digits for digits in combinations(total, length) if digits & placed == placed]
    return reduce(or_, fitting) & ~placed if fitting else None


def operations(op: GroupOp, length: int) -> tuple[Operation, ...]:
    """The operations that `op` may stand for in a group of `length` cells."""
    if op != "?":
        return (op,) if op else ()
    if length == 2:
        return "+", "-", "*", "/"
    return ("+",) if length == 1 else ("+", "*")


def result_of(op: Operation, digits: Sequence[int]) -> int | None:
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


def fillings(
    group: Group, domains: Sequence[int], size: int, tick: Callable[[], None] = lambda: None
) -> Iterator[tuple[int, ...]]:
    """Every way to fill a group from its cells' `domains`, one at a time, in ascending order."""
    length = len(domains)
    earlier: list[list[int]] = [list(range(i)) if group.distinct else [] for i in range(length)]
    for first, second in group.apart:
        earlier[second].append(first)
    stack: list[tuple[int, ...]] = [()]
    while stack:
        start = stack.pop()
        if (at := len(start)) == length:
            yield start
            continue
        tick()
        free = domains[at] & ~domain_of(start[i] for i in earlier[at])
        longer = [(*start, digit) for digit in reversed(digits_of(free))]
        stack += [digits for digits in longer if within_reach(group, digits, size)]


class CageTable(NamedTuple):
    tuples: tuple[tuple[int, ...], ...]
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
        live, rows = self.fitting(domains), []
        while live:
            rows.append(self.tuples[lowest(live) - 1])
            live &= live - 1
        return rows


def _cage_tuples(op: Operation, target: int, length: int, apart: Pairs, size: int) -> Rows | None:
    """For one of + - * /. The tuples grow cell by cell, each with what it still has to make."""
    digits = range(1, size + 1)
    if op in "-/":
        larger = [(d, d + target if op == "-" else d * target) for d in digits]
        pairs: Rows = [(a, b) for a, b in larger if b in digits and not (apart and a == b)]
        return pairs + [(b, a) for a, b in pairs]
    starts: dict[int, Rows] = {target: [()]}
    for position in range(length):
        left = length - position - 1
        earlier = [first for first, second in apart if second == position]
        longer: dict[int, Rows] = {}
        for rest, rows in starts.items():
            if op == "+":
                moves = [(d, rest - d) for d in digits if left <= rest - d <= left * size]
            else:
                moves = [(d, rest // d) for d in digits if rest % d == 0 < rest // d <= size**left]
            for digit, then in moves:
                fitting = rows
                for other in earlier:
                    fitting = [row for row in fitting if row[other] != digit]
                longer.setdefault(then, []).extend([(*row, digit) for row in fitting])
        if sum(map(len, longer.values())) > 2 * TUPLE_LIMIT:
            return None
        starts = longer
    return [row for rows in starts.values() for row in rows]


@cache
def _picking(digit: int) -> bytes:
    """A translation of bytes that makes `digit` a binary 1, and all else a 0."""
    return b"0" * digit + b"1" + b"0" * (255 - digit)


@lru_cache(maxsize=2048)
def cage_table(op: GroupOp, target: int, length: int, apart: Pairs, size: int) -> CageTable | None:
    """A cage's table, or None if it would be too large."""
    found: set[tuple[int, ...]] = set()
    for each in operations(op, length):
        if (rows := _cage_tuples(each, target, length, apart, size)) is None:
            return None
        found.update(rows)
    if len(found) > TUPLE_LIMIT:
        return None
    tuples = tuple(sorted(found))
    columns = [bytes(column[::-1]) for column in zip(*tuples)] or [b""] * length
    supports = [
        tuple(
            [int(column.translate(_picking(d)), 2) if d in column else 0 for d in range(size + 1)]
        )
        for column in columns
    ]
    return CageTable(tuples, tuple(supports))


def table_of(cage: Group, size: int) -> CageTable | None:
    return cage_table(cage.op, cage.target, len(cage.cells), cage.apart, size)
