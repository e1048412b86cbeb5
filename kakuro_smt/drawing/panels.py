"""This module draws a sequence of figures as panels, like a comic, each above its caption.

A hint with what-ifs needs this: it has one panel for each what-if, and a last one for its digit.
"""

from math import ceil, sqrt
from textwrap import wrap

from .drawing import Drawing, Label, Placed, Shape
from .figure import Figure
from .grid import draw

_FONT = 0.3
"""A caption has this font size. Lengths here are in cells."""
_LEADING = 0.4
"""A caption's lines are this far apart."""
_GAP = 0.6
"""Two panels are this far apart."""
_LETTER_WIDTH = 0.52 * _FONT
_LEAST_WIDTH = 8
"""A panel is at least this wide, so that its caption has room."""
_ZOOM = 1.4
"""Panels are enlarged by this factor, since the links' numbers leave less room for pencil marks."""
_LEGEND = (
    "A black disc is the supposed digit, a ring one that follows from it, and a stroke a lost "
    "candidate. Each link's number is on the cells that it changes. "
    "The last link, with a !, is the contradiction: the heavy frame cannot be filled."
)


def _captioned(figure: Figure) -> Drawing:
    grid = draw(figure)
    width, y = max(_ZOOM * grid.width, _LEAST_WIDTH), _ZOOM * grid.height
    shapes: list[Shape] = [Placed(0, 0, _ZOOM, grid)]
    for paragraph in (*figure.caption, *([_LEGEND] if figure.what_if else [])):
        y += _LEADING / 3
        for line in wrap(paragraph, int(width / _LETTER_WIDTH)):
            y += _LEADING
            shapes.append(Label(0, y, line, _FONT, "start"))
    return Drawing(width, y + _LEADING / 2, shapes, grid.title)


def draw_panels(figure: Figure) -> Drawing:
    """Draws the figures in `figure.before` and then the figure itself, in a grid of panels."""
    if not figure.before:
        return draw(figure)
    panels = [_captioned(each) for each in (*figure.before, figure)]
    columns, step = ceil(sqrt(len(panels))), panels[0].width + _GAP
    shapes: list[Shape] = []
    top = 0.0
    for start in range(0, len(panels), columns):
        row = panels[start : start + columns]
        shapes += [Placed(step * column, top, 1, panel) for column, panel in enumerate(row)]
        top += max(panel.height for panel in row) + _GAP
    return Drawing(step * columns - _GAP, top - _GAP, shapes, panels[0].title)
