"""Token grids, typed or saved from a spreadsheet: one row a line, the down clue first."""

import re
from collections import Counter
from functools import lru_cache

from ..errors import InputError, PuzzleError, printable, quoted
from ..puzzle.model import Cell, Clue, Entry, Kakuro, check_board
from .table import Row, best_separator, split_rows, without_padding
from .text import Source, located

_SPELLINGS = {
    "filled": r"x+|\*|-1|#{3,}",
    "open": r"_+|\?|0|\.",
    "dash": "-",  # filled in one family and open in another
    "given": "[1-9]",
    "clue": r"(?:(?P<v>[0-9]+)|[-x])? *[\\/:,] *(?:(?P<h>[0-9]+)|[-x])?",
    "letters": r"(?=.)(?:c(?P<v>[0-9]+))?(?:f(?P<h>[0-9]+))?",
    "letters reversed": r"f(?P<h>[0-9]+)c(?P<v>[0-9]+)",
}
_PATTERNS = [(kind, re.compile(text, re.IGNORECASE)) for kind, text in _SPELLINGS.items()]


@lru_cache(maxsize=4096)
def _token(field: str) -> tuple[str, str, str]:
    """A field's kind, and the digits of its across and down clues."""
    for kind, pattern in _PATTERNS:
        if match := pattern.fullmatch(field):
            clues = match.groupdict("")
            if any(clues.values()):
                return "clue", clues["h"], clues["v"]
            return "filled" if clues else kind, "", ""
    return "unknown" if field else "empty", "", ""


def _known(field: str) -> bool:
    return _token(field)[0] != "unknown"


def detect(source: Source) -> bool:
    return best_separator(source.head, _known)[1] > 0


def _open_kinds(rows: list[Row]) -> set[str]:
    """Which kinds of token are open cells. A dash means whatever has no other spelling."""
    kinds = {_token(field)[0] for row in rows for field in row.fields}
    if "dash" in kinds and "filled" in kinds and "open" in kinds:
        line = next(row.line for row in rows if "-" in row.fields)
        raise line.error("'-' may be a filled cell or an open one here; write \\ or _")
    commas = any("," in field for row in rows for field in row.fields)
    if "open" in kinds:
        return {"open"}
    if "dash" in kinds and ("filled" in kinds or not ("empty" in kinds or commas)):
        return {"dash"}
    return {"empty"}


def _check_shape(rows: list[Row], sizes: list[int] | None, source: Source) -> None:
    header = source.head[0]
    width = Counter(len(row.fields) for row in rows).most_common(1)[0][0]
    for line, fields in rows:
        if len(fields) != width:
            remark = source.cut_off(line) if len(fields) < width else ""
            raise line.error(f"ragged row: {len(fields)} cells, but others have {width}{remark}")
    if sizes and sizes != [len(rows), width]:
        cause = f"the header says {sizes[0]} rows and {sizes[1]} columns"
        cause += f", but there are {len(rows)} and {width}"
        if sizes == [width, len(rows)]:
            cause += "; width and height are swapped: this header is ROWS COLS"
        elif sizes[0] > len(rows):
            cause += "; the file may be cut off"
        raise header.error(cause)


def _rows(source: Source) -> tuple[list[Row], set[str]]:
    header = source.head[0]
    sizes = header.sizes()
    if sizes is not None and (len(sizes) != 2 or sizes == [0, 0]):
        sizes = None
    if sizes:
        with located(header.number):
            check_board(*sizes)
    separator = best_separator(source.head[bool(sizes) :], _known)[0]
    rows = split_rows(source, separator, skip=bool(sizes))
    if not any(any(row.fields) for row in rows):
        raise header.error("no row follows the size; the file may be cut off")
    rows = without_padding(rows)
    open_kinds = _open_kinds(rows)
    if "empty" not in open_kinds:
        for _, fields in rows:  # then an empty field is alignment, or a stray separator at the end
            while "" in fields and (separator == "\t" or not fields[-1]):
                fields.pop(len(fields) - 1 - fields[::-1].index(""))
    for line, fields in rows:
        for x, field in enumerate(fields):
            if not _known(field) or not (field or "empty" in open_kinds):
                what = quoted(field) if field else "an empty field"
                cause = f"{what} in column {x} is not a clue like 17\\4, a filled or an open cell"
                raise line.error(cause)
    _check_shape(rows, sizes, source)
    return rows, open_kinds


