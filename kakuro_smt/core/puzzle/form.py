"""What every solver takes for granted in a problem. One that is made by hand is checked for it."""

from collections.abc import Sequence
from typing import get_args

from ..errors import InputError
from .model import Cell
from .rules import Arithmetic, Operation, Rule


def check_form(places: Sequence[Cell], rules: Sequence[Rule]) -> None:
    if len(set(places)) < len(places) or any(x < 0 or y < 0 for x, y in places):
        raise InputError("each cell needs a place of its own, with x and y from 0 up")
    cells = set(range(len(places)))
    for rule in rules:
        if fault := _fault_in(rule, cells):
            raise InputError(f"the rule {rule.origin} {fault}")
    if free := cells.difference(*(rule.cells for rule in rules)):
        raise InputError(f"cell {min(free)} is under no rule; an AllDifferent of it alone will do")


def _fault_in(rule: Rule, cells: set[int]) -> str | None:
    if not cells.issuperset(rule.cells):
        return f"has a cell that is not an index from 0 to {len(cells) - 1}"
    if len(set(rule.cells)) < len(rule.cells):
        return "has a cell twice"
    if isinstance(rule, Arithmetic):
        if rule.op not in (*get_args(Operation), "?"):
            return f"has the unknown operator {rule.op!r}"
        if rule.op in ("-", "/") and len(rule.cells) != 2:
            return f"needs two cells for {rule.op!r}"
    return None
