"""KenKen as a square of cage labels. The clues are in a legend, in a second square, or inline.

A row of labels may look like a title (`AABC`) or a comment (`# a b`). So each line is first tried
as the top of a square in which every cage finds exactly one clue.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from ...core.errors import InputError, quoted
from ...core.puzzle.model import Cage, Cell, KenKen, Operator, check_kenken_size
from ..reading import Reading
from ..text.parts import Size, size_in
from ..text.remarks import has_digit, not_read, remark_in, stray, title_in
from ..text.source import Source, fields, located
from .operators import kenken_of, terms_in
from .squares import Draft, drafts, lines_after

_MAX_REMARKS = 200
_HEADERS = {Size(sides) for n in range(2, 10) for sides in ((n,), (n, n))}
"""Other sizes may be the top row of a 2 x 2, or a packed row."""
_CLUE = re.compile(r"(\w+[.:=])?[0-9]+[+*x\u00d7\u00f7]")
_LEGEND = re.compile(
    r"\s*(\w+|\S)[\s:=,;]*([0-9]+ ?([-+*/x%^\u00d7\u00f7]|[a-z]{3,})|[-+*/] ?[0-9]+)\s*"
)


def is_typical(text: str) -> bool:
    """A line of a legend, or a row with a clue and more than numbers beside it."""
    found = [field for field in fields(text) if not field.isdigit()]
    return bool(_LEGEND.fullmatch(text)) or (len(found) > 1 and any(map(_CLUE.fullmatch, found)))


def read(source: Source) -> Iterator[Reading]:
    if (found := _next_puzzle(source, 0)) is None:
        raise InputError("there is no square of cage labels", 1)
    while following := _next_puzzle(source, found[1]):
        yield Reading(found[0])
        found = following
    puzzle, last = found
    lost = (line for line in lines_after(source, last) if has_digit(line.text))
    yield Reading(puzzle, tuple(not_read(*line) for line in lost))


def _next_puzzle(source: Source, done: int) -> tuple[KenKen, int] | None:
    """The first puzzle below the line `done`, and its last line. None if there are only remarks."""
    faults: dict[int, InputError] = {}  # by how much of a draft there was
    size = top = 0
    lines = lines_after(source, done)
    for line in islice(lines, _MAX_REMARKS):
        with located(line.number):
            stated = size_in(line.text)
            is_header = stated in _HEADERS and (not size or size > 2)
            for draft in () if is_header else drafts(source, line, size):
                try:
                    title = title_in(source.lines[done : (top or line.number) - 1])
                    return _kenken(draft, title, source), draft.last
                except InputError as fault:
                    if not (faults and _LEGEND.fullmatch(line.text)):
                        faults.setdefault(len(draft.rows) + len(draft.clues), fault)
            is_square = stated and stated.numbers[0] == stated.numbers[-1]
            if stated and is_square and size in (0, stated.numbers[0]):
                size, top = stated.numbers[0], line.number
                check_kenken_size(size)
                continue
        if not remark_in(line.text) or (size and has_digit(line.text)):
            raise faults[max(faults)] if faults else stray(*line)
    if more := next(lines, None):
        raise stray(*more)
    if size:
        raise faults[max(faults)] if faults else InputError("no square follows the size", top)
    return None


def _kenken(draft: Draft, title: str, source: Source) -> KenKen:
    if draft.ragged:
        line, count = draft.ragged
        cause = f"ragged row: {count} cells, not {draft.size}" if count else "a row is missing"
        raise InputError(cause + source.cut_off(line), line)
    members: dict[str, list[Cell]] = {}
    for y, row in enumerate(draft.rows):
        for x, label in enumerate(row.cells):
            members.setdefault(label, []).append((x, y))
    cages: dict[Cage, int] = {}
    clued: set[str] = set()
    for label, (number, clue) in draft.clues:
        if label in clued:
            raise InputError(f"cage {quoted(label)} has a second clue, {quoted(clue)}", number)
        clued.add(label)
        try:
            target, op = _target_and_op(clue)
        except InputError as error:
            raise InputError(error.cause, number) from None
        cages[Cage(target, op, tuple(members[label]))] = number
    for label in (label for label in members if label not in clued):
        line = draft.rows[members[label][0][1]].number
        if not (draft.has_givens and _is_given(label, clued, draft.size)):
            raise InputError(f"cage {quoted(label)} has no clue{source.cut_off(draft.last)}", line)
        cages.update({Cage(int(label), "g", (cell,)): line for cell in members[label]})
    return kenken_of(draft.size, cages, title, draft.last)


@lru_cache(maxsize=1024)
def _target_and_op(clue: str) -> tuple[int, Operator]:
    terms = terms_in(clue)
    if len(terms.values) != 1 or not terms.values[0].isdigit():
        raise InputError(f"{quoted(clue)} is not a target with an operator")
    return int(terms.values[0]), terms.op or "?"


def _is_given(label: str, clued: set[str], size: int) -> bool:
    """A digit with no clue is a given, but not among numbered cages: there its line is missing."""
    digits = {str(digit): digit for digit in range(1, size + 1)}
    if not clued or label not in digits:
        return False
    return clued.isdisjoint([str(digits[label] - 1), str(digits[label] + 1)])
