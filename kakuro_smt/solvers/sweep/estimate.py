"""A real-valued guess at every digit, from the sums of the whole grid at once."""

from collections.abc import Callable
from math import fsum
from operator import mul

from ...puzzle.problem import Problem, digits_of

_PINNINGS = 3
_ROUNDS = 1000
_TOLERANCE = 1e-5
"""The mean squared error of a sum. Errors add up over thousands of sums, so it must be tiny."""

Edge = tuple[int, int, float]
"""A cell: its two sums, and how freely it moves."""


def estimate(problem: Problem, tick: Callable[[], None]) -> list[float]:
    """The values nearest to the middle of each cell's candidates that meet every sum.

    This is weighted least squares with one multiplier for each sum. A cell with few candidates
    moves least, and one that leaves its candidates is pinned to the nearest while the rest adapt.
    """
    sums = [group for group in problem.groups if group.op == "+" and group.distinct]
    nowhere = len(sums)  # stands in for a run without a clue; its multiplier stays 0
    ends: list[list[int]] = [[] for _ in problem.places]
    for index, group in enumerate(sums):
        for cell in group.cells:
            ends[cell].append(index)
    candidates = list(map(digits_of, problem.domains))
    values = [sum(digits) / len(digits) for digits in candidates]
    edges: list[Edge] = []
    for digits, mean, pair in zip(candidates, values, ends):
        a, b, *_ = *pair, nowhere, nowhere
        edges.append((a, b, fsum((digit - mean) ** 2 for digit in digits) / len(digits)))
    for _ in range(_PINNINGS):
        errors = [group.target - fsum(values[c] for c in group.cells) for group in sums]
        shifts = _multipliers(edges, [*errors, 0.0], tick)
        values = [v + s * (shifts[a] + shifts[b]) for v, (a, b, s) in zip(values, edges)]
        for cell, (digits, (a, b, _)) in enumerate(zip(candidates, edges)):
            if not digits[0] - 0.2 <= values[cell] <= digits[-1] + 0.2:
                values[cell] = min(max(values[cell], digits[0]), digits[-1])
                edges[cell] = (a, b, 0.0)
    return values


def _multipliers(edges: list[Edge], errors: list[float], tick: Callable[[], None]) -> list[float]:
    """By conjugate gradients."""
    stiffness = [1e-9] * len(errors)
    for a, b, spread in edges:
        stiffness[a] += spread
        stiffness[b] += spread
    best = multipliers = direction = [0.0] * len(errors)
    previous, least = 1.0, _dot(errors, errors)
    for _ in range(_ROUNDS):
        tick()
        if least <= _TOLERANCE * len(errors):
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
        effect[-1] = 0.0
        if (curvature := _dot(direction, effect)) < 1e-12:
            break
        step = size / curvature
        multipliers = [old + step * change for old, change in zip(multipliers, direction)]
        errors = [old - step * change for old, change in zip(errors, effect)]
        if (now := _dot(errors, errors)) < least:
            best, least = multipliers, now
        elif now > 1e4 * least:  # the sums contradict each other, so this would never settle
            break
    return best


def _dot(left: list[float], right: list[float]) -> float:
    return fsum(map(mul, left, right))  # unlike sum(), the same in every Python version
