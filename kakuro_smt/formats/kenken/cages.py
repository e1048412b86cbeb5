"""KenKen with a cage a line: a target, an operator and cells, in any order.

People number the cells in many ways. The cages must cover a square exactly once, and that tells
which way a file has taken.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from ...core.errors import InputError, PuzzleError, quoted
from ...core.puzzle.model import MAX_KENKEN, Cage, KenKen, check_kenken_size
from ..reading import Reading
from ..text.parts import Part, Size, lists, parts, size_in
from ..text.remarks import remark_in
from ..text.source import Source, fields, located, uncommented
from ..text.walks import is_wide
from .numbering import misfit, ways
from .operators import Terms, kenken_of, terms_in

_LOOKS = re.compile(r"[0-9]+ ?([^\w\s\\.,:]+|[a-z]{3,}|[gx])( [0-9]+){2,}", re.IGNORECASE)
_CAGE_NAME = re.compile(
    r"""^\s* (?: cage\ ?[0-9]+\ ?: | [a-z]{1,2}\ ?:                      # Cage 1: or A:
               | [a-z] (?=\s+[0-9]+\ ?[-+*/=]\s)                         # A, before a clue
               | (?:[0-9]+[.)]|[-*]) (?=\s+[0-9]+[-+*/=x\u00d7\u00f7]\s) # an item of a list
             ) (?=.*[0-9]\D+[0-9])""",
    re.IGNORECASE | re.VERBOSE,
)
_DATE = re.compile(r"\s*(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4})\W*")


class _Layout(NamedTuple):
    is_size: Callable[[int, int], bool]
    """Whether a line of just these two numbers is a size."""
    gaps: bool = False
    """Whether a gap starts the next puzzle, as a size does."""


_LAYOUTS = [
    _Layout(lambda a, b: a == b),  # `4 4` is a size
    _Layout(lambda a, b: False),  # `4 4` is the digit 4 in the cell number 4
    _Layout(lambda a, b: True),  # `4 8` is a size, and the number of cages
    _Layout(lambda a, b: a == b, gaps=True),
]


def is_typical(text: str) -> bool:
    try:
        terms = terms_in(uncommented(text))
    except InputError:
        return bool(_LOOKS.fullmatch(" ".join(fields(text))))
    has_minus_one = "-1" in fields(text)  # a filled cell of a Kakuro
    return terms.op is not None and len(terms.values) > 2 and not has_minus_one


def _parse(text: str, layout: _Layout) -> Terms | Size | None:
    bare = uncommented(text)
    try:
        terms = terms_in(_CAGE_NAME.sub("", bare))
    except InputError:
        if (size := size_in(text)) or (remark_in(text) and not is_typical(text)):
            return size
        raise
    size = size_in(text) if len(terms.values) <= 2 else None
    if size and (len(size.numbers) == 1 or layout.is_size(*size.numbers)):
        return size
    if len(terms.values) > 1 and not _DATE.fullmatch(bare):
        return terms if terms.op or not remark_in(bare) else None
    if remark_in(text):
        return None
    raise InputError(f"expected a target, an operator and cells, not {quoted(text.strip())}")


def read(source: Source) -> list[Reading]:
    """At most one layout lets the cages cover their squares. If none does, the first says why."""
    faults = []
    for layout in _LAYOUTS:
        found = parts(source, partial(_parse, layout=layout), _at_a_gap if layout.gaps else None)
        try:
            return [reading_of(part, lines) for part, lines in lists(found, _continues)]
        except PuzzleError as fault:
            faults.append(fault)
    raise faults[0]


def _at_a_gap(part: Part[Terms], terms: Terms, gap: int) -> bool:
    return is_wide(part, gap)


def _continues(part: Part[Terms], lines: dict[Terms, int], more: dict[Terms, int]) -> bool:
    """Whether `more` cages help to cover the square."""

    def least_misfit(terms: list[Terms]) -> int:
        return min((misfit(*way) for way in ways(terms, part.size)), default=MAX_KENKEN**2)

    return len(lines) < MAX_KENKEN**2 and least_misfit([*lines, *more]) < least_misfit([*lines])


def reading_of(part: Part[Terms], lines: Mapping[Terms, int]) -> Reading:
    if any(":" in t.signs and (len(t.signs) > 1 or len(t.values) == 2) for t in lines):
        # Here a colon only separates, so it is no division where it stands alone.
        lines = {t._replace(op=None) if t.signs == (":",) else t: n for t, n in lines.items()}
    with located(part.start, lines):
        size, cages = _only_way(list(lines), part.size)
    numbered = dict(zip(cages, lines.values()))
    try:
        puzzle = kenken_of(size, numbered, part.title, max(lines.values()))
    except PuzzleError as error:
        if error.culprit is None:
            error.cause += "; a line is missing, or the file is cut off"
        raise
    bare = [line for terms, cage, line in zip(lines, cages, lines.values()) if _hides(terms, cage)]
    hidden = [f"line {bare[0]} has no operator, so it may be any of the four"] if bare else []
    return Reading(puzzle, (*hidden, *part.warnings))


def _hides(terms: Terms, cage: Cage) -> bool:
    return terms.op is None and len(cage.cells) > 1


def _only_way(terms: list[Terms], stated: Size | None) -> tuple[int, list[Cage]]:
    """The reading that covers the square, or else the nearest, whose fault is the one to name."""
    if stated:
        check_kenken_size(stated.numbers[0])
        if stated.numbers[-1] not in (stated.numbers[0], len(terms)):
            raise PuzzleError(f"a KenKen is square, not {' x '.join(map(str, stated.numbers))}")
    if not terms:
        raise PuzzleError("no cage follows the size; the file may be cut off")
    if len(terms) > 2 * MAX_KENKEN**2:
        raise PuzzleError(f"there are more cages than fit the limit of {MAX_KENKEN} x {MAX_KENKEN}")
    if not any(line.op or len(line.values) > 3 for line in terms):
        raise PuzzleError("no line has an operator")
    ranked = sorted((misfit(size, cages), size, cages) for size, cages in ways(terms, stated))
    if not ranked:
        odd = min(terms, key=lambda line: len(line.values) % 2)  # a target and pairs are odd
        raise PuzzleError("each cell needs a row and a column, or each a name like B1", odd)
    if not stated and ranked[0][1] == 1:
        raise PuzzleError("one cell is no KenKen; the file may be cut off")
    if len({frozenset(cages) for faults, _, cages in ranked if not faults}) > 1:
        raise InputError("the cages cover the square in two ways; write 'GOAL OP row col ...'")
    return ranked[0][1:]


def write(puzzle: KenKen) -> list[str]:
    lines = [
        f"{target} {op} " + " ".join(f"{y} {x}" for x, y in cells)
        for target, op, cells in puzzle.cages
    ]
    return [str(puzzle.size), *lines]
