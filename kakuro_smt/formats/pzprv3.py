"""Files that the puzz.link editor saves. A clue is ACROSS,DOWN, unlike in other grids."""

from collections.abc import Iterator

from ..errors import quoted
from ..puzzle.model import Cell, Clue, Entry, Kakuro, check_board
from .text import Line, Source, located
from .url import check_framed


def detect(source: Source) -> bool:
    return source.head[0].text[:20].lstrip('"').lower().startswith("pzprv3")


def _clues(token: str, x: int, y: int, line: Line) -> Iterator[Clue]:
    directions = "hv" if x and y else "v" if x else "h"
    values = token.split(",")
    if len(values) != len(directions):
        expected = "'.' or ACROSS,DOWN" if x and y else "one clue, or 0"
        raise line.error(f"expected {expected} in column {x}, not {quoted(token)}")
    for direction, text in zip(directions, values):
        if text != "-1" and (value := line.whole(text, "the clue")):
            yield Clue(x, y, direction, value)


def _tokens(line: Line, count: int, source: Source) -> list[str]:
    tokens = line.checked().replace('"', " ").replace(";", " ").split()
    if len(tokens) != count:
        raise line.error(f"ragged row: {len(tokens)} cells, not {count}{source.cut_off(line)}")
    return tokens


def read_with_state(source: Source) -> tuple[Kakuro, list[Entry]]:
    """The puzzle, and the digits that a player has entered."""
    lines = source.lines()
    last = next(lines)
    if not detect(source):
        raise last.error("expected 'pzprv3' first")

    def take() -> Line:
        nonlocal last
        if (line := next(lines, None)) is None:
            raise last.error("the file is cut off after this line")
        last = line
        return line

    if (kind := " ".join(take().fields()).lower()) != "kakuro":
        raise last.error(f"this file is of another puzzle type, {quoted(kind)}, not kakuro")
    height, width = (take().whole(" ".join(last.fields()), "a size") + 1 for _ in range(2))
    with located(last.number):
        check_board(width, height)
    filled: set[Cell] = set()
    clues: dict[Clue, int] = {}
    for y in range(height):
        for x, token in enumerate(_tokens(take(), width, source)):
            if token != "." or not (x and y):
                filled.add((x, y))
            if token != ".":
                clues.update(dict.fromkeys(_clues(token, x, y, last), last.number))
    with located(last.number, clues):
        puzzle = Kakuro(width, height, frozenset(filled), tuple(clues), (), source.title)
    state = []
    for y, line in zip(range(1, height), lines):
        digits = (token.partition("[")[0] for token in line.checked().split())  # [..]: pencil marks
        state += [(x, y, int(d)) for x, d in enumerate(digits, 1) if d in set("123456789")]
    return puzzle, state


def read(source: Source) -> Kakuro:
    return read_with_state(source)[0]


def write(puzzle: Kakuro) -> list[str]:
    check_framed(puzzle, "a pzprv3 file")
    values = {clue[:3]: clue.value for clue in puzzle.clues}

    def token(x: int, y: int) -> str:
        across, down = values.get((x, y, "h"), 0), values.get((x, y, "v"), 0)
        if puzzle.is_open((x, y)):
            return ". "
        return f"{across},{down} " if x and y else f"{across or down} "

    width, height = puzzle.width, puzzle.height
    rows = ["".join(token(x, y) for x in range(width)) for y in range(height)]
    digits = [". " * (width - 1)] * (height - 1)
    return ["pzprv3", "kakuro", str(height - 1), str(width - 1), *rows, *digits]
