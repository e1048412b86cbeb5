"""Local search: fill the grid at random, then keep changing the digit that mends the most.

This is min-conflicts (Minton, Johnston, Philips and Laird, 1992) with a tabu list. It finds a
solution or gives up.
"""

import random
from collections.abc import Iterator

from ...errors import UndecidedError
from ...job import Job
from ...puzzle.problem import Digits, Group, Problem, digits_of
from ...puzzle.tables import within_reach
from ..method import Method, by_search

STEP_LIMIT = 20_000
_TABU_STEPS = 8
_NOISE = 0.03


def _conflicts(group: Group, grid: list[int], size: int) -> int:
    digits = [grid[cell] for cell in group.cells]
    repeats = len(digits) - len(set(digits)) if group.distinct else 0
    if group.op == "+":  # a sum that is nearly right is better than one that is far off
        return 2 * repeats + abs(sum(digits) - group.target)
    return 2 * repeats + 2 * (not within_reach(group, digits, size))


@by_search
def solve_local(problem: Problem, method: Method, job: Job) -> Iterator[Digits]:
    limit = STEP_LIMIT if method.limit is None else method.limit
    chance = random.Random(method.seed).random
    size, groups, groups_by_cell = problem.size, problem.groups, problem.groups_by_cell()
    candidates = [digits_of(domain) for domain in problem.domains]
    grid = [digits[int(chance() * len(digits))] for digits in candidates]
    costs = [_conflicts(group, grid, size) for group in groups]
    tabu_until: dict[tuple[int, int], int] = {}

    def change(cell: int, digit: int) -> int:
        before, grid[cell] = grid[cell], digit
        delta = sum(_conflicts(groups[g], grid, size) - costs[g] for g in groups_by_cell[cell])
        grid[cell] = before
        return delta

    for step in range(limit):
        if not (broken := [index for index, cost in enumerate(costs) if cost]):
            break
        job.check()
        job.count("steps")
        cells = groups[broken[int(chance() * len(broken))]].cells
        moves = [(c, d) for c in cells for d in candidates[c] if d != grid[c]]
        if not (moves := [move for move in moves if tabu_until.get(move, 0) <= step]):
            continue
        wander = chance() < _NOISE
        cell, digit = min(moves, key=lambda move: (0 if wander else change(*move), chance()))
        tabu_until[cell, grid[cell]] = step + _TABU_STEPS
        grid[cell] = digit
        for index in groups_by_cell[cell]:
            costs[index] = _conflicts(groups[index], grid, size)
    if any(costs):
        raise UndecidedError(f"local search found nothing within its limit of {limit} steps")
    yield grid
    raise UndecidedError("local search cannot tell whether there is another solution")
