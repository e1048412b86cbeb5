"""puzz.link and pzv.jp URLs. They are decoded, never fetched."""

import re
from string import ascii_lowercase, ascii_uppercase, digits

from ..errors import InputError, quoted
from ..puzzle.model import Cell, Clue, Kakuro, check_board
from .text import Line, Source, located

_VALUES = digits + ascii_lowercase[:10] + ascii_uppercase
_OPEN = ascii_lowercase[10:]
_START = re.compile(r"(?:\?|^)([a-z][\w+-]*)/(?=[0-9]|v:|$)", re.IGNORECASE)


def is_url(text: str) -> bool:
    return bool(re.match(r"https?://|(www\.)?(puzz\.link|pzv\.jp)/|\??kakuro/[0-9]+/[0-9]+/", text))


def detect(source: Source) -> bool:
    return bool(_START.search(source.head[0].text[:1000].strip("\"'<")))


def _value(character: str, line: Line) -> int:
    if character == "-":
        return 0
    if character not in _VALUES:
        raise line.error(f"{quoted(character)} is not a clue in a puzz.link URL")
    return _VALUES.index(character)


def _parts(line: Line) -> tuple[int, int, str]:
    text = line.text.strip(" \t\"'<>,;")
    if not (start := _START.search(text[:1000])):
        raise line.error("expected a URL like https://puzz.link/p?kakuro/COLS/ROWS/BODY")
    if not re.fullmatch(r"kakuro(_edit|_play)?", start[1].lower()):
        raise line.error(f"this URL is of another puzzle type, {quoted(start[1])}, not kakuro")
    parts = text[start.end() :].removeprefix("v:/").split("/", 2)
    if len(parts) < 3:
        raise line.error("the URL is cut off before its cells")
    width, height = (line.whole(part, "a size") + 1 for part in parts[:2])
    with located(line.number):
        check_board(width, height)
    return width, height, parts[2].rstrip("/")


def _edge_clues(width: int, height: int, filled: set[Cell] | frozenset[Cell]) -> list[Clue]:
    """The places of the top and left clues, in the order of the URL."""
    top = [Clue(x, 0, "v", 0) for x in range(1, width) if (x, 1) not in filled]
    return top + [Clue(0, y, "h", 0) for y in range(1, height) if (1, y) not in filled]


def read(source: Source) -> Kakuro:
    line = source.head[0]
    width, height, body = _parts(line)
    for other in source.lines():
        if other.text != line.text:
            raise other.error("expected one URL on one line, and nothing after it")
    characters = iter(body)

    def take() -> str:
        if (character := next(characters, None)) is None:
            raise line.error("the URL is cut off: it ends before its last clue")
        return character

    filled = {(x, 0) for x in range(width)} | {(0, y) for y in range(height)}
    clues = []
    index = 0
    while index < (width - 1) * (height - 1):
        character = take()
        if character in _OPEN:
            index += _OPEN.index(character) + 1
            continue
        x, y = index % (width - 1) + 1, index // (width - 1) + 1
        index += 1
        filled.add((x, y))
        if character != ".":
            clues.append(Clue(x, y, "v", _value(character, line)))
            clues.append(Clue(x, y, "h", _value(take(), line)))
    if min(width, height) > 1:
        clues += [
            c._replace(value=_value(take(), line)) for c in _edge_clues(width, height, filled)
        ]
    if next(characters, None) is not None:
        raise line.error("the URL goes on after its last clue; are width and height swapped?")
    with located(line.number):
        stated = tuple(clue for clue in clues if clue.value)
        return Kakuro(width, height, frozenset(filled), stated, (), source.title)


def check_framed(puzzle: Kakuro, name: str) -> None:
    """What the formats of the puzz.link editor cannot hold."""
    if puzzle.givens:
        raise InputError(f"{name} cannot hold given digits; use grid, csv or json")
    if not all(x and y for x, y in puzzle.cells):
        raise InputError(f"{name} cannot hold open cells in the top row or the left column")
    if not all(1 <= clue.value <= 45 for clue in puzzle.clues):
        raise InputError(f"{name} can only hold clues from 1 to 45")


def write(puzzle: Kakuro) -> list[str]:
    check_framed(puzzle, "a URL")
    width, height = puzzle.width, puzzle.height
    values = {clue[:3]: _VALUES[clue.value] for clue in puzzle.clues}
    body = []
    for x, y in ((x, y) for y in range(1, height) for x in range(1, width)):
        pair = values.get((x, y, "v"), "-") + values.get((x, y, "h"), "-")
        body.append(" " if puzzle.is_open((x, y)) else pair.replace("--", "."))
    body += [values.get(clue[:3], "-") for clue in _edge_clues(width, height, puzzle.filled)]
    text = re.sub(" {1,16}", lambda match: _OPEN[len(match[0]) - 1], "".join(body))
    return [f"https://puzz.link/p?kakuro/{width - 1}/{height - 1}/{text}"]
