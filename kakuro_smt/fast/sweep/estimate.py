"""This module estimates every digit as a real number, from the sums of the whole grid at once.

If two regions of a grid are joined in two places, the clues fix only the total of the two flows. A
tile at one of those places decides how it is divided. If it chose freely, it might leave more for
the other place than the few cells there can carry, and the sweep would find that out only much
later.

So the windows are steered towards values that are moderate everywhere. These are the values nearest
to a first guess that meet every sum, found by weighted least squares. Each sum gets a shift, which
is its Lagrange multiplier, and a cell moves by its weight times the shifts of its two sums.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import fsum
from operator import mul

from ...core.puzzle.domains import digits_of
from ...core.puzzle.problem import Problem
from ...core.puzzle.rules import DistinctSum

_TOLERANCES = (1e-2, 1e-3, 1e-5)
"""Each pass ends at this mean squared error of a sum. Errors add up over thousands of sums."""
_MOST_STEPS = 1000
_DIVERGING = 1e4
"""An error that has grown this much shows that the sums contradict each other."""
_TINY = 1e-9
"""A number below this counts as 0. It also keeps a divisor above 0."""

Edge = tuple[int, int, float]
"""A cell is the indices of its two sums, and a weight that says how freely it moves."""


@cache
def middle(domain: int) -> float:
    """Returns the mean of a domain's candidates."""
    return sum(digits_of(domain)) / domain.bit_count()


@cache
def _variance(domain: int) -> float:
    return fsum((digit - middle(domain)) ** 2 for digit in digits_of(domain)) / domain.bit_count()


def estimate(problem: Problem, guess: Sequence[float], tick: Callable[[], None]) -> list[float]:
    """Returns values near `guess` that meet the sums.

    A cell's weight is the variance of its candidates, so a cell with little choice moves least. If
    a pass takes a value outside its candidates, it is fixed at the nearer end for the later passes.
    """
    sums = [rule for rule in problem.rules if isinstance(rule, DistinctSum)]
    unclued = len(sums)  # this index stands for all runs without a clue, and has no shift
    ends = [[*own, unclued, unclued] for own in problem.with_rules(sums).rules_by_cell()]
    edges = [(a, b, _variance(domain)) for (a, b, *_), domain in zip(ends, problem.domains)]
    values = list(guess)
    for tolerance in _TOLERANCES:
        for cell, digits in enumerate(map(digits_of, problem.domains)):
            if not digits[0] <= values[cell] <= digits[-1]:
                values[cell] = min(max(values[cell], digits[0]), digits[-1])
                edges[cell] = (*edges[cell][:2], 0.0)
        errors = [rule.target - fsum(values[cell] for cell in rule.cells) for rule in sums]
        shifts = _shifts(edges, [*errors, 0.0], tolerance, tick)
        values = [v + free * (shifts[a] + shifts[b]) for v, (a, b, free) in zip(values, edges)]
    return values


def _shifts(
    edges: list[Edge], errors: list[float], tolerance: float, tick: Callable[[], None]
) -> list[float]:
    """Returns the shift of each sum that cancels `errors`, or the best that was found.

    It solves the linear system by conjugate gradients (Hestenes and Stiefel, 1952), with the
    diagonal as the preconditioner.
    """
    freedom = [_TINY] * len(errors)
    for a, b, free in edges:
        freedom[a] += free
        freedom[b] += free
    best = shifts = direction = [0.0] * len(errors)
    least_error, last_size = _dot(errors, errors), 1.0
    for _ in range(_MOST_STEPS):
        tick()
        if least_error <= tolerance * len(errors):
            break
        scaled = [error / free for error, free in zip(errors, freedom)]
        size = _dot(errors, scaled)
        direction = _plus(scaled, size / last_size, direction)
        effect = _effect(edges, direction)
        if (curvature := _dot(direction, effect)) < _TINY:
            break
        shifts = _plus(shifts, size / curvature, direction)
        errors = _plus(errors, -size / curvature, effect)
        error, last_size = _dot(errors, errors), size
        if error < least_error:
            best, least_error = shifts, error
        elif error > _DIVERGING * least_error:
            break
    return best


def _effect(edges: list[Edge], shifts: list[float]) -> list[float]:
    """Returns how much each sum changes if the cells move by these shifts."""
    effect = [0.0] * len(shifts)
    for a, b, free in edges:
        moved = free * (shifts[a] + shifts[b])
        effect[a] += moved
        effect[b] += moved
    effect[-1] = 0.0  # a run without a clue takes any total
    return effect


def _plus(vector: list[float], factor: float, other: list[float]) -> list[float]:
    return [x + factor * y for x, y in zip(vector, other)]


def _dot(left: list[float], right: list[float]) -> float:
    return fsum(map(mul, left, right))  # unlike sum(), the same in every Python version
