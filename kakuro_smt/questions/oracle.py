"""Quick answers for the many small variants of a puzzle that `explain` and `hint` ask about."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..core.job import Job
from ..core.presolve.components import split
from ..core.puzzle.problem import Digits, Problem
from ..core.solvers import DEFAULT
from ..core.solvers.baselines.dfs import NodeLimitError, search_all
from ..core.solvers.z3.engine import Session
from ..core.solvers.z3.restarts import TUNED_OPTIONS
from ..encoders import encode_tuned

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
