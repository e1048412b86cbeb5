"""What a picture shows: a puzzle, digits in it, and marks on cells and clues."""

import os
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..puzzle.model import Cell, Entry, Kakuro, Puzzle

PICTURE_FORMATS = ("svg", "pdf")

ClueKey = tuple[int, int, str]
"""(x, y, direction), where the direction is h, v or cage."""


class Figure(NamedTuple):
    puzzle: Puzzle
    digits: Mapping[Cell, int]
    rivals: Mapping[Cell, int]
    """The digits of a second solution, where they differ."""
    cells: frozenset[Cell]
    """The marked cells."""
    clues: frozenset[ClueKey]
    """The marked clues."""


def format_of(path: str | os.PathLike[str]) -> str:
    return os.path.splitext(path)[1][1:].lower()


def figure_of(puzzle: Puzzle, entries: Iterable[Entry] = ()) -> Figure:
    givens = puzzle.givens if isinstance(puzzle, Kakuro) else ()
    digits = {(x, y): digit for x, y, digit in (*givens, *entries)}
    return Figure(puzzle, digits, {}, frozenset(), frozenset())
