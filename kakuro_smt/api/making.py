"""These functions make puzzles and draw them."""

from collections.abc import Iterable
from typing import Any

from ..common.files import Path, format_of
from ..common.options import Default, LimitOptions, chosen
from ..common.saving import write_atomically
from ..core.pipeline import Result
from ..core.puzzle.model import Puzzle, Solution
from ..drawing.figure import Figure, figure_of
from ..drawing.marks import Marks, marked
from ..drawing.printing import BookOptions, picture
from ..making.patterns import read_pattern
from ..making.recipe import RecipeOptions, recipe_for
from ..making.setting import generate_puzzle
from .arguments import Unpack, as_puzzle, job_and_rest, with_keywords
from .reading import log_warnings

_MEDIUM = Default("medium")
"""This is only a default, so a theme or `min_score` may lead to another level."""


class _GenerateOptions(RecipeOptions, LimitOptions):
    pass


class _RenderOptions(BookOptions, LimitOptions):
    pass


@with_keywords
def generate(
    size: int | str | tuple[int, int] | None = None,
    difficulty: str | None = _MEDIUM,
    seed: int | None = None,
    **options: Unpack[_GenerateOptions],
) -> Puzzle:
    """Makes a puzzle with one solution and exactly this level. A seed always gives the same one.

    `size` is 10, "12x8" or (12, 8), and includes a Kakuro's top row and left column of clues.
    `kind` is kakuro (the default) or kenken. `difficulty` is medium by default. `min_score` is the
    least score that `grade` may give, except that 5 and 6 ask for two and three expert steps. A
    Kakuro's `style` is classic or open. A KenKen has only the `operators` given, such as "+-", and
    at most `max_givens` one-cell cages.

    `layout` is a puzzle, or the text of a pattern, whose grid gets new clues. With `keep`, the
    clues that it has stay, and its digits become part of the solution.
    """
    job, wanted = job_and_rest(options)
    layout = wanted.pop("layout", None)
    if isinstance(layout, str):
        wanted["layout"] = read_pattern(layout.encode())
    elif layout is not None:
        wanted["layout"] = as_puzzle(layout)
    return generate_puzzle(recipe_for(size, chosen(difficulty), seed, wanted), job)


def _figure(value: object, marks: Marks = ()) -> Figure:
    if isinstance(value, Result) and value.solution:
        value = value.solution
    return marked(figure_of(value if isinstance(value, Solution) else as_puzzle(value)), marks)


@with_keywords
def render(
    puzzles: Puzzle | Solution | Result | Iterable[Puzzle | Solution],
    path: Path | None = None,
    *,
    format: str | None = None,
    solutions: bool = False,
    marks: Marks = (),
    **options: Unpack[_RenderOptions],
) -> Any:
    """Draws one puzzle as SVG (a str), or any number as a PDF book (bytes).

    If `path` is given, the result is also written there. `format` is svg or pdf, by default as
    `path` ends. `solutions` fills in the SVG, or adds pages to the book. `marks` are cells to
    highlight, or a result of `check`, `explain` or `hint`.

    A book is on `paper` a4, a5, letter or a size such as "6x9in", with 1, 2, 4 or 6 puzzles
    `per_page`, and a `gutter` such as "12mm" for the binding. `by_level` puts the easiest first,
    and `sections` also starts each level on a new page. `title_page` (with the `author`) and
    `rules` add those pages at the front, and `notice` is the text, and not the file, of one more,
    such as the copyright.
    """
    if isinstance(puzzles, Iterable) and not isinstance(puzzles, Solution | str):
        figures = [_figure(value, marks) for value in puzzles]
    else:
        figures = [_figure(puzzles, marks)]
    format = format or (format_of(path) if path else "svg")
    job, book = job_and_rest(options)
    data = picture(figures, format, book | {"solutions": solutions}, job, warn=log_warnings)
    if path:
        write_atomically(path, [data])
    return data.decode() if format == "svg" else data
