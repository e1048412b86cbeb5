"""`generate` makes one new puzzle. Whole series are made in `cli/generate.py`."""

from typing import Any, cast

from ..common.files import naming
from ..common.options import Option, options_of, whole
from ..core.job import Job
from ..core.puzzle.model import Kakuro, KenKen
from ..formats.writing import WRITABLE, check_holds, write_puzzle, writing_cautions
from ..making.patterns import read_pattern
from ..making.recipe import Recipe, RecipeOptions, layout_warnings, recipe_for
from ..making.setting import generate_puzzle
from ..play.deduction.rules import LEVELS
from .command import Answer, Command

RECIPE = (
    Option("size", "with a Kakuro's clue row and column (default: 10, KenKen 6)", metavar="WxH"),
    Option("difficulty", "default: medium", choices=LEVELS),
    Option("seed", "the same seed gives the same puzzles", metavar="N", convert=whole),
    *options_of(RecipeOptions),
    Option("to", "default: as the name of -o ends, or else clues or cages", choices=WRITABLE),
)


def recipe_of(
    size: str | None, difficulty: str | None, seed: int | None, to: str | None, **options: Any
) -> Recipe:
    if layout := options["layout"]:
        with naming(layout.name):
            options["layout"] = read_pattern(layout.content)
    recipe = recipe_for(size, difficulty, seed, cast(RecipeOptions, options))
    check_holds(to, KenKen if recipe.kind == "kenken" else Kakuro)
    return recipe


def _generate(job: Job, **options: Any) -> Answer:
    recipe = recipe_of(**options)
    text = write_puzzle(generate_puzzle(recipe, job), options["to"])
    warnings = layout_warnings(recipe) + writing_cautions(recipe.width, options["to"])
    note = f"made from seed {recipe.seed}"
    return Answer([text.removesuffix("\n")], note=note, warnings=warnings)


COMMAND = Command(
    _generate,
    "--size 12x12 --difficulty hard --seed 7 --count 20 -o puzzles/",
    RECIPE,
    on_puzzle=False,
)
