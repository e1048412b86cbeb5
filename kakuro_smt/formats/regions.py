"""KenKen as two grids: `N N`, N rows of clues, and N rows of cage numbers."""

import re
from itertools import islice

from ..errors import quoted
from ..puzzle.model import Cage, Cell, KenKen, Operator
from .cages import SPELLINGS, size_in
from .text import Line, Source, located

_CLUE = re.compile(r"([0-9]+)(\D?)")


def detect(source: Source) -> bool:
    sizes = source.head[0].sizes()
    if not sizes or len(sizes) != 2 or sizes[0] != sizes[1] or len(source.head) < 2:
        return False
    rows = [line.fields() for line in source.head[1:]]
    if any(re.fullmatch("[0-9]+[-+*x?\u00d7\u00f7]", field) for row in rows for field in row):
        return True
    numbers = rows[sizes[0] :]  # a Kakuro with such a header has no rows there
    return bool(numbers) and 2 * sum(all(map(str.isdigit, row)) for row in numbers) > len(numbers)


def _rows(source: Source) -> tuple[int, list[Line]]:
    header = source.head[0]
    size = size_in(header, "'N N'")
    rows = list(islice(source.lines(), 1, 2 * size + 2))
    for line in rows:
        if (count := len(line.fields())) != size:
            raise line.error(f"ragged row: {count} cells, not {size}{source.cut_off(line)}")
    if len(rows) != 2 * size:
        remark = "the file may be cut off" if len(rows) < 2 * size else "this is one too many"
        cause = f"expected {size} rows of clues and {size} of cage numbers; {remark}"
        raise (rows or [header])[-1].error(cause)
    return size, rows


def read(source: Source) -> KenKen:
    size, rows = _rows(source)
    members: dict[str, list[Cell]] = {}
    clues: dict[str, tuple[int, Operator, int]] = {}
    for y, (line, numbers) in enumerate(zip(rows, rows[size:])):
        for x, (clue, name) in enumerate(zip(line.fields(), numbers.fields())):
            members.setdefault(name, []).append((x, y))
            if clue in (".", "-"):
                continue
            match = _CLUE.fullmatch(clue)
            if not match or (op := SPELLINGS.get(match[2].lower() or "?")) is None:
                raise line.error(
                    f"{quoted(clue)} is not a target with a known operator, '.' or '-'"
                )
            if name in clues:
                raise line.error(f"cage {quoted(name)} has a second clue, {quoted(clue)}")
            clues[name] = (line.whole(match[1], "the target"), op, line.number)
    cages: dict[Cage, int] = {}
    for name, cells in members.items():
        if name not in clues:
            raise rows[size + cells[0][1]].error(f"cage {quoted(name)} has no clue")
        target, op, number = clues[name]
        cages[Cage(target, op, tuple(cells))] = number
    with located(rows[0].number, cages):
        return KenKen(size, tuple(cages), source.title)
