"""Breadth-first search: group by group, every grid is cloned for each filling that fits it."""

from collections.abc import Iterator

from ...errors import UndecidedError
from ...job import Job
from ...puzzle.problem import Digits, Group, Problem, is_open
from ...puzzle.tables import fillings
from ..method import Method, by_search

FRONTIER_LIMIT = 100_000


def _in_order(problem: Problem) -> Iterator[Group]:
    """Next comes a group with the fewest empty cells, of those that touch a filled one."""
    groups, groups_by_cell = problem.groups, problem.groups_by_cell()
    empty = [len(group.cells) for group in groups]
    done: set[int] = set()
    filled: set[int] = set()
    for first in sorted(range(len(groups)), key=empty.__getitem__):
        touching = {first} - done
        while touching:
            index = min(touching, key=lambda g: (empty[g], g))
            done.add(index)
            yield groups[index]
            for cell in set(groups[index].cells) - filled:
                filled.add(cell)
                for other in groups_by_cell[cell]:
                    empty[other] -= 1
                    touching.add(other)
            touching = {g for g in touching if g not in done}


@by_search
def solve_bfs(problem: Problem, method: Method, job: Job) -> Iterator[Digits]:
    limit = FRONTIER_LIMIT if method.limit is None else method.limit
    frontier = [bytes(0 if is_open(d) else d.bit_length() for d in problem.domains)]
    for group in _in_order(problem):
        following: list[bytes] = []
        for grid in frontier:
            job.check()
            placed = [1 << grid[c] - 1 if grid[c] else problem.domains[c] for c in group.cells]
            for digits in fillings(group, placed, problem.size, job.check):
                clone = bytearray(grid)
                for cell, digit in zip(group.cells, digits):
                    clone[cell] = digit
                following.append(bytes(clone))
                if len(following) > limit:
                    raise UndecidedError(f"the frontier passed its limit of {limit} boards")
        frontier = following
        job.count("nodes", len(frontier))
        job.stats["largest_frontier"] = max(job.stats.get("largest_frontier", 0), len(frontier))
        if not frontier:
            return
    yield from map(list, frontier)
