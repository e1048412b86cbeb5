"""A figure as a drawing. One unit is one cell."""

from collections.abc import Callable, Iterator
from math import ceil

from ..core.errors import printable
from ..core.puzzle.model import Cell, Kakuro, KenKen
from .drawing import BLACK, WHITE, Box, Drawing, Label, Placed, Shape, Stroke
from .figure import ClueKey, Figure

_THIN, _THICK = 0.02, 0.06
_FILLED, _MARKED, _PENCIL = 0.8, 0.93, 0.25
_DIGIT_WIDTH, _DIGIT_HEIGHT = 0.66, 0.73
"""As parts of the font size."""
_SIGNS = {"*": "\u00d7", "/": "\u00f7", "-": "\u2212", "g": ""}

Line = tuple[float, float, float, float]


def _centred(x: float, y: float, text: str, size: float, bold: bool = False) -> Label:
    return Label(x, y + size * _DIGIT_HEIGHT / 2, text, size, bold=bold)


def _is_marked(figure: Figure, key: ClueKey) -> bool:
    return key in figure.clues or key == figure.culprit


def _badge(figure: Figure, key: ClueKey, x: float, y: float, text: str, size: float) -> list[Shape]:
    """A marked clue: white on black, which survives any printer, or outlined beside a culprit."""
    width, height = size * (_DIGIT_WIDTH * len(text) + 0.2), size * 1.15
    left, top, label = x - width / 2, y - height / 2, _centred(x, y, text, size)
    black = Box(left, top, width, height, BLACK, size / 5)
    if figure.culprit in (None, key):
        return [black, label._replace(grey=WHITE)]
    white = Box(left + _THIN, top + _THIN, width - 2 * _THIN, height - 2 * _THIN, WHITE, size / 7)
    return [black, white, label]


def _edges(width: int, height: int, between: Callable[[Cell, Cell], bool]) -> list[Line]:
    cells = [(x, y) for y in range(height) for x in range(width)]
    lines: list[Line] = [(x, y, x, y + 1) for x, y in cells if x and between((x - 1, y), (x, y))]
    return lines + [(x, y, x + 1, y) for x, y in cells if y and between((x, y - 1), (x, y))]


def _rules(width: int, height: int, grey: float) -> Iterator[Stroke]:
    across: list[Line] = [(0, y, width, y) for y in range(height + 1)]
    down: list[Line] = [(x, 0, x, height) for x in range(width + 1)]
    yield Stroke(across + down, _THIN, grey)
    yield Stroke([across[0], across[-1], down[0], down[-1]], _THICK)


def _kakuro(puzzle: Kakuro, figure: Figure) -> Iterator[Shape]:
    yield from (Box(x, y, 1, 1, _FILLED) for x, y in sorted(puzzle.filled - figure.cells))
    clued = sorted({(clue.x, clue.y) for clue in puzzle.clues})
    yield Stroke([(x, y, x + 1, y + 1) for x, y in clued], _THIN, square_ends=False)
    yield from _rules(puzzle.width, puzzle.height, BLACK)
    shore = _edges(puzzle.width, puzzle.height, lambda a, b: puzzle.is_open(a) != puzzle.is_open(b))
    yield Stroke(shore, 2 * _THIN)
    for (x, y, direction), text in figure.clue_texts(puzzle).items():
        dx, dy = (0.71, 0.27) if direction == "h" else (0.29, 0.74)
        size = 0.35 * min(1, 2 / len(text))
        if _is_marked(figure, key := (x, y, direction)):
            yield from _badge(figure, key, x + dx, y + dy, text, size)
        else:
            yield _centred(x + dx, y + dy, text, size)


def _kenken(puzzle: KenKen, figure: Figure) -> Iterator[Shape]:
    cage_of = {cell: index for index, cage in enumerate(puzzle.cages) for cell in cage.cells}
    yield from _rules(puzzle.size, puzzle.size, 0.55)
    yield Stroke(_edges(puzzle.size, puzzle.size, lambda a, b: cage_of[a] != cage_of[b]), _THICK)
    for target, op, ((x, y), *_) in puzzle.cages:
        text = f"{target}{_SIGNS.get(op, op)}"
        size = min(0.24, 0.8 / (_DIGIT_WIDTH * len(text)))
        if _is_marked(figure, key := (x, y, "cage")):
            middle = x + 0.1 + size * _DIGIT_WIDTH * len(text) / 2
            yield from _badge(figure, key, middle, y + 0.2, text, size)
        else:
            yield Label(x + 0.08, y + 0.28, text, size, "start", room=0.86)


