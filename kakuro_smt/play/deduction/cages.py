"""Rules that look at one cage. They work like those of `runs`."""

from collections.abc import Callable
from functools import reduce
from operator import or_

from ...core.puzzle.domains import Domains, is_open
from .cage_reasons import cage_reason
from .views import CageView

Found = tuple[Domains, Callable[[CageView, Domains], str]] | None


def last_cell(view: CageView) -> Found:
    return cage_combinations(view) if sum(map(is_open, view.domains)) == 1 else None


def cage_digits(view: CageView) -> Found:
    """Only the digits that some filling of the cage has, in whichever cell."""
    used = reduce(or_, view.revised)
    domains = tuple([domain & used for domain in view.domains])
    return None if domains == view.domains else (domains, cage_reason)


def cage_combinations(view: CageView) -> Found:
    return None if view.revised == view.domains else (view.revised, cage_reason)
