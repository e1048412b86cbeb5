"""A cage's table lists every tuple of digits that makes its target.

A run needs only sets of digits. In a cage a digit may repeat, as long as the two cells are not in
one row or column, so the order matters. Take a cage of three cells in the shape of an L, with the
corner cell second and the product 4. Its table is (1, 4, 1) and (2, 1, 2).

To find quickly which tuples fit some candidates, a table keeps sets of tuples as bit masks, in
which bit i stands for tuple i. This is the idea of the Compact-Table algorithm.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from .domains import Domains, digits_of, lowest, singleton
from .rules import Arithmetic, CageOp, Operation, Pairs, operations

TUPLE_LIMIT = 3000
"""A cage with more tuples than this gets no table and is left to arithmetic."""
_PARTIAL_LIMIT = 2 * TUPLE_LIMIT
"""This is the same limit for tuples that are not yet complete, some of which lead nowhere."""

Tuples = list[tuple[int, ...]]


class CageTable(NamedTuple):
    tuples: tuple[tuple[int, ...], ...]
    supports: tuple[tuple[int, ...], ...]
    """`supports[position][digit]` is the set of tuples that have that digit there."""

    def fitting(self, domains: Sequence[int]) -> int:
        """Returns the set of tuples that fit `domains`, as a bit mask."""
        fitting = -1  # This has every bit set.
        for supports, domain in zip(self.supports, domains):
            here = 0
            for digit in digits_of(domain):
                here |= supports[digit]
            fitting &= here
        return fitting

    def revise(self, domains: Domains) -> Domains | None:
        """Returns the candidates that some fitting tuple uses, or None if no tuple fits."""
        if not (fitting := self.fitting(domains)):
            return None
        kept = []
        for supports, domain in zip(self.supports, domains):
            for digit in digits_of(domain):
                if not supports[digit] & fitting:
                    domain -= singleton(digit)
            kept.append(domain)
        return tuple(kept)

    def tuples_in(self, domains: Sequence[int]) -> Tuples:
        """Returns the tuples that fit `domains`, in ascending order."""
        fitting, found = self.fitting(domains), []
        while fitting:
            found.append(self.tuples[lowest(fitting) - 1])
            fitting &= fitting - 1  # This clears the lowest bit.
        return found


def table_of(cage: Arithmetic, size: int) -> CageTable | None:
    """Returns the cage's table, or None if that would be too large."""
    return _table(cage.op, cage.target, len(cage.cells), cage.apart, size)


@lru_cache(maxsize=2048)
def _table(op: CageOp, target: int, length: int, apart: Pairs, size: int) -> CageTable | None:
    found: set[tuple[int, ...]] = set()
    for each in operations(op, length):
        if each in "-/":
            found.update(_pairs(each, target, bool(apart), size))
        elif (grown := _grown(each, target, length, apart, size)) is not None:
            found.update(grown)
        else:
            return None
    if len(found) > TUPLE_LIMIT:
        return None
    tuples = tuple(sorted(found))
    columns = list(zip(*tuples)) or [()] * length
    return CageTable(tuples, tuple(_supports(column, size) for column in columns))


def _pairs(op: Operation, target: int, must_differ: bool, size: int) -> Iterator[tuple[int, int]]:
    """Yields the tuples of a difference or a quotient, in both orders."""
    for small in range(1, size + 1):
        large = small + target if op == "-" else small * target
        if 1 <= large <= size and not (must_differ and small == large):
            yield small, large
            yield large, small


def _grown(op: Operation, target: int, length: int, apart: Pairs, size: int) -> Tuples | None:
    """Returns the tuples of a sum or a product, or None if there are too many.

    They grow by one cell at a time, and are grouped by what the remaining cells have to make.
    """
    starts: dict[int, Tuples] = {target: [()]}
    for position in range(length):
        must_differ_from = [first for first, second in apart if second == position]
        longer: dict[int, Tuples] = {}
        for rest, rows in starts.items():
            for digit, then in _next_digits(op, rest, length - position - 1, size):
                fitting = rows
                for other in must_differ_from:
                    fitting = [row for row in fitting if row[other] != digit]
                longer.setdefault(then, []).extend([(*row, digit) for row in fitting])
        if sum(map(len, longer.values())) > _PARTIAL_LIMIT:
            return None
        starts = longer
    return [row for rows in starts.values() for row in rows]


def _next_digits(op: Operation, rest: int, cells_after: int, size: int) -> list[tuple[int, int]]:
    """Returns each digit that may come next, with what the cells after it then have to make."""
    digits = range(1, size + 1)
    if op == "+":
        least, most = cells_after, cells_after * size
        return [(digit, rest - digit) for digit in digits if least <= rest - digit <= most]
    most = size**cells_after
    divisors = [digit for digit in digits if rest % digit == 0]
    return [(digit, rest // digit) for digit in divisors if 1 <= rest // digit <= most]


def _supports(column: Sequence[int], size: int) -> tuple[int, ...]:
    """Returns, for each digit, the places in `column` that hold it, as a bit mask.

    Each mask is written out as a text of ones and zeros, which is quicker than setting its bits.
    """
    last_first = bytes(column[::-1])
    supports = [0] * (size + 1)
    for digit in set(column):
        supports[digit] = int(last_first.translate(_ones_for(digit)), 2)
    return tuple(supports)


@cache
def _ones_for(digit: int) -> bytes:
    """Returns a table for `bytes.translate` that turns `digit` into "1", and all else into "0"."""
    return b"0" * digit + b"1" + b"0" * (255 - digit)
