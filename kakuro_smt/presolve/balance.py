"""The across runs and the down runs cover the same cells, so their totals must agree.

One wrong clue breaks that. No search sees it in reasonable time on a large grid, because the
conflict involves every clue.
"""

from collections.abc import Iterable

from ..puzzle.model import Run
from ..puzzle.problem import Group, Problem
from ..puzzle.tables import sum_range


def sign(group: Group) -> int:
    """1 for an across run, -1 for a down run, and 0 for any other group."""
    if not isinstance(group.origin, Run):
        return 0
    return 1 if group.origin.direction == "h" else -1


def surplus_range(groups: Iterable[Group], size: int) -> tuple[int, int]:
    """The least and the most by which the across runs' total can exceed that of the down runs."""
    low = high = 0
    for group in groups:
        totals = [group.target] if group.op else sum_range(len(group.cells), size)
        signed = [sign(group) * total for total in totals]
        low += min(signed)
        high += max(signed)
    return low, high


def totals_can_agree(component: Problem) -> bool:
    low, high = surplus_range(component.groups, component.size)
    return low <= 0 <= high
