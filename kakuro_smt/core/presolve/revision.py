"""Revising one group: keep just the candidates that some filling of the group uses."""

from collections.abc import Callable
from functools import lru_cache, partial

from ..puzzle.equations import Equation, alternatives
from ..puzzle.matching import EXACT_SIZE, match, match_run
from ..puzzle.problem import Domains, Group, GroupOp, all_digits, digits_of
from ..puzzle.tables import CageTable, table_of

Reviser = Callable[[Domains], Domains | None]
"""Takes a group's domains and returns them narrowed, or None if the group cannot be filled."""


@lru_cache(maxsize=1 << 13)
def revise_run(total: int, domains: Domains) -> Domains | None:
    return match_run(total, domains)[0] or None


def _revise_row(size: int, domains: Domains) -> Domains | None:
    """Only the open cells need a matching, with the digits that the others leave."""
    open_domains = [domain for domain in domains if domain & (domain - 1)]
    placed = sum(domains) - sum(open_domains)
    if placed.bit_count() + len(open_domains) != size:  # two equal digits add up to one bit
        return None
    left = all_digits(size) & ~placed
    kept, fits = match(1 << left, tuple([domain & left for domain in open_domains]))
    revised = iter(kept)
    return tuple([next(revised) if d & (d - 1) else d for d in domains]) if fits else None


@lru_cache(maxsize=1 << 13)
def revise_distinct(size: int, domains: Domains) -> Domains | None:
    """Exact for a full row of up to nine digits; otherwise naked and hidden singles."""
    if len(domains) > size:
        return None
    if len(domains) == size <= EXACT_SIZE:
        return _revise_row(size, domains)
    while True:
        placed = once = twice = 0
        for domain in domains:
            if not domain & (domain - 1):
                if not domain or placed & domain:
                    return None
                placed |= domain
            twice |= once & domain
            once |= domain
        if once.bit_count() < len(domains):
            return None
        hidden = once & ~twice if once.bit_count() == len(domains) else 0
        revised = tuple([d & hidden or (d & ~placed if d & (d - 1) else d) for d in domains])
        if revised == domains:
            return domains
        domains = revised


def _revise_equation(equation: Equation, domains: Domains) -> Domains:
    """Sets of partial sums are bit sets here too."""
    weights = equation.weights
    reached = [1]
    for domain in domains:
        sums = 0
        for digit in digits_of(domain):
            sums |= reached[-1] << weights[digit]
        reached.append(sums)
    wanted = reached.pop() & 1 << equation.total
    kept = []
    for domain in reversed(domains):
        before = reached.pop()
        sums = used = 0
        for digit in digits_of(domain):
            if found := wanted >> weights[digit] & before:
                sums |= found
                used |= 1 << digit - 1
        wanted = sums
        kept.append(used)
    return tuple(kept[::-1])


def _revise_by_table(table: CageTable, domains: Domains) -> Domains | None:
    if not (live := table.fitting(domains)):
        return None
    kept = []
    for supports, domain in zip(table.supports, domains):
        for digit in digits_of(domain):
            if not supports[digit] & live:
                domain ^= 1 << digit - 1
        kept.append(domain)
    return tuple(kept)


def _revise_by_arithmetic(op: GroupOp, target: int, size: int, domains: Domains) -> Domains | None:
    union = (0,) * len(domains)
    for equations in alternatives(op, target, len(domains), size):
        kept, before = domains, None
        while kept != before:
            before = kept
            for equation in equations:
                kept = _revise_equation(equation, kept)
        union = tuple(a | b for a, b in zip(union, kept))
    return union if all(union) else None


def reviser_for(group: Group, size: int) -> Reviser:
    if not group.distinct:
        if table := table_of(group, size):
            return partial(_revise_by_table, table)
        return partial(_revise_by_arithmetic, group.op, group.target, size)
    if group.op:
        return partial(revise_run, group.target)
    return partial(revise_distinct, size)
