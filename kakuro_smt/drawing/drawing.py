"""The drawing model: three kinds of shape, in greys. y grows downwards."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

BLACK, WHITE = 0.0, 1.0
_DIGIT_HEIGHT = 0.73  # as a part of the font size
Segment = tuple[float, float, float, float]  # x1, y1, x2, y2


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    grey: float
    radius: float = 0


class Stroke(NamedTuple):
    """Straight lines of one kind."""

    lines: Sequence[Segment]
    width: float
    grey: float = BLACK
    square_ends: bool = True


class Label(NamedTuple):
    """One line of text. `y` is its baseline; text wider than `room` is made to fit."""

    x: float
    y: float
    text: str
    size: float
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    grey: float = BLACK
    room: float = 0


class Placed(NamedTuple):
    """Another drawing, scaled, with its top left corner at (x, y)."""

    x: float
    y: float
    scale: float
    drawing: "Drawing"


Shape = Box | Stroke | Label | Placed


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: Sequence[Shape]
    title: str = ""


def centred(x: float, y: float, text: str, size: float, bold: bool = False) -> Label:
    """Digits with their middle at (x, y)."""
    return Label(x, y + size * _DIGIT_HEIGHT / 2, text, size, bold=bold)


def fitted(drawing: Drawing, x: float, y: float, width: float, height: float) -> Placed:
    """As large as fits the box, centred at its top."""
    scale = min(width / drawing.width, height / drawing.height)
    return Placed(x + (width - scale * drawing.width) / 2, y, scale, drawing)
