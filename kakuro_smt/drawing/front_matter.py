"""This module draws the pages before a book's puzzles: title, notice, contents and rules."""

from collections.abc import Iterator, Sequence
from itertools import product

from ..core.errors import InputError
from ..core.puzzle.model import Entry
from .drawing import Drawing, Label, Shape, Stroke, fitted
from .figure import figure_of
from .grid import draw
from .lessons import Lesson
from .lettering import wrapped
from .minimums import SMALLEST_TYPE, THINNEST_LINE, legible_scale
from .paper import Frame

_LEADING = 1.45
"""Lines of text are this many times the font size apart."""
_SMALLEST_CELL = 2.4
"""A cell of a worked example is at least this many times the font size wide."""
_LARGEST_CELL = 3.6
"""It is at most this many times as wide, unless its clues need more."""
_TEXT_SIZES = (12, 11, 10, 9, 8, 7, 6)
_NOTICE_SIZES = (9, 8, SMALLEST_TYPE)
_SAMPLE_SIDE = 54
"""The title page's grid takes this percentage of the frame's width, or more if its clues need it.
"""
_LARGEST_SAMPLE = 70
"""The grid is left out if it would take more than this percentage."""
_MOST_TITLE_LINES = 3
_TITLE_SHRINK = 0.9
"""A title with more lines is shrunk by this factor, again and again."""
_TALLEST_ENTRY = 28
"""A line of the contents is at most this many points high."""


def title_page(
    title: str, subtitle: str, author: str, samples: Sequence[Drawing], frame: Frame
) -> Iterator[Shape]:
    """Yields the shapes of the title page, with the first of `samples` that is legible on it.

    Every position and size is a fraction of the frame, so the page looks alike on any paper.
    """
    unit = min(frame.width, frame.height / 1.5) / 100
    size = 10 * unit
    while len(lines := wrapped(title, size, frame.width, bold=True)) > _MOST_TITLE_LINES:
        size *= _TITLE_SHRINK
    baseline = frame.top + 0.24 * frame.height
    for above, line in enumerate(reversed(lines)):
        y = baseline - 1.2 * size * above
        yield Label(frame.middle, y, line, size, bold=True, max_width=frame.width)
    rule = baseline + 6 * unit
    yield Stroke([(frame.middle - 12 * unit, rule, frame.middle + 12 * unit, rule)], 1)
    yield Label(frame.middle, rule + 9 * unit, subtitle, 4 * unit, max_width=frame.width)
    for sample in samples:
        side = max(_SAMPLE_SIDE * unit, legible_scale(sample) * max(sample.width, sample.height))
        if side <= _LARGEST_SAMPLE * unit:
            yield fitted(sample, frame.middle - side / 2, rule + 18 * unit, side, side)
            break
    yield Label(frame.middle, frame.bottom - 4 * unit, author, 4.5 * unit, max_width=frame.width)


def contents(entries: Sequence[tuple[str, int]], frame: Frame) -> Iterator[Shape]:
    """Yields the table of contents. An entry is the name of a part and its first page's number."""
    step = min(_TALLEST_ENTRY, frame.height / len(entries))
    size = 0.42 * step
    for index, (name, page) in enumerate(entries):
        y = frame.top + step * index + 1.4 * size
        yield Label(frame.left, y, name, size, "start", max_width=frame.width - 3 * size)
        yield Label(frame.right, y, str(page), size, "end")
        rule = y + 0.7 * size
        yield Stroke([(frame.left, rule, frame.right, rule)], THINNEST_LINE, 0.6)


def _paragraph(text: str, size: float, frame: Frame) -> list[Label]:
    lines = enumerate(wrapped(text, size, frame.width))
    top = frame.top + size
    return [Label(frame.left, top + _LEADING * size * i, line, size, "start") for i, line in lines]


def notice_page(text: str, frame: Frame) -> Iterator[Label]:
    """Yields the setter's own text at the foot of the page, where a copyright notice stands."""
    for size in _NOTICE_SIZES:
        typed = text.strip().expandtabs().splitlines()
        lines = [part for line in typed for part in wrapped(line, size, frame.width) or [""]]
        if _LEADING * size * len(lines) <= frame.height:
            for index, line in enumerate(lines, 1):
                y = frame.bottom - _LEADING * size * (len(lines) - index)
                yield Label(frame.left, y, line, size, "start", max_width=frame.width)
            return
    raise InputError("the notice is too long for one page")


def _illustrated(lesson: Lesson) -> Iterator[tuple[str, Drawing]]:
    """Yields each step's text, with a grid that marks the step's clues and its new digits."""
    placed: list[Entry] = []
    for step in lesson.steps:
        placed += step.placed
        new = frozenset((x, y) for x, y, _ in step.placed)
        figure = figure_of(lesson.example, placed)._replace(cells=new, clues=frozenset(step.clues))
        yield step.text, draw(figure, with_axes=False)


def _lesson(lesson: Lesson, size: float, least_cell: float, frame: Frame) -> list[Shape] | None:
    """Lays out the lesson in text of this size. Returns None if it does not fit the frame."""
    shapes: list[Shape] = []
    line = _LEADING * size
    for rule in lesson.rules:
        labels = _paragraph(rule, size, frame)
        shapes += labels
        frame = frame.below(line * (len(labels) + 0.5))
    shapes.append(Label(frame.left, frame.top + line, "A worked example", size + 1, "start", True))
    frame = frame.below(2 * line)
    cell = (frame.height / len(lesson.steps) - line) / lesson.example.height
    cell = max(least_cell, _SMALLEST_CELL * size, min(_LARGEST_CELL * size, cell))
    width, height = cell * lesson.example.width, cell * lesson.example.height
    for text, drawing in _illustrated(lesson):
        beside = frame._replace(left=frame.left + width + line, width=frame.width - width - line)
        labels = _paragraph(text, size, beside)
        shapes += [fitted(drawing, frame.left, frame.top, width, height), *labels]
        frame = frame.below(max(height, line * len(labels)) + line)
    return shapes if frame.height >= -line else None


def rules_page(lesson: Lesson, frame: Frame) -> list[Shape]:
    """Returns the page of rules, in the largest text that fits.

    The example's clues are kept legible if any size of text leaves room for that.
    """
    example = draw(figure_of(lesson.example))
    legible_cell = legible_scale(example) * example.width / lesson.example.width
    for least_cell, size in product((legible_cell, 0), _TEXT_SIZES):
        if shapes := _lesson(lesson, size, least_cell, frame):
            return shapes
    raise InputError("this paper has no room for the page of rules")
