"""From a request to a puzzle that Z3 has proved unique and that has exactly the level asked for."""

import os
import re
from typing import NamedTuple

from ..analysis.grading import rate
from ..analysis.uniqueness import check_puzzle
from ..deduction.rules import LEVELS
from ..errors import InputError, SolverError, UndecidedError, one_of, quoted
from ..job import Job
from ..puzzle.model import Kakuro, Puzzle
from ..puzzle.reduction import to_problem
from .dice import Dice
from .kakuro import draft_kakuro
from .kenken import draft_kenken
from .layout import framed, random_layout

KINDS = ("kakuro", "kenken")
SIDES = {"kakuro": (3, 50), "kenken": (3, 9)}


class NotFoundError(UndecidedError):
    """All the attempts that one recipe may take have failed."""


class Recipe(NamedTuple):
    """The same recipe gives the same puzzle. `number` tells apart the puzzles of one seed."""

    kind: str
    width: int
    height: int
    level: str
    seed: int
    layout: Puzzle | None = None
    number: int = 0

    def check(self) -> None:
        one_of("difficulty", self.level, LEVELS)
        low, high = SIDES[one_of("kind", self.kind, KINDS)]
        if max(self.width, self.height) > high or (
            min(self.width, self.height) < low and not self.layout
        ):
            raise InputError(f"the generator makes a {self.kind} from {low}x{low} to {high}x{high}")
        if self.kind == "kenken" and self.width != self.height:
            raise InputError("a kenken is square")
        if isinstance(self.layout, Kakuro):
            framed(self.layout)


def _sides(size: int | str | tuple[int, int]) -> tuple[int, int]:
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    if not (match := re.fullmatch(r"([0-9]{1,9})(?: ?[xX\u00d7] ?([0-9]{1,9}))?", text)):
        raise InputError(f"the size must be like 10x10, not {quoted(text)}")
    return int(match[1]), int(match[2] or match[1])


def recipe_for(
    size: int | str | tuple[int, int] | None,
    level: str,
    seed: int | None,
    kind: str | None,
    layout: Puzzle | None,
) -> Recipe:
    """A checked recipe, with a default for each thing that is left out."""
    if layout is None:
        kind = kind or "kakuro"
        width, height = _sides(size if size is not None else 6 if kind == "kenken" else 10)
    else:
        own = type(layout).__name__.lower()
        width, height = layout.width, layout.height
        if (kind := kind or own) != own or (size is not None and _sides(size) != (width, height)):
            raise InputError(f"the layout is a {width}x{height} {own}; leave out size and kind")
    seed = int.from_bytes(os.urandom(3), "big") if seed is None else seed
    recipe = Recipe(kind, width, height, level, seed, layout)
    recipe.check()
    return recipe


def _prove_unique(puzzle: Puzzle, job: Job) -> None:
    checked = check_puzzle(puzzle, job)
    if checked.status == "unknown":
        raise UndecidedError(checked.message)
    if checked.status != "unique":
        raise SolverError("Z3 does not find the new puzzle unique")


def _draft(recipe: Recipe, dice: Dice, job: Job) -> Puzzle | None:
    if isinstance(recipe.layout, Kakuro):
        return draft_kakuro(framed(recipe.layout), True, recipe.level, dice, job)
    if recipe.kind == "kenken":
        return draft_kenken(recipe.width, recipe.layout, recipe.level, dice, job)
    layout = random_layout(recipe.width, recipe.height, dice, job.check)
    return draft_kakuro(layout, False, recipe.level, dice, job)


def generate_puzzle(recipe: Recipe, job: Job) -> Puzzle:
    """Effort is bounded by attempts, not by seconds, so the outcome is the same on any machine."""
    recipe.check()
    kind, width, height, level, seed, _, number = recipe
    dice = Dice(f"{kind} {width} {height} {level} {seed} {number}")
    attempts = max(4, 1200 // (width * height))
    for attempt in range(attempts):
        job.report("generate", attempt, attempts)
        job.count("attempts")
        puzzle = _draft(recipe, dice, job)
        if puzzle and rate(to_problem(puzzle), job)[0] == level:
            _prove_unique(puzzle, job)
            return puzzle
    what = "this layout" if recipe.layout else f"{width}x{height}"
    raise NotFoundError(
        f"{attempts} attempts gave no unique {level} {kind} for {what}; there may be none, "
        "since a small board has no hard puzzles and a very open one has no unique ones"
    )
