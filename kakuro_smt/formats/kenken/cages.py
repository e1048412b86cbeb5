"""KenKen with a cage a line: a target, an operator and cells, in any order.

People number the cells in many ways. The cages must cover a square exactly once, and that tells
which way a file has taken.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice, starmap
from operator import eq
from typing import Any, NamedTuple

from ...core.errors import InputError, PuzzleError, quoted
from ...core.puzzle.model import MAX_KENKEN, Cage, Cell, KenKen, check_kenken_size
from ..reading import Reading
from ..text.classifier import DATE, kind_of
from ..text.parts import Part, Size, lists, parts, size_in
from ..text.source import GLANCE, Source, fields, located, short, uncommented
from ..text.walks import first_fit, is_gap
from .numbering import misfit, ways
from .operators import NOT_SQUARE, Terms, kenken_of, no_operator, terms_in

_MAX_LINES = 2 * MAX_KENKEN**2
_CAGE_NAME = re.compile(
    r"""^\s* (?: cage\ ?[0-9]+\ ?: | [a-z]{1,2}\ ?:   # Cage 1: or A:
               | [a-z] (?=\s+[0-9]+\ ?[-+*/=]\s)      # A, before a clue
             ) (?=.*[0-9]\D+[0-9])""",
    re.IGNORECASE | re.VERBOSE,
)
_BULLET = re.compile(r"\s*(?:[0-9]+([.)])|([-+*\u2022]))\s+")
_HAS_CELLS = re.compile(r"[0-9][^0-9.]+[0-9]+[^0-9.]+[0-9]|\b[A-Pa-p][0-9]")
_SIGN = r"[-+*/x\u00d7\u00f7]"
_DATE = re.compile(rf"\s*({DATE})\W*")
_BETWEEN_CAGES = (";", r"\|", r"\s\s|\t", rf"""\b(?=[0-9]+[\s,'"]*(?:{_SIGN}|[=?]|g\b))""")


class _Dialect(NamedTuple):
    is_size: Callable[[int, int], bool] = eq
    """Whether a line of just these two numbers is a size."""
    gaps: bool = False
    """Whether a gap starts the next puzzle, as a size does."""
    between: str | None = None
    """What parts several cages in one line."""


_DIALECTS = [
    _Dialect(),  # `4 4` is a size
    _Dialect(lambda a, b: False),  # `4 4` is the digit 4 in the cell number 4
    _Dialect(lambda a, b: True),  # `4 8` is a size, and the number of cages
    _Dialect(gaps=True),
    *(_Dialect(between=between) for between in _BETWEEN_CAGES),
]


def _parse(text: str, dialect: _Dialect, has_bullets: bool) -> Terms | Size | None:
    if has_bullets and (bullet := _BULLET.match(text)):
        text = text[bullet.end() :]
    size = None if _HAS_CELLS.search(short(text)) else size_in(text)
    if size and (len(size.numbers) == 1 or dialect.is_size(*size.numbers)):
        return size
    terms = terms_in(_CAGE_NAME.sub("", text))
    if len(terms.values) < 2:
        raise InputError(f"expected a target, an operator and cells, not {quoted(text.strip())}")
    is_words = _DATE.fullmatch(text) or (not terms.op and kind_of(text) != "data")
    return None if is_words else terms


def _has_bullets(source: Source) -> bool:
    """A dash may be an operator too. It is a bullet if all cages have it, and some an operator."""
    bullets, has_operator = set(), False
    for _, text in islice(source.lines(), _MAX_LINES):
        if not _HAS_CELLS.search(data := uncommented(text[:GLANCE])):
            continue
        if bullet := _BULLET.match(data):
            bullets.add(bullet.groups())
            has_operator |= bool(re.search(rf"{_SIGN}(?!\w)|[a-z]{{3}}", data[bullet.end() :]))
        elif kind_of(text) == "data":
            return False
    return has_operator and len(bullets) == 1


def read(source: Source) -> list[Reading]:
    """At most one dialect lets the cages cover their squares."""
    return first_fit(_DIALECTS, partial(_readings, source, _has_bullets(source)))


def _readings(source: Source, has_bullets: bool, dialect: _Dialect) -> Iterator[Reading]:
    parse = partial(_parse, dialect=dialect, has_bullets=has_bullets)
    if dialect.between:
        for part in parts(source, partial(_several, between=dialect.between), _MAX_LINES):
            lines = zip(part.numbers, part.values)
            yield reading_of(part, {terms: number for number, cages in lines for terms in cages})
    else:
        found = parts(source, parse, _MAX_LINES, is_gap if dialect.gaps else None)
        yield from starmap(reading_of, lists(found, _continues))


def _several(text: str, between: str) -> list[Terms] | Size | None:
    if size := size_in(text):
        return size
    pieces = [piece for piece in re.split(between, short(text)) if fields(piece)]
    cages = [terms_in(piece) for piece in pieces[: _MAX_LINES + 1]]
    return cages if cages and all(len(terms.values) > 1 for terms in cages) else None


def _continues(part: Part[Terms], lines: dict[Terms, int], more: dict[Terms, int]) -> bool:
    """Whether `more` cages help to cover the square."""

    def least_misfit(terms: list[Terms]) -> int:
        return min((misfit(*way) for way in ways(terms, part.size)), default=MAX_KENKEN**2)

    return len(lines) < MAX_KENKEN**2 and least_misfit([*lines, *more]) < least_misfit([*lines])


def reading_of(part: Part[Any], lines: Mapping[Terms, int]) -> Reading:
    if any(":" in t.signs and (len(t.signs) > 1 or len(t.values) == 2) for t in lines):
        # Here a colon only separates, so it is no division where it stands alone.
        lines = {t._replace(op=None) if t.signs == (":",) else t: n for t, n in lines.items()}
    with located(part.start, lines):
        size, cages = _only_way(list(lines), part.size)
    numbered = dict(zip(cages, lines.values()))
    try:
        puzzle = kenken_of(size, numbered, part, max(lines.values()))
    except PuzzleError as error:
        if error.culprit is None:
            error.cause += "; a line is missing, or the file is cut off"
        raise
    bare = [cage for terms, cage in zip(lines, cages) if terms.op is None and len(cage.cells) > 1]
    return Reading(puzzle, no_operator([f"line {numbered[cage]}" for cage in bare]) + part.warnings)


def _only_way(terms: list[Terms], stated: Size | None) -> tuple[int, list[Cage]]:
    """The reading that covers the square, or else the nearest, whose fault is the one to name."""
    if stated:
        check_kenken_size(stated.numbers[0])
        if stated.numbers[-1] not in (stated.numbers[0], len(terms)):
            raise PuzzleError(NOT_SQUARE)
    if not terms:
        raise PuzzleError("no cage follows the size; the file may be cut off")
    if len(terms) > _MAX_LINES:
        raise PuzzleError(f"there are more cages than fit the limit of {MAX_KENKEN} x {MAX_KENKEN}")
    if not any(line.op or len(line.values) > 3 for line in terms):
        raise PuzzleError("no line has an operator")
    ranked = sorted((misfit(size, cages), size, cages) for size, cages in ways(terms, stated))
    if not ranked:
        odd = min(terms, key=lambda line: len(line.values) % 2)  # a target and pairs are odd
        raise PuzzleError("each cell needs a row and a column, or each a name like B1", odd)
    if not stated and ranked[0][0]:
        for _, _, cages in ranked:
            _check_not_oblong([cell for cage in cages for cell in cage.cells])
    if not stated and ranked[0][1] == 1:
        raise PuzzleError("one cell is no KenKen; the file may be cut off")
    if len({frozenset(cages) for faults, _, cages in ranked if not faults}) > 1:
        raise InputError("the cages cover the square in two ways; write 'GOAL OP row col ...'")
    return ranked[0][1:]


def _check_not_oblong(cells: list[Cell]) -> None:
    width, height = (max(places, default=0) + 1 for places in zip((0, 0), *cells))
    is_covered = len(set(cells)) == len(cells) == width * height
    if is_covered and 1 < min(width, height) < max(width, height):
        raise PuzzleError(f"the file is cut off, or {NOT_SQUARE}")


def write(puzzle: KenKen) -> list[str]:
    lines = [
        f"{target} {op} " + " ".join(f"{y} {x}" for x, y in cells)
        for target, op, cells in puzzle.cages
    ]
    return [str(puzzle.size), *lines]
