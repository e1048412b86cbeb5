"""Sums and products as linear equations, for cages too large for a table.

A product fixes how often each prime occurs among its factors, and those counts add up.
"""

from typing import NamedTuple

from .problem import GroupOp
from .tables import operations


class Equation(NamedTuple):
    """The weights of a cage's digits add up to `total`."""

    weights: tuple[int, ...]
    """Indexed by digit."""
    total: int


def _exponent(number: int, prime: int) -> int:
    count = 0
    while number and number % prime == 0:
        number //= prime
        count += 1
    return count


def alternatives(op: GroupOp, target: int, length: int, size: int) -> list[list[Equation]]:
    """A cage of three or more cells holds when all equations of one of these lists hold."""
    digits = range(size + 1)
    found = []
    if "+" in operations(op, length) and target <= length * size:
        found.append([Equation(tuple(digits), target)])
    if "*" in operations(op, length):
        equations, rest = [], target
        for prime in (p for p in digits[2:] if all(p % q for q in range(2, p))):
            count = _exponent(target, prime)
            rest //= prime**count
            equations.append(Equation(tuple(_exponent(d, prime) for d in digits), count))
        if rest == 1:
            found.append(equations)
    return found
