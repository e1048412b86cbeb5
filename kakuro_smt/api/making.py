"""Grading, making and drawing puzzles."""

from collections.abc import Iterable
from threading import Event
from typing import Any

from ..analysis.grading import Grade, grade_puzzle
from ..files import Path, write_atomically
from ..generator.recipe import generate_puzzle, recipe_for
from ..job import Job, Listener
from ..pipeline import Result
from ..puzzle.model import Puzzle, Solution
from ..rendering.figure import Figure, figure_of, format_of
from ..rendering.marks import Marks, marked
from ..rendering.printing import Style, picture
from .arguments import as_puzzle


def grade(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    memory: float | None = None,
    cancel: Event | None = None,
    progress: Listener | None = None,
) -> Grade:
    """The level and score of a puzzle with one solution."""
    return grade_puzzle(as_puzzle(puzzle), Job(timeout, memory, cancel, progress))


def generate(
    size: int | str | tuple[int, int] | None = None,
    difficulty: str = "medium",
    seed: int | None = None,
    *,
    kind: str | None = None,
    layout: Puzzle | None = None,
    timeout: float | None = None,
    memory: float | None = None,
    cancel: Event | None = None,
    progress: Listener | None = None,
) -> Puzzle:
    """A new puzzle with one solution and exactly this level. The same seed gives the same puzzle.

    `size` is 10, "12x8" or (12, 8), and counts a Kakuro's top row and left column of clues. `kind`
    is kakuro (the default) or kenken. A `layout` is a puzzle whose pattern gets new clues.
    """
    recipe = recipe_for(size, difficulty, seed, kind, None if layout is None else as_puzzle(layout))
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
    timeout: float | None = None,
    memory: float | None = None,
    cancel: Event | None = None,
    progress: Listener | None = None,
) -> Any:
    """One puzzle as SVG (a str) or any number as a PDF book (bytes). `path` gets a copy.

    `format` is svg or pdf, by default as `path` ends. `solutions` fills the SVG, or adds pages to
    the book. `marks` are cells, or a result of `check` or `explain`. A book is on `paper` a4 or
    letter, with 1, 2, 4 or 6 puzzles `per_page`; `by_level` puts the easiest first.
    """
    if isinstance(puzzles, Iterable) and not isinstance(puzzles, Solution | str):
        figures = [_figure(value, marks) for value in puzzles]
    else:
        figures = [_figure(puzzles, marks)]
    format = format or (format_of(path) if path else "svg")
    style = Style(format, solutions, title, paper.lower(), per_page, by_level)
    data = picture(figures, style, Job(timeout, memory, cancel, progress))
    if path:
        write_atomically(path, [data])
    return data.decode() if format == "svg" else data
