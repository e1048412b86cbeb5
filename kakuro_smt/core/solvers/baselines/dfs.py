"""Depth-first search, the baseline. It has its own stack, so that no grid is too deep for it."""

from collections.abc import Iterator
from typing import NamedTuple

from ...errors import UndecidedError
from ...job import Job
from ...presolve.components import split
from ...presolve.narrowing import undo
from ...puzzle.domains import decided_digit, digits_of, singleton
from ...puzzle.problem import Digits, Problem
from ..method import Method, Solver
from ..parts import by_parts
from . import HEURISTICS
from .heuristics import State
from .search import by_search


class NodeLimitError(UndecidedError):
    """The search used up the nodes that it was given."""


class _Choice(NamedTuple):
    cell: int
    mark: int
    """The length of the trail before the cell had a digit."""
    untried: list[int]


def solve_dfs(problem: Problem, method: Method, job: Job) -> Iterator[Digits]:
    job.count("nodes", 0)
    if method.heuristics != "ac":
        yield from search_all(problem, job, method.heuristics)
    elif pieces := split(problem, job.check):  # arc consistency holds from the start
        yield from by_parts(pieces, lambda part: search_all(part, job))


def search_all(
    problem: Problem, job: Job, heuristics: str = "ac", node_limit: int | None = None
) -> Iterator[Digits]:
    """Every solution that the problem admits. With `ac`, the problem must have been narrowed."""
    choose, propagate = HEURISTICS[heuristics]
    state = State(problem, job.check)
    stack: list[_Choice] = []
    nodes = 0
    consistent = True
    while True:
        if consistent:
            if (cell := choose(state)) is not None:
                untried = list(reversed(digits_of(state.domains[cell])))
                stack.append(_Choice(cell, len(state.trail), untried))
            else:
                digits = list(map(decided_digit, state.domains))
                if problem.admits(digits):
                    yield digits
        while stack and not stack[-1].untried:
            state.placed[stack.pop().cell] = 0
        if not stack:
            return
        nodes += 1
        job.count("nodes")
        job.check()
        if node_limit is not None and nodes > node_limit:
            raise NodeLimitError(f"the limit of {node_limit} nodes was reached")
        cell, mark, untried = stack[-1]
        undo(state.domains, state.trail, mark)
        state.placed[cell] = digit = untried.pop()
        state.restrict(cell, singleton(digit))
        consistent = propagate(state, cell)


DFS = Solver(by_search(solve_dfs))
