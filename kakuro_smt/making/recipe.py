"""This module checks a request for a puzzle, and fills in its defaults to make a `Recipe`."""

import os
import re
from typing import Annotated, NamedTuple, TypedDict

from ..common.advice import advised
from ..common.options import amount, option, whole, with_defaults
from ..core.errors import InputError, one_of, quoted
from ..core.puzzle.model import Kakuro, KenKen, Puzzle, at
from ..play.deduction.rules import LEVELS
from ..play.grading import Rating
from .cages import ALL_OPERATORS, CageRules
from .layout import framed

KINDS = ("kakuro", "kenken")
STYLES = ("classic", "open")
SIDES = {"kakuro": (3, 50), "kenken": (3, 9)}
_USUAL_SIDES = {"kakuro": 10, "kenken": 6}
_SEED_BYTES = 3
"""A seed that we choose is short enough to type again."""

SizeArgument = int | str | tuple[int, int]
_SPELLINGS = str.maketrans("xX\u00d7\u00f7:\u2212\u2013", "***//--", " ,")
_SEVERAL_EXPERT_STEPS: dict[float, int] = {5: 2, 6: 3}
"""No puzzle scores 5 or 6, so `min_score` uses these values to ask for 2 or 3 expert steps.

A real score cannot ask for that, since a puzzle with one long expert step may score very high.
"""

_LAYOUT = "fill this pattern: a puzzle, or rows of #, . and digits"
_STYLE = "of a Kakuro's grid; open has longer runs (default: classic)"
_MIN_SCORE = "the least score that it may have; 5 asks for two expert steps, 6 for three"
_OPERATORS = "of a KenKen's cages (default: '+-*/')"
_MAX_GIVENS = "the most one-cell cages of a KenKen"
_KEEP = "--keep keeps them"


class RecipeOptions(TypedDict, total=False):
    kind: Annotated[str | None, option("default: kakuro", choices=KINDS)]
    layout: Annotated[Puzzle | str | None, option(_LAYOUT, "file", "FILE")]
    style: Annotated[str, option(_STYLE, choices=STYLES, default="classic")]
    keep: Annotated[bool, option("keep the layout's digits and clues, as a theme")]
    min_score: Annotated[float | None, option(_MIN_SCORE, metavar="S", convert=amount)]
    operators: Annotated[str | None, option(_OPERATORS, metavar="SIGNS")]
    max_givens: Annotated[int | None, option(_MAX_GIVENS, metavar="N", convert=whole)]


class Recipe(NamedTuple):
    """A recipe holds all that decides a new puzzle: the same recipe always gives the same puzzle.

    `number` tells apart the puzzles that `--count` makes from one seed.
    """

    kind: str
    width: int
    height: int
    level: str
    seed: int
    layout: Puzzle | None
    style: str
    keep: bool
    min_score: float
    operators: str
    max_givens: int | None
    any_level: bool
    """This is true if there is a theme and no level was named. The puzzle may then miss `level`."""
    number: int = 0

    @property
    def expert_steps(self) -> int:
        """Returns how many expert steps `min_score` asks for, or 0 if it is an ordinary score."""
        return _SEVERAL_EXPERT_STEPS.get(self.min_score, 0)

    def is_hard_enough(self, rating: Rating) -> bool:
        if self.expert_steps:
            return rating.expert_steps >= self.expert_steps and not rating.needs_search
        return rating.score >= self.min_score

    @property
    def board(self) -> str:
        """Returns the words with which a message names the board."""
        return "this layout" if self.layout else f"{self.width}x{self.height}"

    def cage_rules(self) -> CageRules:
        cages = self.layout.cages if isinstance(self.layout, KenKen) else ()
        return CageRules(self.operators, self.max_givens, tuple(cage.cells for cage in cages))


def _sides(size: SizeArgument) -> tuple[int, int]:
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    if not (match := re.fullmatch(r"([0-9]{1,9})(?: ?[xX\u00d7] ?([0-9]{1,9}))?", text)):
        raise InputError(f"the size must be like 10x10, not {quoted(text)}")
    return int(match[1]), int(match[2] or match[1])


def _is_square_of_digits(layout: Puzzle) -> bool:
    """Returns whether a pattern has digits and no filled cell, as a KenKen's theme does."""
    return isinstance(layout, Kakuro) and not layout.filled and bool(layout.givens)


def _board(
    size: SizeArgument | None, kind: str | None, layout: Puzzle | None, keep: bool
) -> tuple[str, int, int]:
    """Returns the kind, width and height of the puzzle. A layout decides them, if there is one."""
    if layout is None:
        kind = one_of("kind", kind or "kakuro", KINDS)
        width, height = _sides(_USUAL_SIDES[kind] if size is None else size)
    else:
        own_kind = type(layout).__name__.lower()
        width, height = layout.width, layout.height
        if kind and keep and _is_square_of_digits(layout):
            own_kind = kind
        kind = kind or own_kind
        if kind != own_kind or (size is not None and _sides(size) != (width, height)):
            raise InputError(
                f"the layout is a {width}x{height} {own_kind}; leave out size and kind"
            )
    low, high = SIDES[one_of("kind", kind, KINDS)]
    if max(width, height) > high or (min(width, height) < low and not layout):
        raise InputError(f"the generator makes a {kind} from {low}x{low} to {high}x{high}")
    if kind == "kenken" and width != height:
        raise InputError("a kenken is square")
    return kind, width, height


