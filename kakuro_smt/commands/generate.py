"""generate: one new puzzle. The command line makes whole series too."""

from typing import Any

from ..core.job import Job
from ..core.puzzle.model import Kakuro, KenKen
from ..files import naming
from ..formats.writing import WRITABLE, check_holds, write_puzzle, writing_cautions
from ..making.patterns import read_pattern
from ..making.recipe import KINDS, STYLES, Recipe, layout_warnings, recipe_for
from ..making.setting import generate_puzzle
from ..play.deduction.rules import LEVELS
from .command import Answer, Command
from .options import Input, Option, amount, flag, whole

RECIPE = (
    Option("size", "with a Kakuro's clue row and column (default: 10, KenKen 6)", metavar="WxH"),
    Option("difficulty", "default: medium", choices=LEVELS),
    Option("kind", "default: kakuro", choices=KINDS),
    Option("seed", "the same seed gives the same puzzles", metavar="N", convert=whole),
    Option(
        "style",
        "of a Kakuro's grid; open has longer runs (default: classic)",
        choices=STYLES,
        default="classic",
    ),
    Option("layout", "fill this pattern: a puzzle, or rows of #, . and digits", "file", "FILE"),
    flag("keep", "keep the layout's digits and clues, as a theme"),
    Option("min_score", "the least score that 'grade' may give", metavar="S", convert=amount),
    Option("operators", "of a KenKen's cages (default: '+-*/')", metavar="SIGNS"),
    Option("max_givens", "the most one-cell cages of a KenKen", metavar="N", convert=whole),
    Option("to", "default: clues, or cages", choices=WRITABLE),
)


def recipe_of(layout: Input | None, to: str | None, **options: Any) -> Recipe:
    with naming(layout.name if layout else ""):
        pattern = read_pattern(layout.content) if layout else None
    recipe = recipe_for(layout=pattern, **options)
    check_holds(to, KenKen if recipe.kind == "kenken" else Kakuro)
    return recipe


def _generate(job: Job, **options: Any) -> Answer:
    recipe = recipe_of(**options)
    text = write_puzzle(generate_puzzle(recipe, job), options["to"])
    warnings = layout_warnings(recipe) + writing_cautions(recipe.width, options["to"])
    notes = [*(f"warning: {warning}" for warning in warnings), f"made from seed {recipe.seed}"]
    return Answer([text.removesuffix("\n")], note="\n".join(notes))


COMMAND = Command(
    _generate,
    "--size 12x12 --difficulty hard --seed 7 --count 20 -o puzzles/",
    RECIPE,
    on_puzzle=False,
)
