"""The clue list: `WIDTH HEIGHT`, then `x y h|v|x VALUE` lines in any order."""

import re
from collections.abc import Callable, Iterable, Iterator

from ..errors import InputError, PuzzleError, quoted
from ..puzzle.model import Cell, Clue, Kakuro, check_board
from .parts import Part, Size, lists, parts, size_in
from .reading import Reading
from .remarks import remark_in
from .text import Source, fields, located, uncommented, whole

_KINDS = {"h": "h", "v": "v", "x": "x", "across": "h", "down": "v"}
_GAP = r"""[\s,;|"'()\[\]]"""
_NUMBER = r"\+?([0-9]{1,250})(?:\.00?)?"
_ENTRY = re.compile(
    rf"""{_GAP}* {_NUMBER} {_GAP}+ {_NUMBER} {_GAP}+
         (?: (h|v|across|down) {_GAP}+ {_NUMBER} | x (?: {_GAP}+ \+?0+(?:\.00?)? )? )
         (?: {_GAP}* | {_GAP}*\s(?:\#|//).* )""",
    re.VERBOSE | re.IGNORECASE,
)
_LOOKS = re.compile(r"-?[0-9.]+ -?[0-9.]+ [a-z]+( \S+)?|\S+ \S+ [hv] \S+", re.IGNORECASE)

Entry = tuple[int, int, str, int]
"""A clue, or a filled cell with the direction x."""


def is_typical(text: str) -> bool:
    return bool(_LOOKS.fullmatch(" ".join(fields(uncommented(text)))))


def _parse(text: str) -> Entry | Size | None:
    if match := _ENTRY.fullmatch(text):
        x, y, kind, value = match.groups()
        if kind is None:
            return int(x), int(y), "x", 0
        return Clue(int(x), int(y), _KINDS[kind.lower()], int(value))
    if size := size_in(text):
        return size
    if remark_in(text) and not (is_typical(text) and re.search(r"\d\W+[hv]\W+\d", text)):
        return None
    raise InputError(_fault(text))


def _fault(text: str) -> str:
    """Why a line is no entry."""
    found = fields(uncommented(text))
    if len(found) != 4:
        return f"expected 'x y h|v|x VALUE', not {quoted(text.strip())}"
    if found[2].lower() not in _KINDS:
        return f"the direction must be h, v or x, not {quoted(found[2])}"
    for index, what in ((0, "x"), (1, "y"), (3, "the clue")):
        whole(found[index], what)
    return f"a filled cell takes the value 0, not {found[3]}; a clue needs h or v"


def _continues(part: Part[Entry], entries: dict[Entry, int], more: dict[Entry, int]) -> bool:
    """Two puzzles of one size have some place in common, if only the corner."""
    return {entry[:3] for entry in more}.isdisjoint(entry[:3] for entry in entries)


def read(source: Source) -> Iterator[Reading]:
    for part, entries in lists(parts(source, _parse), _continues):
        with located(part.start):
            width, height = _board(part, source)
            if not entries:
                raise InputError(f"no clue follows the size{source.cut_off(part.start)}")
        try:
            yield Reading(_build(width, height, entries, part.title), tuple(part.warnings))
        except PuzzleError as error:
            at_fault = (n for entry, n in entries.items() if error.culprit in (entry, entry[:2]))
            slip = _slip(width, height, [Clue(*entry) for entry in entries])
            raise InputError(error.cause + slip, next(at_fault, part.start)) from None


def _board(part: Part[Entry], source: Source) -> Cell:
    if part.size is None or len(part.size.numbers) != 2:
        first = quoted(source.lines[part.start - 1].strip())
        raise InputError(f"expected 'WIDTH HEIGHT' first, not {first}")
    width, height = reversed(part.size.numbers) if part.size.height_first else part.size.numbers
    check_board(width, height)
    return width, height


def _build(width: int, height: int, entries: Iterable[Entry], title: str = "") -> Kakuro:
    entries = list(entries)
    filled = frozenset([entry[:2] for entry in entries])
    clues = [entry for entry in entries if type(entry) is Clue and entry[2] != "x"]
    return Kakuro(width, height, filled, tuple(clues), (), title)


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
