"""Variants of a problem, with some clues left out or changed."""

from collections.abc import Collection, Mapping

from ..core.puzzle.problem import Group, Part, Problem
from .clues import Target


def _without_target(group: Group) -> Group:
    """A run's digits still differ. Of a cage nothing is left."""
    return Group(group.origin, group.cells if group.distinct else (), distinct=True)


def without(problem: Problem, clues: Collection[int]) -> Problem:
    """The problem without the targets of the groups `clues`. Groups keep their indices."""
    groups = list(problem.groups)
    for index in clues:
        groups[index] = _without_target(groups[index])
    return problem._replace(groups=tuple(groups))


def with_targets(problem: Problem, targets: Mapping[int, Target]) -> Problem:
    """The problem with other clues for some groups."""
    groups = list(problem.groups)
    for index, (value, op) in targets.items():
        groups[index] = groups[index]._replace(target=value, op="+" if op in ("", "g") else op)
    return problem._replace(groups=tuple(groups))


def with_only(problem: Problem, clues: Collection[int]) -> Problem:
    """The problem with no targets but those of the groups `clues`."""
    others = [i for i, group in enumerate(problem.groups) if group.op and i not in clues]
    return without(problem, others)


def without_easy_cells(problem: Problem, keep: Collection[int]) -> Part:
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
    left = [
        group if group.op else group._replace(cells=tuple(sorted(cells)))
        for group, cells in zip(groups, members)
        if cells
    ]
    return problem.part(left, problem.domains)
