"""What a cage's digits make, and the same as linear equations, for cages too large for a table.

A product fixes how often each prime occurs among its factors, and those counts add up.
"""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from .rules import Arithmetic, Operation, operations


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


class Equation(NamedTuple):
    """The weights of a cage's digits add up to `total`."""

    weights: tuple[int, ...]
    """Indexed by digit."""
    total: int


def alternatives(cage: Arithmetic, size: int) -> list[list[Equation]]:
    """A cage of three or more cells holds when all equations of one of these lists hold."""
    length = len(cage.cells)
    found = []
    if "+" in operations(cage.op, length) and cage.target <= length * size:
        found.append([Equation(tuple(range(size + 1)), cage.target)])
    if "*" in operations(cage.op, length):
        exponents = {prime: _exponent(cage.target, prime) for prime in primes_up_to(size)}
        if prod(prime**count for prime, count in exponents.items()) == cage.target:
            found.append([_counting(prime, count, size) for prime, count in exponents.items()])
    return found


def primes_up_to(size: int) -> list[int]:
    return [n for n in range(2, size + 1) if all(n % divisor for divisor in range(2, n))]


def _counting(prime: int, count: int, size: int) -> Equation:
    return Equation(tuple(_exponent(digit, prime) for digit in range(size + 1)), count)


def _exponent(number: int, prime: int) -> int:
    count = 0
    while number and number % prime == 0:
        number //= prime
        count += 1
    return count
