"""A drawing is a list of shapes that both SVG and PDF can show: rectangles, lines and text.

Colours are greys, from 0 for black to 1 for white. x grows to the right and y downwards.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

BLACK, WHITE = 0.0, 1.0
_DIGIT_HEIGHT = 0.73
"""A digit's height is this share of the font size."""
Segment = tuple[float, float, float, float]  # x1, y1, x2, y2


class Rectangle(NamedTuple):
    """A rectangle is filled with one grey. `radius` rounds its corners."""

    x: float
    y: float
    width: float
    height: float
    grey: float
    radius: float = 0


class Stroke(NamedTuple):
    """A stroke is a set of straight lines that share one width and one grey."""

    lines: Sequence[Segment]
    width: float
    grey: float = BLACK
    square_ends: bool = True


class Label(NamedTuple):
    """A label is one line of text, whose baseline is at `y`.

    If `max_width` is not 0, wider text is shrunk to fit it.
    """

    x: float
    y: float
    text: str
    size: float
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    grey: float = BLACK
    max_width: float = 0


class Placed(NamedTuple):
    """This shape is another drawing, scaled, with its top left corner at (x, y)."""

    x: float
    y: float
    scale: float
    drawing: "Drawing"


Shape = Rectangle | Stroke | Label | Placed


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: Sequence[Shape]
    title: str = ""


def centred(x: float, y: float, text: str, size: float, bold: bool = False) -> Label:
    """Returns a label for digits, whose middle and not whose baseline is at (x, y)."""
    return Label(x, y + size * _DIGIT_HEIGHT / 2, text, size, bold=bold)


def fitted(drawing: Drawing, x: float, y: float, width: float, height: float) -> Placed:
    """Scales the drawing to fill the given rectangle, and places it at the top, centred."""
    scale = min(width / drawing.width, height / drawing.height)
    return Placed(x + (width - scale * drawing.width) / 2, y, scale, drawing)
