"""Depth-first search with its own stack, so that no grid is too deep for it."""

from collections.abc import Iterator

from ..errors import UndecidedError
from ..job import Job
from ..presolve.components import split
from ..puzzle.problem import Problem, digits_of
from .heuristics import HEURISTICS


class NodeLimitError(UndecidedError):
    """The search used up the nodes that it was given."""


def search_all(
    problem: Problem, job: Job, heuristics: str = "ac", node_limit: int | None = None
) -> Iterator[list[int]]:
    """Every solution. With `ac`, the problem must have been narrowed."""
    state = HEURISTICS[heuristics](problem, job.check)
    stack: list[tuple[int, int, list[int]]] = []  # cell, length of the trail, digits to try
    nodes = 0
    while True:
        cell = state.choose(len(stack))
        if cell is None:
            yield [domain.bit_length() for domain in state.domains]
        else:
            stack.append((cell, len(state.trail), list(digits_of(state.domains[cell])[::-1])))
        while stack:
            cell, mark, digits = stack[-1]
            state.undo(cell, mark)
            if not digits:
                stack.pop()
                continue
            nodes += 1
            job.count("nodes")
            job.check()
            if node_limit is not None and nodes > node_limit:
                raise NodeLimitError(f"the limit of {node_limit} nodes was reached")
            if state.place(cell, digits.pop()):
                break
        else:
            return


def solve_dfs(problem: Problem, job: Job, heuristics: str = "ac") -> list[int] | None:
    job.count("nodes", 0)
    if heuristics != "ac":
        return next(search_all(problem, job, heuristics), None)
    # The same narrowing and splitting as the default path has: the comparison is of the searches.
    pieces = split(problem, job.check)
    return None if pieces is None else pieces.solve(lambda part: next(search_all(part, job), None))
