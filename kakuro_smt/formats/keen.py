"""Game IDs of Keen, from Simon Tatham's collection: `N:WALLS,CLUES`."""

import re
from itertools import groupby
from string import ascii_lowercase

from ..errors import InputError, quoted
from ..puzzle.model import Cage, Cell, KenKen, Operator, check_kenken_size
from .text import Line, Source, located

_ID = re.compile(r"(?:\S*#)?([0-9]+)(?:d[a-z])?m?(?::|%3a)([_a-z]\w*)(?:(?:,|%2c)(\S*))?")
_OPERATORS: dict[str, Operator] = {"a": "+", "m": "*", "s": "-", "d": "/"}
_GAPS = "_" + ascii_lowercase
"""The open edges before a wall. `z` alone stands for 25 open edges and no wall."""


def _match(line: Line) -> re.Match[str] | None:
    return _ID.fullmatch(line.checked().strip(" \t\"';").lower())


def is_game_id(text: str) -> bool:
    return "," in text and _ID.fullmatch(text[:10_000]) is not None


def detect(source: Source) -> bool:
    return _match(source.head[0]) is not None


def _edges(n: int) -> list[tuple[Cell, Cell]]:
    across = [((x, y), (x + 1, y)) for y in range(n) for x in range(n - 1)]
    return across + [((x, y), (x, y + 1)) for x in range(n) for y in range(n - 1)]


def _regions(n: int, joined: list[tuple[Cell, Cell]]) -> list[tuple[Cell, ...]]:
    """The sets of cells that open edges connect, in order of their first cells."""
    region = {(x, y): [(x, y)] for y in range(n) for x in range(n)}
    for a, b in joined:
        if region[a] is not region[b]:
            region[a] += region[b]
            region.update(dict.fromkeys(region[b], region[a]))
    return list(dict.fromkeys(tuple(cells) for cells in region.values()))


def _open_edges(walls: str, n: int, line: Line) -> list[tuple[Cell, Cell]]:
    edges = _edges(n)
    is_open: list[bool] = []
    for letter, times in re.findall(r"(.)([0-9]*)", walls):
        if letter not in _GAPS:
            raise line.error(f"{quoted(letter)} is not a wall in a Keen game ID")
        gap = [True] * 25 if letter == "z" else [True] * _GAPS.index(letter) + [False]
        is_open += gap * min(line.whole(times or "1", "a repeat"), len(edges) + 2)
        if len(is_open) > len(edges) + 1:
            raise line.error(f"the game ID has more walls than a {n} x {n} board")
    if len(is_open) <= len(edges):
        raise line.error(f"the game ID has too few walls for a {n} x {n} board; it may be cut off")
    return [edge for edge, joined in zip(edges, is_open) if joined]


def read(source: Source) -> KenKen:
    line = source.head[0]
    if not (match := _match(line)):
        raise line.error(f"expected a game ID like N:WALLS,CLUES, not {quoted(line.text)}")
    for other in source.lines():
        if other.text != line.text:
            raise other.error("expected one game ID on one line, and nothing after it")
    n = line.whole(match[1], "the size")
    with located(line.number):
        check_kenken_size(n)
    regions = _regions(n, _open_edges(match[2], n, line))
    clues = re.findall(r"(.)([0-9]*)", match[3] or "")
    if len(clues) != len(regions) or not clues[-1][1]:
        remark = "; the game ID may be cut off" if len(clues) <= len(regions) else ""
        raise line.error(f"the {len(regions)} cages need one whole clue each{remark}")
    cages = []
    for (letter, target), cells in zip(clues, regions):
        if letter not in _OPERATORS:
            raise line.error(f"unknown operator {quoted(letter)}; a game ID uses a, m, s and d")
        cages.append(Cage(line.whole(target, "a target"), _OPERATORS[letter], cells))
    with located(line.number):
        return KenKen(n, tuple(cages), source.title)


def write(puzzle: KenKen) -> list[str]:
    letters = {"g": "a", **{op: letter for letter, op in _OPERATORS.items()}}
    if any(cage.op not in letters for cage in puzzle.cages):
        raise InputError("a Keen game ID cannot hold a hidden operator; use cages or json")
    cage_of = {cell: cage for cage in puzzle.cages for cell in cage.cells}
    edges = _edges(puzzle.size)
    joined = [(a, b) for a, b in edges if cage_of[a] is cage_of[b]]
    if len(_regions(puzzle.size, joined)) != len(puzzle.cages):
        raise InputError("a Keen game ID cannot hold a cage in several pieces; use cages or json")
    marks = "".join("o" if cage_of[a] is cage_of[b] else "|" for a, b in edges)
    gaps = "".join("z" * (len(gap) // 25) + _GAPS[len(gap) % 25] for gap in marks.split("|"))
    repeats = ((letter, len(list(same))) for letter, same in groupby(gaps))
    walls = "".join(
        f"{letter}{times}" if times > 2 else letter * times for letter, times in repeats
    )
    clues = "".join(f"{letters[cage.op]}{cage.target}" for cage in puzzle.cages)
    return [f"{puzzle.size}:{walls},{clues}"]
