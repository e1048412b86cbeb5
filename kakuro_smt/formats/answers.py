"""Whole and partial answers: what `solve` prints, and what `verify` and `hint` read."""

import re
from typing import NamedTuple

from ..errors import InputError, quoted
from ..puzzle.model import Cell, Entry, Kakuro, KenKen, Puzzle, Solution
from . import grid, json_format, pzprv3
from .text import Line, Source, is_column_header

_BLANKS = {".", "_", "0", "?", "-"}
_REPLY = re.compile(r"^(sat|unsat|unknown|timeout|s [A-Z]+) *$|^\(+(c_|define-fun|error )", re.M)


class State(NamedTuple):
    """A player's digits, and the candidates of the cells that have pencil marks."""

    digits: list[Entry]
    marks: dict[Cell, frozenset[int]]


def read_state(data: str | bytes, puzzle: Puzzle) -> State:
    """Like `read_entries`, but several digits in a cell are pencil marks."""
    state = State([], {})
    for x, y, number in read_entries(data, puzzle):
        if number > 9 and not (isinstance(puzzle, KenKen) and puzzle.size > 9):
            state.marks[x, y] = frozenset(map(int, str(number)))
        else:
            state.digits.append((x, y, number))
    return state


def write_solution(solution: Solution) -> list[str]:
    if isinstance(solution.puzzle, Kakuro):
        return [f"{x} {y} {digit}" for x, y, digit in solution.cells]
    lines = range(solution.puzzle.size)
    return [" ".join(str(solution[x, y]) for x in lines) for y in lines]


def looks_like_solution(source: Source) -> bool:
    """Lines of three numbers, or the rows of a Latin square."""
    if not all(map(_is_numbers, source.head)):
        return False
    rows = [line.fields() for line in source.head]
    digits = {str(digit) for digit in range(1, len(rows) + 1)}
    latin = len(rows) > 1 and all(len(row) == len(rows) and set(row) == digits for row in rows)
    return latin or all(len(row) == 3 for row in rows)


def _is_numbers(line: Line) -> bool:
    return not line.text.strip("0123456789 \t,;\"'()[]")


def _row(line: Line, size: int) -> list[str]:
    fields = line.fields()
    return list(fields[0]) if len(fields) == 1 and 1 < size <= 9 else fields


def _entry(line: Line) -> Entry:
    fields = line.fields()
    if len(fields) != 3:
        raise line.error(f"expected 'x y digit', not {quoted(line.text)}")
    x, y, digit = (line.whole(*pair) for pair in zip(fields, ("x", "y", "the digit")))
    return x, y, digit


def read_entries(data: str | bytes, puzzle: Puzzle) -> list[Entry]:
    """`x y digit` lines, KenKen rows, a grid or pzprv3 file with digits, or a JSON record."""
    source = Source(data)
    if _REPLY.search(source.text):
        from .models import read_model

        return read_model(source.text, puzzle)
    if not source.head:
        if words := [
            line for line in source.titles if not is_column_header(line) and line.fields()
        ]:
            raise words[0].error(f"expected digits, not {quoted(words[0].text)}")
        return []
    first = source.head[0]
    if json_format.detect(source):
        record = json_format.parse(source)
        if "cells" not in record:
            raise first.error('expected a record with "cells"')
        return json_format.number_lists(record, "cells", 3, first)
    if pzprv3.detect(source):
        return pzprv3.read_with_state(source)[1]
    if isinstance(puzzle, KenKen):
        size = puzzle.size
        triples = all(len(line.fields()) == 3 for line in source.head)
        if not triples or (size == 3 == len(source.head)):
            return [
                (x, y, line.whole(field, "a digit"))
                for y, line in enumerate(source.lines())
                for x, field in enumerate(_row(line, size))
                if field not in _BLANKS
            ]
    elif 2 * sum(map(_is_numbers, source.head)) < len(source.head) and grid.detect(source):
        return _digits_of_grid(source, puzzle)
    return [_entry(line) for line in source.lines() if not is_column_header(line)]


def _digits_of_grid(source: Source, puzzle: Kakuro) -> list[Entry]:
    try:
        state = grid.read(source)
    except InputError as error:
        raise InputError(
            f"expected 'x y digit' lines or a grid: {error.cause}", error.line
        ) from None
    if state.filled != puzzle.filled:
        raise source.head[0].error("expected 'x y digit' lines, or a grid of the puzzle's shape")
    return list(state.givens)
