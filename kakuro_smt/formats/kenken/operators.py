"""This module reads a KenKen's clues as people spell them.

Calcudoku and Killer Sudoku look like a KenKen but have other rules. A file that uses one of those
rules is refused, and the error names the rule.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from string import digits
from typing import Any, NamedTuple

from ...core.errors import InputError, PuzzleError, quoted
from ...core.puzzle.model import MAX_KENKEN, OPERATORS, Cage, Cell, KenKen, Operator
from ..text.sections import Section, Size
from ..text.source import GLANCE, MAX_DIGITS, checked_line, located, whole_number

_SPELLINGS: dict[Operator, str] = {
    "+": "+ add plus sum addition",
    "-": "- sub subtract minus diff difference subtraction",
    "*": "* x \u00d7 \u00b7 \u2715 \u2217 mul mult multiply times prod product multiplication",
    "/": "/ \u00f7 : div divide quot quotient division",
    "g": "g = . ! const constant given eq equal equals fixed none single",
    "?": "? any unknown",
}
OPERATOR_OF = {name: op for op, names in _SPELLINGS.items() for name in names.split()}
_LACKING = {
    **dict.fromkeys(["%", "mod", "modulo", "modulus", "rem", "remainder"], "modulo"),
    **dict.fromkeys(["^", "**", "pow", "power", "exp"], "a power"),
    **dict.fromkeys(["gcd", "lcm", "min", "max", "or", "and", "xor"], "that"),
}
_NOT_OURS = "is a rule of Calcudoku that kakuro-smt does not have"
NOT_SQUARE = "the board is not square: a KenKen is, and no other Calcudoku is read"
_FILLERS = {"cage", "cell", "cells", "target", "op", "r", "c"}
SEPARATING = ("-", ":", "=", ".")
"""These may be separators, so they are operators only in a line that has no other."""
_TOKEN = re.compile(
    r"""[0-9]+
      | \b[a-p][0-9]{1,2}\b                              # the name of a cell
      | [^\W\d_]+ | \*\* | [^\s,;|"'()\[\]{}<>\#]        # a word or a sign""",
    re.VERBOSE,
)
_MINUS_SIGN = re.compile(r"(?<![\w)])-[0-9]")
KILLER_TITLE = re.compile(r"killer(?!.*(?:kenken|calcudoku|mathdoku))|sum ?doku", re.IGNORECASE)
_KILLER_SIZES = (4, 6, 8, 9, 10, 12, 15, 16)
_POINT_ZERO = re.compile(r"(?<=[0-9])\.00?(?![0-9.])")
"""A spreadsheet may add this to a whole number."""


class Terms(NamedTuple):
    """Holds the numbers, names and signs in the text of one cage."""

    values: tuple[str, ...]
    """These are the numbers, and the names of cells like b3."""
    sign: str | None = None
    """This is the operator, as it is spelled."""
    signs: tuple[tuple[str, int], ...] = ()
    """Each sign comes with the number of values that stand before it."""

    @property
    def op(self) -> Operator | None:
        return OPERATOR_OF[self.sign] if self.sign else None

    def cage(self, target: str, cells: Sequence[Cell]) -> Cage:
        """A colon divides two cells, but after a given it can only be a separator."""
        is_given = self.sign == ":" and len(cells) == 1
        return Cage(int(target), "g" if is_given else self.op or "?", tuple(cells))


@lru_cache(MAX_KENKEN**2)  # several dialects try the same lines
def terms_in(text: str) -> Terms:
    values: list[str] = []
    signs: list[tuple[str, int]] = []
    if len(text) > MAX_DIGITS:
        whole_number(
            max(re.findall("[0-9]+", checked_line(text)), key=len, default="0"), "a number"
        )
    for token in _TOKEN.findall((_POINT_ZERO.sub("", text) if "." in text else text).lower()):
        if token[-1] in digits:
            values.append(token)
        elif token not in _FILLERS:
            signs.append((token, len(values)))
    return Terms(tuple(values), _the_sign(dict(signs), text), tuple(signs))


def _the_sign(signs: Collection[str], text: str) -> str | None:
    """Returns the operator. If it may be a separator, `signs.with_operators` decides later."""
    for sign in signs:
        if sign in _LACKING:
            raise InputError(f"unknown operator {quoted(sign)}: {_LACKING[sign]} {_NOT_OURS}")
        if sign not in OPERATOR_OF:
            raise InputError(f"unknown operator {quoted(sign)}; use one of {' '.join(OPERATORS)}")
    if len(signs) < 2:
        return next(iter(signs), None)
    certain = [sign for sign in signs if sign not in SEPARATING]
    if len(certain) > 1 or (certain and _MINUS_SIGN.search(text)):
        raise InputError(f"a cage has one operator and no minus sign, not {quoted(text.strip())}")
    return (certain or sorted(signs, key=SEPARATING.index))[0]


def no_operator(places: list[str]) -> tuple[str, ...]:
    """Returns the warning for the `places` at which a cage of several cells has only its target."""
    others = f"; the same holds for {len(places) - 1} more" if len(places) > 1 else ""
    return tuple(f"{p} has no operator, so it may be any of the four{others}" for p in places[:1])


def check_cage_count(stated: Size | None, counts: Collection[int]) -> None:
    """A second number after the size must repeat it, or be one of the `counts` of the cages."""
    if stated and stated.numbers[-1] not in (stated.numbers[0], *counts):
        size, second = stated.numbers
        cause = f"{second} follows the size {size}, but there are {max(counts)} cages"
        raise InputError(f"{cause} on a board of {size} x {size}")


def kenken_of(
    size: int, cages: Mapping[Cage, int], section: Section[Any], last_line: int
) -> KenKen:
    """Returns the KenKen, or refuses it at the line at fault. `cages` gives the line of each."""
    with located(last_line, cages):
        for cage in cages:
            _check_rule(cage)
        puzzle = KenKen(size, tuple(cages), section.title)
    if size in _KILLER_SIZES and all(cage.op in "+g?" for cage in cages):
        for number, text in section.above:
            if KILLER_TITLE.search(text[:GLANCE]):
                cause = "this is a Killer Sudoku, which has rules that a KenKen lacks"
                raise InputError(f"{cause}; if it is a KenKen, change this title", number)
    return puzzle


def too_many_cells(op: str, count: int) -> str:
    return f"'{op}' over {count} cells {_NOT_OURS}"


def _check_rule(cage: Cage) -> None:
    count = len(cage.cells)
    if cage.op in "-/" and count > 2:
        cause = too_many_cells(cage.op, count)
        raise PuzzleError(f"a '{cage.op}' cage needs two cells; {cause}", cage)
    if cage.target == 0 and (cage.op == "*" or count == 1):
        raise PuzzleError(f"the target 0 needs the digit 0; using digits from 0 {_NOT_OURS}", cage)
