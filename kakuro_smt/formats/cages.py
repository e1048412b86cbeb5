"""The KenKen cage list: `n`, then `GOAL OP row col row col ...` lines."""

import re

from ..errors import InputError, PuzzleError, quoted
from ..puzzle.model import OPERATORS, Cage, KenKen, Operator, check_kenken_size
from .text import Line, Source, is_column_header, located

SPELLINGS: dict[str, Operator] = {
    **dict(zip(OPERATORS, OPERATORS)),
    **dict.fromkeys(["x", "\u00d7", "\u00b7"], "*"),
    **dict.fromkeys(["\u00f7", ":"], "/"),
    "=": "g",
}
_LOOKS = re.compile(r"[0-9]+ ?[^\w\s\\.,:]( [0-9]+){2,}|[0-9]+ [gx]( [0-9]+){2,}", re.IGNORECASE)


def detect(source: Source) -> bool:
    first = source.head[0]
    if len(first.sizes() or ()) == 1:
        return True
    alike = sum(bool(_LOOKS.fullmatch(" ".join(line.fields()))) for line in source.head)
    return 2 * alike >= len(source.head)


def _cage(line: Line, source: Source) -> Cage:
    fields = line.fields()
    if fields and (joined := re.fullmatch(r"([0-9]+)([^0-9.])", fields[0])):
        fields[:1] = joined.groups()
    if len(fields) < 4 or len(fields) % 2:
        expected = "expected 'GOAL OP' and then a row and a column for each cell"
        raise line.error(f"{expected}, not {quoted(line.text)}{source.cut_off(line)}")
    target = line.whole(fields[0], "the goal")
    if (op := SPELLINGS.get(fields[1].lower())) is None:
        raise line.error(f"unknown operator {quoted(fields[1])}; use one of {' '.join(OPERATORS)}")
    numbers = [line.whole(field, "a row or column") for field in fields[2:]]
    return Cage(target, op, tuple(zip(numbers[1::2], numbers[::2])))


def size_in(header: Line, expected: str) -> int:
    """A KenKen's size, from a line that gives it once or twice."""
    sizes = header.sizes()
    if sizes is None or sizes[0] != sizes[-1]:
        raise header.error(f"expected {expected} first, not {quoted(header.text)}")
    with located(header.number):
        check_kenken_size(sizes[0])
    return sizes[0]


def read(source: Source) -> KenKen:
    lines = source.lines()
    header = next(lines)
    size = size_in(header, "the size n")
    cages: dict[Cage, int] = {}
    last = header
    for last in lines:
        if not (last.fields() == header.fields() or is_column_header(last)):
            cages.setdefault(_cage(last, source), last.number)
        if len(cages) > size * size:  # more cages than cells: one of these is at fault
            break
    try:
        with located(last.number, cages):
            return KenKen(size, tuple(cages), source.title)
    except PuzzleError as error:
        positions = {number for cage in cages for cell in cage.cells for number in cell}
        cause = error.cause
        if positions == set(range(1, size + 1)):
            cause += "; it looks as if positions are counted from 1, not from 0"
        elif error.culprit is None:
            cause += "; a line is missing, or the file is cut off"
        raise InputError(cause, error.line) from None


def write(puzzle: KenKen) -> list[str]:
    lines = [
        f"{target} {op} " + " ".join(f"{y} {x}" for x, y in cells)
        for target, op, cells in puzzle.cages
    ]
    return [str(puzzle.size), *lines]
