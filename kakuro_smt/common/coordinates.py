"""This module names cells for a player, and reads the names that a player types.

There are two kinds of coordinates. In "xy", a cell is (x,y), counted from 0. In "rc", it is its row
and column, counted from 1. So (2,1) and r2c3 are the same cell. The program itself always works
with x and y. Whatever builds a sentence for a player takes the coordinates as an argument, and gets
its names from `cell_name` and `rule_name`.
"""

import re
from collections.abc import Hashable, Mapping
from string import ascii_lowercase
from typing import Literal, get_args

from ..core.errors import InputError, quoted
from ..core.puzzle.model import DIRECTIONS, Cage, Cell, Clue, Given, Line, Run, at
from .options import Option

Coordinates = Literal["xy", "rc"]
COORDINATES: tuple[Coordinates, ...] = get_args(Coordinates)
COORDINATES_OPTION = Option(
    "coordinates",
    "name cells as (x,y) from 0 (default), or by row and column from 1, as r2c3",
    choices=COORDINATES,
    default="xy",
)

Signs = Mapping[str, str]
"""This gives the sign that a sentence writes for each operator. Both * and x mean "times"."""
PLAIN_SIGNS: Signs = {"+": "+", "-": "-", "*": "*", "x": "x", "/": "/", "?": "?", "g": ""}
PRINTED_SIGNS: Signs = {**PLAIN_SIGNS, "-": "\u2212", "*": "\u00d7", "x": "\u00d7", "/": "\u00f7"}
"""A drawn board has these signs, and so have the sentences that the web page shows beside one."""

_RC = re.compile(r"\br([1-9]\d{0,8})c([1-9]\d{0,8})\b", re.IGNORECASE)
_NAME = re.compile(r"\b([A-Za-z]{1,2})([1-9][0-9]{0,8})\b(?:\s*[:=])?")
_TYPED_CELL = re.compile(r"\(?\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\)?")


def cell_name(cell: Cell, coordinates: Coordinates) -> str:
    """Returns a cell's name in a sentence: "(2,1)" or "r2c3"."""
    x, y = cell
    return at(cell) if coordinates == "xy" else f"r{y + 1}c{x + 1}"


def rule_name(origin: Hashable, coordinates: Coordinates, signs: Signs = PLAIN_SIGNS) -> str:
    """Returns the name of a rule's origin, such as "across clue 7 at r2c1" or "row 3".

    In "xy" and with plain signs, this is what `str` gives.
    """
    match origin:
        case Run(clue=Clue(x, y, direction, value)):
            return f"{DIRECTIONS[direction]} clue {value} at {cell_name((x, y), coordinates)}"
        case Run(direction, cells):
            return f"{DIRECTIONS[direction]} run from {cell_name(cells[0], coordinates)}"
        case Given(x, y, digit):
            return f"given {digit} at {cell_name((x, y), coordinates)}"
        case Cage(target, op, cells):
            return f"cage {target}{signs[op]} at {cell_name(cells[0], coordinates)}"
        case Line(kind, number):
            return f"{kind} {number if coordinates == 'xy' else number + 1}"
    return str(origin)


def written_cell(cell: Cell, coordinates: Coordinates, between: str = ",") -> str:
    """Returns a cell as a user types it in an option or a state: "2,1" or "r2c3"."""
    x, y = cell
    return f"{x}{between}{y}" if coordinates == "xy" else cell_name(cell, coordinates)


def with_xy(text: str, between: str = ",") -> str:
    """Returns what a user typed, with x and y in place of each cell such as r2c3."""
    return _RC.sub(lambda cell: f"{int(cell[2]) - 1}{between}{int(cell[1]) - 1}", text)


def with_names_as_xy(text: str, between: str = ",") -> str:
    """Does what `with_xy` does, and the same for each name such as C2.

    As in a spreadsheet, the letters give the column, from A to Z and then from AA, and the number
    gives the row, from 1. Many words look like such a name, so `text` must be known to name cells.
    """

    def as_xy(name: re.Match[str]) -> str:
        column = 0
        for letter in name[1].lower():
            column = column * len(ascii_lowercase) + ascii_lowercase.find(letter) + 1
        return f"{column - 1}{between}{int(name[2]) - 1} "

    return _NAME.sub(as_xy, with_xy(text, between))


def read_cell(text: str) -> Cell:
    if not (match := _TYPED_CELL.fullmatch(with_names_as_xy(text).strip())):
        raise InputError(f"expected a cell, such as 2,1, r2c3 or C2, not {quoted(text)}")
    return int(match[1]), int(match[2])


def axis_labels(width: int, height: int, coordinates: Coordinates) -> tuple[list[str], list[str]]:
    """Returns the labels that stand above a grid's columns, and those beside its rows."""
    if coordinates == "xy":
        return [str(x) for x in range(width)], [str(y) for y in range(height)]
    return [f"c{x + 1}" for x in range(width)], [f"r{y + 1}" for y in range(height)]
