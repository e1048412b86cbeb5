"""The clue list: `WIDTH HEIGHT`, then `x y h|v|x VALUE` lines in any order."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ...core.errors import InputError, PuzzleError, quoted
from ...core.puzzle.model import MAX_SIDE, Cell, Clue, Kakuro, check_board
from ..reading import Reading
from ..text.parts import Part, Size, lists, parts, size_in
from ..text.remarks import remark_in
from ..text.source import Source, data_fields, located, whole

_KINDS = {"h": "h", "v": "v", "x": "x", "across": "h", "down": "v"}
_whole = lru_cache(4 * MAX_SIDE)(whole)
"""A long list has few different numbers."""

Entry = tuple[int, int, str, int]
"""A clue, or a filled cell with the direction x."""


def _parse(text: str) -> Entry | Size | None:
    found = data_fields(text)
    if len(found) == 3 and found[2] in "xX":
        found.append("0")
    try:
        if len(found) != 4:
            raise InputError(f"expected 'x y h|v|x VALUE', not {quoted(text.strip())}")
        x, y, direction, clue = found
        if (kind := _KINDS.get(direction.lower())) is None:
            raise InputError(f"the direction must be h, v or x, not {quoted(direction)}")
        entry = _whole(x, "x"), _whole(y, "y"), kind, _whole(clue, "the clue")
    except InputError:
        is_damaged = len(found) == 4 and found[2] in "hv" and found[3].isdigit()
        if (size := size_in(text)) or (remark_in(text) and not is_damaged):
            return size
        raise
    if kind == "x" and entry[3]:
        raise InputError(f"a filled cell takes the value 0, not {clue}; a clue needs h or v")
    return entry


def _continues(part: Part[Entry], entries: dict[Entry, int], more: dict[Entry, int]) -> bool:
    """Two puzzles of one size have some place in common, if only the corner."""
    return {entry[:3] for entry in more}.isdisjoint(entry[:3] for entry in entries)


def read(source: Source) -> Iterator[Reading]:
    for part, entries in lists(parts(source, _parse), _continues):
        with located(part.start):
            width, height = _sides(part, source)
            if not entries:
                raise InputError(f"no clue follows the size{source.cut_off(part.start)}")
        try:
            yield Reading(_build(width, height, entries, part.title), tuple(part.warnings))
        except PuzzleError as error:
            from .slips import slip_in

            at_fault = (n for entry, n in entries.items() if error.culprit in (entry, entry[:2]))
            slip = slip_in(width, height, [Clue(*entry) for entry in entries])
            raise InputError(error.cause + slip, next(at_fault, part.start)) from None


def _sides(part: Part[Entry], source: Source) -> Cell:
    if part.size is None or len(part.size.numbers) != 2:
        first = quoted(source.lines[part.start - 1].strip())
        raise InputError(f"expected 'WIDTH HEIGHT' first, not {first}")
    width, height = reversed(part.size.numbers) if part.size.height_first else part.size.numbers
    check_board(width, height)
    return width, height


def _build(width: int, height: int, entries: Iterable[Entry], title: str = "") -> Kakuro:
    entries = list(entries)
    filled = frozenset([entry[:2] for entry in entries])
    clues = map(Clue._make, [entry for entry in entries if entry[2] != "x"])
    return Kakuro(width, height, filled, tuple(clues), (), title)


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
