"""generate: one new puzzle. The command line makes whole series too."""

from typing import Any

from ..deduction.rules import LEVELS
from ..files import naming
from ..formats import WRITABLE, check_holds, write_puzzle
from ..formats.patterns import read_pattern
from ..generator.recipe import KINDS, Recipe, generate_puzzle, recipe_for
from ..job import Job
from ..puzzle.model import Kakuro, KenKen
from .command import Answer, Command
from .options import Input, Option, whole

RECIPE = (
    Option("size", "with a Kakuro's clue row and column (default: 10, KenKen 6)", metavar="WxH"),
    Option("difficulty", "default: medium", choices=LEVELS, default="medium"),
    Option("kind", "default: kakuro", choices=KINDS),
    Option("seed", "the same seed gives the same puzzles", metavar="N", convert=whole),
    Option("layout", "fill this pattern: a puzzle, or rows of # and .", "file", "FILE"),
    Option("to", "default: clues, or cages", choices=WRITABLE),
)


def recipe_of(
    size: str | None,
    difficulty: str,
    kind: str | None,
    seed: int | None,
    layout: Input | None,
    to: str | None,
) -> Recipe:
    with naming(layout.name if layout else ""):
        pattern = read_pattern(layout.content) if layout else None
    recipe = recipe_for(size, difficulty, seed, kind, pattern)
    check_holds(to, KenKen if recipe.kind == "kenken" else Kakuro)
    return recipe


def _generate(job: Job, **options: Any) -> Answer:
    recipe = recipe_of(**options)
    text = write_puzzle(generate_puzzle(recipe, job), options["to"])
    return Answer([text.removesuffix("\n")], note=f"using --seed {recipe.seed}")


COMMAND = Command(
    _generate,
    "--size 12x12 --difficulty hard --seed 7 --count 20 -o puzzles/",
    RECIPE,
    on_puzzle=False,
)
