"""This module lists the ways in which a grid spells its cells. A clue has its down half first."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from ..text.source import MAX_DIGITS

Kind = Literal["filled", "blank", "given", "clue", "unknown"]
"""A blank is an open cell in one family of files and a filled cell in another."""

_DOWN, _ACROSS = (rf"(?P<{name}>[0-9]{{1,{MAX_DIGITS}}})" for name in ("down", "across"))
_NO_HALF = r"-1|[-x_.*#]"
_SPELLINGS: list[tuple[Kind, str]] = [
    ("filled", r"x+|\*+|-1|#+|[\u2588\u2593\u25a0\u2b1b]+"),
    ("blank", r"(?:\\?_)+|\?+|0+(?:\.0)?|\.+|-{1,2}|[obw@]|[\u00b7\u25a1\u2b1c]|"),
    ("given", r"[1-9]"),
    ("clue", rf"(?:{_DOWN}|{_NO_HALF})? *(?:\\\\?|[/:,]) *(?:{_ACROSS}|{_NO_HALF})?"),
    ("clue", rf"{_DOWN}?-{_ACROSS}?"),
    ("clue", rf"(?:[cdv]{_DOWN})?(?:[fahr]{_ACROSS})?"),
    ("clue", rf"[fahr]{_ACROSS}[cdv]{_DOWN}"),
]
_PATTERNS = [(kind, re.compile(text, re.IGNORECASE)) for kind, text in _SPELLINGS]


class Token(NamedTuple):
    kind: Kind
    down: int = 0
    across: int = 0
    """Either half is 0 where there is no such clue."""


@lru_cache(maxsize=4096)
def token_of(field: str) -> Token:
    for kind, pattern in _PATTERNS:
        if match := pattern.fullmatch(field):
            if kind != "clue":
                return Token(kind)
            down, across = int(match["down"] or 0), int(match["across"] or 0)
            return Token("clue", down, across) if down or across else Token("filled")
    return Token("unknown")


def has_clue(row: Iterable[str]) -> bool:
    return any(token_of(field).kind == "clue" for field in row)


def is_all_cells(row: Iterable[str]) -> bool:
    return all(token_of(field).kind != "unknown" for field in row)


@lru_cache(maxsize=4096)
def spelling_of(field: str) -> str:
    """Returns how a filled or blank cell is spelled, whatever its width: `___` is spelled `_`."""
    return re.sub(r"([^1-9\\])\1+", r"\1", field.lower().removesuffix(".0"))
