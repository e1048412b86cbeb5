"""This module draws a what-if over a grid: its supposed digit, its links and its contradiction."""

from collections.abc import Callable, Iterator

from ..core.puzzle.model import Cell, Entry
from ..play.walkthrough import Step
from .drawing import BLACK, WHITE, Label, Rectangle, Segment, Shape, Stroke, centred

PencilPosition = Callable[[Entry], tuple[float, float, float]]
"""This function gives the centre and the font size of the pencil mark (x, y, digit)."""

_LINE = 0.018
"""Rings and strokes through a digit have this width. Lengths here are in cells."""
_HEAVY = 0.11
"""The border around the cells of the contradiction has this width."""
_BADGE_HEIGHT = 0.22
"""A badge, which holds the number of a link, is this high."""
_BADGE_FONT = 0.19
_BADGE_GREY = 0.4
_INSET = 0.06
"""A badge is this far from the top right corner of its cell."""
_LETTER_WIDTH = 0.43
"""A letter's width is taken to be this share of the font size."""
_RING = 1.15
"""The ring around a digit is this many times the font size across."""


def _disc(x: float, y: float, diameter: float, grey: float) -> Rectangle:
    return Rectangle(x - diameter / 2, y - diameter / 2, diameter, diameter, grey, diameter / 2)


def _white(label: Label) -> Label:
    return label._replace(grey=WHITE, bold=True)


def _border(cells: tuple[Cell, ...]) -> Iterator[Segment]:
    """Yields the outline of a group of cells."""
    for x, y in cells:
        sides = {
            (x, y - 1): (x, y, x + 1, y),
            (x, y + 1): (x, y + 1, x + 1, y + 1),
            (x - 1, y): (x, y, x, y + 1),
            (x + 1, y): (x + 1, y, x + 1, y + 1),
        }
        yield from (side for neighbour, side in sides.items() if neighbour not in cells)


def _candidates(step: Step, position_of: PencilPosition) -> Iterator[Shape]:
    """Puts the supposed digit in a black disc, rings the forced ones, and strikes out the lost."""
    pencilled = {(x, y, digit) for x, y, digits in step.marks for digit in digits}
    (supposed,) = step.removed
    forced = [entry for link in step.links for entry in link.placed]
    lost = [entry for link in step.links for entry in link.removed if entry not in link.placed]
    strokes = []
    for x, y, size in map(position_of, sorted(pencilled.intersection(lost))):
        strokes.append((x - size / 2.5, y + size / 2.5, x + size / 2.5, y - size / 2.5))
    yield Stroke(strokes, _LINE)
    for entry in (supposed, *forced):
        x, y, size = position_of(entry)
        digit = centred(x, y, str(entry[2]), 0.9 * size, bold=True)
        yield _disc(x, y, _RING * size, BLACK)
        if entry == supposed:
            yield _white(digit)
        else:
            yield from (_disc(x, y, _RING * size - 2 * _LINE, WHITE), digit)


def _badges(step: Step) -> Iterator[Shape]:
    """Draws each link's number in the top right corner of every cell that the link changes.

    The last link is the contradiction, which changes no cell. Its number goes into the cell of its
    group that has the fewest other numbers.
    """
    texts: dict[Cell, list[str]] = {}
    *links, last = step.links
    for number, link in enumerate(links, 1):
        for cell in dict.fromkeys(entry[:2] for entry in link.removed):
            texts.setdefault(cell, []).append(f"{number})")
    roomiest = min(reversed(last.cells), key=lambda cell: len(texts.get(cell, ())))
    texts.setdefault(roomiest, []).append(f"{len(step.links)})!")
    for (x, y), numbers in texts.items():
        text = "".join(numbers)
        width, right = _BADGE_FONT * (len(text) + 1) * _LETTER_WIDTH, x + 1 - _INSET
        yield Rectangle(right - width, y + _INSET, width, _BADGE_HEIGHT, _BADGE_GREY)
        yield _white(centred(right - width / 2, y + _INSET + _BADGE_HEIGHT / 2, text, _BADGE_FONT))


def what_if_shapes(step: Step, position_of: PencilPosition) -> Iterator[Shape]:
    yield Stroke(list(_border(step.links[-1].cells)), _HEAVY)
    yield from _badges(step)
    yield from _candidates(step, position_of)
