"""This module reads the five blocks that kenkenpuzzle.com hands out, each under its letter.

A    the answer, which holds no givens
T    each cage's target in one of its cells, and 0 in the others
S    each cage's operator in that same cell, where 1 marks a given
V    a line for each row, with 1 where a wall follows that cell and 0 where none does
H    the same for each column
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from ...common.words import counted
from ...core.errors import InputError, quoted
from ...core.puzzle.model import MAX_KENKEN, Cage, Cell, KenKen, check_kenken_size
from ...core.puzzle.verifier import first_violation
from ..reading import Reading
from ..text.classifier import MAX_REMARKS, is_blank, kind_of
from ..text.sections import Section, sections
from ..text.source import Source, fields, located, whole_number
from ..text.strays import PUNCTUATION, StraySign, checked_signs
from .operators import OPERATOR_OF, kenken_of
from .walls import regions_of

_LETTERS = "ATSVH"
_HEADING = re.compile(rf"\W*([{_LETTERS}])\W*", re.IGNORECASE)
_MAX_LINES = len(_LETTERS) * (MAX_KENKEN + 1)
_OPERATORS = {**OPERATOR_OF, "1": OPERATOR_OF["g"]}
_EMPTY, _WALL, _NO_WALL = "0", "1", "0"

_Entries = tuple[str, ...]


class _BlockRow(NamedTuple):
    number: int
    fields: _Entries


def has_headings(source: Source) -> bool:
    """Returns whether most of the five letters stand on lines of their own."""
    top = islice(source.lines(), MAX_REMARKS + _MAX_LINES)
    letters = {text.strip(' \t,;"').upper() for _, text in top}
    return len(letters.intersection(_LETTERS)) > len(_LETTERS) / 2


def read(source: Source) -> Iterator[Reading]:
    if not has_headings(source):
        raise InputError("expected the lines A, T, S, V and H, each above its block", 1)
    for section in sections(source, _parse, _MAX_LINES, _starts):
        with located(section.start):
            blocks = _blocks(section, source)
            puzzle = _kenken(blocks, section)
            wrong_answer = _answer_warnings(blocks.get("A", []), puzzle)
        is_confirmed = "A" in blocks and not wrong_answer
        # Only a target can lose a digit to a stray sign, and a right answer shows that none did.
        at_risk = set() if is_confirmed else {row.number for row in blocks["T"]}
        strays = checked_signs(section.lines, PUNCTUATION, partial(_is_outside, at_risk))
        yield Reading(puzzle, (*wrong_answer, *strays, *section.warnings))


def _is_outside(lines: set[int], stray: StraySign) -> bool:
    return stray.line not in lines


def _parse(text: str) -> _Entries | None:
    """Returns a heading as its letter alone, and a row as its fields."""
    if len(text) < MAX_KENKEN and (heading := _HEADING.fullmatch(text)):
        return (heading[1].upper(),)
    return None if is_blank(text) or kind_of(text) == "words" else tuple(fields(text.lower()))


def _is_heading(row: _Entries) -> bool:
    return len(row) == 1 and row[0] in _LETTERS


def _starts(section: Section[_Entries], row: _Entries, distance: int) -> bool:
    return _is_heading(row) and row in section.values


def _blocks(section: Section[_Entries], source: Source) -> dict[str, list[_BlockRow]]:
    """Returns the rows under each letter, once their number and their lengths are checked."""
    blocks: dict[str, list[_BlockRow]] = {}
    headings: dict[str, int] = {}
    rows = None
    for number, row in zip(section.numbers, section.values):
        if _is_heading(row):
            rows = blocks[row[0]] = []
            headings[row[0]] = number
        elif rows is None:
            raise InputError("expected one of the letters A, T, S, V and H first", number)
        else:
            rows.append(_BlockRow(number, row))
    if missing := [letter for letter in "TSVH" if not blocks.get(letter)]:
        cut_off = source.cut_off(section.numbers[-1]) if missing[-1] == "H" else ""
        raise InputError(f"the block {missing[0]} is missing{cut_off}", section.numbers[-1])
    check_kenken_size(size := len(blocks["T"]))
    for letter, rows in blocks.items():
        width = size - 1 if letter in "VH" else size
        if len(rows) != size:
            cut_off = source.cut_off(rows[-1].number) if 0 < len(rows) < size else ""
            cause = (
                f"the block {letter} has {counted(len(rows), 'line')}, but T has {size}{cut_off}"
            )
            raise InputError(cause, headings[letter])
        for number, row in rows:
            if len(row) != width:
                cause = f"ragged row: a line of {letter} needs {width} entries, not {len(row)}"
                raise InputError(cause, number)
    return blocks


def _kenken(blocks: dict[str, list[_BlockRow]], section: Section[_Entries]) -> KenKen:
    across = [((x, y), (x + 1, y)) for y, x in _gaps(blocks["V"])]
    down = [((x, y), (x, y + 1)) for x, y in _gaps(blocks["H"])]
    size = len(blocks["T"])
    regions = regions_of(size, across + down)
    cages = dict(_cage(cells, blocks["T"], blocks["S"]) for cells in regions)
    return kenken_of(size, cages, section, section.numbers[-1])


def _gaps(walls: list[_BlockRow]) -> Iterator[tuple[int, int]]:
    """Yields the line and the place in it of each side that is no wall."""
    for line, (number, row) in enumerate(walls):
        for place, field in enumerate(row):
            if field not in (_WALL, _NO_WALL):
                raise InputError(
                    f"expected 1 for a wall or 0 for none, not {quoted(field)}", number
                )
            if field == _NO_WALL:
                yield line, place


def _cage(
    cells: tuple[Cell, ...], targets: list[_BlockRow], signs: list[_BlockRow]
) -> tuple[Cage, int]:
    """Returns the cage of these cells, and the line of its operator."""
    clued = [(x, y) for x, y in cells if {targets[y].fields[x], signs[y].fields[x]} != {_EMPTY}]
    x, y = (clued or cells)[-1]
    if len(clued) != 1 or targets[y].fields[x] == _EMPTY:
        count = "no target" if len(clued) < 2 else "more than one target or operator"
        raise InputError(f"the cage in row {y}, column {x} has {count}", targets[y].number)
    with located(targets[y].number):
        target = whole_number(targets[y].fields[x], "a target")
    if (sign := signs[y].fields[x]) not in _OPERATORS:
        cause = f"expected + - * / or 1 in column {x}, where T has a target, not {quoted(sign)}"
        raise InputError(cause, signs[y].number)
    return Cage(target, _OPERATORS[sign], cells), signs[y].number


def _answer_warnings(answer: list[_BlockRow], puzzle: KenKen) -> list[str]:
    """The answer is no part of the puzzle, but it shows whether the other blocks have a typo."""
    entries = []
    for y, (number, row) in enumerate(answer):
        with located(number):
            entries += [(x, y, whole_number(field, "a digit")) for x, field in enumerate(row)]
    if any(digit for _, _, digit in entries) and (violation := first_violation(puzzle, entries)):
        return [f"the answer from line {answer[0].number} on does not fit: {violation.text}"]
    return []
