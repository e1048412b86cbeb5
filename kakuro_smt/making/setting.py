"""This module turns a recipe into a puzzle that is proved unique and has the level asked for.

It grades one draft after another, and makes a draft harder if its score is too low. At the end,
`check` proves the result unique. The work is limited by a number of attempts and not by seconds,
and no attempt depends on which solution Z3 finds first. So a seed gives the same puzzle on any
machine.
"""

from itertools import islice

from ..common.words import counted
from ..core.errors import SolverError, UndecidedError
from ..core.job import Job
from ..core.puzzle.model import KenKen, Puzzle
from ..core.puzzle.problem import Problem
from ..core.puzzle.reduction import to_problem
from ..play.grading import Rating, rate
from ..questions.uniqueness import check_puzzle
from .drafting import drafts
from .hopeless import why_hopeless
from .layout import framed
from .recipe import Recipe
from .sharpening import Climb, resist_what_ifs, sharpen_kakuro, sharpen_kenken
from .stable_random import StableRandom
from .theme import (
    check_fillable,
    differing_cells,
    kept_at,
    leaves_no_choice,
    swappable_digits,
    theme_of,
)

_MOST_CLIMBS = 8
"""The search ends once this many drafts have been made harder without reaching the score."""
_NO_PUZZLE = "no unique puzzle holds this theme"


class NotFoundError(UndecidedError):
    """No puzzle meets the recipe, or all the attempts that it may take have failed."""


def _checked_theme(recipe: Recipe, job: Job) -> Problem | None:
    """Returns the theme to keep, or None. Raises an error if no unique puzzle can hold it."""
    if not (recipe.keep and recipe.layout):
        return None
    theme = theme_of(recipe.layout, recipe.width if recipe.kind == "kenken" else 9)
    check_fillable(recipe.layout, theme, job)
    if recipe.kind == "kakuro" and (cells := swappable_digits(theme, job)):
        kept = kept_at(recipe.layout, cells)
        raise NotFoundError(f"{_NO_PUZZLE}: other digits give the same sums as the {kept}")
    return theme


class _PuzzleSearch:
    """A search looks for one recipe's puzzle, and remembers its failures to explain them."""

    def __init__(self, recipe: Recipe, job: Job) -> None:
        self._recipe, self._job = recipe, job
        board = f"{recipe.kind} {recipe.width} {recipe.height}"
        self._rng = StableRandom(f"{board} {recipe.level} {recipe.seed} {recipe.number}")
        self._theme = _checked_theme(recipe, job)
        self._fixed = self._theme is not None and leaves_no_choice(recipe.kind, self._theme)
        self._attempts = self._climbs = 0
        self._ratings: list[Rating] = []
        self._ambiguities: list[list[int]] = []
        """For each draft with several solutions, this lists the cells in which two differ."""

    def _is_unique(self, draft: Puzzle) -> bool:
        """Returns whether the draft is unique.

        A draft without a theme is unique by construction.
        """
        cells = differing_cells(to_problem(draft), self._job) if self._theme else []
        if cells:
            self._ambiguities.append(cells)
        return not cells

    def _sharpened(self, draft: Puzzle, rating: Rating) -> tuple[Puzzle, Rating]:
        """Returns the hardest puzzle that hill climbing reaches from `draft`, with its rating."""
        recipe, rng, job = self._recipe, self._rng, self._job
        self._climbs += 1
        climb = Climb(draft, rating, recipe, job)
        if isinstance(draft, KenKen):
            sharpen_kenken(climb, draft, recipe.cage_rules(), rng, job)
        else:
            sharpen = resist_what_ifs if recipe.expert_steps else sharpen_kakuro
            sharpen(climb, draft, self._theme or to_problem(framed(draft)), rng, job)
        return climb.puzzle, climb.rating

    def find(self) -> Puzzle | None:
        """Returns the first draft that meets the recipe, or None if the attempts run out."""
        recipe, job, second_best = self._recipe, self._job, None
        attempts = drafts(recipe, self._theme, self._rng, job)
        for draft in islice(attempts, 1 if self._fixed else None):
            self._attempts += 1
            if not (draft and self._is_unique(draft)):
                continue
            rating = rate(to_problem(draft), job)
            if rating.level == recipe.level and not (recipe.is_hard_enough(rating) or self._fixed):
                draft, rating = self._sharpened(draft, rating)
            if recipe.is_hard_enough(rating):
                if rating.level == recipe.level:
                    return draft
                second_best = second_best or draft
            self._ratings.append(rating)
            if self._climbs == _MOST_CLIMBS:
                break
        return second_best if recipe.any_level else None

    def _kept_in_the_way(self) -> str:
        """Names the theme's digits or clues where the best draft was ambiguous.

        The result is "" if some draft was unique, because the theme is then not the obstacle.
        """
        if self._ratings or not (self._ambiguities and self._recipe.layout):
            return ""
        fewest = min(self._ambiguities, key=len)
        return kept_at(self._recipe.layout, fewest)

    def _likely_cause(self) -> str:
        recipe = self._recipe
        if kept := self._kept_in_the_way():
            return f"the nearest had several solutions around the kept {kept}"
        if recipe.expert_steps and self._ratings:
            most = max(rating.expert_steps - rating.needs_search for rating in self._ratings)
            return f"the hardest had {counted(most, 'expert step')}"
        if scores := [rating.score for rating in self._ratings if rating.level == recipe.level]:
            return f"the hardest had the score {max(scores):.2f}"
        if self._theme and self._ratings:
            return f"the theme does allow the level {self._ratings[0].level}"
        if recipe.cage_rules().limited:
            return "there may be none with so few operators or givens"
        return (
            "there may be none, "
            "since a small board has no hard puzzles and a very open one has no unique ones"
        )

    def why_not(self) -> str:
        """Returns the message that explains why `find` found nothing."""
        recipe = self._recipe
        if self._fixed and self._ratings:
            return f"the theme leaves one puzzle, which is {self._ratings[0]}"
        if self._fixed:
            return f"{_NO_PUZZLE}: there are several solutions around the {self._kept_in_the_way()}"
        score = f" with a score of {recipe.min_score:g} or more" if recipe.min_score else ""
        if recipe.expert_steps:
            score = f" with {recipe.expert_steps} expert steps"
        wanted = f"{recipe.level} {recipe.kind}{score} for {recipe.board}"
        return f"{self._attempts} attempts gave no unique {wanted}; {self._likely_cause()}"


def generate_puzzle(recipe: Recipe, job: Job) -> Puzzle:
    """Returns the recipe's puzzle.

    Raises NotFoundError if there is none or the attempts run out.
    """
    if reason := why_hopeless(recipe):
        raise NotFoundError(reason)
    search = _PuzzleSearch(recipe, job)
    if (puzzle := search.find()) is None:
        raise NotFoundError(search.why_not())
    checked = check_puzzle(puzzle, job)
    if checked.status == "unknown":
        raise UndecidedError(checked.message)
    if checked.status != "unique":
        raise SolverError("Z3 does not find the new puzzle unique")
    return puzzle
