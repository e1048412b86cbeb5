"""A figure as a drawing. One unit is one cell."""

from collections.abc import Callable, Iterator

from ..errors import printable
from ..puzzle.model import Cell, Kakuro, KenKen
from .drawing import BLACK, WHITE, Box, Drawing, Label, Placed, Shape, Stroke
from .figure import Figure

_THIN, _THICK = 0.02, 0.06
_FILLED, _MARKED = 0.8, 0.93
_DIGIT_WIDTH, _DIGIT_HEIGHT = 0.66, 0.73
"""As parts of the font size."""
_SIGNS = {"*": "\u00d7", "/": "\u00f7", "-": "\u2212", "g": ""}

Line = tuple[float, float, float, float]


def _centred(x: float, y: float, text: str, size: float, bold: bool = False) -> Label:
    return Label(x, y + size * _DIGIT_HEIGHT / 2, text, size, bold=bold)


def _clue(x: float, y: float, text: str, size: float, marked: bool) -> Iterator[Shape]:
    """A marked clue is white on black, which survives any printer."""
    label = _centred(x, y, text, size)
    if marked:
        width, height = size * (_DIGIT_WIDTH * len(text) + 0.2), size * 1.15
        yield Box(x - width / 2, y - height / 2, width, height, BLACK, size / 5)
    yield label._replace(grey=WHITE) if marked else label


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
    for x, y, direction, value in puzzle.clues:
        dx, dy = (0.71, 0.27) if direction == "h" else (0.29, 0.74)
        size = 0.35 * min(1, 2 / len(str(value)))
        yield from _clue(x + dx, y + dy, str(value), size, (x, y, direction) in figure.clues)


def _kenken(puzzle: KenKen, figure: Figure) -> Iterator[Shape]:
    cage_of = {cell: index for index, cage in enumerate(puzzle.cages) for cell in cage.cells}
    yield from _rules(puzzle.size, puzzle.size, 0.55)
    yield Stroke(_edges(puzzle.size, puzzle.size, lambda a, b: cage_of[a] != cage_of[b]), _THICK)
    for target, op, ((x, y), *_) in puzzle.cages:
        text = f"{target}{_SIGNS.get(op, op)}"
        size = min(0.24, 0.8 / (_DIGIT_WIDTH * len(text)))
        if (x, y, "cage") in figure.clues:
            yield from _clue(
                x + 0.1 + size * _DIGIT_WIDTH * len(text) / 2, y + 0.2, text, size, True
            )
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
        else:
            yield _centred(x + 0.5, y + middle, str(digit), size, bold=(x, y) in givens)


def _frames(figure: Figure) -> Iterator[Shape]:
    """Cells that are marked for their own sake get a frame, since a light grey may not print."""
    for x, y in [] if figure.clues else sorted(figure.cells):
        left, top, right, bottom = x + 0.04, y + 0.04, x + 0.96, y + 0.96
        sides = [(left, top, right, top), (left, bottom, right, bottom)]
        yield Stroke([*sides, (left, top, left, bottom), (right, top, right, bottom)], _THICK, 0.4)


def draw(figure: Figure) -> Drawing:
    puzzle = figure.puzzle
    shapes = [
        Box(0, 0, puzzle.width, puzzle.height, WHITE),
        *(Box(x, y, 1, 1, _MARKED) for x, y in sorted(figure.cells)),
        *_frames(figure),
        *(_kakuro(puzzle, figure) if isinstance(puzzle, Kakuro) else _kenken(puzzle, figure)),
        *_digits(figure),
    ]
    inner = Placed(_THICK / 2, _THICK / 2, 1, Drawing(puzzle.width, puzzle.height, shapes))
    return Drawing(puzzle.width + _THICK, puzzle.height + _THICK, [inner], printable(puzzle.title))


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
