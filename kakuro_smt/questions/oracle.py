"""Quick answers for the many small variants of a puzzle that `explain` and `hint` ask about."""

from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from ..core.job import Job
from ..core.presolve.components import split
from ..core.puzzle.problem import Digits, Group, Part, Problem
from ..core.solvers import DEFAULT
from ..core.solvers.baselines.dfs import NodeLimitError, search_all
from ..core.solvers.z3.engine import Session
from ..core.solvers.z3.restarts import TUNED_OPTIONS
from ..encoders import encode_tuned
from ..typos.clues import Target

_SPARE_NODES = 150


class Found(NamedTuple):
    digits: Digits
    unique: bool
    """False unless two solutions were wanted."""


def _by_z3(component: Problem, job: Job, most_conflicts: int | None) -> Iterator[Digits]:
    if most_conflicts is None:
        return DEFAULT.solve(component, job)
    options = {**TUNED_OPTIONS, "max_conflicts": most_conflicts}
    return Session(encode_tuned(component), job, options).models()


def _some(component: Problem, wanted: int, job: Job, most_conflicts: int | None) -> list[Digits]:
    """The DFS answers most of these before Z3 has read its formula. Z3 gets the rest."""
    budget = min(len(component.places), 2 * _SPARE_NODES) + _SPARE_NODES
    try:
        return list(islice(search_all(component, job, node_limit=budget), wanted))
    except NodeLimitError:
        return list(islice(_by_z3(component, job, most_conflicts), wanted))


def probe(
    problem: Problem, job: Job, wanted: int = 1, most_conflicts: int | None = None
) -> Found | None:
    """A solution and, if two are `wanted`, whether it is the only one. None if there is none.

    It raises ConflictLimitError if Z3 needs more than `most_conflicts`.
    """
    if (pieces := split(problem, job.check)) is None:
        return None
    first = []
    for part, _ in pieces.parts:
        if not (found := _some(part, wanted, job, most_conflicts)):
            return None
        first.append(found[0])
        if len(found) > 1:
            wanted = 1
    return Found(pieces.digits(first), wanted > 1)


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