def _level(difficulty: str | None, min_score: float) -> str:
    """Returns the level to make. The default is medium, or the level of `min_score` if higher."""
    if min_score in _SEVERAL_EXPERT_STEPS:
        if difficulty not in (None, "expert"):
            raise InputError(f"a score of {min_score:g} asks for an expert puzzle")
        return "expert"
    if not 0 <= min_score < len(LEVELS) + 1:
        scores = f"a score is from 1 to {len(LEVELS)}.99, and its whole part is the level"
        raise InputError(f"{scores}; or it is 5 or 6, for two or three expert steps")
    if difficulty is None:
        return LEVELS[max(int(min_score) - 1, LEVELS.index("medium"))]
    lowest = LEVELS.index(one_of("difficulty", difficulty, LEVELS)) + 1
    if min_score >= lowest + 1:
        raise InputError(f"the level {difficulty} has the scores {lowest} to {lowest}.99")
    return difficulty


def _operators(text: str | None) -> str:
    signs = ALL_OPERATORS if text is None else text.translate(_SPELLINGS)
    if not signs or not set(signs) <= set(ALL_OPERATORS):
        raise InputError(f"the operators must be some of +-*/, not {quoted(text or '')}")
    return "".join(op for op in ALL_OPERATORS if op in signs)


def _check_kakuro(recipe: Recipe) -> None:
    if recipe.operators != ALL_OPERATORS or recipe.max_givens:
        raise InputError("only a kenken has operators and givens; add --kind kenken")
    if isinstance(recipe.layout, Kakuro):
        if recipe.style != "classic":
            raise InputError("a layout has its own style; leave out one of the two")
        framed(recipe.layout)


def _check_kenken(recipe: Recipe) -> None:
    layout = recipe.layout
    if recipe.style != "classic":
        raise InputError(f"only a kakuro has the style {recipe.style}")
    if recipe.max_givens is not None and recipe.max_givens < 0:
        raise InputError("the number of givens must not be negative")
    for x, y, digit in layout.givens if isinstance(layout, Kakuro) else ():
        if digit > recipe.width:
            raise InputError(f"the layout's {digit} at {at((x, y))} is too large for this kenken")
    for cage in layout.cages if isinstance(layout, KenKen) and recipe.keep else ():
        if cage.op in ALL_OPERATORS and cage.op not in recipe.operators:
            raise InputError(f"the layout's {cage} has none of the operators {recipe.operators}")


def recipe_for(
    size: SizeArgument | None, difficulty: str | None, seed: int | None, options: RecipeOptions
) -> Recipe:
    """Checks the arguments of `kakuro_smt.generate`, whose layout must have been read already."""
    options = with_defaults(RecipeOptions, options)
    layout, keep, min_score = options["layout"], options["keep"], options["min_score"] or 0
    assert not isinstance(layout, str)
    if keep and layout is None:
        raise InputError("there is nothing to keep without a layout")
    if isinstance(layout, Kakuro) and not (layout.clues or layout.givens):
        keep = False
    recipe = Recipe(
        *_board(size, options["kind"], layout, keep),
        level=_level(difficulty, min_score),
        seed=int.from_bytes(os.urandom(_SEED_BYTES), "big") if seed is None else seed,
        layout=layout,
        style=one_of("style", options["style"], STYLES),
        keep=keep,
        min_score=min_score,
        operators=_operators(options["operators"]),
        max_givens=options["max_givens"],
        any_level=keep and difficulty is None,
    )
    if recipe.kind == "kakuro":
        _check_kakuro(recipe)
    else:
        _check_kenken(recipe)
    return recipe


def layout_warnings(recipe: Recipe) -> list[str]:
    """Returns a warning for each thing about the layout's use that may surprise a setter."""
    layout = recipe.layout
    warnings = []
    if isinstance(layout, KenKen) and not recipe.keep:
        warnings.append(advised("the layout's clues are replaced", _KEEP))
    if isinstance(layout, Kakuro):
        contents = {"clues": layout.clues, "digits": layout.givens}
        held = [name for name in contents if contents[name]]
        if held and not recipe.keep:
            warnings.append(advised(f"the layout's {' and '.join(held)} are dropped", _KEEP))
        if lone := sorted({run.cells[0] for run in layout.runs if len(run.cells) == 1}):
            more = f" and {len(lone) - 1} more" if lone[1:] else ""
            warnings.append(f"a one-cell run gives its digit away, at {at(lone[0])}{more}")
    return warnings
