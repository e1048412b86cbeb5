"""Rules that look at one cage. They work like those of `runs`."""

from functools import reduce
from operator import or_
from typing import NamedTuple

from ..presolve.revision import reviser_for
from ..puzzle.problem import Domains, Group, is_open
from ..puzzle.tables import table_of
from .pencil_marks import either, listed
from .runs import Found


class CageView(NamedTuple):
    size: int
    cage: Group
    domains: Domains
    revised: Domains
    """The candidates that some filling of the cage uses."""

    def fillings(self) -> str:
        table = table_of(self.cage, self.size)
        rows = table.tuples_in(self.domains) if table else []
        if not 0 < len(rows) <= 4:
            return f"in {len(rows)} ways" if rows else "with some of its candidates"
        return "as " + listed(("-".join(map(str, row)) for row in rows), "or")


def cage_view(size: int, cage: Group, domains: Domains) -> CageView:
    return CageView(size, cage, domains, reviser_for(cage, size)(domains) or domains)


def last_cell(view: CageView) -> Found:
    if sum(map(is_open, view.domains)) != 1 or view.revised == view.domains:
        return None
    if len(view.domains) == 1:
        return view.revised, lambda: "{run} has just one cell"
    return view.revised, lambda: f"{{run}} has one empty cell and works only {view.fillings()}"


def cage_digits(view: CageView) -> Found:
    used = reduce(or_, view.revised)
    domains = tuple([domain & used for domain in view.domains])
    if domains == view.domains:
        return None
    return domains, lambda: f"{{run}} can only be made from {either(used)}"


def cage_combinations(view: CageView) -> Found:
    if view.revised == view.domains:
        return None
    return view.revised, lambda: f"{{run}} can only be filled {view.fillings()}"
