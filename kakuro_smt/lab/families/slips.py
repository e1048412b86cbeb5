"""Dense grids with no solution, which propagation over whole runs refutes."""

from dataclasses import replace
from itertools import product

from ...core.errors import InputError
from ...core.presolve.narrowing import narrowed
from ...core.presolve.reach import impossible_rule
from ...core.puzzle.model import Kakuro
from ...core.puzzle.reduction import to_problem
from ...making.dice import Dice


def with_slip(puzzle: Kakuro, seed: int) -> Kakuro:
    """Both clues of one cell are too large by the same amount.

    So the across and down totals still agree, and each run alone can still be filled.
    """
    dice = Dice(seed)
    for excess, cell in product(range(1, 9), dice.shuffled(puzzle.cells)):
        crossing = [run.clue for run in puzzle.runs if cell in run.cells]
        clues = (c._replace(value=c.value + excess) if c in crossing else c for c in puzzle.clues)
        slipped = replace(puzzle, clues=tuple(clues))
        problem = to_problem(slipped)
        if not impossible_rule(problem) and narrowed(problem) is None:
            return slipped
    raise InputError(
        f"with the seed {seed}, no slip leaves the grid of side {puzzle.width} without a solution;"
        " try fewer blocks, a larger size or another seed"
    )
