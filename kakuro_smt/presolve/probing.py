"""Probing: try a candidate, narrow, and remove it if that ends in a contradiction.

It finishes most of the real puzzles that narrowing leaves. This is singleton arc consistency
(Debruyne and Bessiere, 1997), cut short when it stops paying.
"""

from collections.abc import Callable

from ..puzzle.problem import Domains, Problem, digits_of, is_open
from .narrowing import Narrower

LARGEST = 100
"""In cells. Only on a small component does starting Z3 cost more than its search."""
_PATIENCE = 20
"""How many tries in a row may be in vain."""


def probed(component: Problem, tick: Callable[[], None]) -> Domains | None:
    """The domains of a narrowed problem after probing, or None if it has no solution."""
    narrower, domains = Narrower(component, tick), list(component.domains)
    in_vain, before = 0, None
    while domains != before:
        before = domains[:]
        for cell in sorted(range(len(domains)), key=lambda cell: domains[cell].bit_count()):
            for digit in digits_of(domains[cell]):
                bit, groups = 1 << digit - 1, narrower.groups_by_cell[cell]
                if not (domains[cell] & bit and is_open(domains[cell])):
                    continue
                trial = domains[:]
                trial[cell] = bit
                if narrower.narrow(trial, groups) is not None:
                    domains[cell] ^= bit
                    if narrower.narrow(domains, groups) is not None:
                        return None
                    in_vain = 0
                elif (in_vain := in_vain + 1) > _PATIENCE:
                    return tuple(domains)
    return tuple(domains)
