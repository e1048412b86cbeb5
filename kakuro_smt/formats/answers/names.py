"""This module finds which of a user's variables are the cells.

A template says it: under x_{row}_{col+1}, the cell in row 2 and column 0 is x_2_1. The user may
give one. Otherwise we try the usual ones, and keep those that give every cell a variable.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import product
from typing import NamedTuple

from ...common.words import listed
from ...core.errors import InputError, printable
from ...core.puzzle.model import Cell, Puzzle

OURS = "c_{x}_{y}"

_FIELD = re.compile(r"\{ *(x|y|row|col|index|position|digit) *(?:([+-]) *([0-9]{1,3}) *)?\}")
_PLACES = ("x", "y", "row", "col", "index", "position")
_SHIFTS = ("", "+1", "-1")
"""People count from 0, from 1, or from a Kakuro's first row of open cells."""
_DIGIT_FIELDS = ("{digit}", "{digit-1}")
_MOST_SHAPES = 8
_SHOWN_TEMPLATES = 4


class Variable(NamedTuple):
    name: str
    cell: Cell
    digit: int | None
    """If this is None, the variable's value is the cell's digit.

    Otherwise the variable is a Boolean, which is true if the cell holds this digit.
    """


def checked_template(template: str) -> str:
    """Refuses a template that names no cell, and drops the bars that may stand around a name."""
    template = template.removeprefix("|").removesuffix("|")
    fields = {match[1] for match in _FIELD.finditer(template)}
    has_both_axes = fields & {"x", "col"} and fields & {"y", "row"}
    has_cell = has_both_axes or fields & {"index", "position"}
    if not has_cell or re.search(r"[{}|\\]", _FIELD.sub("", template)):
        raise InputError(
            "the names must be like 'x_{row}_{col}': with {row} or {y} and {col} or {x}, "
            "or with {index} or {position}; each may be shifted, as in {row+1}"
        )
    return template


def variables(template: str, puzzle: Puzzle) -> Iterator[Variable]:
    """Yields the variables that a template names.

    {index} counts the open cells row by row, and {position} counts the filled cells too. With
    {digit}, each cell has one variable for each digit.
    """
    is_one_hot = any(match[1] == "digit" for match in _FIELD.finditer(template))
    digits = range(1, puzzle.largest_digit + 1) if is_one_hot else [None]
    for (index, (x, y)), digit in product(enumerate(puzzle.cells), digits):
        fields = {"x": x, "col": x, "y": y, "row": y, "index": index, "digit": digit or 0}
        fields["position"] = y * puzzle.width + x
        yield Variable(_filled(template, fields), (x, y), digit)


def _filled(template: str, fields: dict[str, int]) -> str:
    def value(match: re.Match[str]) -> str:
        field, sign, shift = match.groups()
        return str(fields[field] + int(sign + shift if sign else 0))

    return _FIELD.sub(value, template)


def templates_for(
    names: Collection[str], puzzle: Puzzle, booleans: Collection[str] = ()
) -> list[str]:
    """Returns the usual templates that give each cell a variable among `names`.

    Those that are `booleans` cannot hold a cell's digit, so they need a template with {digit}.
    """
    shapes = Counter(re.sub("[0-9]+", "\0", name) for name in names if "{" not in name)
    likely = [shape for shape, n in shapes.most_common(_MOST_SHAPES) if n >= len(puzzle.cells)]
    guesses = [guess for shape in likely for guess in _guesses(shape.split("\0"), puzzle)]
    fitting = [guess for guess in guesses if _fits(guess, names, puzzle)]
    numbers = set(names).difference(booleans)
    plain = [guess for guess in fitting if "{digit" not in guess and _fits(guess, numbers, puzzle)]
    one_hot = [guess for guess in fitting if "{digit" in guess]
    return sorted(plain or one_hot, key=lambda guess: not guess.startswith(OURS))


def _guesses(pieces: list[str], puzzle: Puzzle) -> Iterator[str]:
    """Yields the templates that have a field between each two of the `pieces` of a name."""
    has_filled_cells = len(puzzle.cells) < puzzle.width * puzzle.height
    for shift in _SHIFTS:
        x, y, row, col, index, position = (f"{{{field}{shift}}}" for field in _PLACES)
        places = [[row, col], [x, y], [row + col], [x + y], [index]]
        if has_filled_cells:  # or else a position is the same as an index
            places.append([position])
        digit_last = [[*place, digit] for place, digit in product(places, _DIGIT_FIELDS)]
        digit_first = [[digit, *place] for place, digit in product(places, _DIGIT_FIELDS)]
        for fields in *places, *digit_last, *digit_first:
            if len(fields) == len(pieces) - 1:
                yield "".join(piece + field for piece, field in zip(pieces, [*fields, ""]))


def _fits(template: str, names: Collection[str], puzzle: Puzzle) -> bool:
    return all(variable.name in names for variable in variables(template, puzzle))


def unclear(templates: list[str]) -> str:
    """Returns the advice for a user if no template fits, or if several do."""
    if not templates:
        return "say which variables are the cells, as in --names 'x_{row}_{col}'"
    choices = (f"--names '{printable(each)}'" for each in templates[:_SHOWN_TEMPLATES])
    return f"the cells' names can be read in several ways; choose {listed(choices, 'or')}"
