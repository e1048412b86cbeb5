"""Breadth-first search: rule by rule, every grid is cloned for each filling that fits it."""

from collections.abc import Iterator

from ...errors import UndecidedError
from ...job import Job
from ...puzzle.domains import decided_digit, is_open, singleton
from ...puzzle.fillings import fillings
from ...puzzle.problem import Digits, Problem
from ...puzzle.rules import Rule
from ..method import Method, Solver
from .search import by_search

FRONTIER_LIMIT = 100_000


def _in_order(problem: Problem) -> Iterator[Rule]:
    """Next comes a rule with the fewest empty cells, of those that touch a filled one."""
    rules, rules_by_cell = problem.rules, problem.rules_by_cell()
    empty = [len(rule.cells) for rule in rules]
    done: set[int] = set()
    filled: set[int] = set()
    for first in sorted(range(len(rules)), key=empty.__getitem__):
        touching = {first} - done
        while touching:
            index = min(touching, key=lambda g: (empty[g], g))
            done.add(index)
            yield rules[index]
            for cell in set(rules[index].cells) - filled:
                filled.add(cell)
                for other in rules_by_cell[cell]:
                    empty[other] -= 1
                    touching.add(other)
            touching = {g for g in touching if g not in done}


def solve_bfs(problem: Problem, method: Method, job: Job) -> Iterator[Digits]:
    limit = FRONTIER_LIMIT if method.limit is None else method.limit
    frontier = [bytes(0 if is_open(d) else decided_digit(d) for d in problem.domains)]
    for rule in _in_order(problem):
        following: list[bytes] = []
        for grid in frontier:
            job.check()
            placed = [singleton(grid[c]) if grid[c] else problem.domains[c] for c in rule.cells]
            for digits in fillings(rule, placed, problem.size, job.check):
                clone = bytearray(grid)
                for cell, digit in zip(rule.cells, digits):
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


BFS = Solver(by_search(solve_bfs))
