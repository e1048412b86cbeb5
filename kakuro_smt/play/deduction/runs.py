"""Rules that look at one run, or at one row or column of a KenKen.

Each takes a view of the group. It returns the narrowed domains and the function of `run_reasons`
that explains them, or None.
"""

from collections.abc import Callable
from functools import partial, reduce
from itertools import combinations as choose
from operator import or_

from ...core.presolve.revision import revise_distinct
from ...core.puzzle.domains import Domains, all_digits, digits_of, domain_of, highest, lowest
from ...core.puzzle.matching import revise_run
from . import run_reasons as reasons
from .views import RunView

Explainer = Callable[[RunView, Domains], str]
Found = tuple[Domains, Explainer] | None


def _if_new(run: RunView, domains: Domains, reason: Explainer) -> Found:
    return None if domains == run.domains else (domains, reason)


def _between(low: int, high: int) -> int:
    """The digits from `low` to `high`, as a domain."""
    return all_digits(max(high, 0)) & ~all_digits(max(low - 1, 0))


def last_cell(run: RunView) -> Found:
    if len(run.empty) != 1 or (run.total is None and len(run.domains) < run.size):
        return None
    return run.keeping(run.usable), reasons.last_cell


def unique_combination(run: RunView) -> Found:
    if len(run.sets) != 1:
        return None
    return _if_new(run, run.keeping(run.usable), reasons.possible_digits)


def possible_digits(run: RunView) -> Found:
    if run.total is None:
        return None
    return _if_new(run, run.keeping(run.usable), reasons.possible_digits)


def no_repeats(run: RunView) -> Found:
    if run.total is not None:  # the combinations leave out placed digits already
        return None
    return _if_new(run, run.keeping(run.usable), reasons.possible_digits)


def extreme_sums(run: RunView) -> Found:
    """A cell must make up what the smallest and the largest candidates of the others leave."""
    if run.total is None:
        return None
    least = sum([lowest(run.domains[i]) for i in run.empty])
    most = sum([highest(run.domains[i]) for i in run.empty])
    for position in run.asked:
        domain = run.domains[position]
        low, high = least - lowest(domain), most - highest(domain)
        digits = _between(run.needed - high, run.needed - low)
        if domain & ~digits:
            return run.keeping(digits, (position,)), partial(reasons.extreme_sums, position)
    return None


def hidden(count: int, run: RunView) -> Found:
    """As many required digits as there are cells that can take them."""
    if len(run.empty) <= count:
        return None
    for digits in choose(digits_of(run.required()), count):
        wanted = domain_of(digits)
        homes = tuple([i for i in run.empty if run.domains[i] & wanted])
        if len(homes) == count and (domains := run.keeping(wanted, homes)) != run.domains:
            return domains, partial(reasons.hidden, wanted, homes)
    return None


def only_place(run: RunView) -> Found:
    """A hidden single in a row or column, where it takes no combinations to see what is needed."""
    return hidden(1, run) if run.total is None else None


def naked(count: int, run: RunView) -> Found:
    """As many cells as they have candidates between them."""
    if len(run.empty) <= count:
        return None
    for cells in choose([i for i in run.empty if run.domains[i].bit_count() <= count], count):
        digits = reduce(or_, [run.domains[i] for i in cells])
        if digits.bit_count() == count:
            domains = run.keeping(~digits, tuple(i for i in run.empty if i not in cells))
            if domains != run.domains:
                return domains, partial(reasons.naked, digits, cells)
    return None


def combination_elimination(run: RunView) -> Found:
    """Only the candidates that some whole filling of the group uses. This is narrowing's rule."""
    if run.total is None:
        domains = revise_distinct(run.size, run.domains)
    else:
        domains = revise_run(run.total, run.domains)
    return _if_new(run, domains or run.domains, reasons.combination_elimination)
