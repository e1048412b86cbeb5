"""This module reads and writes a KenKen with a cage in each line: target, operator and cells.

People number the cells in many ways. The cages must cover a square exactly once, and that tells
which way a file has taken.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from operator import eq
from typing import Any, NamedTuple

from ...core.errors import InputError, PuzzleError, quoted
from ...core.puzzle.model import MAX_KENKEN, Cage, Cell, KenKen, check_kenken_size
from ..reading import Reading
from ..text.classifier import DATE, kind_of
from ..text.helpers import first_fit, is_gap
from ..text.sections import Section, ShortLineError, Size, lists, sections, size_in
from ..text.source import NumberedLine, Source, checked_line, fields, located
from .axes import has_column_first, labels_column_first
from .bullets import HAS_CELLS, bullet_remover, with_dash_as_minus
from .numbering import interpretations, misfit
from .operators import NOT_SQUARE, Terms, check_cage_count, kenken_of, no_operator, terms_in
from .signs import checked_clues, with_operators

_MAX_LINES = 2 * MAX_KENKEN**2
_CAGE_NAME = re.compile(
    r"""^\s* (?: cage\ ?[0-9]+\ ?: | [a-z]{1,2}\ ?:   # Cage 1: or A:
               | [a-z] (?=\s+[0-9]+\ ?[-+*/=]\s)      # A, before a clue
             ) (?=.*[0-9]\D+[0-9])""",
    re.IGNORECASE | re.VERBOSE,
)
_TWO_NUMBERS = re.compile(r"\s*[0-9]+[\s,;x]+[0-9]+[\s,;]*")
_SIGN = r"[-+*/x\u00d7\u00f7]"
_DATE = re.compile(rf"\s*({DATE})\W*")
_BETWEEN_CAGES = (";", r"\|", r"\s\s|\t", rf"""\b(?=[0-9]+[\s,'"]*(?:{_SIGN}|[=?:]|g\b))""")


class _ListDialect(NamedTuple):
    is_size: Callable[[int, int], bool] = eq
    """This says whether a line of just these two numbers is a size."""
    gaps: bool = False
    """If this is true, an empty line starts the next puzzle, as a size does."""
    between: str | None = None
    """This pattern separates several cages in one line."""


_DIALECTS = [
    _ListDialect(),  # `4 4` is a size
    _ListDialect(lambda a, b: False),  # `4 4` is the digit 4 in the cell number 4
    _ListDialect(gaps=True),
    *(_ListDialect(between=between) for between in _BETWEEN_CAGES),
]
_COUNTED = _ListDialect(lambda a, b: True)  # `4 8` is a size, and the number of cages


def _parse(text: str, dialect: _ListDialect) -> Terms | Size | None:
    size = None if HAS_CELLS.search(checked_line(text)) else size_in(text)
    if size and (len(size.numbers) == 1 or dialect.is_size(*size.numbers)):
        return size
    terms = terms_in(_CAGE_NAME.sub("", text))
    if len(terms.values) < 2:
        fault = ShortLineError if terms.values else InputError
        raise fault(f"expected a target, an operator and cells, not {quoted(text.strip())}")
    is_words = _DATE.fullmatch(text) or (not terms.op and kind_of(text) != "data")
    return None if is_words else terms


def read(source: Source) -> list[Reading]:
    """Tries each dialect in turn. At most one of them lets the cages cover their squares."""
    dialects = [_COUNTED, *_DIALECTS] if _has_count(source) else [*_DIALECTS, _COUNTED]
    return first_fit(dialects, partial(_readings, source, bullet_remover(source)))


def _has_count(source: Source) -> bool:
    """Returns whether the file seems to start with a size and a number of cages, like `4 8`.

    It does if its first line is two bare numbers, and no other line is.
    """
    data = (text for _, text in islice(source.lines(), _MAX_LINES) if not text.startswith("#"))
    are_pairs = map(_TWO_NUMBERS.fullmatch, data)
    return bool(next(are_pairs, None)) and not any(are_pairs)


def _readings(
    source: Source, without_bullet: Callable[[str], str], dialect: _ListDialect
) -> Iterator[Reading]:
    found: Iterator[tuple[Section[Any], dict[Terms, int]]]
    if dialect.between:
        several = sections(source, partial(_several, between=dialect.between), _MAX_LINES)
        found = ((section, _lines_of_cages(section)) for section in several)
        without_bullet = str
    else:
        starts = is_gap if dialect.gaps else None
        each = sections(
            source, lambda text: _parse(without_bullet(text), dialect), _MAX_LINES, starts
        )
        found = lists(each, _continues)
    column_first = False  # what one puzzle's heading says holds for those below it too
    for section, lines in found:
        column_first = has_column_first(
            section.above + section.comments + section.remarks, column_first
        )
        texts = [(number, without_bullet(text)) for number, text in section.lines]
        yield reading_of(section, lines, texts, labels_column_first(texts, column_first))


def _lines_of_cages(section: Section[list[Terms]]) -> dict[Terms, int]:
    return {
        terms: number for number, cages in zip(section.numbers, section.values) for terms in cages
    }


def _several(text: str, between: str) -> list[Terms] | Size | None:
    if size := size_in(text):
        return size
    pieces = [piece for piece in re.split(between, checked_line(text)) if fields(piece)]
    cages = [terms_in(piece) for piece in pieces[: _MAX_LINES + 1]]
    return cages if cages and all(len(terms.values) > 1 for terms in cages) else None


def _continues(section: Section[Terms], lines: dict[Terms, int], more: dict[Terms, int]) -> bool:
    """Returns whether `more` cages help to cover the square."""

    def least_misfit(terms: list[Terms]) -> int:
        return min(
            (misfit(*each) for each in interpretations(terms, section.size)), default=MAX_KENKEN**2
        )

    return len(lines) < MAX_KENKEN**2 and least_misfit([*lines, *more]) < least_misfit([*lines])


def reading_of(
    section: Section[Any],
    lines: Mapping[Terms, int],
    texts: Sequence[NumberedLine] = (),
    column_first: bool = False,
) -> Reading:
    """Makes a KenKen of the cages in `lines`, which gives the line number of each.

    The `texts` of those lines, without their bullets, show how signs are spaced and which stray.
    """
    bare_text, whole_text = dict(texts), dict(section.lines)
    clues = with_operators(list(lines), [bare_text.get(number, "") for number in lines.values()])
    with located(section.start, dict(zip(clues, lines.values()))):
        size, as_typed = _only_interpretation(clues, section.size, column_first)
    cages = [
        with_dash_as_minus(cage, clue, whole_text.get(number, ""))
        for cage, clue, number in zip(as_typed, clues, lines.values())
    ]
    numbered = dict(zip(cages, lines.values()))
    try:
        puzzle = kenken_of(size, numbered, section, max(lines.values()))
    except PuzzleError as error:
        if error.culprit is None:
            error.cause += "; " + next(iter(section.warnings), "a cell or a line is missing")
        raise
    with located(section.start):
        check_cage_count(section.size, {len(cages)})
    clue_of = dict(zip(cages, clues))
    odd_signs = checked_clues(size, numbered, list(clue_of.values()), texts)
    bare = [cage for cage, clue in clue_of.items() if clue.op is None and len(cage.cells) > 1]
    unsigned = no_operator([f"line {numbered[cage]}" for cage in bare])
    odd_signs += tuple(
        f"line {numbered[cage]} has no operator but its bullet, so it is read as a subtraction"
        for cage in cages
        if cage not in as_typed
    )
    if not section.size and clues[0] == Terms((str(size), str(size))):
        odd_signs += (f"line {section.start} is read as a cage, although it may be the size",)
    return Reading(puzzle, unsigned + odd_signs + section.warnings)


def _only_interpretation(
    terms: list[Terms], stated: Size | None, column_first: bool
) -> tuple[int, list[Cage]]:
    """Returns the size and the cages, by the one numbering of cells that covers the square.

    If none does, it returns the one that comes closest, so that the error names the likeliest typo.
    """
    if stated:
        check_kenken_size(stated.numbers[0])
    if not terms:
        raise PuzzleError("no cage follows the size; the file may be cut off")
    if len(terms) > _MAX_LINES:
        raise PuzzleError(f"there are more cages than fit the limit of {MAX_KENKEN} x {MAX_KENKEN}")
    if not any(line.op or len(line.values) > 3 for line in terms):
        raise PuzzleError("no line has an operator")
    ranked = sorted((misfit(*each), *each) for each in interpretations(terms, stated, column_first))
    if not ranked:
        odd = min(terms, key=lambda line: len(line.values) % 2)  # a target and pairs are odd
        raise PuzzleError("each cell needs a row and a column, or each a name like B1", odd)
    if ranked[0][0]:
        for _, _, cages in ranked:
            _check_not_oblong([cell for cage in cages for cell in cage.cells], stated)
    if not stated and ranked[0][1] == 1:
        raise PuzzleError("one cell is no KenKen; the file may be cut off")
    if len({frozenset(cages) for faults, _, cages in ranked if not faults}) > 1:
        raise InputError("the cages cover the square in two ways; write 'GOAL OP row col ...'")
    return ranked[0][1:]


def _check_not_oblong(cells: list[Cell], stated: Size | None) -> None:
    width, height = (max(places, default=0) + 1 for places in zip((0, 0), *cells))
    is_covered = len(set(cells)) == len(cells) == width * height
    if is_covered and 1 < min(width, height) < max(width, height):
        if not stated:
            raise PuzzleError(f"the file is cut off, or {NOT_SQUARE}")
        if sorted(stated.numbers) == sorted([width, height]):
            raise PuzzleError(NOT_SQUARE)


def write(puzzle: KenKen) -> list[str]:
    lines = [
        f"{target} {op} " + " ".join(f"{y} {x}" for x, y in cells)
        for target, op, cells in puzzle.cages
    ]
    return [str(puzzle.size), *lines]
