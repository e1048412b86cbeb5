"""This module reads and writes the puzz.link editor's files, where a clue is ACROSS,DOWN."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import unquote

from ...core.errors import InputError, quoted
from ...core.puzzle.model import MAX_SIDE, Cell, Clue, Kakuro, check_board
from ..reading import Reading
from ..text.classifier import MAX_REMARKS, hides_data, is_blank, kind_of, not_read, stray_line
from ..text.helpers import TextLine
from ..text.sections import Section
from ..text.source import GLANCE, Source, checked_line, fields, located, uncommented, whole_number
from .totals import stray_warnings
from .url import check_framed

SHOWN_MARKS = 4
"""The editor shows one pencil mark in each corner of a cell."""
_HEAD = 4
"""A file starts with four lines: `pzprv3`, `kakuro`, ROWS and COLS."""
_MAX_LINES = _HEAD + 2 * MAX_SIDE + MAX_REMARKS
"""The editor's history may follow the player's digits."""
_START = re.compile(r"""(?:^[\s"']*|[?&])(?=pzprv3)""", re.IGNORECASE)
_COMMENT = re.compile(r'"comment": ?("(?:[^"\\]|\\["\\/nt]|\\u[0-9a-f]{4})*")')


def is_start(text: str) -> bool:
    return _START.search(uncommented(text[:GLANCE])) is not None


def _files(source: Source) -> Iterator[list[TextLine]]:
    """Yields the lines above the first puzzle, and then those of each puzzle.

    A slash may stand for a line end.
    """
    if "pzprv3" not in source.raw.lower():
        raise InputError("expected 'pzprv3' first", 1)
    lines: list[TextLine] = []
    for number, text in source.lines():
        if start := _START.search(uncommented(text[:GLANCE])):
            yield lines
            address = unquote(uncommented(text)[start.end() :]).partition("&")[0]
            lines = [TextLine(number, piece) for piece in address.split("/", _MAX_LINES)]
        elif len(lines) < _MAX_LINES:
            lines.append(TextLine(number, text))
        else:
            raise InputError(f"the file is past the limit of {_MAX_LINES} lines a puzzle", number)
    yield lines


def _data(lines: list[TextLine]) -> list[TextLine]:
    bare = (TextLine(number, uncommented(text)) for number, text in lines)
    return [line for line in bare if not is_blank(line.text)]


def _clues(token: str, x: int, y: int) -> Iterator[Clue]:
    directions = "hv" if x and y else "v" if x else "h"
    values = token.split(",")
    if len(values) != len(directions):
        expected = "'.' or ACROSS,DOWN" if x and y else "one clue, or -1"
        raise InputError(f"expected {expected} in column {x}, not {quoted(token)}")
    for direction, text in zip(directions, values):
        if text != "-1" and (value := whole_number(text, "the clue")):
            yield Clue(x, y, direction, value)


def _tokens(line: TextLine) -> list[str]:
    return checked_line(line.text).replace('"', " ").replace(";", " ").split()


def _line(lines: list[TextLine], index: int) -> TextLine:
    if index >= len(lines):
        raise lines[-1].error("the file is cut off after this line")
    return lines[index]


def _kakuro(title: str, lines: list[TextLine], source: Source) -> Kakuro:
    with located(_line(lines, 1).number):
        if (kind := " ".join(fields(lines[1].text)).lower()) != "kakuro":
            raise InputError(f"this file is of another puzzle type, {quoted(kind)}, not kakuro")
    with located(_line(lines, _HEAD - 1).number):
        height, width = (
            whole_number(" ".join(fields(text)), "a size") + 1 for _, text in lines[2:_HEAD]
        )
        check_board(width, height)
    filled: set[Cell] = set()
    clues: dict[Clue, int] = {}
    for y in range(height):
        line = _line(lines, _HEAD + y)
        with located(line.number):
            if len(tokens := _tokens(line)) != width:
                cause = f"ragged row: {len(tokens)} cells, not {width}"
                raise InputError(
                    cause + (source.cut_short(line.number) if len(tokens) < width else "")
                )
            for x, token in enumerate(tokens):
                if token != "." or not (x and y):
                    filled.add((x, y))
                if token != ".":
                    clues.update(dict.fromkeys(_clues(token, x, y), line.number))
    with located(line.number, clues):
        return Kakuro(width, height, frozenset(filled), tuple(clues), (), title)


def _comment_in(lines: list[TextLine]) -> str:
    """Returns the editor's comment on a puzzle, which is the format's only place for a title."""
    found = (_COMMENT.search(line.text[:GLANCE]) for line in lines)
    return next((json.loads(match[1], strict=False) for match in found if match), "")


def read(source: Source) -> Iterator[Reading]:
    files = _files(source)
    above = next(files)
    if lost := [line for line in above if kind_of(line.text) == "data"]:
        raise stray_line(*lost[0])
    lost = above
    for lines in files:
        data = _data(lines)
        puzzle = _kakuro(Section(list(above), 0).title or _comment_in(lines), data, source)
        rest = data[_HEAD + puzzle.height :]
        if rest and kind_of(rest[0].text) == "data" and len(_tokens(rest[0])) == puzzle.width:
            raise rest[0].error("there are more rows than the size says")
        rows = {line.number for line in data[: _HEAD + puzzle.height]}
        below = [line for line in lines if line.number not in rows]
        lost = [line for line in lost + below if hides_data(line.text) and "{" not in line.text]
        strays = stray_warnings(puzzle, data[_HEAD : _HEAD + puzzle.height], '";+')
        yield Reading(puzzle, strays + tuple(not_read(*line) for line in lost))
        above, lost = [line for line in below if kind_of(line.text) != "data"], []


def player_cells(source: Source) -> Iterator[tuple[int, int, str]]:
    """Yields what a player has put into each cell: a digit, or pencil marks like `[1,3,,]`."""
    _, first = islice(_files(source), 2)
    lines = _data(first)
    height = _kakuro("", lines, source).height
    for y, line in zip(range(1, height), lines[_HEAD + height :]):
        for x, token in enumerate(_tokens(line), 1):
            digit, _, marks = token.partition("[")
            if re.fullmatch("[1-9]", digit):
                yield x, y, digit
            elif re.search("[1-9]", marks):
                yield x, y, f"[{marks}"


def write(puzzle: Kakuro, work: dict[Cell, int | list[int]] | None = None) -> list[str]:
    """Returns the file's lines. `work` has a player's digit, or pencil marks, for some cells."""
    check_framed(puzzle, "a pzprv3 file")
    values = {clue[:3]: clue.value for clue in puzzle.clues}

    def token(x: int, y: int) -> str:
        across, down = values.get((x, y, "h"), -1), values.get((x, y, "v"), -1)
        if puzzle.is_open((x, y)):
            return ". "
        if x and y:
            return f"{across},{down} "
        return f"{max(across, down)} " if x or y else "0 "

    width, height = puzzle.width, puzzle.height
    rows = ["".join(token(x, y) for x in range(width)) for y in range(height)]
    played = [
        "".join(_played((work or {}).get((x, y), [])) for x in range(1, width))
        for y in range(1, height)
    ]
    info = ["info:" + json.dumps({"metadata": {"comment": puzzle.title}})] if puzzle.title else []
    return ["pzprv3", "kakuro", str(height - 1), str(width - 1), *rows, *played, *info]


def _played(work: int | list[int]) -> str:
    if isinstance(work, int):
        return f"{work} "
    places = [*map(str, work), *[""] * (SHOWN_MARKS - len(work))]
    return f".[{','.join(places)}] " if work else ". "
