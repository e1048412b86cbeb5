"""Which reader's objection to show, and what a file looks like when it is typical of no format."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice

from ..core.errors import InputError, quoted
from . import json
from .kakuro import grid, pzprv3, twins, url
from .kakuro.grid import NO_CLUE
from .kakuro.slips import is_clue_like
from .kakuro.url import is_url
from .kenken import cages, keen, regions
from .text.parts import size_in
from .text.remarks import GLANCE, is_blank, remark_in
from .text.source import Source, fields, located, short, uncommented
from .text.walks import TextLine

_SAMPLE_LINES = 60
_TYPICAL_SHARE = 0.2
"""With a smaller share of typical lines, a likeness is chance."""
_CELL = re.compile(r"#?[0-9]|[-\\._?*#xX]+|[0-9.]{9,}")
_EXAMPLES = (
    "a Kakuro can be rows like '\\ 4\\ 11\\' and '\\3 _ _', and a KenKen lines like '3 + 0 0 0 1'"
)


_LOOKS = {
    "clues": "a Kakuro clue list, like '3 3' and then '1 0 v 4' for each clue",
    "cages": "a KenKen cage list, like '3' and then '6 * 1 1 2 1' for each cage",
    "regions": "a KenKen of cage labels, like 'AA' and 'BB', and then 'A 3+' and 'B 2*'",
    "grid": "a Kakuro grid, with rows like '\\ 4\\ 11\\' and '\\3 _ _'",
    "twins": "twin Kakuro grids, with rows like '3,0,0' under Horizontal and '#,4,11' below",
}
_IS_TYPICAL: dict[str, Callable[[str], bool]] = {
    "clues": is_clue_like,
    "cages": cages.is_typical,
    "keen": keen.is_typical,
    "regions": regions.is_typical,
    "url": url.is_typical,
    "pzprv3": pzprv3.is_typical,
    "json": json.is_typical,
    "twins": twins.is_typical,
    "grid": grid.is_typical,
    "csv": grid.is_typical,
}


def refusal(source: Source, errors: dict[str, InputError]) -> InputError:
    objections = [
        (_IS_TYPICAL[name], _LOOKS.get(name), error)
        for name, error in errors.items()
        if name != "csv" or len(errors) == 1
    ]
    lines = _sample(source)
    if not lines:
        return InputError("there is no puzzle: the input is empty, or only comments", 1)
    if len(objections) == 1:
        return objections[0][2]
    data = [line for line in lines if not remark_in(line.text)]
    if _is_sudoku(data):
        return data[0].error(f"{NO_CLUE}; {_EXAMPLES}")
    counts = [sum(_holds(test, line) for line in lines) for test, _, _ in objections]
    for count, (_, looks, error) in zip(counts, objections):
        if count and not looks:
            return error
    if solution := _solution_below(data):
        return solution.error("a solution seems to start here; move it to a file of its own")
    if max(counts) > _TYPICAL_SHARE * len(data):
        _, looks, error = dict(zip(counts, objections))[max(counts)]  # of equals, the last
        return InputError(f"{error.cause} (this looks like {looks})", error.line)
    return _unknown(lines, data)


def _sample(source: Source) -> list[TextLine]:
    """The first different lines that may be data."""
    texts = (
        t for t in dict.fromkeys(source.lines) if t[:2] == "#," or not is_blank(uncommented(t))
    )
    lines: list[TextLine] = []
    for text in islice(texts, _SAMPLE_LINES):
        lines.append(TextLine(source.lines.index(text, lines[-1].number if lines else 0) + 1, text))
    return lines


def _holds(test: Callable[[str], bool], line: TextLine) -> bool:
    with suppress(InputError):
        return test(line.text[:GLANCE])
    return False


def _rows(lines: Sequence[TextLine]) -> list[list[str]]:
    return [fields(line.text[:GLANCE]) for line in lines]


def _is_sudoku(data: Sequence[TextLine]) -> bool:
    """Rows of one length, of digits and dots. A cage list has such lines too, for its givens."""
    rows = ["".join(row) for row in _rows(data)]
    return len(set(map(len, rows))) == 1 and bool(re.fullmatch(r"[0-9]*\.[0-9.]*", "".join(rows)))


def _solution_below(data: Sequence[TextLine]) -> TextLine | None:
    """The top of a Latin square that follows other data."""
    rows = _rows(data)
    size = len(rows[-1]) if rows else 0
    return data[-size] if size + 1 < len(rows) and _is_latin(rows[-size:]) else None


def _is_latin(rows: list[list[str]]) -> bool:
    digits = sorted(str(digit) for digit in range(1, len(rows) + 1))
    return len(rows) > 1 and all(sorted(line) == digits for line in (*rows, *zip(*rows)))


def _unknown(lines: Sequence[TextLine], data: Sequence[TextLine]) -> InputError:
    for line in lines:
        with located(line.number):
            short(line.text)
    first = (data or lines)[0]
    rows = _rows(data)
    if is_url(first.text.strip()):
        return first.error(
            "only a URL like https://puzz.link/p?kakuro/COLS/ROWS/BODY holds a puzzle"
        )
    if _is_solution(rows):
        return first.error("this looks like a solution, not a puzzle; 'verify' takes it second")
    if len(data) == 1 and size_in(first.text) and len(first.text) < 20:
        return first.error("no clue follows the size; the file may be cut off")
    return first.error(f"{_kind(rows, first)}; {_EXAMPLES}")


def _is_solution(rows: list[list[str]]) -> bool:
    """Lines of three numbers, or the rows of a Latin square."""
    if not rows or not all(field.isdigit() for row in rows for field in row):
        return False
    return _is_latin(rows) or all(len(row) == 3 for row in rows)


def _kind(rows: list[list[str]], first: TextLine) -> str:
    found = [field for row in rows for field in row]
    if first.text.lstrip().startswith("<"):
        return "this is XML or a web page, which is not read"
    is_table = len({len(row) for row in rows[1:]}) <= 1
    if found and is_table and all(map(_CELL.fullmatch, found)):
        return NO_CLUE
    if found and all(re.fullmatch("-?[0-9]+", field) for field in found):
        return "these are bare numbers, with no sign of which is a clue, an operator or a cell"
    return f"{quoted(first.text.strip())} does not start a puzzle in any known format"
