"""A domain is the set of a cell's candidates, as a bit mask. Bit 0 stands for the digit 1.

So 0b101 is {1, 3}. `a & b` has the digits that are in both domains, and `a & ~b` has those that are
only in `a`. Masks are much quicker than Python's sets, and they can be the keys of a cache.
"""

from collections.abc import Iterable
from functools import cache

Domains = tuple[int, ...]


def singleton(digit: int) -> int:
    return 1 << (digit - 1)


def all_digits(size: int) -> int:
    return (1 << size) - 1


def domain_of(digits: Iterable[int]) -> int:
    domain = 0
    for digit in digits:
        domain |= singleton(digit)
    return domain


@cache
def digits_of(domain: int) -> tuple[int, ...]:
    return tuple(digit for digit in range(1, highest(domain) + 1) if domain & singleton(digit))


def is_undecided(domain: int) -> bool:
    """Says whether more than one candidate is left. Otherwise the cell is decided."""
    return domain.bit_count() > 1


def undecided_cells(domains: Iterable[int]) -> list[int]:
    return [cell for cell, domain in enumerate(domains) if is_undecided(domain)]


def lowest(domain: int) -> int:
    lowest_bit = domain & -domain
    return lowest_bit.bit_length()


highest = int.bit_length
decided_digit = highest
"""This gives the digit of a domain that has only one."""
