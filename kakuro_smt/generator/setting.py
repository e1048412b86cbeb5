"""From a recipe to a puzzle that Z3 has proved unique and that has the level asked for.

Effort is bounded by attempts, not by seconds, and Z3's choices never steer an attempt. So the
outcome is the same on any machine.
"""

from collections.abc import Iterator

from ..analysis.rating import Rating, rate
from ..analysis.uniqueness import check_puzzle
from ..errors import SolverError, UndecidedError
from ..job import Job
from ..puzzle.model import Kakuro, KenKen, Puzzle
from ..puzzle.problem import Problem
from ..puzzle.reduction import to_problem
from .cages import CageRules
from .dice import Dice
from .filling import random_solutions
from .hopeless import why_hopeless
from .kakuro import draft_kakuro, draft_with_theme
from .kenken import draft_kenken, latin_square
from .layout import framed, random_layout, tightened
from .open_layout import open_layout, tightened_in_style
from .recipe import Recipe
from .sharpening import sharpened_kakuro, sharpened_kenken
from .theme import (
    check_fillable,
    differing_cells,
    kept_at,
    leaves_no_choice,
    swappable_digits,
    theme_of,
)

_LEAST_ATTEMPTS, _CELLS_TO_ATTEMPT = 4, 1200
_LEAST_ATTEMPTS_IF_OPEN = 30
_MOST_CLIMBS = 8
_STYLES = {"classic": (random_layout, tightened), "open": (open_layout, tightened_in_style)}
_NO_HOME = "no unique puzzle holds this theme"


class NotFoundError(UndecidedError):
    """No puzzle meets the recipe, or all the attempts that it may take have failed."""


def _proved(puzzle: Puzzle, job: Job) -> Puzzle:
    checked = check_puzzle(puzzle, job)
    if checked.status == "unknown":
        raise UndecidedError(checked.message)
    if checked.status != "unique":
        raise SolverError("Z3 does not find the new puzzle unique")
    return puzzle


def _checked_theme(recipe: Recipe, job: Job) -> Problem | None:
    if not (recipe.keep and recipe.layout):
        return None
    theme = theme_of(recipe.layout, recipe.width if recipe.kind == "kenken" else 9)
    check_fillable(recipe.layout, theme, job)
    if recipe.kind == "kakuro" and (cells := swappable_digits(theme, job)):
        kept = kept_at(recipe.layout, cells)
        raise NotFoundError(f"{_NO_HOME}: other digits give the same sums as the {kept}")
    return theme


class _Setter:
    """The attempts at one recipe, and how near they have come."""

    def __init__(self, recipe: Recipe, job: Job) -> None:
        self._recipe, self._job = recipe, job
        kind, width, height, level, seed, _, number = recipe[:7]
        self._dice = Dice(f"{kind} {width} {height} {level} {seed} {number}")
        self._theme = _checked_theme(recipe, job)
        self._fixed = self._theme is not None and leaves_no_choice(recipe.kind, self._theme)
        self._attempts = 0
        self._unique: list[Rating] = []
        self._ambiguous: list[list[int]] = []
        """For each draft with a theme that had several solutions, the cells where they differ."""

    def _kenken(self) -> KenKen | None:
        recipe, dice, job, size = self._recipe, self._dice, self._job, self._recipe.width
        if self._theme is None:
            square = latin_square(size, dice)
        elif isinstance(recipe.layout, KenKen):
            return recipe.layout
        else:
            square = dict(zip(self._theme.places, next(random_solutions(self._theme, dice, job))))
        return draft_kenken(size, square, recipe.cage_rules(), recipe.level, dice, job)

    def _kakuro(self) -> Kakuro | None:
        recipe, dice, job = self._recipe, self._dice, self._job
        if not isinstance(recipe.layout, Kakuro):
            lay_out, tighten = _STYLES[recipe.style]
            layout = lay_out(recipe.width, recipe.height, dice, job.check)
            return draft_kakuro(layout, tighten, recipe.level, dice, job)
        if self._theme is None:
            return draft_kakuro(framed(recipe.layout), None, recipe.level, dice, job)
        return draft_with_theme(framed(recipe.layout), self._theme, recipe.level, dice, job)

    def _unique_drafts(self) -> Iterator[Puzzle]:
        recipe, job = self._recipe, self._job
        least = _LEAST_ATTEMPTS_IF_OPEN if recipe.style == "open" else _LEAST_ATTEMPTS
        most = 1 if self._fixed else max(least, _CELLS_TO_ATTEMPT // (recipe.width * recipe.height))
        while self._attempts < most:
            job.report("generate", self._attempts, most)
            job.count("attempts")
            self._attempts += 1
            draft = self._kenken() if recipe.kind == "kenken" else self._kakuro()
            if draft and self._theme and (cells := differing_cells(to_problem(draft), job)):
                self._ambiguous.append(cells)
            elif draft:
                yield draft

    def _sharpened(self, draft: Puzzle) -> Puzzle:
        recipe, dice, job = self._recipe, self._dice, self._job
        if isinstance(draft, KenKen):
            return sharpened_kenken(draft, recipe.cage_rules(), recipe.min_score, dice, job)
        theme = self._theme or to_problem(framed(draft))
        return sharpened_kakuro(draft, theme, recipe.min_score, dice, job)

    def find(self) -> Puzzle | None:
        recipe, climbs, second_best = self._recipe, 0, None
        for draft in self._unique_drafts():
            rating = rate(to_problem(draft), self._job)
            if rating.level == recipe.level and rating.score < recipe.min_score and not self._fixed:
                draft = self._sharpened(draft)
                rating = rate(to_problem(draft), self._job)
                climbs += 1
            if rating.score >= recipe.min_score:
                if rating.level == recipe.level:
                    return draft
                second_best = second_best or draft
            self._unique.append(rating)
            if climbs == _MOST_CLIMBS:
                break
        return second_best if recipe.any_level else None

    def why_not(self) -> str:
        recipe = self._recipe
        if recipe.layout and self._ambiguous and not self._unique:
            fewest = min(self._ambiguous, key=len)
            kept = kept_at(recipe.layout, fewest)
            if self._fixed:
                return f"{_NO_HOME}: there are several solutions around the {kept}"
            if kept:
                return f"{self._tried()}; the nearest had several solutions around the kept {kept}"
        if self._fixed:
            return f"the theme leaves one puzzle, which is {self._unique[0]}"
        if scores := [rating.score for rating in self._unique if rating.level == recipe.level]:
            return f"{self._tried()}; the hardest had the score {max(scores):.2f}"
        if self._theme and self._unique:
            return f"{self._tried()}; the theme does allow the level {self._unique[0].level}"
        if recipe.cage_rules()[:2] != CageRules()[:2]:
            return f"{self._tried()}; there may be none with so few operators or givens"
        return (
            f"{self._tried()}; there may be none, "
            "since a small board has no hard puzzles and a very open one has no unique ones"
        )

    def _tried(self) -> str:
        recipe = self._recipe
        board = "this layout" if recipe.layout else f"{recipe.width}x{recipe.height}"
        score = f" with a score of {recipe.min_score:g} or more" if recipe.min_score else ""
        puzzle = f"{recipe.level} {recipe.kind}{score}"
        return f"{self._attempts} attempts gave no unique {puzzle} for {board}"


def generate_puzzle(recipe: Recipe, job: Job) -> Puzzle:
    if reason := why_hopeless(recipe):
        raise NotFoundError(reason)
    setter = _Setter(recipe, job)
    if (puzzle := setter.find()) is None:
        raise NotFoundError(setter.why_not())
    return _proved(puzzle, job)
