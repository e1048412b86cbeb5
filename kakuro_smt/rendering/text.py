"""A figure in ASCII, for a terminal.

A marked cell is in [brackets] and pencil marks are in {braces}. A marked clue has a star, and the
culprit an exclamation mark.
"""

from collections.abc import Iterator
from itertools import zip_longest
from textwrap import wrap

from ..puzzle.model import Cell, Kakuro, KenKen
from .figure import ClueKey, Figure

Row = tuple[int | None, str]
"""A line of the grid, and the y to write beside it."""


def _sign(figure: Figure, key: ClueKey) -> str:
    if key == figure.culprit:
        return "!"
    return "*" if key in figure.clues else ""


def _content(figure: Figure, cell: Cell) -> str:
    text = str(figure.digits.get(cell, "")) + _sign(figure, (*cell, "given"))
    if cell in figure.rivals:
        text += f"/{figure.rivals[cell]}"
    return f"[{text or ' '}]" if cell in figure.framed else text


def _lines_of(figure: Figure, cell: Cell, room: int) -> list[str]:
    """An open cell. Many pencil marks take more than one line."""
    if cell not in figure.pencil:
        return [_content(figure, cell)]
    digits = figure.pencil[cell]
    marks = (" " if max(digits) > 9 else "").join(map(str, digits))
    return wrap(f"[{marks}]" if cell in figure.framed else f"{{{marks}}}", room)


def _kakuro(puzzle: Kakuro, figure: Figure) -> tuple[list[Row], int]:
    clues = {clue[:3]: f"{clue.value}{_sign(figure, clue[:3])}" for clue in puzzle.clues}
    half = max([2, *map(len, clues.values())])
    room = 2 * half + 1

    def field(x: int, y: int) -> list[str]:
        if puzzle.is_open((x, y)):
            return _lines_of(figure, (x, y), room)
        down, across = clues.get((x, y, "v"), ""), clues.get((x, y, "h"), "")
        return [f"{down:>{half}}\\{across:<{half}}" if down or across else "#" * room]

    rule = "+" + ("-" * room + "+") * puzzle.width
    rows: list[Row] = [(None, rule)]
    for y in range(puzzle.height):
        fields = [field(x, y) for x in range(puzzle.width)]
        for number, parts in enumerate(zip_longest(*fields, fillvalue="")):
            line = "|" + "".join(part.center(room) + "|" for part in parts)
            rows.append((None if number else y, line))
        rows.append((None, rule))
    return rows, room


def _cage_clues(puzzle: KenKen, figure: Figure) -> Iterator[tuple[Cell, str]]:
    """A star would read as "times" here, so a marked clue is in brackets."""
    for cage in puzzle.cages:
        sign = _sign(figure, (*cage.cells[0], "cage"))
        yield cage.cells[0], f"[{cage.clue}]{sign.strip('*')}" if sign else cage.clue


def _kenken(puzzle: KenKen, figure: Figure) -> tuple[list[Row], int]:
    cage_of = {cell: index for index, cage in enumerate(puzzle.cages) for cell in cage.cells}
    clues = dict(_cage_clues(puzzle, figure))
    room = max(5, *map(len, clues.values()), *(len(_content(figure, c)) for c in puzzle.cells))
    columns = range(puzzle.size + 1)

    def wall(x: int, y: int) -> str:
        return "|" if cage_of.get((x - 1, y)) != cage_of.get((x, y)) else " "

    def roof(x: int, y: int) -> str:
        return "-" if cage_of.get((x, y - 1)) != cage_of.get((x, y)) else " "

    def corner(x: int, y: int) -> str:
        walls, roofs = wall(x, y - 1) + wall(x, y), roof(x - 1, y) + roof(x, y)
        return "+" if walls.strip() and roofs.strip() else (walls + roofs).strip()[:1] or " "

    def rule(y: int) -> Row:
        return None, "".join(corner(x, y) + roof(x, y) * room for x in columns)

    rows = [rule(0)]
    for y in range(puzzle.size):
        rows.append(
            (None, "".join(wall(x, y) + clues.get((x, y), "").ljust(room) for x in columns))
        )
        fields = [_lines_of(figure, (x, y), room) for x in columns]
        for number, parts in enumerate(zip_longest(*fields, fillvalue="")):
            line = "".join(wall(x, y) + part.center(room) for x, part in enumerate(parts))
            rows.append((None if number else y, line))
        rows.append(rule(y + 1))
    return rows, room


def to_text(figure: Figure) -> list[str]:
    puzzle = figure.puzzle
    rows, _ = _kakuro(puzzle, figure) if isinstance(puzzle, Kakuro) else _kenken(puzzle, figure)
    return [line.rstrip() for _, line in rows]
