"""This module reads an answer in any form: a model, JSON, a pzprv3 file, or typed digits."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...core.errors import InputError
from ...core.puzzle.model import Cell, Entry, Puzzle
from .. import json as json_format
from ..kakuro import pzprv3
from ..text.classifier import kind_of
from ..text.helpers import TextLine
from ..text.source import Source, located, whole_number
from .models import is_reply, read_model
from .typed import CellText, typed_in


class State(NamedTuple):
    """Holds a player's digits, and the candidates of the cells that have pencil marks."""

    digits: list[Entry]
    marks: dict[Cell, frozenset[int]]


def read_entries(data: str | bytes, puzzle: Puzzle) -> list[Entry]:
    """Reads an answer's digits. A number such as 12 is kept, for the verifier to reject."""
    entries = []
    for x, y, text, line in _written_in(Source(data), puzzle, has_marks=False):
        if not text.startswith("["):
            with located(line):
                entries.append(
                    (x, y, int(text) if text[0] == "-" else whole_number(text, "a digit"))
                )
    return entries


def read_state(data: str | bytes, puzzle: Puzzle) -> State:
    """Reads a game in progress, in which several digits in one cell are pencil marks.

    A cell's marks are replaced by later marks for that cell, and by a digit in it.
    """
    largest = puzzle.largest_digit
    cells, digits, marks = set(puzzle.cells), [], {}
    for x, y, text, line in _written_in(Source(data), puzzle, has_marks=True):
        with located(line):
            numbers = _numbers(text, largest)
            if len(numbers) == 1 and not text.startswith("["):
                digits.append((x, y, numbers[0]))
                continue
            if (x, y) not in cells or not numbers or min(numbers) < 1 or max(numbers) > largest:
                raise InputError(f"pencil marks are digits from 1 to {largest} in an open cell")
            marks[x, y] = frozenset(numbers)
    for x, y, _ in digits:
        marks.pop((x, y), None)
    return State(digits, marks)


def _numbers(text: str, largest: int) -> list[int]:
    """Reads a cell's numbers. If none can be above 9, then 137 means 1, 3 and 7."""
    numbers = [whole_number(piece, "a digit") for piece in re.findall(r"[^\s,/\[\]]+", text)]
    return numbers if largest > 9 else [int(digit) for n in numbers for digit in str(n)]


def _written_in(source: Source, puzzle: Puzzle, has_marks: bool) -> list[CellText]:
    if is_reply(source.raw):
        return [CellText(x, y, str(digit), 1) for x, y, digit in read_model(source.raw, puzzle)]
    lines = (TextLine(*line) for line in source.lines())
    first = next((line for line in lines if kind_of(line.text) == "data"), TextLine(1, ""))
    if first.text.lstrip().startswith("{"):
        return list(_of_record(source))
    if pzprv3.is_start(first.text):
        return [CellText(*cell, first.number) for cell in pzprv3.player_cells(source)]
    return typed_in(source, puzzle, has_marks)


def _of_record(source: Source) -> Iterator[CellText]:
    (line, record), *others = json_format.documents(source, [])
    with located(line):
        if others or not {"cells", "marks"} & set(record):
            raise InputError('expected one record with "cells"')
        for x, y, digit in json_format.number_lists(record, "cells", 3):
            yield CellText(x, y, str(digit), line)
        marks = record.get("marks") or []
        for item in marks if isinstance(marks, list) else [marks]:
            match item:
                case [int(x), int(y), [*digits]] if all(type(digit) is int for digit in digits):
                    yield CellText(x, y, str(digits), line)
                case _:
                    raise InputError('each item of "marks" must be like [x, y, [1, 3, 7]]')
