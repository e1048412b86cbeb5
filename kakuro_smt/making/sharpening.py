"""This module makes a puzzle harder, for `--min-score`, by hill climbing.

Each step is a small change of the digits or cages that keeps the puzzle unique and at its level.
"""

from collections.abc import Callable
from functools import partial

from ..core.job import Job
from ..core.puzzle.model import Kakuro, KenKen, Puzzle
from ..core.puzzle.problem import Problem
from ..core.puzzle.reduction import to_problem
from ..play.deduction.rules import LEVELS
from ..play.grading import Rating, rate
from .annealing import Annealer, Move
from .cages import CageCutter, CageRules
from .filling import random_solutions, with_clues
from .judging import ambiguous_cells
from .recipe import Recipe
from .stable_random import StableRandom

_MOVES_IN_VAIN_PER_CELL = 40
_RATINGS_IN_VAIN = 60
"""A climb ends after this many ratings, or the moves above, without a harder puzzle."""
_WALK_PER_CELL = 150
"""A walk makes at most this many moves for each cell of the puzzle."""
_STEEPEST_DESCENT = 20
"""A move that lowers the annealer's cost by n is refused with the probability n divided by this."""
_WORTH_RATING = 0.8
"""Rating is slow, so a walk rates only puzzles above this share of the highest cost so far."""


class Climb:
    """A climb moves among the puzzles of one level. `puzzle` is the hardest that it has met."""

    def __init__(self, puzzle: Puzzle, rating: Rating, recipe: Recipe, job: Job) -> None:
        self.puzzle, self.rating = puzzle, rating
        self._recipe, self._job = recipe, job
        self._height_here = self._height(rating)
        self._moves = self._ratings = 0

    def _height(self, rating: Rating) -> tuple[int, ...]:
        """Returns the value that the climb maximises.

        Usually that is the effort of solving. If several expert steps are wanted, it is their
        number, and then the wrong candidates that the last one leaves: with more of those, another
        step is likelier.
        """
        if self._recipe.expert_steps:
            return not rating.needs_search, rating.expert_steps, rating.survivors
        return (rating.effort,)

    def is_done(self) -> bool:
        return self._recipe.is_hard_enough(self.rating)

    def repeat(self, move: Callable[[], object]) -> None:
        """Calls `move` until the puzzle is hard enough, or has not become harder for long."""
        self._moves = self._ratings = 0
        most_moves = _MOVES_IN_VAIN_PER_CELL * len(self.puzzle.cells)
        while self._moves < most_moves and self._ratings < _RATINGS_IN_VAIN:
            if self.is_done():
                return
            self._job.check()
            self._moves += 1
            move()

    def takes(self, draft: Puzzle, even_if_easier: bool = False) -> bool:
        """Rates `draft`, which must be unique, and returns whether the climb moves on to it."""
        self._ratings += 1
        rating = rate(to_problem(draft), self._job)
        if rating.level != self.rating.level or rating.needs_search:
            return False
        height = self._height(rating)
        if height > self._height(self.rating):
            self.puzzle, self.rating = draft, rating
            self._moves = self._ratings = 0
        if height < self._height_here and not even_if_easier:
            return False
        self._height_here = height
        return True


def _digits(puzzle: Puzzle, rng: StableRandom, job: Job) -> list[int]:
    return next(random_solutions(to_problem(puzzle), rng, job))


def sharpen_kakuro(
    climb: Climb, puzzle: Kakuro, theme: Problem, rng: StableRandom, job: Job
) -> None:
    """Makes a Kakuro harder in two phases.

    The first phase maximises the candidates that the rules of the level below leave open. That is
    quick, because an annealer keeps this count up to date, and it moves the hard steps towards the
    start of the solve. The second phase maximises the rated effort itself.
    """
    level, digits = climb.rating.level, _digits(puzzle, rng, job)
    easier_level = LEVELS[max(0, LEVELS.index(level) - 1)]
    own = Annealer(theme, digits, level, rng, job.check)
    easier = Annealer(theme, digits, easier_level, rng, job.check)

    def by_openness(more_open: int) -> bool:
        return not more_open or climb.takes(with_clues(puzzle, easier.digits), even_if_easier=True)

    def by_effort(_: int) -> bool:
        return climb.takes(with_clues(puzzle, easier.digits))

    def accepts(is_taken: Callable[[int], bool], move: Move, more_open: int) -> bool:
        """Refuses a move that helps the easier rules, or that takes the puzzle beyond its level."""
        if more_open < 0:
            return False
        if level == "expert":
            return easier.is_unique_after(move) and is_taken(more_open)
        return own.attempt(move, lambda worse_by: worse_by <= 0 and is_taken(more_open))

    def step(is_taken: Callable[[int], bool]) -> None:
        if move := easier.random_move(rng.below(len(digits))):
            easier.attempt(move, partial(accepts, is_taken, move))

    if level != "easy":
        climb.repeat(partial(step, by_openness))
    climb.repeat(partial(step, by_effort))


def resist_what_ifs(
    climb: Climb, puzzle: Kakuro, theme: Problem, rng: StableRandom, job: Job
) -> None:
    """Looks for a Kakuro that needs several expert steps, which are rounds of what-if reasoning.

    This is a random walk among unique puzzles, towards those that narrowing leaves most open. Few
    moves keep such a puzzle unique, so pure hill climbing would soon be stuck. The walk therefore
    also takes some moves that make the puzzle easier.
    """
    annealer = Annealer(theme, _digits(puzzle, rng, job), "hard", rng, job.check)

    def accepts(move: Move, more_open: int) -> bool:
        if more_open < 0 and rng.below(_STEEPEST_DESCENT) < -more_open:
            return False
        return annealer.cost + more_open > 0 and annealer.is_unique_after(move)

    most_open = 0
    for _ in range(_WALK_PER_CELL * len(puzzle.cells)):
        if climb.is_done():
            return
        before = annealer.cost
        move = annealer.random_move(annealer.cell_near_undecided())
        if move and annealer.attempt(move, partial(accepts, move)) and annealer.cost > before:
            most_open = max(most_open, annealer.cost)
            if annealer.cost > _WORTH_RATING * most_open:
                climb.takes(with_clues(puzzle, annealer.digits))


def sharpen_kenken(
    climb: Climb, puzzle: KenKen, rules: CageRules, rng: StableRandom, job: Job
) -> None:
    """Makes a KenKen harder by redrawing the cages at random cells."""
    cutter = CageCutter(dict(zip(puzzle.cells, _digits(puzzle, rng, job))), rules, rng)

    def step() -> None:
        nonlocal puzzle
        draft = cutter.redrawn(puzzle, rng.pick(puzzle.cells))
        if draft == puzzle or rules.surplus_givens(draft):
            return
        if not ambiguous_cells(to_problem(draft), job) and climb.takes(draft):
            puzzle = draft

    climb.repeat(step)
