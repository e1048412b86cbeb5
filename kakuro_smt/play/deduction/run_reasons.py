"""This module words the reasons of the rules in `runs.py`.

A function takes the view of the run and the domains that the rule leaves. It returns a template, in
which {group} stands for the run's name and {0}, {1} and so on for the names of its cells. So
"{group} needs 4, which only {3} can take" becomes "row 0 needs 4, which only (3,0) can take".
"""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from ...common.words import listed
from ...core.puzzle.domains import Domains, digits_of, highest, lowest, singleton
from .obstacles import NamedCombination, case_by_case, losses, why_excluded
from .views import Positions, RunView
from .words import each_of, either, slots

_LISTED_SUMS = 4
"""A reason that can do without the combinations lists them only if there are at most this many."""


def _sum(digits: int) -> str:
    return "+".join(map(str, digits_of(digits)))


def sums_of(sets: Iterable[int]) -> str:
    return listed(map(_sum, sets), "or")


def run_combinations(run: RunView) -> list[NamedCombination]:
    return [NamedCombination(_sum(digits), digits_of(digits)) for digits in run.sets]


def _gone(run: RunView, after: Domains) -> int:
    return reduce(or_, losses(run.domains, after).values())


def need(run: RunView) -> str:
    """Returns the opening of a reason, such as "{group} still needs 9 in 2 cells without 4"."""
    if not run.placed:
        return f"{{group}} has {len(run.empty)} cells"
    cells = "1 cell" if len(run.empty) == 1 else f"{len(run.empty)} cells"
    return f"{{group}} still needs {run.needed} in {cells} without {either(run.placed)}"


def last_cell(run: RunView, after: Domains) -> str:
    if run.total is None:
        return f"{{group}} has one empty cell and lacks only {either(after[run.empty[0]])}"
    return f"{{group}} has one empty cell and still needs {run.needed}"


def allowed(run: RunView) -> str:
    return f"{need(run)}, which can only be {sums_of(run.sets)}"


def ruled_out(run: RunView, digits: int) -> str:
    """Says why the empty cells of a run can take none of `digits`."""
    if not digits & ~run.placed:
        return f"{{group}} already holds {each_of(digits)}"
    if len(run.sets) <= _LISTED_SUMS:
        return allowed(run)
    return f"{need(run)}, and no such sum has {either(digits & ~run.placed)}"


def tersely_ruled_out(run: RunView, digits: int) -> str:
    if run.total is not None and len(run.sets) <= _LISTED_SUMS:
        return f"{{group}} can only be completed by {sums_of(run.sets)}"
    return f"no way to complete {{group}} has {either(digits)}"


def possible_digits(run: RunView, after: Domains) -> str:
    return ruled_out(run, _gone(run, after))


def _fillings_by_sum(run: RunView, positions: list[int]) -> dict[int, int]:
    """Maps each sum that different candidates in these cells can make to a set of digits for it."""
    sets = {0}
    for position in positions:
        bits = [singleton(digit) for digit in digits_of(run.domains[position] & ~run.placed)]
        sets = {digits | bit for digits in sets for bit in bits if not digits & bit}
    return {sum(digits_of(digits)): digits for digits in sorted(sets)}


def extreme_candidates(run: RunView, others: list[int], low: bool, high: bool) -> str:
    """Names the lowest candidates of the cells `others`, or the highest, or both."""
    candidates = [digits_of(run.domains[i]) for i in others]
    parts = [f"no lower than {listed(map(min, candidates))}"] if low else []
    parts += [f"no higher than {listed(map(max, candidates))}"] if high else []
    return f"{slots(others)} {'go' if len(others) > 1 else 'goes'} {', and '.join(parts)}"


def extreme_sums(position: int, run: RunView, after: Domains) -> str:
    """Says how the smallest or the largest sum of the other cells limits the cell at `position`.

    The sentence gives the true bound, which uses different digits. The rule itself adds up
    candidates that may be equal, so its bound can be weaker. If the true bound would rule out more
    than the rule removes, the sentence names the candidates instead, so that it does not prove more
    than it concludes.
    """
    others = [i for i in run.empty if i != position]
    fillings = _fillings_by_sum(run, others)
    least, most = min(fillings), max(fillings)
    kept, gone = digits_of(after[position]), digits_of(_gone(run, after))
    low, high = gone[-1] > kept[-1], gone[0] < kept[0]
    if (low and kept[-1] + least > run.needed) or (high and kept[0] + most < run.needed):
        return f"{need(run)}, and {extreme_candidates(run, others, low, high)}"
    bounds = {"at least": least} if low else {}
    bounds |= {"at most": most} if high else {}
    if len(others) > 1:
        sums = [f"{words} {total} ({_sum(fillings[total])})" for words, total in bounds.items()]
        return f"{need(run)}, and {slots(others)} give {listed(sums)}"
    if low and high:
        return f"{need(run)}, and {slots(others)} is {listed(sorted(fillings), 'or')}"
    ((words, digit),) = bounds.items()
    return f"{need(run)}, and {slots(others)} is {words} {digit}"


def hidden(digits: int, homes: Positions, run: RunView, after: Domains) -> str:
    """Says why the run needs `digits`, and that only the cells `homes` can take them."""
    only = f"{each_of(digits)}, which only {slots(homes)} can take"
    if run.total is None:
        return f"{{group}} needs {only}"
    lacking = [other for other in run.sets if digits & ~other]
    if not lacking:
        return f"{allowed(run)}; it must hold {only}"
    homeless = reduce(or_, lacking) & ~run.offered()
    left = sums_of(other for other in run.sets if not other & homeless)
    cause = f"no cell can take {either(homeless)}, which leaves {left}"
    return f"{need(run)}; {cause}; it must hold {only}"


def naked(digits: int, cells: Positions, run: RunView, after: Domains) -> str:
    return f"in {{group}}, {slots(cells)} have only {each_of(digits)} between them"


def _out_of_reach(run: RunView, position: int, gone: int) -> str | None:
    """Says that the other cells give too little or too much for `gone`, or returns None."""
    others = [i for i in run.empty if i != position]
    fillings = _fillings_by_sum(run, others)
    least, most = min(fillings), max(fillings)
    if highest(gone) + most < run.needed:
        return f"{slots(others)} give at most {most} ({_sum(fillings[most])})"
    if lowest(gone) + least > run.needed:
        return f"{slots(others)} give at least {least} ({_sum(fillings[least])})"
    return None


def combination_elimination(run: RunView, after: Domains) -> str:
    cells = {i: run.domains[i] for i in run.empty}
    gone = losses(run.domains, after)
    if run.total is not None:
        (position, digits), *more = gone.items()
        if not more and len(cells) > 2 and (bound := _out_of_reach(run, position, digits)):
            return f"{need(run)}, and {bound}"
        return f"{need(run)}, {case_by_case(run_combinations(run), cells, gone)}"
    free = [digit for digit in range(1, run.size + 1) if digit not in digits_of(run.placed)]
    lead = f"{{group}} already holds {each_of(run.placed)}, and" if run.placed else "in {group},"
    return f"{lead} {why_excluded(free, cells, gone)}"
