"""This module writes a drawing as SVG."""

from collections.abc import Iterator
from html import escape

from ..core.errors import printable
from .drawing import Drawing, Label, Placed, Rectangle, Stroke

_PIXELS = 44
"""A cell is this many pixels wide.

Coordinates are multiplied here and not by a transform, since viewers render tiny fonts badly.
"""
_FONTS = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
_LETTER_WIDTH = 0.6
"""A letter's width is taken to be this share of the font size."""


def _n(number: float) -> str:
    """Writes a number with at most two decimals, which keeps the file small."""
    return f"{number:.2f}".rstrip("0").rstrip(".")


def _colour(grey: float) -> str:
    return "#" + f"{round(255 * grey):02x}" * 3


def _label(label: Label, left: float, top: float, scale: float) -> str:
    text, size = printable(label.text), label.size
    if label.max_width:  # the viewer's font is unknown, so this is an estimate
        size = min(size, label.max_width / (_LETTER_WIDTH * max(1, len(text))))
    return (
        f'<text x="{_n(left + scale * label.x)}" y="{_n(top + scale * label.y)}"'
        f' font-size="{_n(scale * size)}"'
        + (f' text-anchor="{label.anchor}"' if label.anchor != "start" else "")
        + (' font-weight="bold"' if label.bold else "")
        + (f' fill="{_colour(label.grey)}"' if label.grey else "")
        + f">{escape(text)}</text>"
    )


def _elements(drawing: Drawing, left: float, top: float, scale: float) -> Iterator[str]:
    def point(x: float, y: float) -> str:
        return f"{_n(left + scale * x)} {_n(top + scale * y)}"

    for shape in drawing.shapes:
        match shape:
            case Rectangle(x, y, width, height, grey, radius):
                yield (
                    f'<rect x="{_n(left + scale * x)}" y="{_n(top + scale * y)}"'
                    f' width="{_n(scale * width)}" height="{_n(scale * height)}"'
                    + (f' rx="{_n(scale * radius)}"' if radius else "")
                    + f' fill="{_colour(grey)}"/>'
                )
            case Stroke(lines, width, grey, square_ends) if lines:
                path = "".join(f"M{point(*line[:2])}L{point(*line[2:])}" for line in lines)
                yield (
                    f'<path d="{path}" stroke="{_colour(grey)}" stroke-width="{_n(scale * width)}"'
                    f' stroke-linecap="{"square" if square_ends else "butt"}" fill="none"/>'
                )
            case Label():
                yield _label(shape, left, top, scale)
            case Placed(x, y, factor, inner):
                yield from _elements(inner, left + scale * x, top + scale * y, scale * factor)


def to_svg(drawing: Drawing) -> str:
    width, height = _n(_PIXELS * drawing.width), _n(_PIXELS * drawing.height)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" font-family="{_FONTS}">',
        *([f"<title>{escape(printable(drawing.title))}</title>"] if drawing.title else []),
        *_elements(drawing, 0, 0, _PIXELS),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"
