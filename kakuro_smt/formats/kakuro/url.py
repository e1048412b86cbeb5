"""This module reads and writes puzz.link and pzv.jp URLs. They are decoded, never fetched."""

import re
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import unquote

from ...core.errors import InputError, quoted
from ...core.puzzle.model import Cell, Clue, Kakuro, check_board
from ..reading import Reading
from ..text.helpers import one_a_line
from ..text.source import Source, located, whole_number

_VALUES = digits + ascii_lowercase[:10] + ascii_uppercase
_OPEN = ascii_lowercase[10:]
_VARIANT = "the URL's flag v: says that the puzzle has other rules; it is read as plain Kakuro"
_ADDRESS = re.compile(
    r"""(?: ^[\s"'<]* | [?&] ) (?P<type>(?!pzprv)[a-z][\w+-]{0,30}) / (?=[0-9]|v:|\s*$)
        (?P<variant>v:[^/]*/)? (?P<data>[^\s&\#"'<>()\[\],;|*`]*)""",
    re.IGNORECASE | re.VERBOSE,
)


def is_url(text: str) -> bool:
    return bool(re.match(r"https?://|(www\.)?(puzz\.link|pzv\.jp)/|\??kakuro/[0-9]+/[0-9]+/", text))


def _parse(text: str) -> list[tuple[str, str, str]] | None:
    """Returns the type, the variant flag and the data of each address."""
    if "/" not in text and "%" not in text:
        return None
    return _ADDRESS.findall(unquote(text).replace("&amp;", "&")) or None


def read(source: Source) -> list[Reading]:
    """Returns the Kakuro of each address. One of another puzzle is left out with a warning."""
    readings, others = [], []
    for section, (kind, variant, data) in one_a_line(source, _parse):
        if not re.fullmatch(r"kakuro(_edit|_play)?", kind.lower()):
            cause = f"this URL is of another puzzle type, {quoted(kind)}, not kakuro"
            others.append(InputError(cause, section.start))
            continue
        with located(section.start):
            reading = Reading(_decoded(data, section.title), section.warnings)
        readings.append(reading.warned(_VARIANT) if variant else reading)
    if not readings:
        raise others[0]
    return [readings[0].warned(*map(str, others)), *readings[1:]]


def _value(character: str) -> int:
    if character == "-":
        return 0
    if character not in _VALUES:
        raise InputError(f"{quoted(character)} is not a clue in a puzz.link URL")
    return _VALUES.index(character)


def _parts(data: str) -> tuple[int, int, str]:
    parts = data.split("/", 2)
    if len(parts) < 3:
        raise InputError("expected kakuro/COLS/ROWS/CELLS; the URL may be cut off")
    width, height = (whole_number(part, "a size") + 1 for part in parts[:2])
    check_board(width, height)
    return width, height, parts[2]


def _edge_clues(width: int, height: int, filled: set[Cell] | frozenset[Cell]) -> list[Clue]:
    """Returns the places of the top and left clues, in the order of the URL."""
    top = [Clue(x, 0, "v", 0) for x in range(1, width) if (x, 1) not in filled]
    return top + [Clue(0, y, "h", 0) for y in range(1, height) if (1, y) not in filled]


def _decoded(data: str, title: str) -> Kakuro:
    width, height, body = _parts(data)
    characters = iter(body.partition("/")[0])

    def take() -> str:
        if (character := next(characters, None)) is None:
            raise InputError("the URL ends before its last clue; it is mistyped or cut off")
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
            clues.append(Clue(x, y, "v", _value(character)))
            clues.append(Clue(x, y, "h", _value(take())))
    if min(width, height) > 1:
        clues += [c._replace(value=_value(take())) for c in _edge_clues(width, height, filled)]
    rest = "".join(characters) + body.partition("/")[2]
    if rest.strip("/.!?"):  # these may end a sentence
        raise InputError("the URL goes on after its last clue; are width and height swapped?")
    stated = tuple(clue for clue in clues if clue.value)
    return Kakuro(width, height, frozenset(filled), stated, (), title)


def check_framed(puzzle: Kakuro, name: str) -> None:
    """Refuses a puzzle that the formats of the puzz.link editor cannot hold."""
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
