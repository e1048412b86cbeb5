"""What a file looks like when it is typical of no format."""

import re
from collections.abc import Sequence

from ..errors import InputError, quoted
from .grid import NO_CLUE
from .parts import size_in
from .remarks import remark_in
from .text import Line, fields
from .url import is_url

_CELL = re.compile(r"#?[0-9]|[-\\._?*#xX]+|[0-9.]{9,}")
_EXAMPLES = (
    "a Kakuro can be rows like '\\ 4\\ 11\\' and '\\3 _ _', and a KenKen lines like '3 + 0 0 0 1'"
)


def unknown(lines: Sequence[Line]) -> InputError:
    """`lines` are the first that are neither blank nor comments."""
    if not lines:
        return InputError("there is no puzzle: the input is empty, or only comments", 1)
    data = [line for line in lines if not remark_in(line.text)]
    first = (data or lines)[0]
    rows = [fields(line.text) for line in data]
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
    digits = {str(digit) for digit in range(1, len(rows) + 1)}
    latin = len(rows) > 1 and all(len(row) == len(rows) and set(row) == digits for row in rows)
    return latin or all(len(row) == 3 for row in rows)


def _kind(rows: list[list[str]], first: Line) -> str:
    found = [field for row in rows for field in row]
    if first.text.lstrip().startswith("<"):
        return "this is XML or a web page, which is not read"
    is_table = len({len(row) for row in rows[1:]}) <= 1
    if found and is_table and all(map(_CELL.fullmatch, found)):
        return NO_CLUE
    if found and all(re.fullmatch("-?[0-9]+", field) for field in found):
        return "these are bare numbers, with no sign of which is a clue, an operator or a cell"
    return f"{quoted(first.text.strip())} does not start a puzzle in any known format"
