"""This module reads digits as people type them: as `x y digit` lines, as rows, or in one line.

The puzzle decides which it is: triples name its open cells, and rows have its shape.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, product, takewhile
from typing import NamedTuple

from ...common.coordinates import with_names_as_xy, with_xy
from ...core.errors import InputError, quoted
from ...core.puzzle.model import MAX_SIDE, Cell, KenKen, Puzzle
from ...core.puzzle.verifier import first_violation
from ..kakuro.rows import dialects, tables
from ..kakuro.table import split_row
from ..kakuro.tokens import token_of
from ..text.classifier import is_column_header, kind_of, may_be_data
from ..text.helpers import TextLine, first_fit
from ..text.signatures import format_in
from ..text.source import Source, fields, located, uncommented, whole_number

_MAX_LINES = 2 * MAX_SIDE**2
_GRID_LINES = 20
"""This many lines are looked at to tell whether the digits stand in the puzzle's own grid."""
_NUMBERS = re.compile(r"\+?[0-9]+(\.00?)?|[0-9]+([ ,/]+[0-9]+)+")
_BARE_ROW = re.compile(r"(?!.*\|:?--)[-0-9._?xX#*\\,;|\"\s]+")
_PACKED_ROW = re.compile(r"[xX ]*[0-9][0-9xX ]*")
"""This is a row of digits with x for a filled cell. It is data, although `xx` looks like a word."""
_NAMED_CELLS = re.compile(r"\W*(?:[A-Za-z]{1,2}[1-9][0-9]*\W+[0-9][0-9\W]*)+")
"""Each name of a cell is followed by digits, as in "B2 5" or "B2: 137, C2: 4"."""
_COLUMNS_UP_TO_X = 24
_EMPTY_FIELD = re.compile(r"[0-9] *([,;|]) *\1 *[0-9]")


class CellText(NamedTuple):
    """This is the text that stands in a cell: one number, or several for pencil marks."""

    x: int
    y: int
    text: str
    line: int


def typed_in(source: Source, puzzle: Puzzle, has_marks: bool) -> list[CellText]:
    """Returns what the text puts into each cell. With `has_marks`, that may be several digits.

    On a board that is three cells wide, the same lines may be triples or rows. They are rows if the
    triples miss the open cells, or if the rows solve the puzzle.
    """
    lines = _without_size(_data_lines(source, puzzle), puzzle)
    try:
        triples = _triples(lines, puzzle, has_marks)
    except InputError:
        top = (line.text for line in lines[:_GRID_LINES])
        if format_in(*top) == "grid" and not isinstance(puzzle, KenKen):
            return _in_grid(source, lines, puzzle)
        if (rows := next(_in_rows(source, lines, puzzle, has_marks), None)) is not None:
            return rows
        if isinstance(puzzle, KenKen):
            return _in_uneven_rows(source, lines, puzzle)
        raise
    if lines and _starts_as_triples(source, lines[0], puzzle):
        return triples
    cells = set(puzzle.cells)
    fits = all((x, y) in cells and text != "0" for x, y, text, _ in triples)
    rows = next(_in_rows(source, lines, puzzle, has_marks, more=has_marks and not fits), None)
    if rows is None:
        return triples
    if not fits or _solves(rows, puzzle):
        return rows
    if isinstance(puzzle, KenKen) and not _solves(triples, puzzle):
        advice = "write . for an empty cell in a row, or put the line 'x y digit' first"
        raise lines[0].error(f"these may be rows, or 'x y digit' triples; {advice}")
    return triples


def _starts_as_triples(source: Source, first: TextLine, puzzle: Puzzle) -> bool:
    """Returns whether a header stands above the `first` line of data, or that line names a cell."""
    top = takewhile(lambda line: line[0] <= first.number, source.lines())
    *above, typed = (text for _, text in top)
    names_a_cell = _with_numbers_for_cells(uncommented(typed), puzzle) != uncommented(typed)
    return names_a_cell or any(map(is_column_header, above))


