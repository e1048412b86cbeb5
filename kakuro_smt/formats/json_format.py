"""Our own JSON, which holds everything that a puzzle can. It carries a version."""

import json
import re
from typing import Any

from ..errors import InputError
from ..puzzle.model import MAX_SIDE, Cage, Clue, Kakuro, KenKen, Puzzle, check_board
from .text import Line, Source, located

VERSION = 1
_MAX_CONTAINERS = 3 * MAX_SIDE**2 + 10
"""A cell is at most a filled cell and two clues. More would only fill the memory."""
_KEYS = {
    "kakuro": {"width", "height", "filled", "clues", "givens"},
    "kenken": {"size", "cages"},
}


def detect(source: Source) -> bool:
    return bool(re.match(r"\s*(\{|\[\s*([\[{]|$))", source.head[0].text[:1000]))


def parse(source: Source) -> dict[str, Any]:
    """The JSON object in `source`."""
    first = source.head[0]
    text = source.raw.lstrip("\ufeff").split("\n", first.number - 1)[-1]
    if text.count("[") + text.count("{") > _MAX_CONTAINERS or text.count(",") > 4 * _MAX_CONTAINERS:
        raise first.error(f"the JSON is past the limit of what {MAX_SIDE} x {MAX_SIDE} cells need")

    def unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            raise first.error("a JSON object has the same key twice")
        return found

    def number(digits: str) -> int:
        return int(digits) if len(digits) < 9 else first.whole(digits, "a number")

    try:
        decoder = json.JSONDecoder(parse_int=number, object_pairs_hook=unrepeated)
        data, end = decoder.raw_decode(text, len(text) - len(text.lstrip()))
        if (rest := Source(text[end:])).head or rest.titles:  # comments may follow
            raise json.JSONDecodeError("Extra data", text, end)
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or "Unterminated" in error.msg
        cause = f"bad JSON: {error.msg}{'; the file may be cut off' if cut else ''}"
        raise InputError(cause, first.number + error.lineno - 1) from None
    except RecursionError:
        raise first.error("the JSON is nested past the limit") from None
    if not isinstance(data, dict):
        raise first.error("expected a JSON object")
    return data


def _get(data: Any, key: str, kind: type, line: Line, default: Any = None) -> Any:
    value = data.get(key, default) if isinstance(data, dict) else None
    if type(value) is not kind:
        name = {int: "a whole number", str: "a string", list: "a list"}[kind]
        raise line.error(f'"{key}" must be there and be {name}')
    return value


def number_lists(data: Any, key: str, length: int, line: Line) -> list[Any]:
    items = _get(data, key, list, line, [])
    for item in items:
        if type(item) is not list or len(item) != length or any(type(n) is not int for n in item):
            raise line.error(f'each item of "{key}" must be a list of {length} whole numbers')
    return [tuple(item) for item in items]


def read(source: Source) -> Puzzle:
    data, line = parse(source), source.head[0]
    if "schema" in data and "kind" not in data:
        raise line.error("this is a solution or another result, not a puzzle")
    if (version := _get(data, "version", int, line)) != VERSION:
        raise line.error(f"this is version {version} of the format; this release reads {VERSION}")
    if (kind := _get(data, "kind", str, line)) not in _KEYS:
        raise line.error('"kind" must be "kakuro" or "kenken"')
    if unknown := set(data) - _KEYS[kind] - {"schema", "version", "kind", "title"}:
        raise line.error(f"unknown key {min(unknown)[:40]!a}")
    title = _get(data, "title", str, line, "")
    with located(line.number):
        if kind == "kenken":
            cages = [
                Cage(
                    _get(cage, "target", int, line),
                    _get(cage, "op", str, line),
                    tuple(number_lists(cage, "cells", 2, line)),
                )
                for cage in _get(data, "cages", list, line)
            ]
            return KenKen(_get(data, "size", int, line), tuple(cages), title)
        width, height = (_get(data, key, int, line) for key in ("width", "height"))
        check_board(width, height)
        kinds = dict(zip(Clue._fields, (int, int, str, int)))
        clues = [
            Clue(*(_get(clue, key, kind, line) for key, kind in kinds.items()))
            for clue in _get(data, "clues", list, line)
        ]
        filled = frozenset(number_lists(data, "filled", 2, line))
        givens = tuple(number_lists(data, "givens", 3, line))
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
