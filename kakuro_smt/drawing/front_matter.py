"""What comes before the puzzles of a book: its title page, its contents and the rules."""

from collections.abc import Iterator, Sequence

from ..core.errors import InputError
from ..core.puzzle.model import Entry
from .drawing import Drawing, Label, Shape, Stroke, fitted
from .figure import Figure, figure_of
from .grid import draw
from .lessons import Lesson
from .lettering import wrapped
from .paper import Frame

_LEADING = 1.45  # font sizes from one line of text to the next
_SMALLEST_CELL, _LARGEST_CELL = 2.4, 3.6  # font sizes along an example's cell
_TEXT_SIZES = (12, 11, 10, 9, 8, 7, 6)
_MOST_TITLE_LINES, _TITLE_SHRINK = 3, 0.9
_TALLEST_ENTRY = 28  # points for a line of the contents


def title_page(
    title: str, blurb: str, author: str, sample: Figure, frame: Frame
) -> Iterator[Shape]:
    """Everything is placed and sized by the frame, so the page looks alike on any paper."""
    unit = min(frame.width, frame.height / 1.5) / 100
    size = 10 * unit
    while len(lines := wrapped(title, size, frame.width, bold=True)) > _MOST_TITLE_LINES:
        size *= _TITLE_SHRINK
    baseline = frame.top + 0.24 * frame.height
    for above, line in enumerate(reversed(lines)):
        y = baseline - 1.2 * size * above
        yield Label(frame.middle, y, line, size, bold=True, room=frame.width)
    rule = baseline + 6 * unit
    yield Stroke([(frame.middle - 12 * unit, rule, frame.middle + 12 * unit, rule)], 1)
    yield Label(frame.middle, rule + 9 * unit, blurb, 4 * unit, room=frame.width)
    side = 54 * unit
    yield fitted(draw(sample), frame.middle - side / 2, rule + 22 * unit, side, side)
    yield Label(frame.middle, frame.bottom - 8 * unit, author, 4.5 * unit, room=frame.width)


def contents(entries: Sequence[tuple[str, int]], frame: Frame) -> Iterator[Shape]:
    """`entries` are the names of the parts, each with its first page."""
    step = min(_TALLEST_ENTRY, frame.height / len(entries))
    size = 0.42 * step
    for index, (name, page) in enumerate(entries):
        y = frame.top + step * index + 1.4 * size
        yield Label(frame.left, y, name, size, "start", room=frame.width - 3 * size)
        yield Label(frame.right, y, str(page), size, "end")
        yield Stroke([(frame.left, y + 0.7 * size, frame.right, y + 0.7 * size)], 0.4, 0.6)


def _paragraph(text: str, size: float, frame: Frame) -> list[Label]:
    lines = enumerate(wrapped(text, size, frame.width))
    top = frame.top + size
    return [Label(frame.left, top + _LEADING * size * i, line, size, "start") for i, line in lines]


def _illustrated(lesson: Lesson) -> Iterator[tuple[str, Drawing]]:
    """Each step, and the example after it, with its clues and its new digits marked."""
    placed: list[Entry] = []
    for step in lesson.steps:
        placed += step.placed
        new = frozenset((x, y) for x, y, _ in step.placed)
        figure = figure_of(lesson.example, placed)._replace(cells=new, clues=frozenset(step.clues))
        yield step.text, draw(figure, coordinates=False)


def _lesson(lesson: Lesson, size: float, frame: Frame) -> list[Shape] | None:
    """The lesson in text of this size, if it fits the frame."""
    shapes: list[Shape] = []
    line = _LEADING * size
    for rule in lesson.rules:
        labels = _paragraph(rule, size, frame)
        shapes += labels
        frame = frame.below(line * (len(labels) + 0.5))
    shapes.append(Label(frame.left, frame.top + line, "A worked example", size + 1, "start", True))
    frame = frame.below(2 * line)
    cell = (frame.height / len(lesson.steps) - line) / lesson.example.height
    cell = max(_SMALLEST_CELL * size, min(_LARGEST_CELL * size, cell))
    width, height = cell * lesson.example.width, cell * lesson.example.height
    for text, drawing in _illustrated(lesson):
        beside = frame._replace(left=frame.left + width + line, width=frame.width - width - line)
        labels = _paragraph(text, size, beside)
        shapes += [fitted(drawing, frame.left, frame.top, width, height), *labels]
        frame = frame.below(max(height, line * len(labels)) + line)
    return shapes if frame.height >= -line else None


def rules_page(lesson: Lesson, frame: Frame) -> list[Shape]:
    """In the largest text that fits."""
    for size in _TEXT_SIZES:
        if shapes := _lesson(lesson, size, frame):
            return shapes
    raise InputError("this paper has no room for the page of rules")
