"""These grids have no solution, and are hard for clause learning as the pigeonhole problem is.

Every cell is in one run across and one down, so each digit occurs as often across as down. Here
every clue has just one combination, so the clues alone fix both counts. Two clues are then changed
so that the counts differ while the totals still agree.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import permutations, product

from ...core.puzzle.combinations import combinations
from ...core.puzzle.domains import digits_of
from ...core.puzzle.model import Kakuro
from ...core.puzzle.reduction import to_problem
from ...fast.presolve.narrowing import narrowed
from ...making.filling import RandomFilling, with_clues
from ...making.stable_random import StableRandom

SMALLEST_SIDE = 10
"""A smaller grid does not have two long runs across."""
_LONG = 8
"""A run of this length lacks one digit, so each of its sums has just one combination."""
_NOISE = 0.2
"""With this probability a run gets a random combination, and not the nearest one.

Such random moves lead the local search out of its local minima.
"""


def counting_kakuro(side: int, seed: int) -> Kakuro:
    rng = StableRandom(f"counting {side} {seed}")
    layout = _layout(side)
    while True:
        solvable = with_clues(layout, _digits_of_lone_combinations(layout, rng))
        for puzzle in _with_two_clues_changed(solvable, rng):
            # Near an edge, propagation may refute a change at once.
            if counts_differ(puzzle) and narrowed(to_problem(puzzle)) is not None:
                return puzzle


def counts_differ(puzzle: Kakuro) -> bool:
    """Tells whether the clues, each with one combination, need other digits across than down."""
    counts = {"h": Counter[int](), "v": Counter[int]()}
    for direction, cells, clue in puzzle.runs:
        assert clue
        (combination,) = combinations(clue.value, len(cells))
        counts[direction].update(digits_of(combination))
    return counts["h"] != counts["v"]


def _layout(side: int) -> Kakuro:
    """Returns a grid whose blocks are a knight's move apart, so inner runs have _LONG cells."""
    board = product(range(side), repeat=2)
    filled = {(x, y) for x, y in board if x == 0 or y == 0 or (x + 2 * y) % (_LONG + 1) == 0}
    return Kakuro(side, side, frozenset(filled), ())


@cache
def _lone_combinations(length: int) -> list[set[int]]:
    """Returns the combinations of this length that are the only ones with their sum."""
    by_sum = (combinations(total, length) for total in range(1, 46))
    return [set(digits_of(found[0])) for found in by_sum if len(found) == 1]


def _digits_of_lone_combinations(layout: Kakuro, rng: StableRandom) -> list[int]:
    """Fills the grid so that the digits of each run are the only combination with their sum.

    This is a local search. Mending one run swaps digits along a path, which may spoil another run.
    But most paths end in a run of eight cells, where any eight digits are such a combination.
    """
    filling = RandomFilling(layout, rng)
    short = [index for index, run in enumerate(layout.runs) if len(run.cells) < _LONG]
    while unfit := [run for run in short if not _is_lone(set(filling.holders[run]))]:
        for run in rng.shuffled(unfit):
            _give_lone_combination(filling, run, rng)
    return filling.digits


def _is_lone(digits: set[int]) -> bool:
    return digits in _lone_combinations(len(digits))


def _give_lone_combination(filling: RandomFilling, run: int, rng: StableRandom) -> None:
    digits = set(filling.holders[run])
    goals = rng.shuffled(_lone_combinations(len(digits)))
    nearest = min(goals, key=lambda goal: len(digits - goal))
    goal = goals[0] if rng.random() < _NOISE else nearest
    unwanted, wanted = rng.shuffled(sorted(digits - goal)), sorted(goal - digits)
    for held, free in zip(unwanted, wanted):
        filling.swap(run, held, free)


def _with_two_clues_changed(puzzle: Kakuro, rng: StableRandom) -> Iterator[Kakuro]:
    """Yields the puzzle with the clue of one long run across raised by 1, and another lowered."""
    long = [run.clue for run in puzzle.runs if run.direction == "h" and len(run.cells) == _LONG]
    for raised, lowered in permutations(rng.shuffled(filter(None, long)), 2):
        values = {raised: raised.value + 1, lowered: lowered.value - 1}
        if all(combinations(value, _LONG) for value in values.values()):
            clues = (clue._replace(value=values.get(clue, clue.value)) for clue in puzzle.clues)
            yield replace(puzzle, clues=tuple(clues))