def _with_numbers_for_cells(line: str, puzzle: Puzzle) -> str:
    """Replaces r2c3 or C2 by x and y. "x12 3" is a packed row, unless the board has a column X."""
    is_packed = _PACKED_ROW.fullmatch(line) and puzzle.width < _COLUMNS_UP_TO_X
    if _NAMED_CELLS.fullmatch(uncommented(line)) and not is_packed:
        return with_names_as_xy(line, " ")
    return with_xy(line, " ")


def _data_lines(source: Source, puzzle: Puzzle) -> list[TextLine]:
    lines: list[TextLine] = []
    words = None
    for count, (number, typed) in enumerate(source.lines(), 1):
        if count > _MAX_LINES:
            raise InputError(f"an answer is past the limit of {_MAX_LINES} lines", number)
        text = _with_numbers_for_cells(typed, puzzle)
        if _PACKED_ROW.fullmatch(text) or kind_of(text) == "data":
            lines.append(TextLine(number, uncommented(text)))
        elif kind_of(text) == "words":
            fault = InputError(f"expected digits, not {quoted(text)}", number)
            if lines and may_be_data(text):
                raise fault
            words = words or fault
    if words and not lines:
        raise words
    return lines


def _without_size(lines: list[TextLine], puzzle: Puzzle) -> list[TextLine]:
    """Drops the first line if it only gives the size of a KenKen, above its rows."""
    has_spare_line = isinstance(puzzle, KenKen) and len(lines) == puzzle.size + 1
    return lines[1:] if has_spare_line and fields(lines[0].text) == [str(puzzle.width)] else lines


def _triples(lines: list[TextLine], puzzle: Puzzle, has_marks: bool) -> list[CellText]:
    found = []
    for number, text in lines:
        with located(number):
            numbers = fields(text)
            if len(numbers) > 3 and has_marks and _are_marks(numbers[2:], puzzle):
                numbers[2:] = [" ".join(numbers[2:])]
            is_one_line = len(lines) == 1 and len(numbers) % 3 == 0
            all_numbers = all(map(_NUMBERS.fullmatch, numbers)) and not _EMPTY_FIELD.search(text)
            if not (all_numbers and (len(numbers) == 3 or is_one_line)):
                forms = f"the board's rows, or its {len(puzzle.cells)} digits in a line"
                raise InputError(f"expected 'x y digit', {forms}, not {quoted(text.strip())}")
            for x, y, digit in zip(numbers[::3], numbers[1::3], numbers[2::3]):
                found.append(CellText(whole_number(x, "x"), whole_number(y, "y"), digit, number))
    return found


def _are_marks(numbers: list[str], puzzle: Puzzle) -> bool:
    """Returns whether these numbers are one cell's pencil marks, which need spaces only past 9."""
    return puzzle.largest_digit > 9 and len(set(numbers)) == len(numbers) != puzzle.width - 2


def _solves(found: list[CellText], puzzle: Puzzle) -> bool:
    try:
        entries = [(x, y, whole_number(text, "a digit")) for x, y, text, _ in found]
    except InputError:  # a cell has pencil marks
        return False
    return first_violation(puzzle, entries) is None


def _shapes(puzzle: Puzzle) -> Iterator[list[list[Cell]]]:
    """Yields an answer's layouts: the whole board, the open cells, or no first row and column.

    Each comes as rows, and as one long line.
    """
    board = [[(x, y) for x in range(puzzle.width)] for y in range(puzzle.height)]
    open_cells = set(puzzle.cells)
    shapes = [board, [list(filter(open_cells.__contains__, row)) for row in board]]
    if all(x and y for x, y in open_cells):
        shapes.append([row[1:] for row in board[1:]])
    for rows in shapes:
        yield [row for row in rows if row]
        yield [[cell for row in rows for cell in row]]


def _in_rows(
    source: Source, lines: list[TextLine], puzzle: Puzzle, has_marks: bool, more: bool = True
) -> Iterator[list[CellText]]:
    """Yields each reading of the first lines as rows. With `more`, triples may follow them."""
    for shape, choice in product(_shapes(puzzle), _row_lines(source, lines)):
        rows = [_row(line, cells, puzzle) for line, cells in zip(choice, shape)]
        if len(rows) < len(shape) or None in rows:
            continue
        used = {line.number for line in choice[: len(shape)]}
        rest = [line for line in lines if line.number not in used]
        splits_a_line = any(line.number in used for line in choice[len(shape) :])
        if not splits_a_line and (more or not rest):
            with suppress(InputError):
                yield [w for row in rows for w in row or ()] + _triples(rest, puzzle, has_marks)


