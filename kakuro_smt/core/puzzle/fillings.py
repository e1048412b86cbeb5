"""Filling a rule's cells one digit at a time, as a search does."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import prod

from .arithmetic import result_of
from .domains import digits_of, domain_of
from .rules import AllDifferent, Arithmetic, DistinctSum, Operation, Rule, operations, unknown_rule


def within_reach(rule: Rule, digits: Sequence[int], size: int) -> bool:
    """Whether some of a rule's digits leave its target possible. Exact once all are there."""
    left = len(rule.cells) - len(digits)
    match rule:
        case DistinctSum():
            return left <= rule.target - sum(digits) <= left * size
        case AllDifferent():
            return True
        case Arithmetic():
            ops = operations(rule.op, len(rule.cells))
            return any(_can_make(op, rule.target, digits, left, size) for op in ops)
    raise unknown_rule(rule, "the search")


def _can_make(op: Operation, target: int, digits: Sequence[int], left: int, size: int) -> bool:
    if not left:
        return result_of(op, digits) == target
    if op == "+":
        return left <= target - sum(digits) <= left * size
    if op == "*":
        rest, remainder = divmod(target, prod(digits))
        return not remainder and 0 < rest <= size**left
    return True


def fillings(
    rule: Rule, domains: Sequence[int], size: int, tick: Callable[[], None]
) -> Iterator[tuple[int, ...]]:
    """Every way to fill a rule from its cells' `domains`, one at a time, in ascending order."""
    length = len(domains)
    apart = rule.apart if isinstance(rule, Arithmetic) else combinations(range(length), 2)
    must_differ_from: list[list[int]] = [[] for _ in domains]
    for first, second in apart:
        must_differ_from[second].append(first)
    stack: list[tuple[int, ...]] = [()]
    while stack:
        start = stack.pop()
        position = len(start)
        if position == length:
            yield start
            continue
        tick()
        taken = domain_of(start[other] for other in must_differ_from[position])
        longer = [(*start, digit) for digit in reversed(digits_of(domains[position] & ~taken))]
        stack += [digits for digits in longer if within_reach(rule, digits, size)]
