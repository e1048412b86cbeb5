"""This module draws a figure in ASCII for a terminal, with its columns and rows numbered.

A marked cell is in [brackets] and pencil marks are in {braces}. A marked clue has a star, and the
culprit has an exclamation mark.
"""

from typing import NamedTuple

from ..common.coordinates import axis_labels
from ..core.puzzle.model import Cell, Kakuro, KenKen
from .figure import ClueKey, Figure, wall_test

_NARROWEST = 5
"""A cell is at least this many characters wide."""


class _TextGrid(NamedTuple):
    lines: list[tuple[int | None, str]]
    """Each line of text comes with the y of the row to label it with, or None for no label."""
    widths: list[int]
    """These are the widths of the columns, in characters."""


def _sign(figure: Figure, key: ClueKey) -> str:
    if key == figure.culprit:
        return "!"
    return "*" if key in figure.clues else ""


def _content(figure: Figure, cell: Cell) -> str:
    if marks := figure.pencil.get(cell):
        text = (" " if max(marks) > 9 else "").join(map(str, marks))
        return f"[{text}]" if cell in figure.framed else f"{{{text}}}"
    text = str(figure.digits.get(cell, "")) + _sign(figure, (*cell, "given"))
    if cell in figure.second_digits:
        text += f"/{figure.second_digits[cell]}"
    return f"[{text or ' '}]" if cell in figure.framed else text


def _column_widths(columns: int, least: int, contents: dict[Cell, str]) -> list[int]:
    """Returns each column's width. Only a column with a long entry is wider than `least`."""
    widths = [max(least, _NARROWEST)] * columns
    for (x, _), text in contents.items():
        widths[x] = max(widths[x], len(text))
    return widths


def _kakuro(puzzle: Kakuro, figure: Figure) -> _TextGrid:
    clues = {key: text + _sign(figure, key) for key, text in figure.clue_texts(puzzle).items()}
    half = max([2, *map(len, clues.values())])
    contents = {cell: _content(figure, cell) for cell in puzzle.cells}
    widths = _column_widths(puzzle.width, 2 * half + 1, contents)

    def field(x: int, y: int) -> str:
        down, across = clues.get((x, y, "v"), ""), clues.get((x, y, "h"), "")
        if down or across:
            return f"{down:>{half}}\\{across:<{half}}"
        return contents.get((x, y), "#" * widths[x])

    border = "+" + "".join("-" * width + "+" for width in widths)
    grid = _TextGrid([(None, border)], widths)
    for y in range(puzzle.height):
        row = "|" + "".join(field(x, y).center(width) + "|" for x, width in enumerate(widths))
        grid.lines.extend([(y, row), (None, border)])
    return grid


def _kenken(puzzle: KenKen, figure: Figure) -> _TextGrid:
    is_wall, clues = wall_test(puzzle), {}
    for cage in puzzle.cages:  # a star would read as "times" here, so a marked clue is in brackets
        sign = _sign(figure, (*cage.cells[0], "cage"))
        clues[cage.cells[0]] = f"[{cage.clue}]{sign.strip('*')}" if sign else cage.clue
    contents = {cell: _content(figure, cell) for cell in puzzle.cells}
    widths = _column_widths(puzzle.size, max(map(len, clues.values())), contents)
    columns = list(enumerate([*widths, 0]))  # one more, for the right edge

    def vertical(x: int, y: int) -> str:
        return "|" if is_wall((x - 1, y), (x, y)) else " "

    def horizontal(x: int, y: int) -> str:
        return "-" if is_wall((x, y - 1), (x, y)) else " "

    def corner(x: int, y: int) -> str:
        meeting = {vertical(x, y - 1), vertical(x, y), horizontal(x - 1, y), horizontal(x, y)} - {
            " "
        }
        return "+" if len(meeting) > 1 else next(iter(meeting), " ")

    def border(y: int) -> str:
        return "".join(corner(x, y) + horizontal(x, y) * width for x, width in columns)

    grid = _TextGrid([(None, border(0))], widths)
    for y in range(puzzle.size):
        upper = "".join(vertical(x, y) + clues.get((x, y), "").ljust(width) for x, width in columns)
        lower = "".join(
            vertical(x, y) + contents.get((x, y), "").center(width) for x, width in columns
        )
        grid.lines.extend([(None, upper), (y, lower), (None, border(y + 1))])
    return grid


def to_text(figure: Figure) -> list[str]:
    puzzle = figure.puzzle
    grid = _kakuro(puzzle, figure) if isinstance(puzzle, Kakuro) else _kenken(puzzle, figure)
    columns, rows = axis_labels(puzzle.width, puzzle.height, figure.coordinates)
    top = "".join(" " + text.center(width) for text, width in zip(columns, grid.widths))
    margin = len(rows[-1])
    numbered = [(None, top), *grid.lines]
    return [f"{'' if y is None else rows[y]:>{margin}} {line}".rstrip() for y, line in numbered]
