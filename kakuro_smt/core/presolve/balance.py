"""The across runs and the down runs cover the same cells, so their totals must agree.

One wrong clue breaks that. No search sees it in reasonable time on a large grid, because the
conflict involves every clue.
"""

from collections.abc import Iterable

from ..puzzle.model import Run
from ..puzzle.problem import Group, Origin, Problem, is_open, lowest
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


def with_missing_clues(whole: Problem, components: Iterable[Problem]) -> Problem | None:
    """Where a component lacks just one clue, the balance gives it. None if none is like that."""
    open_totals: dict[Origin, int] = {}
    for component in components:
        unclued = [group for group in component.groups if sign(group) and not group.op]
        if len(unclued) == 1:
            clued = [group for group in component.groups if group.op]
            surplus, _ = surplus_range(clued, whole.size)
            open_totals[unclued[0].origin] = -surplus * sign(unclued[0])
    if not open_totals:
        return None

    def with_clue(run: Group) -> Group:
        decided = [whole.domains[cell] for cell in run.cells if not is_open(whole.domains[cell])]
        return run._replace(op="+", target=open_totals[run.origin] + sum(map(lowest, decided)))

    groups = [with_clue(group) if group.origin in open_totals else group for group in whole.groups]
    return whole._replace(groups=tuple(groups))
