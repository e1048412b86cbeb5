"""This module chooses the message for a text that no reader accepts.

Each reader has raised an error, which is called its objection here. The user needs only one: that
of the format which the text resembles.
"""

import re
from itertools import islice

from ..common.advice import advised
from ..core.errors import InputError, quoted
from .kakuro.grid import NO_CLUE
from .kakuro.twins import has_headings
from .kakuro.url import is_url
from .kenken import blocks
from .solutions import is_latin
from .text.classifier import MAX_REMARKS, kind_of
from .text.helpers import TextLine
from .text.sections import size_in
from .text.signatures import format_in
from .text.source import GLANCE, Source, checked_line, fields, located

_SAMPLE_LINES = 60
_SIZE_LENGTH = 20
_CELL = re.compile(r"#?[0-9]|[-\\._?*#xX]+|[0-9.]{9,}|[0-9]*\.[0-9.]*")
_PIPED_CLUE = r"-?[0-9]+\|-?[0-9]+"
_IS_SOLUTION = "this looks like a solution, not a puzzle"
_EXAMPLES = (
    "a Kakuro can be rows like '\\ 4\\ 11\\' and '\\3 _ _', and a KenKen lines like '3 + 0 0 0 1'"
)
_LOOKS = {
    "clues": "a Kakuro clue list, like '3 3' and then '1 0 v 4' for each clue",
    "cages": "a KenKen cage list, like '3' and then '6 * 1 1 2 1' for each cage",
    "regions": "a KenKen of cage labels, like 'AA' and 'BB', and then 'A 3+' and 'B 2*'",
    "grid": "a Kakuro grid, with rows like '\\ 4\\ 11\\' and '\\3 _ _'",
    "blocks": "a KenKen in five blocks, under the letters A, T, S, V and H",
    "twins": "twin Kakuro grids, with rows like '3,0,0' under Horizontal and '#,4,11' below",
}


def refusal(source: Source, objections: dict[str, InputError]) -> InputError:
    """Returns the objection of the format whose signature is found in the first lines."""
    top = [TextLine(*line) for line in islice(source.lines(), MAX_REMARKS + 1)]
    lines = list(islice((line for line in top if kind_of(line.text) != "blank"), _SAMPLE_LINES))
    data = [line for line in lines if kind_of(line.text) == "data"]
    hashed = [line for line in top[:_SAMPLE_LINES] if line.text.lstrip().startswith("#")]
    name = format_in(*(line.text for line in data)) or format_in(*(line.text for line in lines))
    if name != "clues" and has_headings(source):
        name = "twins"
    elif blocks.has_headings(source):
        name = "blocks"
    elif name is None and format_in(*(line.text for line in hashed)) == "grid":
        name = "grid"
    if len(objections) == 1 or (len(top) > MAX_REMARKS and not lines):
        return next(iter(objections.values()))
    if not (lines or name):
        return InputError("there is no puzzle: the input is empty, or only comments", 1)
    if name is None:
        return _unknown(lines, data)
    error = objections[name]
    looks = f" (this looks like {_LOOKS[name]})" if name in _LOOKS else ""
    return InputError(error.cause + looks, error.line)


def _unknown(lines: list[TextLine], data: list[TextLine]) -> InputError:
    for line in lines:
        with located(line.number):
            checked_line(line.text)
    first = (data or lines)[0]
    rows = [fields(line.text[:GLANCE]) for line in data]
    if is_url(first.text.strip()):
        return first.error(
            "only a URL like https://puzz.link/p?kakuro/COLS/ROWS/BODY holds a puzzle"
        )
    if _is_solution(rows):
        return first.error(advised(_IS_SOLUTION, "'verify' takes it second"))
    if len(data) == 1 and size_in(first.text) and len(first.text) < _SIZE_LENGTH:
        return first.error("no clue follows the size; the file may be cut off")
    return first.error(f"{_kind(rows, first)}; {_EXAMPLES}")


def _is_solution(rows: list[list[str]]) -> bool:
    """Returns whether the rows are `x y digit` triples, or a Latin square."""
    if not rows or not all(field.isdigit() for row in rows for field in row):
        return False
    return is_latin(rows) or all(len(row) == 3 for row in rows)


def _kind(rows: list[list[str]], first: TextLine) -> str:
    found = [field for row in rows for field in row]
    if first.text.lstrip().startswith("<"):
        return "this is XML or a web page, which is not read"
    if "," in first.text and (clue := re.search(_PIPED_CLUE, first.text[:GLANCE])):
        return f"{quoted(clue[0])} is not a clue like 17\\4, which has the down clue first"
    is_table = len({len(row) for row in rows[1:]}) <= 1
    if found and is_table and all(map(_CELL.fullmatch, found)):
        return NO_CLUE
    if found and all(re.fullmatch("-?[0-9]+", field) for field in found):
        return "these are bare numbers, with no sign of which is a clue, an operator or a cell"
    return f"{quoted(first.text.strip())} does not start a puzzle in any known format"
