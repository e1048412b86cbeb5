"""This module turns a figure into a drawing, in which the side of a cell is one unit."""

from collections.abc import Callable, Iterator
from functools import partial
from math import ceil

from ..common.coordinates import PRINTED_SIGNS, axis_labels
from ..core.errors import printable
from ..core.puzzle.model import Cell, Entry, Kakuro, KenKen, Puzzle
from .drawing import (
    BLACK,
    WHITE,
    Drawing,
    Label,
    Placed,
    Rectangle,
    Segment,
    Shape,
    Stroke,
    centred,
)
from .figure import ClueKey, Figure, wall_test
from .what_if import what_if_shapes

_THIN = 0.02
"""The line between two cells has this width."""
_THICK = 0.06
"""The grid's outline and a cage's walls have this width."""
_FILLED = 0.8
"""A filled cell has this grey, where 0 is black and 1 is white."""
_MARKED = 0.93
"""A highlighted cell has this grey."""
_PENCIL = 0.25
"""Pencil marks, and the numbers of the rows and columns, have this grey."""
_FRAME = 0.4
"""The frame around a highlighted cell has this grey."""
_INSIDE_CAGE = 0.55
"""The lines within a cage have this grey."""
_SUM_SIZE = 0.35
"""A Kakuro's clue has this font size."""
_CAGE_SIZE = 0.24
"""A cage's label has this font size."""
_DIGIT_WIDTH = 0.66
"""A digit's width is this share of the font size."""


def _is_marked(figure: Figure, key: ClueKey) -> bool:
    return key in figure.clues or key == figure.culprit


def _clue(figure: Figure, key: ClueKey, x: float, y: float, text: str, size: float) -> list[Shape]:
    """Returns the shapes of a clue's text, centred at (x, y).

    A marked clue is white on black, which shows on any printer. If the figure has a culprit, only
    that is drawn so, and the other marked clues get an outline.
    """
    label = centred(x, y, text, size)
    if not _is_marked(figure, key):
        return [label]
    width, height = size * (_DIGIT_WIDTH * len(text) + 0.2), size * 1.15
    left, top = x - width / 2, y - height / 2
    black = Rectangle(left, top, width, height, BLACK, size / 5)
    if figure.culprit in (None, key):
        return [black, label._replace(grey=WHITE)]
    white = Rectangle(
        left + _THIN, top + _THIN, width - 2 * _THIN, height - 2 * _THIN, WHITE, size / 7
    )
    return [black, white, label]


def _edges(puzzle: Puzzle, is_drawn: Callable[[Cell, Cell], bool]) -> list[Segment]:
    """Returns the edges between neighbouring cells for which `is_drawn` is true."""
    cells = [(x, y) for y in range(puzzle.height) for x in range(puzzle.width)]
    vertical = [(x, y, x, y + 1) for x, y in cells if x and is_drawn((x - 1, y), (x, y))]
    horizontal = [(x, y, x + 1, y) for x, y in cells if y and is_drawn((x, y - 1), (x, y))]
    return [*vertical, *horizontal]


def _outline(left: float, top: float, right: float, bottom: float) -> list[Segment]:
    horizontal = [(left, y, right, y) for y in (top, bottom)]
    return horizontal + [(x, top, x, bottom) for x in (left, right)]


def _grid_lines(puzzle: Puzzle, grey: float) -> Iterator[Stroke]:
    across = [(0, y, puzzle.width, y) for y in range(puzzle.height + 1)]
    down = [(x, 0, x, puzzle.height) for x in range(puzzle.width + 1)]
    yield Stroke([*across, *down], _THIN, grey)
    yield Stroke(_outline(0, 0, puzzle.width, puzzle.height), _THICK)


def _kakuro(puzzle: Kakuro, figure: Figure) -> Iterator[Shape]:
    yield from (Rectangle(x, y, 1, 1, _FILLED) for x, y in sorted(puzzle.filled - figure.cells))
    clued = sorted({(clue.x, clue.y) for clue in puzzle.clues})
    yield Stroke([(x, y, x + 1, y + 1) for x, y in clued], _THIN, square_ends=False)
    yield from _grid_lines(puzzle, BLACK)
    yield Stroke(_edges(puzzle, lambda a, b: puzzle.is_open(a) != puzzle.is_open(b)), 2 * _THIN)
    for (x, y, direction), text in figure.clue_texts(puzzle).items():
        dx, dy = (0.71, 0.27) if direction == "h" else (0.29, 0.74)
        size = _SUM_SIZE * min(1, 2 / len(text))
        yield from _clue(figure, (x, y, direction), x + dx, y + dy, text, size)


def _kenken(puzzle: KenKen, figure: Figure) -> Iterator[Shape]:
    yield from _grid_lines(puzzle, _INSIDE_CAGE)
    yield Stroke(_edges(puzzle, wall_test(puzzle)), _THICK)
    for target, op, ((x, y), *_) in puzzle.cages:
        text = f"{target}{PRINTED_SIGNS.get(op, op)}"
        size = min(_CAGE_SIZE, 0.8 / (_DIGIT_WIDTH * len(text)))
        if _is_marked(figure, key := (x, y, "cage")):
            middle = x + 0.1 + size * _DIGIT_WIDTH * len(text) / 2
            yield from _clue(figure, key, middle, y + 0.2, text, size)
        else:
            yield Label(x + 0.08, y + 0.28, text, size, "start", max_width=0.86)


