"""This module words the reasons of the rules in `cages.py`, as templates like `run_reasons.py`."""

from collections.abc import Sequence
from math import prod

from ...common.words import listed
from ...core.puzzle.arithmetic import result_of
from ...core.puzzle.cage_tables import table_of
from ...core.puzzle.domains import Domains, all_digits, decided_digit, digits_of, is_undecided
from ...core.puzzle.rules import Arithmetic, operations
from .obstacles import Cells, NamedCombination, case_by_case, losses
from .views import CageView
from .words import slots

_LISTED_COMBINATIONS = 6
_LISTED_CASES = 16


def _sign(op: str) -> str:
    """Returns a template's placeholder for an operator. Between digits, "times" is x."""
    return f"{{signs[{'x' if op == '*' else op}]}}"


def written(cage: Arithmetic, digits: Sequence[int]) -> str:
    """Writes digits that make a cage's target as a calculation, such as 2x3x4 or 5-2."""
    ops = operations(cage.op, len(digits))
    op = next(op for op in ops if result_of(op, digits) == cage.target)
    return _sign(op).join(map(str, sorted(digits, reverse=op in "-/")))


def _placed(view: CageView) -> list[int]:
    return sorted(decided_digit(domain) for domain in view.domains if not is_undecided(domain))


def cage_need(view: CageView) -> str:
    """Returns the opening of a reason, such as "{group} has 3 cells with 2 placed"."""
    placed = _placed(view)
    cells = f"{{group}} has {len(view.domains)} cells"
    return f"{cells} with {listed(placed)} placed" if placed else cells


def completions(view: CageView) -> list[NamedCombination] | None:
    """Returns the cage's combinations that agree with its placed digits.

    Pencil marks are ignored. The result is None if the cage is too large to have a table of
    fillings.
    """
    if (table := table_of(view.cage, view.size)) is None:
        return None
    empty = [i for i, domain in enumerate(view.domains) if is_undecided(domain)]
    unmarked = [
        all_digits(view.size) if is_undecided(domain) else domain for domain in view.domains
    ]
    rests = {tuple(sorted(row[i] for i in empty)) for row in table.tuples_in(unmarked)}
    placed = _placed(view)
    return [NamedCombination(written(view.cage, [*placed, *rest]), rest) for rest in sorted(rests)]


def _remainders(view: CageView, gone: Cells) -> str:
    """Says what the other cells would have to make, and cannot, beside each candidate in `gone`.

    This is the reason for a cage with too many combinations to go through one by one.
    """
    cage, placed = view.cage, _placed(view)
    parts = []
    for cell, domain in gone.items():
        digits = digits_of(domain)
        rests = ["the rest"]
        if cage.op == "+":
            rests = [str(cage.target - sum(placed) - digit) for digit in digits]
        elif cage.op == "*":
            rests = [f"{cage.target // prod(placed)}{_sign('/')}{digit}" for digit in digits]
        parts.append(f"{listed(rests, 'or')} beside {listed(digits, 'or')} at {slots([cell])}")
    return f"in {{group}}, the other empty cells' candidates cannot make {', nor '.join(parts)}"


def cage_reason(view: CageView, after: Domains) -> str:
    """Returns the template that explains why the cage's candidates shrink to `after`."""
    if len(view.domains) == 1:
        return "{group} has just one cell"
    gone = losses(view.domains, after)
    if (combinations := completions(view)) is None:
        return _remainders(view, gone)
    digits = {digit for domain in gone.values() for digit in digits_of(domain)}
    cases = [each for each in combinations if digits.intersection(each.digits)]
    if len(cases) > _LISTED_CASES:
        return _remainders(view, gone)
    lead = cage_need(view)
    if cases:
        cells = {i: domain for i, domain in enumerate(view.domains) if is_undecided(domain)}
        return f"{lead}, {case_by_case(combinations, cells, gone)}"
    if len(combinations) > _LISTED_COMBINATIONS:
        return f"{lead}, and no way to complete it uses {listed(sorted(digits), 'or')}"
    names = listed([name for name, _ in combinations], "or")
    return f"{lead}, which can only be {names}"
