"""Raising a puzzle's score by small changes, each of which keeps it unique and at its level."""

from collections.abc import Callable
from functools import partial

from ..core.job import Job
from ..core.puzzle.model import Kakuro, KenKen, Puzzle
from ..core.puzzle.problem import Problem
from ..core.puzzle.reduction import to_problem
from ..play.deduction.rules import LEVELS
from ..play.rating import Rating, rate
from .annealing import Annealer, Move
from .cages import CageCutter, CageRules
from .dice import Dice
from .filling import random_solutions, with_clues
from .judging import ambiguous_cells
from .recipe import Recipe

_MOVES_IN_VAIN_PER_CELL = 40
_RATINGS_IN_VAIN = 60
"""A climb ends after so many moves, or so many ratings, without a rise."""
_WALK_PER_CELL = 150
_STEEPEST_DESCENT = 20
"""The chance that a walk takes a move falls to 0 as the annealer's score drops by this much."""
_WORTH_RATING = 0.8
"""A walk rates only the puzzles with this part of its best score."""


class Climb:
    """Hill climbing among the puzzles of one level. `puzzle` is the hardest that it has met."""

    def __init__(self, puzzle: Puzzle, rating: Rating, recipe: Recipe, job: Job) -> None:
        self.puzzle, self.rating = puzzle, rating
        self._recipe, self._job = recipe, job
        self._height_here = self._height(rating)
        self._moves = self._ratings = 0

    def _height(self, rating: Rating) -> tuple[int, ...]:
        """The more wrong candidates a round of what-ifs leaves, the nearer is another round."""
        if self._recipe.expert_steps:
            return not rating.needs_search, rating.expert_steps, rating.survivors
        return (rating.effort,)

    def is_done(self) -> bool:
        return self._recipe.is_hard_enough(self.rating)

    def repeat(self, move: Callable[[], object]) -> None:
        self._moves = self._ratings = 0
        most_moves = _MOVES_IN_VAIN_PER_CELL * len(self.puzzle.cells)
        while self._moves < most_moves and self._ratings < _RATINGS_IN_VAIN:
            if self.is_done():
                return
            self._job.check()
            self._moves += 1
            move()

    def takes(self, draft: Puzzle, even_if_easier: bool = False) -> bool:
        """Whether the climb goes on from `draft`, which must be unique."""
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


def _digits(puzzle: Puzzle, dice: Dice, job: Job) -> list[int]:
    return next(random_solutions(to_problem(puzzle), dice, job))


def sharpen_kakuro(climb: Climb, puzzle: Kakuro, theme: Problem, dice: Dice, job: Job) -> None:
    """First the easier rules are made to stop ever sooner, then the work itself is raised.

    The first climb is quick, since an annealer knows how much those rules leave open. It is also
    what brings the hard steps forward, from the end of the solve to its start.
    """
    level, digits = climb.rating.level, _digits(puzzle, dice, job)
    easier_level = LEVELS[max(0, LEVELS.index(level) - 1)]
    own = Annealer(theme, digits, level, dice, job.check)
    easier = Annealer(theme, digits, easier_level, dice, job.check)

    def by_openness(more_open: int) -> bool:
        return not more_open or climb.takes(with_clues(puzzle, easier.digits), even_if_easier=True)

    def by_effort(_: int) -> bool:
        return climb.takes(with_clues(puzzle, easier.digits))

    def accepts(is_taken: Callable[[int], bool], move: Move, more_open: int) -> bool:
        """The move must leave the easier rules no more to find, and stay within the level."""
        if more_open < 0:
            return False
        if level == "expert":
            return easier.is_unique_after(move) and is_taken(more_open)
        return own.attempt(move, lambda worse_by: worse_by <= 0 and is_taken(more_open))

    def step(is_taken: Callable[[int], bool]) -> None:
        if move := easier.random_move(dice.below(len(digits))):
            easier.attempt(move, partial(accepts, is_taken, move))

    if level != "easy":
        climb.repeat(partial(step, by_openness))
    climb.repeat(partial(step, by_effort))


def resist_what_ifs(climb: Climb, puzzle: Kakuro, theme: Problem, dice: Dice, job: Job) -> None:
    """Walks among unique puzzles, towards those of which narrowing leaves the most open.

    Few moves keep such a puzzle unique, so a climb would soon be stuck. The walk also goes down.
    """
    annealer = Annealer(theme, _digits(puzzle, dice, job), "hard", dice, job.check)

    def accepts(move: Move, more_open: int) -> bool:
        if more_open < 0 and dice.below(_STEEPEST_DESCENT) < -more_open:
            return False
        return annealer.score + more_open > 0 and annealer.is_unique_after(move)

    most_open = 0
    for _ in range(_WALK_PER_CELL * len(puzzle.cells)):
        if climb.is_done():
            return
        before = annealer.score
        move = annealer.random_move(annealer.cell_near_undecided())
        if move and annealer.attempt(move, partial(accepts, move)) and annealer.score > before:
            most_open = max(most_open, annealer.score)
            if annealer.score > _WORTH_RATING * most_open:
                climb.takes(with_clues(puzzle, annealer.digits))


def sharpen_kenken(climb: Climb, puzzle: KenKen, rules: CageRules, dice: Dice, job: Job) -> None:
    cutter = CageCutter(dict(zip(puzzle.cells, _digits(puzzle, dice, job))), rules, dice)

    def step() -> None:
        nonlocal puzzle
        draft = cutter.redrawn(puzzle, dice.pick(puzzle.cells))
        if draft == puzzle or rules.surplus_givens(draft):
            return
        if not ambiguous_cells(to_problem(draft), job) and climb.takes(draft):
            puzzle = draft

    climb.repeat(step)
