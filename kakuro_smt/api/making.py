"""Grading, making and drawing puzzles."""

from collections.abc import Iterable
from threading import Event
from typing import Any

from ..core.job import Job, Listener
from ..core.pipeline import Result
from ..core.puzzle.model import Puzzle, Solution
from ..drawing.figure import Figure, figure_of, format_of
from ..drawing.marks import Marks, marked
from ..drawing.printing import Style, picture
from ..files import Path, write_atomically
from ..making.patterns import read_pattern
from ..making.recipe import recipe_for
from ..making.setting import generate_puzzle
from ..play.grading import Grade, grade_puzzle
from .arguments import as_puzzle


class _Default(str):
    """A value that the caller did not choose, so that a theme or a score may overrule it."""


_MEDIUM = _Default("medium")


def grade(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    memory: float | None = None,
    cancel: Event | None = None,
    progress: Listener | None = None,
) -> Grade:
    """The level and score of a puzzle with one solution, and where its hard steps fall."""
    return grade_puzzle(as_puzzle(puzzle), Job(timeout, memory, cancel, progress))


def generate(
    size: int | str | tuple[int, int] | None = None,
    difficulty: str | None = _MEDIUM,
    seed: int | None = None,
    *,
    kind: str | None = None,
    layout: Puzzle | str | None = None,
    style: str = "classic",
    keep: bool = False,
    min_score: float | None = None,
    operators: str | None = None,
    max_givens: int | None = None,
    timeout: float | None = None,
    memory: float | None = None,
    cancel: Event | None = None,
    progress: Listener | None = None,
) -> Puzzle:
    """A new puzzle with one solution and exactly this level. The same seed gives the same puzzle.

    `size` is 10, "12x8" or (12, 8), and counts a Kakuro's top row and left column of clues. `kind`
    is kakuro (the default) or kenken. `difficulty` is medium by default, and `min_score` asks for
    a hard puzzle of its level. A Kakuro's `style` is classic or open. A KenKen has only the
    `operators` given, such as "+-", and at most `max_givens` one-cell cages.

    A `layout` is a puzzle, or the text of a pattern, that gets new clues. With `keep`, the clues
    that it has stay, and its digits become part of the solution.
    """
    if isinstance(layout, str):
        layout = read_pattern(layout.encode())
    recipe = recipe_for(
        size,
        None if isinstance(difficulty, _Default) else difficulty,
        seed,
        kind,
        None if layout is None else as_puzzle(layout),
        style=style,
        keep=keep,
        min_score=min_score,
        operators=operators,
        max_givens=max_givens,
    )
    return generate_puzzle(recipe, Job(timeout, memory, cancel, progress))


def _figure(value: object, marks: Marks = ()) -> Figure:
    if isinstance(value, Result) and value.solution:
        value = value.solution
    if isinstance(value, Solution):
        return marked(figure_of(value.puzzle, value.cells), marks)
    return marked(figure_of(as_puzzle(value)), marks)


def render(
    puzzles: Puzzle | Solution | Result | Iterable[Puzzle | Solution],
    path: Path | None = None,
    *,
    format: str | None = None,
    solutions: bool = False,
    marks: Marks = (),
    title: str | None = None,
    paper: str = "a4",
    per_page: int | None = None,
    by_level: bool = False,
    gutter: str | None = None,
    title_page: bool = False,
    author: str | None = None,
    rules: bool = False,
    sections: bool = False,
    timeout: float | None = None,
    memory: float | None = None,
    cancel: Event | None = None,
    progress: Listener | None = None,
) -> Any:
    """One puzzle as SVG (a str) or any number as a PDF book (bytes). `path` gets a copy.

    `format` is svg or pdf, by default as `path` ends. `solutions` fills the SVG, or adds pages to
    the book. `marks` are cells, or a result of `check` or `explain`. A book is on `paper` a4, a5,
    letter or a size such as "6x9in", with 1, 2, 4 or 6 puzzles `per_page`, and a `gutter` such as
    "12mm" for the binding. `by_level` puts the easiest first, and `sections` also starts each level
    on a new page. `title_page` (with the `author`) and `rules` add those pages at the front.
    """
    if isinstance(puzzles, Iterable) and not isinstance(puzzles, Solution | str):
        figures = [_figure(value, marks) for value in puzzles]
    else:
        figures = [_figure(puzzles, marks)]
    format = format or (format_of(path) if path else "svg")
    book = (paper, per_page, by_level, gutter, title_page, author, rules, sections)
    style = Style(format, solutions, title, *book)
    data = picture(figures, style, Job(timeout, memory, cancel, progress))
    if path:
        write_atomically(path, [data])
    return data.decode() if format == "svg" else data
