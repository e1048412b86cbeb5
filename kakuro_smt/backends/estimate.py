"""A real-valued guess at every digit, from the sums of the whole grid at once."""

from collections.abc import Callable
from math import fsum
from operator import mul

from ..encoders import Problem, digits_of

_PINNINGS = 4
_ROUNDS = 300
_TOLERANCE = 1e-3
"""The mean squared error of a sum at which the guess is good enough."""


def estimate(problem: Problem, tick: Callable[[], None]) -> list[float]:
    """A cell whose value leaves its candidates is pinned to the nearest, and the rest adapt."""
    for _ in range(_PINNINGS):
        values = _least_squares(problem, tick)
        domains = tuple(map(_pinned, problem.domains, values))
        if domains == problem.domains:
            break
        problem = problem._replace(domains=domains)
    return values


def _pinned(domain: int, value: float) -> int:
    digits = digits_of(domain)
    if value < digits[0] - 0.01:
        return 1 << digits[0] - 1
    return 1 << digits[-1] - 1 if value > digits[-1] + 0.01 else domain


def _least_squares(problem: Problem, tick: Callable[[], None]) -> list[float]:
    """The values nearest to the middle of each cell's candidates that meet every sum.

    A cell with few candidates moves least. This is weighted least squares, by conjugate gradients,
    with one multiplier for each sum.
    """
    sums = [group for group in problem.groups if group.op == "+" and group.distinct]
    nowhere = len(sums)  # stands in for a run without a clue; its multiplier stays 0
    ends: list[list[int]] = [[] for _ in problem.places]
    for index, group in enumerate(sums):
        for cell in group.cells:
            ends[cell].append(index)
    values, edges = [], []
    stiffness = [1e-9] * (nowhere + 1)
    for domain, pair in zip(problem.domains, ends):
        digits = digits_of(domain)
        values.append(mean := sum(digits) / len(digits))
        spread = sum((digit - mean) ** 2 for digit in digits) / len(digits)
        a, b, *_ = *pair, nowhere, nowhere
        edges.append((a, b, spread))
        stiffness[a] += spread
        stiffness[b] += spread

    errors = [group.target - sum(values[c] for c in group.cells) for group in sums] + [0.0]
    multipliers = direction = [0.0] * len(errors)
    previous = 1.0
    for _ in range(_ROUNDS):
        tick()
        if _dot(errors, errors) <= _TOLERANCE * len(sums):
            break
        scaled = [error / stiff for error, stiff in zip(errors, stiffness)]
        size = _dot(errors, scaled)
        keep, previous = size / previous, size
        direction = [new + keep * old for new, old in zip(scaled, direction)]
        effect = [0.0] * len(errors)
        for a, b, spread in edges:
            shift = spread * (direction[a] + direction[b])
            effect[a] += shift
            effect[b] += shift
        effect[nowhere] = 0.0
        if (curvature := _dot(direction, effect)) < 1e-9:
            break
        step = size / curvature
        multipliers = [old + step * change for old, change in zip(multipliers, direction)]
        errors = [old - step * change for old, change in zip(errors, effect)]
    return [v + s * (multipliers[a] + multipliers[b]) for v, (a, b, s) in zip(values, edges)]


def _dot(left: list[float], right: list[float]) -> float:
    return fsum(map(mul, left, right))  # unlike sum(), the same in every Python version
