"""Our own JSON, which holds everything that a puzzle can. It carries a version."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..core.errors import InputError
from ..core.puzzle.model import MAX_SIDE, Cage, Clue, Kakuro, KenKen, Puzzle, check_board
from . import foreign_json
from .reading import Reading
from .text.remarks import remark_in, stray
from .text.source import Source, located, whole

VERSION = 1
_MAX_CONTAINERS = 3 * MAX_SIDE**2 + 10
"""A cell is at most a filled cell and two clues. More would only fill the memory."""
_LINE = re.compile(r"\S.*")
_KEYS = {
    "kakuro": {"width", "height", "filled", "clues", "givens"},
    "kenken": {"size", "cages"},
}


def is_typical(text: str) -> bool:
    return bool(re.match(r"\s*(\{|\[\s*(\{|$))", text[:1000]))


def documents(source: Source) -> Iterator[tuple[int, Any]]:
    """Each JSON value of a file, and its line. Remarks may stand between them."""
    text, position = source.raw, 0
    if "{" not in text:
        raise InputError("expected a JSON object", 1)
    decoder = json.JSONDecoder(parse_int=_number, object_pairs_hook=_unrepeated)
    number, remarks = 1, set()
    if text.count("[") + text.count("{") > _MAX_CONTAINERS or text.count(",") > 4 * _MAX_CONTAINERS:
        raise InputError(
            f"the JSON is past the limit of what {MAX_SIDE} x {MAX_SIDE} cells need", 1
        )
    while line := _LINE.search(text, position):
        number += text.count("\n", position, line.start())
        position = line.end()
        if not re.match(r"\{|\[\s*([\[{]|$)", line[0]):
            if line[0] not in remarks and not remark_in(line[0]):
                raise stray(number, line[0])
            remarks.add(line[0])
            continue
        with located(number):
            value, position = _decoded(decoder, text, line.start())
        yield number, value
        number += text.count("\n", line.start(), position)


def _decoded(decoder: json.JSONDecoder, text: str, start: int) -> tuple[Any, int]:
    try:
        return decoder.raw_decode(text, start)
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or "Unterminated" in error.msg
        cause = f"bad JSON: {error.msg}{'; the file may be cut off' if cut else ''}"
        raise InputError(cause, error.lineno) from None
    except RecursionError:
        raise InputError("the JSON is nested past the limit") from None


def _unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise InputError("a JSON object has the same key twice")
    return found


def _number(digits: str) -> int:
    return int(digits) if len(digits) < 9 else whole(digits, "a number")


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


def read(source: Source) -> Iterator[Reading]:
    for number, value in documents(source):
        with located(number):
            is_list = isinstance(value, list) and not foreign_json.is_cage_list(value)
            for data in value if is_list else [value]:
                yield Reading(_puzzle(data)) if _is_ours(data) else foreign_json.read(data, number)


def _is_ours(data: Any) -> bool:
    if not isinstance(data, dict):
        return False
    return "schema" in data or data.get("kind") in list(_KEYS) or {"version", "kind"} <= set(data)


def _puzzle(data: dict[str, Any]) -> Puzzle:
    if "kind" not in data:
        raise InputError("this is a solution or another result, not a puzzle")
    if (version := _get(data, "version", int)) != VERSION:
        raise InputError(f"this is version {version} of the format; this release reads {VERSION}")
    if (kind := _get(data, "kind", str)) not in _KEYS:
        raise InputError('"kind" must be "kakuro" or "kenken"')
    if unknown := set(data) - _KEYS[kind] - {"schema", "version", "kind", "title"}:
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