def _row_lines(source: Source, lines: list[TextLine]) -> Iterator[list[TextLine]]:
    yield lines
    numbered = islice(source.lines(), 2 * MAX_SIDE)
    yield [TextLine(n, text) for n, text in numbered if _BARE_ROW.fullmatch(text)]
    if len(lines) == 1:  # 1342/4123/... or 1342 4123 ...
        for row in (r"[^/|;]+", r"[^\s,]+"):
            yield [lines[0]._replace(text=text) for text in re.findall(row, lines[0].text)]


def _row(line: TextLine, cells: list[Cell], puzzle: Puzzle) -> list[CellText] | None:
    """Reads a line as these cells. It needs a field for each, and digits only in open ones."""
    for found in _splits(line.text, len(cells), puzzle):
        if len(found) == len(cells):
            with suppress(InputError):
                return _digits(line.number, list(zip(cells, found)), puzzle)
    return None


def _splits(text: str, count: int, puzzle: Puzzle) -> Iterator[list[str]]:
    yield text.split()
    yield re.findall(r"[^\s,;|\"'()\[\]]+", text)
    for separator in filter(text.__contains__, "|;\t,"):
        found = list(split_row(text.strip(" ").removeprefix("|"), separator))
        yield found if any(found[count:]) else found[:count]
    if puzzle.largest_digit <= 9:
        yield list(text.strip(' \t,;"'))


def _digits(line: int, cells: list[tuple[Cell, str]], puzzle: Puzzle) -> list[CellText]:
    found = []
    for (x, y), field in cells:
        kind = token_of(field).kind
        is_open = isinstance(puzzle, KenKen) or puzzle.is_open((x, y))
        if is_open and kind != "blank" and _NUMBERS.fullmatch(field.strip("[]")):
            found.append(CellText(x, y, field.strip("[]"), line))
        elif kind != "blank" and (is_open or kind not in ("filled", "clue")):
            cell = "an open cell" if is_open else "a filled cell"
            raise InputError(f"{quoted(field)} in column {x} cannot stand in {cell}", line)
    return found


def _in_grid(source: Source, lines: list[TextLine], puzzle: Puzzle) -> list[CellText]:
    """Reads digits that were typed into the puzzle's own grid. Triples may follow the grid."""
    below: list[TextLine] = []
    while re.fullmatch(r"\s*[0-9]+ +[0-9]+ +[0-9]+\s*", lines[-1].text):
        below.insert(0, lines.pop())
    grids = Source("\n".join(source.raw.split("\n")[: below[0].number - 1])) if below else source
    *_, (_, rows) = first_fit(dialects(grids), partial(tables, grids))  # a puzzle may stand above
    if (len(rows[0].fields), len(rows)) != (puzzle.width, puzzle.height):
        raise lines[0].error("expected 'x y digit' lines, or a grid of the puzzle's shape")
    found = []
    for y, (number, row) in enumerate(rows):
        found += _digits(number, [((x, y), field) for x, field in enumerate(row)], puzzle)
    return found + _triples(below, puzzle, has_marks=False)


def _in_uneven_rows(source: Source, lines: list[TextLine], puzzle: KenKen) -> list[CellText]:
    """Reads rows that are too few, short or long, so that the verifier can name what is wrong."""
    found = []
    empty_rows = {n for n, text in source.lines() if re.fullmatch(r"[,;\s]*[,;]\s*", text)}
    for y, (number, text) in enumerate(lines):
        row = fields(text)
        has_empty_field = re.search(r"^\s*[,;]|[,;|\t] *[,;|\t] *[^\s,;|]", text)
        if has_empty_field or number - 1 in empty_rows:
            cause = f"with empty fields, there must be {puzzle.size} rows of {puzzle.size} fields"
            raise InputError(cause, number)
        if len(row) == 1 and puzzle.size <= 9:
            row = list(row[0])
        found += _digits(number, [((x, y), field) for x, field in enumerate(row)], puzzle)
    return found
