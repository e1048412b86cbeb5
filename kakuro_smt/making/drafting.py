"""This module makes one draft after another for a recipe, up to a fixed number of attempts."""

from collections.abc import Iterator

from ..core.job import Job
from ..core.puzzle.model import Kakuro, KenKen, Puzzle
from ..core.puzzle.problem import Problem
from .cages import SIZES_WITH_GIVENS, CageRules
from .filling import random_solutions
from .kakuro import draft_kakuro, draft_with_theme
from .kenken import draft_kenken, latin_square
from .layout import framed, random_layout, tightened
from .open_layout import open_layout, tightened_in_style
from .recipe import Recipe
from .stable_random import StableRandom

_CELLS_TO_ATTEMPT = 1200
"""The attempts may cover this many cells in all, so a small board gets more of them."""
_LEAST_ATTEMPTS = {"classic": 4, "open": 30}
_STYLES = {"classic": (random_layout, tightened), "open": (open_layout, tightened_in_style)}
"""Each style has a function that makes a layout, and one that adds a block to it."""


def _kenken(
    recipe: Recipe, rules: CageRules, theme: Problem | None, rng: StableRandom, job: Job
) -> KenKen | None:
    if theme is None:
        square = latin_square(recipe.width, rng)
    elif isinstance(recipe.layout, KenKen):
        return recipe.layout
    else:
        square = dict(zip(theme.places, next(random_solutions(theme, rng, job))))
    return draft_kenken(recipe.width, square, rules, recipe.level, rng, job)


def _kakuro(recipe: Recipe, theme: Problem | None, rng: StableRandom, job: Job) -> Kakuro | None:
    if not isinstance(recipe.layout, Kakuro):
        lay_out, tighten = _STYLES[recipe.style]
        layout = lay_out(recipe.width, recipe.height, rng, job.check)
        return draft_kakuro(layout, tighten, recipe.level, rng, job)
    if theme is None:
        return draft_kakuro(framed(recipe.layout), None, recipe.level, rng, job)
    return draft_with_theme(framed(recipe.layout), theme, recipe.level, rng, job)


def drafts(
    recipe: Recipe, theme: Problem | None, rng: StableRandom, job: Job
) -> Iterator[Puzzle | None]:
    """Yields the draft of each attempt, or None for an attempt that failed."""
    area = recipe.width * recipe.height
    attempts = max(_LEAST_ATTEMPTS[recipe.style], _CELLS_TO_ATTEMPT // area)
    rules = recipe.cage_rules()
    plan = [rules] * attempts
    if rules.only_pairs and not rules.shapes:
        # Cages with only - and / often allow several solutions, so later attempts add givens.
        plan += [rules._replace(sizes=SIZES_WITH_GIVENS)] * attempts
    for attempt, rules in enumerate(plan):
        job.report("generate", attempt, len(plan))
        job.count("attempts")
        if recipe.kind == "kenken":
            yield _kenken(recipe, rules, theme, rng, job)
        else:
            yield _kakuro(recipe, theme, rng, job)