def _digits(figure: Figure) -> Iterator[Shape]:
    puzzle = figure.puzzle
    givens = {given[:2] for given in puzzle.givens} if isinstance(puzzle, Kakuro) else set()
    size, middle = (0.62, 0.5) if isinstance(puzzle, Kakuro) else (0.5, 0.62)
    for (x, y), digit in figure.digits.items():
        if (x, y) in figure.rivals:
            text = f"{digit}/{figure.rivals[x, y]}"
            yield _centred(x + 0.5, y + middle, text, 1.2 / len(text), bold=True)
        elif _is_marked(figure, key := (x, y, "given")):
            yield from _badge(figure, key, x + 0.5, y + middle, str(digit), size)
        else:
            yield _centred(x + 0.5, y + middle, str(digit), size, bold=(x, y) in givens)


def _pencil_marks(figure: Figure) -> Iterator[Label]:
    """Each candidate has its own spot in a cell, as on a keypad. A cage's clue is above them."""
    puzzle = figure.puzzle
    largest, top = (9, 0.1) if isinstance(puzzle, Kakuro) else (puzzle.size, 0.33)
    columns = 3 if largest <= 9 else 4
    width, height = 0.8 / columns, (0.9 - top) / max(2, ceil(largest / columns))
    for (x, y), digits in figure.pencil.items():
        for digit in digits:
            row, column = divmod(digit - 1, columns)
            spot = x + 0.1 + (column + 0.5) * width, y + top + (row + 0.5) * height
            yield _centred(*spot, str(digit), 1.1 * min(width, height))._replace(grey=_PENCIL)


def _frames(figure: Figure) -> Iterator[Shape]:
    """A frame shows where a light grey may not print."""
    for x, y in sorted(figure.framed):
        left, top, right, bottom = x + 0.04, y + 0.04, x + 0.96, y + 0.96
        sides = [(left, top, right, top), (left, bottom, right, bottom)]
        yield Stroke([*sides, (left, top, left, bottom), (right, top, right, bottom)], _THICK, 0.4)


def _with_coordinates(grid: Drawing, columns: int, rows: int) -> Drawing:
    margin, size = 0.5, 0.3
    first = margin + _THICK / 2 + 0.5
    labels = [_centred(first + x, margin / 2, str(x), size) for x in range(columns)]
    labels += [_centred(margin / 2 - 0.05, first + y, str(y), size) for y in range(rows)]
    shapes: list[Shape] = [label._replace(grey=_PENCIL) for label in labels]
    shapes.append(Placed(margin, margin, 1, grid))
    return Drawing(grid.width + margin, grid.height + margin, shapes, grid.title)


def draw(figure: Figure, coordinates: bool = True) -> Drawing:
    """A figure with marks goes with words about its cells, so it gets x and y along its edges."""
    puzzle = figure.puzzle
    shapes = [
        Box(0, 0, puzzle.width, puzzle.height, WHITE),
        *(Box(x, y, 1, 1, _MARKED) for x, y in sorted(figure.cells)),
        *_frames(figure),
        *(_kakuro(puzzle, figure) if isinstance(puzzle, Kakuro) else _kenken(puzzle, figure)),
        *_digits(figure),
        *_pencil_marks(figure),
    ]
    inner = Placed(_THICK / 2, _THICK / 2, 1, Drawing(puzzle.width, puzzle.height, shapes))
    grid = Drawing(puzzle.width + _THICK, puzzle.height + _THICK, [inner], printable(puzzle.title))
    if coordinates and figure.has_marks:
        return _with_coordinates(grid, puzzle.width, puzzle.height)
    return grid


def headed(drawing: Drawing, title: str) -> Drawing:
    """The drawing on white, with a margin and `title` above it."""
    margin = 0.25
    size = max(0.4, drawing.width / 28)
    top = margin + (1.5 * size if title else 0)
    width, height = drawing.width + 2 * margin, drawing.height + top + margin
    shapes: list[Shape] = [Box(0, 0, width, height, WHITE), Placed(margin, top, 1, drawing)]
    if title:
        baseline = margin + 0.85 * size
        shapes.append(Label(margin, baseline, title, size, "start", True, room=drawing.width))
    return Drawing(width, height, shapes, title)
