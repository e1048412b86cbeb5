"""This module reads and writes the clue list: `WIDTH HEIGHT`, then `x y h|v|x VALUE` lines."""

import re
from collections.abc import Iterator

from ...core.errors import InputError, PuzzleError, quoted
from ...core.puzzle.model import MAX_SIDE, Clue, Kakuro, check_board
from ..reading import Reading
from ..text.sections import Section, ShortLineError, Size, lists, sections, size_in
from ..text.source import Source, fields, located, whole_number
from ..text.strays import PUNCTUATION
from .totals import stray_warnings, totals_agree

_KINDS = {"h": "h", "v": "v", "x": "x", "across": "h", "down": "v"}
_START_OF_A_LINE = "(?i)[0-9]+ [0-9]+ [a-z]+"
_MAX_LINES = 3 * MAX_SIDE**2 // 2
"""At the most, half of the cells are filled, and each of those has three lines."""
_USUAL = {str(number): number for number in range(MAX_SIDE)}
"""Looking these numbers up is faster than checking them."""

ClueLine = tuple[int, int, str, int]
"""A line holds a clue, or a filled cell if its direction is x."""


def _parse(text: str) -> ClueLine | Size:
    found = fields(text)
    if len(found) == 3 and found[2] in "xX":
        found.append("0")
    if len(found) != 4 or (kind := _KINDS.get(found[2].lower())) is None:
        if size := size_in(text):
            return size
        if len(found) == 4:
            raise InputError(f"the direction must be h, v or x, not {quoted(found[2])}")
        fault = ShortLineError if re.fullmatch(_START_OF_A_LINE, " ".join(found)) else InputError
        raise fault(f"expected 'x y h|v|x VALUE', not {quoted(text.strip())}")
    x, y, _, clue = found
    try:
        entry = _USUAL[x], _USUAL[y], kind, _USUAL[clue]
    except KeyError:
        entry = whole_number(x, "x"), whole_number(y, "y"), kind, whole_number(clue, "the clue")
    if kind == "x" and entry[3]:
        raise InputError(f"a filled cell takes the value 0, not {clue}; a clue needs h or v")
    return entry


def _continues(
    section: Section[ClueLine], entries: dict[ClueLine, int], more: dict[ClueLine, int]
) -> bool:
    """Returns whether the lines after a repeated size belong to the same puzzle.

    They do if no cell is listed again in the same way. Two different puzzles of one size would both
    list the top left corner, at the least.
    """
    return {entry[:3] for entry in more}.isdisjoint(entry[:3] for entry in entries)


def read(source: Source) -> Iterator[Reading]:
    for section, entries in lists(sections(source, _parse, _MAX_LINES), _continues):
        with located(section.start):
            if section.size is None or len(section.size.numbers) != 2:
                raise InputError("expected 'WIDTH HEIGHT' first")
            width, height = section.size.numbers[:: -1 if section.size.height_first else 1]
            check_board(width, height)
            if not entries:
                raise InputError(f"no clue follows the size{source.cut_off(section.start)}")
        filled = frozenset([entry[:2] for entry in entries])
        clues = tuple(map(Clue._make, [entry for entry in entries if entry[2] != "x"]))
        try:
            puzzle = Kakuro(width, height, filled, clues, (), section.title)
        except PuzzleError as error:
            from .mistakes import explained

            raise explained(error, width, height, entries, section.start) from None
        strays = stray_warnings(puzzle, section.lines, PUNCTUATION + "+")
        yield Reading(puzzle, strays + _repeated(section, puzzle) + section.warnings)


def _repeated(section: Section[ClueLine], puzzle: Kakuro) -> tuple[str, ...]:
    """Warns of a line that stands twice in a puzzle that lacks something: one may be mistyped."""
    first_lines: dict[ClueLine, int] = {}
    for entry, number in zip(section.values, section.numbers):
        if (first := first_lines.setdefault(entry, number)) != number:
            warning = f"line {number} repeats line {first}; one of them may have the wrong x or y"
            return () if totals_agree(puzzle) else (warning,)
    return ()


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
