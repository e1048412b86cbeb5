"""Quick answers for the many small variants of a puzzle that `explain` asks about."""

from collections.abc import Collection
from itertools import islice

from ..job import Job
from ..presolve.components import split
from ..puzzle.problem import Group, Problem
from ..solvers import DEFAULT
from ..solvers.dfs import NodeLimitError, search_all

_SPARE_NODES = 150


def _some(component: Problem, wanted: int, job: Job) -> list[list[int]]:
    """The DFS answers most of these before Z3 has read its formula. Z3 gets the rest."""
    budget = min(len(component.places), 2 * _SPARE_NODES) + _SPARE_NODES
    try:
        return list(islice(search_all(component, job, node_limit=budget), wanted))
    except NodeLimitError:
        return list(islice(DEFAULT.solve(component, job), wanted))


def probe(problem: Problem, job: Job, wanted: int = 1) -> tuple[list[int], bool] | None:
    """A solution and, if two are `wanted`, whether it is the only one. None if there is none."""
    if (pieces := split(problem, job.check)) is None:
        return None
    first = []
    for part, _ in pieces.parts:
        if not (found := _some(part, wanted, job)):
            return None
        first.append(found[0])
        if len(found) > 1:
            wanted = 1
    return pieces.digits(first), wanted > 1


def with_only(problem: Problem, clues: Collection[int]) -> Problem:
    """The problem with no targets but those of the groups `clues`. Groups keep their indices."""
    groups = (
        group
        if index in clues or not group.op
        else Group(group.origin, group.cells if group.distinct else (), True)
        for index, group in enumerate(problem.groups)
    )
    return problem._replace(groups=tuple(groups))


def without_easy_cells(problem: Problem, keep: Collection[int]) -> tuple[Problem, list[int]]:
    """Drops the cells that can always be filled last: no target, fewer neighbours than digits."""
    groups, groups_by_cell = problem.groups, problem.groups_by_cell()
    members = [set(group.cells) for group in groups]
    free = {cell for cell, own in enumerate(groups_by_cell) if not any(groups[g].op for g in own)}
    free.difference_update(keep)
    waiting = sorted(free)
    while waiting:
        cell = waiting.pop()
        own = groups_by_cell[cell]
        if cell in free and sum(len(members[g]) - 1 for g in own) < problem.size:
            free.remove(cell)
            for index in own:
                members[index].remove(cell)
                waiting += free & members[index]
    left = [g if g.op else g._replace(cells=tuple(sorted(m))) for g, m in zip(groups, members) if m]
    return problem.part(left, problem.domains)
