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
"""A group is the cells that share one clue."""

ORDINARY, MANY_SOLUTIONS = "ordinary puzzles", "very many solutions"
WRONG_FILLINGS, OUT_OF_REACH = "wrong fillings", "clues out of reach"
BOUNDS = "lowest and highest digit"
_MOST_NODES = 3000


class Trap(NamedTuple):
    """A trap is a puzzle together with what we know to be right on it."""

    topic: str
    """This names the rule under test. An audit counts its traps by their topics."""
    puzzle: Puzzle
    solutions: tuple[Digits, ...]
    """These are all of the puzzle's solutions, unless it `may_have_more`."""
    may_have_more: bool = False
    groups: tuple[Group, ...] = ()
    """In these runs or cages, `fillings.py` asks an encoding for any wrong filling."""
    twin: Puzzle | None = None
    """This is the same board, with other clues for the runs that cross those in `groups`."""

    @property
    def grid(self) -> dict[Cell, int]:
        """This is the first solution, as a digit for each cell."""
        return dict(zip(self.puzzle.cells, self.solutions[0]))


def trap_of(topic: str, puzzle: Puzzle) -> Trap:
    """Makes a trap of a puzzle, by finding its solutions, up to the number that a trap lists."""
    problem = narrowed(to_problem(puzzle))
    found = tuple(islice(search_all(problem, Job()), TRIED_SOLUTIONS + 1)) if problem else ()
    return Trap(topic, puzzle, found[:TRIED_SOLUTIONS], len(found) > TRIED_SOLUTIONS)


def with_many_solutions(puzzle: Puzzle, rng: StableRandom) -> Trap:
    """Makes a trap that lists a random few of the puzzle's very many solutions.

    An "encoding" that solves the puzzle by itself, and lists what it found, will lack some of them.
    """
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
    """Sorts the traps by the area of their boards, and leaves out any that comes twice."""
    different = {(trap.puzzle, trap.groups): trap for trap in traps}.values()
    return tuple(sorted(different, key=lambda trap: trap.puzzle.width * trap.puzzle.height))
