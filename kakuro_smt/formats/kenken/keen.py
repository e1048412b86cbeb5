"""This module reads and writes the game IDs of Simon Tatham's Keen: `N:WALLS,CLUES`."""

import re
from collections.abc import Iterator
from itertools import groupby
from string import ascii_lowercase
from urllib.parse import unquote

from ...core.errors import InputError, quoted
from ...core.puzzle.model import Cage, Cell, KenKen, Operator, check_kenken_size
from ..reading import Reading
from ..text.helpers import one_a_line
from ..text.source import MAX_LINE, Source, checked_line, located, whole_number
from .walls import regions_of

_SIZE = r"([0-9]+)(?:d[a-z])?m?"
_ID = re.compile(
    rf"""(?<![\w/]) {_SIZE} : ([_a-z]\w*)
         (?: ,(\S*?) [.,;:!?"'>)\]`*]* (?=$|\s(?![0-9]+\b(?!:)))  # the clues, and no loose number
           | \W*$ )                                               # or it is cut off before them""",
    re.VERBOSE,
)
_SEED = re.compile(rf"(?:random seed: *|\S*#)?{_SIZE}#\w+")
_OPERATORS: dict[str, Operator] = {"a": "+", "m": "*", "s": "-", "d": "/"}
_GAPS = "_" + ascii_lowercase
"""A letter's place here is the number of open edges before a wall. The exception is `y`, which
stands for `_LONG` open edges and no wall.
"""
_LONG = 25
_START_OF_CLUES = "(?:[amsd][0-9]+)*[amsd]?"


def _plain(text: str) -> str:
    return unquote(checked_line(text)).strip(" \t\"';<>`").lower()


def is_game_id(text: str) -> bool:
    """Returns whether the text is an ID, rather than the name of a file that contains one."""
    plain = re.sub(r"^game id: *|^\S*#(?=\w+[:#])", "", _plain(text[:MAX_LINE]))
    return bool(("," in plain and _ID.fullmatch(plain)) or _SEED.fullmatch(plain))


def _parse(text: str) -> list[tuple[str, str, str]] | None:
    """Returns the size, the walls and the clues of each ID. Words may stand around it."""
    plain = _plain(text)
    advice = "use the game ID, from 'Specific' in Keen's menu"
    if plain.startswith("savefile:"):
        raise InputError(f"this is a save file of Simon Tatham's puzzles; {advice}")
    if _SEED.fullmatch(plain):
        raise InputError(f"this is a random seed, which only Keen can make a puzzle of; {advice}")
    found = _ID.findall(plain)
    return found if any(clues or "_" in walls for _, walls, clues in found) else None


def _edges(n: int) -> list[tuple[Cell, Cell]]:
    across = [((x, y), (x + 1, y)) for y in range(n) for x in range(n - 1)]
    return across + [((x, y), (x, y + 1)) for x in range(n) for y in range(n - 1)]


def _open_edges(walls: str, n: int, no_wall: str) -> list[tuple[Cell, Cell]]:
    edges = _edges(n)
    is_open: list[bool] = []
    for letter, times in re.findall(r"(.)([0-9]*)", walls):
        if letter not in _GAPS:
            raise InputError(f"{quoted(letter)} is not a wall in a Keen game ID")
        gap = [True] * _LONG if letter == no_wall else [True] * _GAPS.index(letter) + [False]
        is_open += gap * min(whole_number(times or "1", "a repeat"), len(edges) + 2)
        if len(is_open) > len(edges) + 1:
            raise InputError(f"the game ID has more walls than a {n} x {n} board")
    if len(is_open) <= len(edges):
        raise InputError(f"the game ID has too few walls for a {n} x {n} board")
    return [edge for edge, joined in zip(edges, is_open) if joined]


def _cages(n: int, walls: str, clue_text: str, no_wall: str) -> tuple[Cage, ...]:
    regions = regions_of(n, _open_edges(walls, n, no_wall))
    clues = re.findall(r"(.)([0-9]*)", clue_text)
    if len(clues) != len(regions) or not clues[-1][1]:
        is_short = len(clues) <= len(regions) and re.fullmatch(_START_OF_CLUES, clue_text)
        remark = "; the game ID is mistyped or cut off" if is_short else ""
        raise InputError(f"the {len(regions)} cages need one whole clue each{remark}")
    cages = []
    for (letter, target), cells in zip(clues, regions):
        if letter not in _OPERATORS:
            raise InputError(f"unknown operator {quoted(letter)}; a game ID uses a, m, s and d")
        cages.append(Cage(whole_number(target, "a target"), _OPERATORS[letter], cells))
    return tuple(cages)


def read(source: Source) -> Iterator[Reading]:
    for section, (size, walls, clues) in one_a_line(source, _parse):
        with located(section.start):
            check_kenken_size(n := whole_number(size, "the size"))
            if not clues:
                raise InputError(
                    "expected a comma and the clues; the game ID is mistyped or cut off"
                )
            try:
                cages = _cages(n, walls, clues, no_wall="y")
            except InputError as fault:
                try:  # IDs that earlier releases wrote have z in that role
                    cages = _cages(n, walls, clues, no_wall="z")
                except InputError:
                    raise fault from None
            puzzle = KenKen(n, cages, section.title)
        yield Reading(puzzle, section.warnings)


def write(puzzle: KenKen) -> list[str]:
    letters = {"g": "a", **{op: letter for letter, op in _OPERATORS.items()}}
    if any(cage.op not in letters for cage in puzzle.cages):
        raise InputError("a Keen game ID cannot hold a hidden operator; use cages or json")
    cage_of = {cell: cage for cage in puzzle.cages for cell in cage.cells}
    edges = _edges(puzzle.size)
    joined = [(a, b) for a, b in edges if cage_of[a] is cage_of[b]]
    if len(regions_of(puzzle.size, joined)) != len(puzzle.cages):
        raise InputError("a Keen game ID cannot hold a cage in several pieces; use cages or json")
    sides = "".join("o" if cage_of[a] is cage_of[b] else "|" for a, b in edges)
    gaps = "".join("y" * (len(gap) // _LONG) + _GAPS[len(gap) % _LONG] for gap in sides.split("|"))
    repeats = ((letter, len(list(same))) for letter, same in groupby(gaps))
    walls = "".join(
        f"{letter}{times}" if times > 2 else letter * times for letter, times in repeats
    )
    clues = "".join(f"{letters[cage.op]}{cage.target}" for cage in puzzle.cages)
    return [f"{puzzle.size}:{walls},{clues}"]
