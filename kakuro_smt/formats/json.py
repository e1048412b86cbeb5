"""This module reads and writes our own JSON, which holds any puzzle and states its version."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..core.errors import InputError
from ..core.puzzle.model import MAX_SIDE, Cage, Clue, Kakuro, KenKen, Puzzle, check_board
from . import foreign_json
from .reading import Reading
from .text.classifier import MAX_REMARKS, hides_data, kind_of, not_read, stray_line
from .text.source import MAX_DIGITS, MAX_PUZZLES, NumberedLine, Source, located

VERSION = 1
_MAX_CONTAINERS = 3 * MAX_SIDE**2 + 10
"""A cell needs at most three lists or objects: one to say that it is filled, and two for its clues.

A file with more is refused before it is decoded, since decoding it could fill the memory.
"""
_LINE = re.compile(r"\S.*")
_UNFINISHED = re.compile(r'("[^"]*)?')
"""Where the decoder stops in a truncated text, nothing is left, or only the start of a string."""
_COMMON_KEYS = {"schema", "version", "kind", "title"}
_KEYS = {
    "kakuro": {"width", "height", "filled", "clues", "givens"},
    "kenken": {"size", "cages"},
}


def documents(source: Source, remarks: list[NumberedLine]) -> Iterator[tuple[int, Any]]:
    """Yields each JSON value of a file, and its line.

    The lines between them are added to `remarks`.
    """
    text, position = source.raw, 0
    if "{" not in text:
        raise InputError("expected a JSON object", 1)
    if long := re.search(f"[^0-9][0-9]{{{MAX_DIGITS + 1}}}", text):
        cause = f"a number is past the limit of {MAX_DIGITS} digits"
        raise InputError(cause, text.count("\n", 0, long.end()) + 1)
    decoder = json.JSONDecoder(object_pairs_hook=_unrepeated)
    number = 1
    if text.count("[") + text.count("{") > _MAX_CONTAINERS or text.count(",") > 4 * _MAX_CONTAINERS:
        raise InputError(
            f"the JSON is past the limit of what {MAX_SIDE} x {MAX_SIDE} cells need", 1
        )
    while line := _LINE.search(text, position):
        number += text.count("\n", position, line.start())
        position = line.end()
        if not re.match(r"\{|\[\s*([\[{]|$)", line[0]):
            if kind_of(line[0]) == "data" or len(remarks) > MAX_REMARKS + MAX_PUZZLES:
                raise stray_line(number, line[0])
            remarks.append((number, line[0]))
            continue
        with located(number):
            value, position = _decoded(decoder, text, line.start())
        yield number, value
        number += text.count("\n", line.start(), position)


def _decoded(decoder: json.JSONDecoder, text: str, start: int) -> tuple[Any, int]:
    try:
        return decoder.raw_decode(text, start)
    except json.JSONDecodeError as error:
        cut = _UNFINISHED.fullmatch(text.rstrip(), min(error.pos, len(text.rstrip())))
        cause = f"bad JSON: {error.msg}{'; the file may be cut off' if cut else ''}"
        raise InputError(cause, error.lineno) from None
    except RecursionError:
        raise InputError("the JSON is nested past the limit") from None


def _unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise InputError("a JSON object has the same key twice")
    return found


def _get(data: Any, key: str, kind: type, default: Any = None) -> Any:
    value = data.get(key, default) if isinstance(data, dict) else None
    if type(value) is not kind:
        name = {int: "a whole number", str: "a string", list: "a list"}[kind]
        raise InputError(f'"{key}" must be there and be {name}')
    return value


def number_lists(data: Any, key: str, length: int) -> list[Any]:
    items = _get(data, key, list, [])
    for item in items:
        if type(item) is not list or len(item) != length or any(type(n) is not int for n in item):
            raise InputError(f'each item of "{key}" must be a list of {length} whole numbers')
    return [tuple(item) for item in items]


def read(source: Source) -> list[Reading]:
    remarks: list[NumberedLine] = []
    readings = list(islice(_readings(source, remarks), MAX_PUZZLES + 1))
    lost = [not_read(*line) for line in remarks if hides_data(line[1])]
    return [reading.warned(*lost) for reading in readings[:1]] + readings[1:]


def _readings(source: Source, remarks: list[NumberedLine]) -> Iterator[Reading]:
    for number, value in documents(source, remarks):
        with located(number):
            is_list = isinstance(value, list) and not foreign_json.is_cage_list(value)
            for data in value if is_list else [value]:
                source.job.check()
                yield Reading(_puzzle(data)) if _is_ours(data) else foreign_json.read(data, number)


def _is_ours(data: Any) -> bool:
    """Returns whether the JSON is in our format, even if its kind is missing.

    That matters because we write a cell as [x, y], and other programs as [row, column].
    """
    if not isinstance(data, dict):
        return False
    if data.get("version") == VERSION and set(data) <= _KEYS["kenken"] | _COMMON_KEYS:
        return True
    return "schema" in data or data.get("kind") in list(_KEYS) or {"version", "kind"} <= set(data)


def _puzzle(data: dict[str, Any]) -> Puzzle:
    if "kind" not in data and "schema" in data:
        raise InputError("this is a solution or another result, not a puzzle")
    if (version := _get(data, "version", int)) != VERSION:
        raise InputError(f"this is version {version} of the format; this release reads {VERSION}")
    if (kind := _get(data, "kind", str)) not in _KEYS:
        raise InputError('"kind" must be "kakuro" or "kenken"')
    if unknown := set(data) - _KEYS[kind] - _COMMON_KEYS:
        raise InputError(f"unknown key {min(unknown)[:40]!a}")
    title = _get(data, "title", str, "")
    if kind == "kenken":
        cages = [
            Cage(_get(c, "target", int), _get(c, "op", str), tuple(number_lists(c, "cells", 2)))
            for c in _get(data, "cages", list)
        ]
        return KenKen(_get(data, "size", int), tuple(cages), title)
    width, height = (_get(data, key, int) for key in ("width", "height"))
    check_board(width, height)
    kinds = dict(zip(Clue._fields, (int, int, str, int)))
    clues = [
        Clue(*(_get(clue, key, kind) for key, kind in kinds.items()))
        for clue in _get(data, "clues", list)
    ]
    filled = frozenset(number_lists(data, "filled", 2))
    givens = tuple(number_lists(data, "givens", 3))
    return Kakuro(width, height, filled, tuple(clues), givens, title)


def write(puzzle: Puzzle) -> list[str]:
    data: dict[str, object] = {"version": VERSION}
    if isinstance(puzzle, KenKen):
        data |= {"kind": "kenken", "title": puzzle.title, "size": puzzle.size}
        data["cages"] = [cage._asdict() for cage in puzzle.cages]
    else:
        data |= {"kind": "kakuro", "title": puzzle.title}
        data |= {"width": puzzle.width, "height": puzzle.height}
        data["filled"] = sorted(puzzle.filled, key=lambda cell: cell[::-1])
        data["clues"] = [clue._asdict() for clue in puzzle.clues]
        data["givens"] = puzzle.givens
    return [json.dumps(data)]
