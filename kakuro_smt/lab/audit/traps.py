"""A trap is a puzzle that is made to show one kind of bug.

On an ordinary puzzle, the other rules usually cover for a weak one. So many traps start from a grid
that breaks just one rule, and take all their other clues from that grid: then this rule decides
alone whether there is a solution. The idea of testing a model against an oracle is from Lazaar,
Gotlieb and Lebbah, "On Testing Constraint Programs" (2010).
"""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from ...core.dfs import search_depth_first
from ...core.job import Job
from ...core.puzzle.model import Cage, Cell, Puzzle, Run
from ...core.puzzle.problem import Digits
from ...core.puzzle.reduction import to_problem
from ...fast.dfs import NodeLimitedJob, NodeLimitError, search_all
from ...fast.presolve.narrowing import narrowed
from ...making.filling import random_solutions
from ...making.stable_random import StableRandom
from ..plugins.diagnosis import TRIED_SOLUTIONS

Group = Run | Cage

ORDINARY, MANY_SOLUTIONS = "ordinary puzzles", "very many solutions"
WRONG_FILLINGS, OUT_OF_REACH = "wrong fillings", "clues out of reach"
BOUNDS = "lowest and highest digit"
_MOST_NODES = 3000


class Trap(NamedTuple):
    topic: str
    """The rule under test."""
    puzzle: Puzzle
    solutions: tuple[Digits, ...]
    """All that it has, unless `may_have_more`."""
    may_have_more: bool = False
    groups: tuple[Group, ...] = ()
    """The runs or cages in which an encoding must allow no wrong filling; see `fillings`."""
    twin: Puzzle | None = None
    """For runs: the same board, with other clues for the runs that cross them."""

    @property
    def grid(self) -> dict[Cell, int]:
        """The first solution, by cell."""
        return dict(zip(self.puzzle.cells, self.solutions[0]))


def trap_of(topic: str, puzzle: Puzzle) -> Trap:
    """Finds the puzzle's solutions, up to the number that a trap lists."""
    job = Job()
    problem = narrowed(to_problem(puzzle), job.check)
    found = tuple(islice(search_all(problem, job), TRIED_SOLUTIONS + 1)) if problem else ()
    return Trap(topic, puzzle, found[:TRIED_SOLUTIONS], len(found) > TRIED_SOLUTIONS)


def with_many_solutions(puzzle: Puzzle, rng: StableRandom) -> Trap:
    """It lists random ones, which an "encoding" that only lists solutions will not all have."""
    problem, job = to_problem(puzzle), Job()
    sample = [next(random_solutions(problem, rng, job)) for _ in range(TRIED_SOLUTIONS)]
    return Trap(MANY_SOLUTIONS, puzzle, tuple(sample), may_have_more=True)


def is_quick(puzzle: Puzzle) -> bool:
    """Says whether plain backtracking soon finds every solution. An audit does not test speed."""
    try:
        list(search_depth_first(to_problem(puzzle), NodeLimitedJob(_MOST_NODES)))
    except NodeLimitError:
        return False
    return True


def smallest_first(traps: Iterable[Trap]) -> tuple[Trap, ...]:
    """Each puzzle comes once."""
    different = {(trap.puzzle, trap.groups): trap for trap in traps}.values()
    return tuple(sorted(different, key=lambda trap: trap.puzzle.width * trap.puzzle.height))