def _digits(figure: Figure) -> Iterator[Shape]:
    givens = {(x, y) for x, y, _ in figure.puzzle.givens}
    size, middle = (0.62, 0.5) if isinstance(figure.puzzle, Kakuro) else (0.5, 0.62)
    for (x, y), digit in figure.digits.items():
        if (x, y) in figure.second_digits:
            text = f"{digit}/{figure.second_digits[x, y]}"
            yield centred(x + 0.5, y + middle, text, 1.2 / len(text), bold=True)
        elif _is_marked(figure, key := (x, y, "given")):
            yield from _clue(figure, key, x + 0.5, y + middle, str(digit), size)
        else:
            yield centred(x + 0.5, y + middle, str(digit), size, bold=(x, y) in givens)


def _pencil_position(figure: Figure, candidate: Entry) -> tuple[float, float, float]:
    """Returns the centre and the font size of one pencil mark.

    Each digit has a fixed place in its cell, as on a keypad. Room is left at the top for a cage's
    clue or for the numbers of a what-if's links.
    """
    puzzle, (x, y, digit) = figure.puzzle, candidate
    top = 0.1 if isinstance(puzzle, Kakuro) and not figure.what_if else 0.33
    columns = 3 if puzzle.largest_digit <= 9 else 4
    width, height = 0.8 / columns, (0.9 - top) / max(2, ceil(puzzle.largest_digit / columns))
    row, column = divmod(digit - 1, columns)
    size = 1.1 * min(width, height)
    return x + 0.1 + (column + 0.5) * width, y + top + (row + 0.5) * height, size


def _pencil_marks(figure: Figure) -> Iterator[Shape]:
    for cell, digits in figure.pencil.items():
        for digit in digits:
            x, y, size = _pencil_position(figure, (*cell, digit))
            yield centred(x, y, str(digit), size)._replace(grey=_PENCIL)
    if figure.what_if:
        yield from what_if_shapes(figure.what_if, partial(_pencil_position, figure))


def _with_axis_labels(grid: Drawing, columns: list[str], rows: list[str]) -> Drawing:
    margin, size = max(0.5, 0.22 * len(rows[-1])), 0.3
    first = margin + _THICK / 2 + 0.5
    labels = [centred(first + x, margin - 0.25, text, size) for x, text in enumerate(columns)]
    labels += [centred(margin / 2 - 0.05, first + y, text, size) for y, text in enumerate(rows)]
    shapes: list[Shape] = [label._replace(grey=_PENCIL) for label in labels]
    shapes.append(Placed(margin, margin, 1, grid))
    return Drawing(grid.width + margin, grid.height + margin, shapes, grid.title)


def draw(figure: Figure, with_axes: bool = True) -> Drawing:
    """Returns the drawing of a figure.

    A figure with marks accompanies sentences that name its cells. So its rows and columns are
    numbered along the edges, unless `with_axes` is false.
    """
    puzzle = figure.puzzle
    frames = [_outline(x + 0.04, y + 0.04, x + 0.96, y + 0.96) for x, y in sorted(figure.framed)]
    shapes = [
        Rectangle(0, 0, puzzle.width, puzzle.height, WHITE),
        *(Rectangle(x, y, 1, 1, _MARKED) for x, y in sorted(figure.cells)),
        *(Stroke(frame, _THICK, _FRAME) for frame in frames),  # a light grey alone may not print
        *(_kakuro(puzzle, figure) if isinstance(puzzle, Kakuro) else _kenken(puzzle, figure)),
        *_digits(figure),
        *_pencil_marks(figure),
    ]
    inner = Placed(_THICK / 2, _THICK / 2, 1, Drawing(puzzle.width, puzzle.height, shapes))
    grid = Drawing(puzzle.width + _THICK, puzzle.height + _THICK, [inner], printable(puzzle.title))
    if with_axes and figure.has_marks:
        return _with_axis_labels(
            grid, *axis_labels(puzzle.width, puzzle.height, figure.coordinates)
        )
    return grid


def headed(drawing: Drawing, title: str) -> Drawing:
    """Returns the drawing on a white background, with a margin and `title` above it."""
    margin = 0.25
    size = max(0.4, drawing.width / 28)
    top = margin + (1.5 * size if title else 0)
    width, height = drawing.width + 2 * margin, drawing.height + top + margin
    shapes: list[Shape] = [Rectangle(0, 0, width, height, WHITE), Placed(margin, top, 1, drawing)]
    if title:
        baseline = margin + 0.85 * size
        shapes.append(Label(margin, baseline, title, size, "start", True, max_width=drawing.width))
    return Drawing(width, height, shapes, title)
