"""Min-conflicts local search with a tabu list. It finds a solution or gives up."""

import random

from ..errors import UndecidedError
from ..job import Job
from ..puzzle.problem import Group, Problem
from ..puzzle.tables import within_reach

STEP_LIMIT = 20_000
_TABU_STEPS = 8
_NOISE = 0.03


def _conflicts(group: Group, board: list[int], size: int) -> int:
    digits = [board[cell] for cell in group.cells]
    repeats = len(digits) - len(set(digits)) if group.distinct else 0
    if group.op == "+":  # a sum that is nearly right is better than one that is far off
        return 2 * repeats + abs(sum(digits) - group.target)
    return 2 * repeats + 2 * (not within_reach(group, digits, size))


def solve_local(problem: Problem, job: Job, seed: int = 0, limit: int | None = None) -> list[int]:
    limit = STEP_LIMIT if limit is None else limit
    chance = random.Random(seed).random
    size, groups, groups_by_cell = problem.size, problem.groups, problem.groups_by_cell()
    board = [1 + int(chance() * size) for _ in problem.places]
    costs = [_conflicts(group, board, size) for group in groups]
    tabu_until: dict[tuple[int, int], int] = {}

    def change(cell: int, digit: int) -> int:
        before, board[cell] = board[cell], digit
        delta = sum(_conflicts(groups[g], board, size) - costs[g] for g in groups_by_cell[cell])
        board[cell] = before
        return delta

    for step in range(limit):
        if not (broken := [index for index, cost in enumerate(costs) if cost]):
            break
        job.check()
        job.count("steps")
        cells = groups[broken[int(chance() * len(broken))]].cells
        moves = [(c, d) for c in cells for d in range(1, size + 1) if d != board[c]]
        if not (moves := [move for move in moves if tabu_until.get(move, 0) <= step]):
            continue
        wander = chance() < _NOISE
        cell, digit = min(moves, key=lambda move: (0 if wander else change(*move), chance()))
        tabu_until[cell, board[cell]] = step + _TABU_STEPS
        board[cell] = digit
        for index in groups_by_cell[cell]:
            costs[index] = _conflicts(groups[index], board, size)
    if any(costs):
        raise UndecidedError(f"local search found nothing within its limit of {limit} steps")
    return board
