"""These puzzles decide whether a mutant is really wrong. None of them is a trap of the audit.

A solver gets generated puzzles, and its answers go to the verifier. An encoding also
gets random grids, right and slightly wrong, and must have just the right ones as models.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple

import kakuro_smt as ks
from kakuro_smt.core.errors import PuzzleError
from kakuro_smt.core.puzzle.model import Cage, Cell, Kakuro, KenKen, Puzzle
from kakuro_smt.core.puzzle.problem import Digits
from kakuro_smt.lab.audit.traps import is_quick
from kakuro_smt.making.cages import CageCutter, CageRules
from kakuro_smt.making.filling import dense_kakuro, random_digits, with_clues
from kakuro_smt.making.kenken import latin_square
from kakuro_smt.making.stable_random import StableRandom
from kakuro_smt.solvers.solving import why_none

_GENERATED = {"kakuro": [5, 6, 7, 7, 8, 9] * 30, "kenken": [3, 4, 5, 6] * 20}
_RANDOM = {"kakuro": [4, 5, 6, 7, 8, 10, 11] * 10 + [20, 21], "kenken": [3, 4, 5, 6, 7, 8, 9] * 8}
"""Each entry of these lists is the size of one puzzle."""
_WRONG_GRIDS = 2


class ReferenceCase(NamedTuple):
    """A case is a puzzle, and a grid that may or may not solve it. A solver never sees the grid."""

    puzzle: Puzzle
    grid: Digits


@cache
def for_solvers(kind: str) -> list[ReferenceCase]:
    """Returns the cases for a solver.

    Each has one solution, except that some KenKen have a clue changed so that there is none. A
    Kakuro on which plain backtracking would take long is left out.
    """
    rng = StableRandom("reference")
    sizes = _GENERATED[kind]
    puzzles = [ks.generate(kind=kind, size=size, seed=n) for n, size in enumerate(sizes)]
    if kind == "kenken":
        puzzles += [_thinned(size, rng) for size in (7, 8, 9) * 20]
        puzzles += [_one_clue_off(puzzle, rng) for puzzle in puzzles]
    else:
        puzzles += [_sparse(width, 8 - width // 5, rng) for width in list(range(4, 24)) * 6]
    counts = [(puzzle, ks.count(puzzle, 2, all=True).solutions) for puzzle in puzzles]
    return [
        ReferenceCase(puzzle, [digit for each in found for _, _, digit in each])
        for puzzle, found in counts
        if len(found) <= 1 and (kind == "kenken" or is_quick(puzzle))
    ]


@cache
def for_encodings(kind: str) -> list[ReferenceCase]:
    rng = StableRandom("reference grids")
    cases = [case for size in _RANDOM[kind] for case in _random_cases(kind, size, rng)]
    return sorted(cases, key=lambda case: len(case.grid))


def _random_cases(kind: str, size: int, rng: StableRandom) -> Iterator[ReferenceCase]:
    """Yields a solved puzzle, the same with a clue off by one, and grids with a digit changed."""
    puzzle: Puzzle
    if kind == "kakuro":
        puzzle = _random_kakuro(size, rng)
        grid = random_digits(puzzle, rng)
        puzzle = with_clues(puzzle, grid)
    else:
        puzzle, square = _random_kenken(size, rng)
        grid = [square[cell] for cell in puzzle.cells]
    yield ReferenceCase(puzzle, grid)
    yield ReferenceCase(_one_clue_off(puzzle, rng), grid)
    for _ in range(_WRONG_GRIDS):
        changed = grid.copy()
        changed[rng.below(len(grid))] = rng.below(puzzle.largest_digit + 2)
        yield ReferenceCase(_fitted(puzzle, changed), changed)


def _random_kakuro(size: int, rng: StableRandom) -> Kakuro:
    while True:
        with suppress(PuzzleError):  # It may have left no cell open.
            return dense_kakuro(size + rng.below(3), size, 15, rng.below(10**9))


def _sparse(width: int, height: int, rng: StableRandom) -> Kakuro:
    """Returns a Kakuro with runs of any length. It adds blocks until there is just one solution."""
    board = list(product(range(width), range(height)))
    filled = {(x, y) for x, y in board if not (x and y) or rng.below(10) < (1 if y % 2 else 6)}
    while True:
        layout = Kakuro(width, height, frozenset(filled), ())
        if too_long := [run.cells for run in layout.runs if len(run.cells) > 9]:
            filled.add(rng.pick(too_long[0]))
            continue
        puzzle = with_clues(layout, random_digits(layout, rng))
        if not (differing := ks.check(puzzle, solver="dfs").differing):
            return puzzle
        filled.add(max(differing, key=lambda cell: cell[1] % 2 == 0)[:2])


def _random_kenken(size: int, rng: StableRandom) -> tuple[KenKen, dict[Cell, int]]:
    square = latin_square(size, rng)
    puzzle = CageCutter(square, CageRules(sizes=(1, 2, 2, 2, 3, 3, 4)), rng).drawn(size)
    assert puzzle
    return puzzle, square


def _thinned(size: int, rng: StableRandom) -> KenKen:
    """Returns a large KenKen that a plain search can solve, as half its cages become givens."""
    puzzle, square = _random_kenken(size, rng)
    kept = rng.shuffled(puzzle.cages)[::2]
    caged = {cell for cage in kept for cell in cage.cells}
    givens = [Cage(digit, "g", (cell,)) for cell, digit in square.items() if cell not in caged]
    return KenKen(size, (*kept, *givens))


def _one_clue_off(puzzle: Puzzle, rng: StableRandom) -> Puzzle:
    """Changes one clue by 1, to a value that some digits can still make, as a course would."""
    while True:
        step = rng.pick([-1, 1])
        if isinstance(puzzle, Kakuro):
            clue = rng.pick(puzzle.clues)
            clues = [c._replace(value=c.value + step) if c == clue else c for c in puzzle.clues]
            changed: Puzzle = replace(puzzle, clues=tuple(clues))
        else:
            cage = rng.pick(puzzle.cages)
            cages = [c._replace(target=c.target + step) if c == cage else c for c in puzzle.cages]
            changed = replace(puzzle, cages=tuple(cages))
        if not why_none(changed):
            return changed


def _fitted(puzzle: Puzzle, grid: Digits) -> Puzzle:
    """Changes the sums and products to fit the grid, unless that makes a clue impossible."""
    if isinstance(puzzle, Kakuro):
        fitted: Puzzle = with_clues(puzzle, grid)
    else:
        held = dict(zip(puzzle.cells, grid))
        cages = []
        for cage in puzzle.cages:
            digits = [held[cell] for cell in cage.cells]
            made = {"*": prod(digits), "+": sum(digits), "g": digits[0]}
            cages.append(cage._replace(target=made.get(cage.op, cage.target)))
        fitted = replace(puzzle, cages=tuple(cages))
    return puzzle if why_none(fitted) else fitted
