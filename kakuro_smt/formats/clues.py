"""The clue list: `WIDTH HEIGHT`, then `x y h|v|x VALUE` lines in any order."""

import re
from collections.abc import Callable, Iterable

from ..errors import InputError, PuzzleError, quoted
from ..puzzle.model import Cell, Clue, Kakuro, check_board
from .text import Line, Source, is_column_header, located

_KINDS = {"h": "h", "v": "v", "x": "x", "across": "h", "down": "v"}
_LOOKS = re.compile(r"-?[0-9.]+ -?[0-9.]+ [a-z]+( \S+)*|\S+ \S+ [hv] \S+", re.IGNORECASE)
_CLEAN = re.compile(r"^[0-9]{1,3} [0-9]{1,3} (?:[hv] [0-9]{1,2}|x 0)$", re.MULTILINE)


def detect(source: Source) -> bool:
    head = source.head[:9]
    alike = sum(
        bool(_CLEAN.fullmatch(line.text) or _LOOKS.fullmatch(" ".join(line.fields())))
        for line in head
    )
    return 2 * alike >= len(head) - 1 and alike > 0


def _entry(line: Line, source: Source) -> Clue:
    fields = line.fields()
    if len(fields) == 3 and fields[2].lower() == "x":
        fields.append("0")
    if len(fields) != 4:
        remark = source.cut_off(line) if len(fields) < 4 else ""
        raise line.error(f"expected 'x y h|v|x VALUE', not {quoted(line.text)}{remark}")
    if (kind := _KINDS.get(fields[2].lower())) is None:
        raise line.error(f"the direction must be h, v or x, not {quoted(fields[2])}")
    x, y = line.whole(fields[0], "x"), line.whole(fields[1], "y")
    value = line.whole(fields[3], "the clue")
    if kind == "x" and value:
        raise line.error(f"a filled cell takes the value 0, not {value}; a clue needs h or v")
    return Clue(x, y, kind, value)


def _build(width: int, height: int, entries: Iterable[Clue], title: str = "") -> Kakuro:
    entries = list(entries)
    filled = frozenset([entry[:2] for entry in entries])
    return Kakuro(width, height, filled, tuple([e for e in entries if e[2] != "x"]), (), title)


def _read_clean(source: Source, width: int, height: int) -> Kakuro | None:
    """The whole text at once, if it is as `write` makes it and has no fault to find the line of."""
    if len(source.text) > 25 * width * height or source.head[0].number != 1:
        return None
    body = source.text.partition("\n")[2].rstrip()
    if _CLEAN.sub("", body).strip("\n") or not (words := body.split()):
        return None
    places = list(zip(map(int, words[::4]), map(int, words[1::4])))
    entries = zip(places, words[2::4], words[3::4])
    clues = [Clue(x, y, kind, int(value)) for (x, y), kind, value in entries if kind != "x"]
    try:
        return Kakuro(width, height, frozenset(places), tuple(clues))
    except PuzzleError:
        return None


def read(source: Source) -> Kakuro:
    lines = source.lines()
    header = next(lines)
    sizes = header.sizes()
    if sizes is None or len(sizes) != 2:
        raise header.error(f"expected 'WIDTH HEIGHT' first, not {quoted(header.text)}")
    width, height = sizes
    with located(header.number):
        check_board(width, height)
    if puzzle := _read_clean(source, width, height):
        return puzzle
    entries: dict[Clue, int] = {}
    for line in lines:
        if _CLEAN.fullmatch(line.text):
            x, y, kind, value = line.text.split()
            entries.setdefault(Clue(int(x), int(y), kind, int(value)), line.number)
        elif not (line.sizes() == sizes or is_column_header(line)):
            entries.setdefault(_entry(line, source), line.number)
        if len(entries) > 3 * width * height:  # more than the board can hold: one must be wrong
            break
    if not entries:
        raise header.error("no clue follows the size; the file may be cut off")
    try:
        return _build(width, height, entries, source.title)
    except PuzzleError as error:
        at_fault = (n for entry, n in entries.items() if error.culprit in (entry, entry[:2]))
        line_number = next(at_fault, header.number)
        raise InputError(error.cause + _slip(width, height, list(entries)), line_number) from None


def _slip(width: int, height: int, entries: list[Clue]) -> str:
    """Names the usual slips whose undoing makes the list a well-formed puzzle."""
    other = {"h": "v", "v": "h", "x": "x"}
    slips: list[tuple[str, Cell, Callable[[Clue], Clue]]] = [
        ("width and height are swapped", (height, width), lambda e: e),
        (
            "rows and columns are swapped (x, the column, comes first)",
            (width, height),
            lambda e: Clue(e.y, e.x, e.direction, e.value),
        ),
        (
            "rows and columns are swapped in the size and in every position",
            (height, width),
            lambda e: Clue(e.y, e.x, e.direction, e.value),
        ),
        (
            "across (h) and down (v) are swapped",
            (width, height),
            lambda e: Clue(e.x, e.y, other[e.direction], e.value),
        ),
        (
            "positions are counted from 1, not from 0",
            (width, height),
            lambda e: Clue(e.x - 1, e.y - 1, e.direction, e.value),
        ),
    ]
    if width == height:
        del slips[2]
    found = []
    for text, size, undo in slips:
        try:
            runs = [run for run in _build(*size, map(undo, entries)).runs if len(run.cells) > 1]
        except PuzzleError:
            continue
        if 4 * sum(run.clue is None for run in runs) <= len(runs):
            found.append(text)
    return "; it looks as if " + ", or ".join(found) if found else ""


def write(puzzle: Kakuro) -> list[str]:
    if puzzle.givens:
        raise InputError("a clue list cannot hold given digits; use grid, csv or json")
    if not puzzle.filled:
        raise InputError("a clue list needs a filled cell; use grid, csv or json")
    bare = puzzle.filled.difference(clue[:2] for clue in puzzle.clues)
    entries = [*puzzle.clues, *(Clue(x, y, "x", 0) for x, y in bare)]
    entries.sort(key=lambda entry: (entry.y, entry.x))
    lines = [f"{x} {y} {kind} {value}" for x, y, kind, value in entries]
    return [f"{puzzle.width} {puzzle.height}", *lines]
