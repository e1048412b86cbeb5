"""A figure in ASCII, for a terminal. A marked cell is in [brackets]; a marked clue has a star."""

from ..puzzle.model import Cell, Kakuro, KenKen
from .figure import Figure


def _content(figure: Figure, cell: Cell) -> str:
    text = str(figure.digits.get(cell, ""))
    if cell in figure.rivals:
        text += f"/{figure.rivals[cell]}"
    return f"[{text or ' '}]" if cell in figure.cells and not figure.clues else text


def _kakuro(puzzle: Kakuro, figure: Figure) -> list[str]:
    clues = {c[:3]: f"{c.value}{'*' * (c[:3] in figure.clues)}" for c in puzzle.clues}
    half = max([2, *map(len, clues.values())])
    room = 2 * half + 1

    def field(x: int, y: int) -> str:
        if puzzle.is_open((x, y)):
            return (_content(figure, (x, y)) or "*" * ((x, y, "given") in figure.clues)).center(
                room
            )
        down, across = clues.get((x, y, "v"), ""), clues.get((x, y, "h"), "")
        return f"{down:>{half}}\\{across:<{half}}" if down or across else "#" * room

    lines = [rule := "+" + ("-" * room + "+") * puzzle.width]
    for y in range(puzzle.height):
        lines += ["|" + "".join(field(x, y) + "|" for x in range(puzzle.width)), rule]
    return lines


def _kenken(puzzle: KenKen, figure: Figure) -> list[str]:
    cage_of = {cell: index for index, cage in enumerate(puzzle.cages) for cell in cage.cells}
    # A star would read as "times" here, so a marked clue is in brackets too.
    clues = {
        cage.cells[0]: f"[{cage.clue}]" if (*cage.cells[0], "cage") in figure.clues else cage.clue
        for cage in puzzle.cages
    }
    contents = {cell: _content(figure, cell) for cell in puzzle.cells}
    room = max(5, *map(len, clues.values()), *map(len, contents.values()))
    columns = range(puzzle.size + 1)

    def wall(x: int, y: int) -> str:
        return "|" if cage_of.get((x - 1, y)) != cage_of.get((x, y)) else " "

    def roof(x: int, y: int) -> str:
        return "-" if cage_of.get((x, y - 1)) != cage_of.get((x, y)) else " "

    def corner(x: int, y: int) -> str:
        walls, roofs = wall(x, y - 1) + wall(x, y), roof(x - 1, y) + roof(x, y)
        return "+" if walls.strip() and roofs.strip() else (walls + roofs).strip()[:1] or " "

    lines = []
    for y in range(puzzle.size + 1):
        lines.append("".join(corner(x, y) + roof(x, y) * room for x in columns))
        if y < puzzle.size:
            lines.append("".join(wall(x, y) + clues.get((x, y), "").ljust(room) for x in columns))
            lines.append(
                "".join(wall(x, y) + contents.get((x, y), "").center(room) for x in columns)
            )
    return [line.rstrip() for line in lines]


def to_text(figure: Figure) -> list[str]:
    puzzle = figure.puzzle
    return _kakuro(puzzle, figure) if isinstance(puzzle, Kakuro) else _kenken(puzzle, figure)