def read(source: Source) -> Kakuro:
    rows, open_kinds = _rows(source)
    filled: set[Cell] = set()
    clues: list[Clue] = []
    givens: list[Entry] = []
    for y, (line, fields) in enumerate(rows):
        for x, field in enumerate(fields):
            kind, across, down = _token(field)
            if kind == "given":
                givens.append((x, y, int(field)))
            elif kind not in open_kinds:
                filled.add((x, y))
                for direction, digits in (("h", across), ("v", down)):
                    if digits and (value := line.whole(digits, "the clue")):
                        clues.append(Clue(x, y, direction, value))
    width, height = len(rows[0].fields), len(rows)
    if any((x, 0) not in filled for x in range(width)):
        _check_nothing_skipped(source)
    try:
        return Kakuro(width, height, frozenset(filled), tuple(clues), tuple(givens), source.title)
    except PuzzleError as error:
        cause, y = error.cause, 0
        if isinstance(clue := error.culprit, Clue):
            y = clue.y
            if _well_formed_if_swapped(width, height, filled, clues):
                cause += "; it looks as if across and down are swapped: the down clue comes first"
            elif clue.direction == "v" and y == height - 1:
                cause += "; the file may be cut off"
        raise rows[y].line.error(cause) from None


def _check_nothing_skipped(source: Source) -> None:
    """Open cells in the top row have no down clues: was their row taken for a title?"""
    for text in source.above()[-1:]:
        if re.search(r"(?:^|[\s,;|\"])(?:[0-9]+[\\/:]|C[0-9]+)(?:$|[\s,;|\"])", text[:10_000]):
            cause = f"{quoted(text)} looks like a damaged top row, not like a title or a comment"
            raise InputError(cause, max(1, source.head[0].number - 1))


def _well_formed_if_swapped(width: int, height: int, filled: set[Cell], clues: list[Clue]) -> bool:
    swapped = (clue._replace(direction="h" if clue.direction == "v" else "v") for clue in clues)
    try:
        Kakuro(width, height, frozenset(filled), tuple(swapped))
    except PuzzleError:
        return False
    return len(clues) > 1


def tokens(puzzle: Kakuro, open_cell: str) -> list[list[str]]:
    values = {clue[:3]: str(clue.value) for clue in puzzle.clues}
    rows = [[open_cell] * puzzle.width for _ in range(puzzle.height)]
    for x, y in puzzle.filled:
        rows[y][x] = values.get((x, y, "v"), "") + "\\" + values.get((x, y, "h"), "")
    for x, y, digit in puzzle.givens:
        rows[y][x] = str(digit)
    return rows


def _writable(puzzle: Kakuro, open_cell: str) -> list[list[str]]:
    if any(clue.value == 0 for clue in puzzle.clues):
        raise InputError("a grid cannot hold a clue of 0, which means no clue; use clues or json")
    rows = tokens(puzzle, open_cell)
    if all(field.isdigit() for field in rows[0]):
        raise InputError("a grid cannot start with a row of given digits alone; use json")
    return rows


def write(puzzle: Kakuro) -> list[str]:
    rows = _writable(puzzle, "_")
    room = max(len(field) for row in rows for field in row)
    lines = [" ".join(field.ljust(room) for field in row).rstrip() for row in rows]
    title = " ".join(printable(puzzle.title).split())
    return [f"# {title}", *lines] if title else lines


def write_csv(puzzle: Kakuro) -> list[str]:
    """No title is written, so no text of a file's can become a formula in a spreadsheet."""
    framed = all(x and y for x, y in puzzle.cells)  # or else empty fields could pass for padding
    return [",".join(row) for row in _writable(puzzle, "" if framed else "_")]
