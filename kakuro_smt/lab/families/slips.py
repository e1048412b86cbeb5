"""This module gives a dense grid two wrong clues, so that propagation over runs refutes it."""

from contextlib import suppress
from dataclasses import replace
from itertools import product

from ...core.errors import InputError
from ...core.puzzle.model import Kakuro
from ...core.puzzle.reduction import to_problem
from ...fast.presolve.narrowing import narrowed
from ...fast.presolve.reach import impossible_rule
from ...making.filling import dense_kakuro
from ...making.stable_random import StableRandom

_MOST_DRAWS = 200
_SEED_STRIDE = 10**9
"""The seeds of two draws are this far apart, so that no two members have the same grid."""


def dense_and_slipped(side: int, blocks: int, seed: int) -> tuple[Kakuro, Kakuro]:
    """Returns a dense grid that has a solution, and the same grid with two wrong clues.

    A small grid may have no open cell, or no change that propagation refutes. Another random grid
    is then tried.
    """
    for draw in range(_MOST_DRAWS):
        with suppress(InputError):
            puzzle = dense_kakuro(side, side, blocks, seed + draw * _SEED_STRIDE)
            if slipped := _with_slip(puzzle, seed):
                return puzzle, slipped
    raise InputError(f"no grid of side {side} with {blocks} % blocks will do; change either")


def _with_slip(puzzle: Kakuro, seed: int) -> Kakuro | None:
    """Raises both clues of one cell by the same amount, if propagation can then refute the grid.

    The across and down totals still agree, and each run alone can still be filled.
    """
    rng = StableRandom(seed)
    for excess, cell in product(range(1, 9), rng.shuffled(puzzle.cells)):
        crossing = [run.clue for run in puzzle.runs if cell in run.cells]
        clues = (c._replace(value=c.value + excess) if c in crossing else c for c in puzzle.clues)
        slipped = replace(puzzle, clues=tuple(clues))
        problem = to_problem(slipped)
        if not impossible_rule(problem) and narrowed(problem) is None:
            return slipped
    return None
