"""This module reads the answer for `verify`: in any form, by the user's names, or strictly."""

import re

from ...core.errors import InputError, quoted
from ...core.puzzle.model import Entry, KenKen, Puzzle
from ..text.source import Source
from .models import read_model
from .written import read_entries

_NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")


def entries_to_verify(
    data: str | bytes, puzzle: Puzzle, names: str | None = None, strict: bool = False
) -> list[Entry]:
    if strict and names is not None:
        raise InputError("choose either --strict or --names")
    if strict:
        return read_strictly(data, puzzle)
    if names is not None:
        return read_model(Source(data).raw, puzzle, names)
    return read_entries(data, puzzle)


def read_strictly(data: str | bytes, puzzle: Puzzle) -> list[Entry]:
    """Accepts only the form that `solve` prints, with any spaces or tabs between the numbers.

    A Kakuro's lines may come in any order.
    """
    text = data if isinstance(data, str) else data.decode(errors="replace")
    lines = {number: line for number, line in enumerate(text.split("\n"), 1) if line.strip()}
    if isinstance(puzzle, KenKen):
        rows = _rows(lines, puzzle.size, f"{puzzle.size} digits")
        if len(rows) != puzzle.size:
            raise InputError(f"expected {puzzle.size} rows, not {len(rows)}", max(rows))
        return [(x, y, digit) for y, row in enumerate(rows.values()) for x, digit in enumerate(row)]
    entries: dict[Entry, None] = {}
    for number, (x, y, digit) in _rows(lines, 3, "'x y digit'").items():
        if (x, y, digit) in entries:
            raise InputError("this line has come before", number)
        entries[x, y, digit] = None
    return list(entries)


def _rows(lines: dict[int, str], length: int, form: str) -> dict[int, list[int]]:
    """Returns the numbers of each line, under its line number. Each line must have `length`."""
    rows = {}
    for number, line in (lines or {1: ""}).items():
        words = line.split()
        if len(words) != length or not all(map(_NUMBER.fullmatch, words)):
            raise InputError(f"expected {form} and nothing else, not {quoted(line)}", number)
        rows[number] = list(map(int, words))
    return rows
