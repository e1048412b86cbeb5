"""From a recipe to a puzzle that Z3 has proved unique and that has the level asked for.

Effort is bounded by attempts, not by seconds, and Z3's choices never steer an attempt. So the
outcome is the same on any machine.
"""

from itertools import islice

from ..core.errors import SolverError, UndecidedError
from ..core.job import Job
from ..core.puzzle.model import KenKen, Puzzle
from ..core.puzzle.problem import Problem
from ..core.puzzle.reduction import to_problem
from ..play.rating import Rating, rate
from ..questions.uniqueness import check_puzzle
from ..words import counted
from .dice import Dice
from .drafting import drafts
from .hopeless import why_hopeless
from .layout import framed
from .recipe import Recipe
from .sharpening import Climb, resist_what_ifs, sharpen_kakuro, sharpen_kenken
from .theme import (
    check_fillable,
    differing_cells,
    kept_at,
    leaves_no_choice,
    swappable_digits,
    theme_of,
)

_MOST_CLIMBS = 8
_NO_PUZZLE = "no unique puzzle holds this theme"


class NotFoundError(UndecidedError):
    """No puzzle meets the recipe, or all the attempts that it may take have failed."""


def _checked_theme(recipe: Recipe, job: Job) -> Problem | None:
    if not (recipe.keep and recipe.layout):
        return None
    theme = theme_of(recipe.layout, recipe.width if recipe.kind == "kenken" else 9)
    check_fillable(recipe.layout, theme, job)
    if recipe.kind == "kakuro" and (cells := swappable_digits(theme, job)):
        kept = kept_at(recipe.layout, cells)
        raise NotFoundError(f"{_NO_PUZZLE}: other digits give the same sums as the {kept}")
    return theme


class _Search:
    """The search for one recipe's puzzle. It remembers how near it came, to say why it failed."""

    def __init__(self, recipe: Recipe, job: Job) -> None:
        self._recipe, self._job = recipe, job
        board = f"{recipe.kind} {recipe.width} {recipe.height}"
        self._dice = Dice(f"{board} {recipe.level} {recipe.seed} {recipe.number}")
        self._theme = _checked_theme(recipe, job)
        self._fixed = self._theme is not None and leaves_no_choice(recipe.kind, self._theme)
        self._attempts = self._climbs = 0
        self._ratings: list[Rating] = []
        self._ambiguities: list[list[int]] = []
        """For each draft with a theme that had several solutions, the cells where they differ."""

    def _is_unique(self, draft: Puzzle) -> bool:
        """Only a theme can force a draft to have several solutions."""
        cells = differing_cells(to_problem(draft), self._job) if self._theme else []
        if cells:
            self._ambiguities.append(cells)
        return not cells

    def _sharpened(self, draft: Puzzle, rating: Rating) -> tuple[Puzzle, Rating]:
        recipe, dice, job = self._recipe, self._dice, self._job
        self._climbs += 1
        climb = Climb(draft, rating, recipe, job)
        if isinstance(draft, KenKen):
            sharpen_kenken(climb, draft, recipe.cage_rules(), dice, job)
        else:
            sharpen = resist_what_ifs if recipe.expert_steps else sharpen_kakuro
            sharpen(climb, draft, self._theme or to_problem(framed(draft)), dice, job)
        return climb.puzzle, climb.rating

    def find(self) -> Puzzle | None:
        recipe, job, second_best = self._recipe, self._job, None
        attempts = drafts(recipe, self._theme, self._dice, job)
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
    if reason := why_hopeless(recipe):
        raise NotFoundError(reason)
    search = _Search(recipe, job)
    if (puzzle := search.find()) is None:
        raise NotFoundError(search.why_not())
    checked = check_puzzle(puzzle, job)
    if checked.status == "unknown":
        raise UndecidedError(checked.message)
    if checked.status != "unique":
        raise SolverError("Z3 does not find the new puzzle unique")
    return puzzle
