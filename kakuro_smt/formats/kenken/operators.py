"""A KenKen's clues as people spell them, and the rules of its relatives that we lack."""

import re
from collections.abc import Mapping
from functools import lru_cache
from string import digits
from typing import Any, NamedTuple

from ...core.errors import InputError, PuzzleError, quoted
from ...core.puzzle.model import MAX_KENKEN, OPERATORS, Cage, KenKen, Operator
from ..text.parts import Part
from ..text.source import GLANCE, MAX_DIGITS, located, short, whole

_SPELLINGS: dict[Operator, str] = {
    "+": "+ add plus sum addition",
    "-": "- sub subtract minus diff difference subtraction",
    "*": "* x \u00d7 \u00b7 \u2715 \u2217 mul mult multiply times prod product multiplication",
    "/": "/ \u00f7 : div divide quot quotient division",
    "g": "g = . ! const constant given eq equal equals fixed none single",
    "?": "? any unknown",
}
OPERATOR = {name: op for op, names in _SPELLINGS.items() for name in names.split()}
_LACKING = {
    **dict.fromkeys(["%", "mod", "modulo", "modulus", "rem", "remainder"], "modulo"),
    **dict.fromkeys(["^", "**", "pow", "power", "exp"], "a power"),
    **dict.fromkeys(["gcd", "lcm", "min", "max", "or", "and", "xor"], "that"),
}
_NOT_OURS = "is a rule of Calcudoku that kakuro-smt does not have"
NOT_SQUARE = "the board is not square: a KenKen is, and no other Calcudoku is read"
_FILLERS = {"cage", "cell", "cells", "target", "op", "r", "c"}
_SEPARATING = ["-", "=", ".", ":"]
"""Operators only in a line that has no other, and in this order."""
_TOKEN = re.compile(
    r"""[0-9]+
      | \b[a-p][0-9]{1,2}\b                              # the name of a cell
      | [^\W\d_]+ | \*\* | [^\s,;|"'()\[\]{}<>\#]        # a word or a sign""",
    re.VERBOSE,
)
_MINUS_SIGN = re.compile(r"(?<![\w)])-[0-9]")
_LOOSE_DASH = re.compile(r"(?<![\w)])-|-(?![\w(])")
"""Unlike the dash between two cells, as in `0-1`."""
KILLER_TITLE = re.compile(r"killer(?!.*(?:kenken|calcudoku|mathdoku))|sum ?doku", re.IGNORECASE)
_KILLER_SIZES = (4, 6, 8, 9, 10, 12, 15, 16)
_POINT_ZERO = re.compile(r"(?<=[0-9])\.00?(?![0-9.])")
"""What a spreadsheet adds to a number."""


class Terms(NamedTuple):
    """What a line has to say of a cage."""

    values: tuple[str, ...]
    """Numbers, and names like b3."""
    op: Operator | None
    before_op: int
    """How many of the values stand before the operator."""
    signs: tuple[str, ...] = ()


@lru_cache(MAX_KENKEN**2)  # several dialects try the same lines
def terms_in(text: str) -> Terms:
    values: list[str] = []
    signs: dict[str, int] = {}
    if len(text) > MAX_DIGITS:
        whole(max(re.findall("[0-9]+", short(text)), key=len, default="0"), "a number")
    for token in _TOKEN.findall((_POINT_ZERO.sub("", text) if "." in text else text).lower()):
        if token[-1] in digits:
            values.append(token)
        elif token not in _FILLERS:
            signs.setdefault(token, len(values))
    if not signs:
        return Terms(tuple(values), None, 0)
    sign = _the_sign(signs, text)
    return Terms(tuple(values), OPERATOR[sign], signs[sign], tuple(signs))


def _the_sign(signs: dict[str, int], text: str) -> str:
    for sign in signs:
        if sign in _LACKING:
            raise InputError(f"unknown operator {quoted(sign)}: {_LACKING[sign]} {_NOT_OURS}")
        if sign not in OPERATOR:
            raise InputError(f"unknown operator {quoted(sign)}; use one of {' '.join(OPERATORS)}")
    if len(signs) == 1:
        return next(iter(signs))
    strong = [sign for sign in signs if sign not in _SEPARATING]
    if len(strong) > 1 or (strong and _has_second_operator(signs, strong[0], text)):
        raise InputError(f"a cage has one operator and no minus sign, not {quoted(text.strip())}")
    return (strong or sorted(signs, key=_SEPARATING.index))[0]


def _has_second_operator(signs: dict[str, int], strong: str, text: str) -> bool:
    """A dash or a colon may only separate, but not right after the target, nor before a `?`."""
    has_dash = "-" in signs and _LOOSE_DASH.search(text) is not None
    if signs[strong] > 2 and text.count("-") == 1 and has_dash and signs["-"] <= 1:
        return True
    if strong == "?" and (has_dash or (signs.get(":") == 1 and signs[strong] > 2)):
        return True
    return _MINUS_SIGN.search(text) is not None


def no_operator(places: list[str]) -> tuple[str, ...]:
    """The warning for the `places` at which a cage of several cells has only its target."""
    others = f"; the same holds for {len(places) - 1} more" if len(places) > 1 else ""
    return tuple(f"{p} has no operator, so it may be any of the four{others}" for p in places[:1])


def kenken_of(size: int, cages: Mapping[Cage, int], part: Part[Any], last_line: int) -> KenKen:
    """`cages` has the line of each."""
    with located(last_line, cages):
        for cage in cages:
            _check_rule(cage)
        puzzle = KenKen(size, tuple(cages), part.title)
    if size in _KILLER_SIZES and all(cage.op in "+g?" for cage in cages):
        for number, text in part.above:
            if KILLER_TITLE.search(text[:GLANCE]):
                cause = "this is a Killer Sudoku, which has rules that a KenKen lacks"
                raise InputError(f"{cause}; if it is a KenKen, change this title", number)
    return puzzle


def _check_rule(cage: Cage) -> None:
    count = len(cage.cells)
    if cage.op in "-/" and count > 2:
        cause = f"a '{cage.op}' cage needs two cells; '{cage.op}' over {count} cells"
        raise PuzzleError(f"{cause} {_NOT_OURS}", cage)
    if cage.target == 0 and (cage.op == "*" or count == 1):
        raise PuzzleError(f"the target 0 needs the digit 0; using digits from 0 {_NOT_OURS}", cage)
