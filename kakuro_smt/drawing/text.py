"""A figure in ASCII, for a terminal, with x along the top and y down the left.

A marked cell is in [brackets] and pencil marks are in {braces}. A marked clue has a star, and the
culprit an exclamation mark.
"""

from typing import NamedTuple

from ..coordinates import axis_labels
from ..core.puzzle.model import Cell, Kakuro, KenKen
from .figure import ClueKey, Figure
from .walls import wall_test

_NARROWEST = 5  # characters in a cell


class _Grid(NamedTuple):
    lines: list[tuple[int | None, str]]
    """Each after the y to write beside it, if any."""
    rooms: list[int]
    """The width of each column."""


def _sign(figure: Figure, key: ClueKey) -> str:
    if key == figure.culprit:
        return "!"
    return "*" if key in figure.clues else ""


def _content(figure: Figure, cell: Cell) -> str:
    if marks := figure.pencil.get(cell):
        text = (" " if max(marks) > 9 else "").join(map(str, marks))
        return f"[{text}]" if cell in figure.framed else f"{{{text}}}"
    text = str(figure.digits.get(cell, "")) + _sign(figure, (*cell, "given"))
    if cell in figure.rivals:
        text += f"/{figure.rivals[cell]}"
    return f"[{text or ' '}]" if cell in figure.framed else text


def _rooms(width: int, least: int, contents: dict[Cell, str]) -> list[int]:
    """Only a column that holds something long is made wider."""
    rooms = [max(least, _NARROWEST)] * width
    for (x, _), text in contents.items():
        rooms[x] = max(rooms[x], len(text))
    return rooms


def _kakuro(puzzle: Kakuro, figure: Figure) -> _Grid:
    clues = {key: text + _sign(figure, key) for key, text in figure.clue_texts(puzzle).items()}
    half = max([2, *map(len, clues.values())])
    contents = {cell: _content(figure, cell) for cell in puzzle.cells}
    rooms = _rooms(puzzle.width, 2 * half + 1, contents)

    def field(x: int, y: int) -> str:
        down, across = clues.get((x, y, "v"), ""), clues.get((x, y, "h"), "")
        if down or across:
            return f"{down:>{half}}\\{across:<{half}}"
        return contents.get((x, y), "#" * rooms[x])

    rule = "+" + "".join("-" * room + "+" for room in rooms)
    grid = _Grid([(None, rule)], rooms)
    for y in range(puzzle.height):
        row = "|" + "".join(field(x, y).center(room) + "|" for x, room in enumerate(rooms))
        grid.lines.extend([(y, row), (None, rule)])
    return grid


def _kenken(puzzle: KenKen, figure: Figure) -> _Grid:
    is_wall, clues = wall_test(puzzle), {}
    for cage in puzzle.cages:  # a star would read as "times" here, so a marked clue is in brackets
        sign = _sign(figure, (*cage.cells[0], "cage"))
        clues[cage.cells[0]] = f"[{cage.clue}]{sign.strip('*')}" if sign else cage.clue
    contents = {cell: _content(figure, cell) for cell in puzzle.cells}
    rooms = _rooms(puzzle.size, max(map(len, clues.values())), contents)
    columns = list(enumerate([*rooms, 0]))  # one more, for the right edge

    def upright(x: int, y: int) -> str:
        return "|" if is_wall((x - 1, y), (x, y)) else " "

    def level(x: int, y: int) -> str:
        return "-" if is_wall((x, y - 1), (x, y)) else " "

    def corner(x: int, y: int) -> str:
        meeting = {upright(x, y - 1), upright(x, y), level(x - 1, y), level(x, y)} - {" "}
        return "+" if len(meeting) > 1 else next(iter(meeting), " ")

    def rule(y: int) -> str:
        return "".join(corner(x, y) + level(x, y) * room for x, room in columns)

    grid = _Grid([(None, rule(0))], rooms)
    for y in range(puzzle.size):
        upper = "".join(upright(x, y) + clues.get((x, y), "").ljust(room) for x, room in columns)
        lower = "".join(
            upright(x, y) + contents.get((x, y), "").center(room) for x, room in columns
        )
        grid.lines.extend([(None, upper), (y, lower), (None, rule(y + 1))])
    return grid


def to_text(figure: Figure) -> list[str]:
    puzzle = figure.puzzle
    grid = _kakuro(puzzle, figure) if isinstance(puzzle, Kakuro) else _kenken(puzzle, figure)
    columns, rows = axis_labels(puzzle.width, puzzle.height, figure.coordinates)
    top = "".join(" " + text.center(room) for text, room in zip(columns, grid.rooms))
    margin = len(rows[-1])
    numbered = [(None, top), *grid.lines]
    return [f"{'' if y is None else rows[y]:>{margin}} {line}".rstrip() for y, line in numbered]
