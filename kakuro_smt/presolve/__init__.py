"""Presolve: from a problem to one with the same solutions and fewer candidates.

It knows no encoding and no solver, so each of them can run with it or without it.
"""

from collections.abc import Callable

from ..puzzle.problem import Problem
from .balance import totals_can_agree
from .components import components
from .narrowing import narrowed
from .probing import LARGEST, probed


def presolved(problem: Problem, tick: Callable[[], None]) -> Problem | None:
    """Narrows, then probes what is left. None if that shows that there is no solution."""
    if (tight := narrowed(problem, tick)) is None:
        return None
    domains = list(tight.domains)
    for component, cells in components(tight):
        if not totals_can_agree(component):
            return None
        if len(cells) <= LARGEST:
            if (kept := probed(component, tick)) is None:
                return None
            for cell, domain in zip(cells, kept):
                domains[cell] = domain
    return tight.with_domains(domains)
