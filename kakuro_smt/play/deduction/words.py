"""The small parts of every sentence."""

from collections.abc import Iterable

from ...core.puzzle.domains import digits_of
from ...words import listed

MOST_WORDS = 55
"""Of a step or a link. With its number and its rule's name, that makes at most 60."""


def is_short(text: str) -> bool:
    return len(text.split()) <= MOST_WORDS


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def either(domain: int) -> str:
    return listed(digits_of(domain), "or")


def all_of(domain: int) -> str:
    return listed(digits_of(domain))


def the(label: str) -> str:
    """A group's label as a sentence names it: the cage 7+ at (0,0), but row 2."""
    return f"the {label}" if "(" in label else label


def slots(positions: Iterable[int]) -> str:
    """Some cells of a group in a template, where {0} stands for its first cell."""
    return listed(f"{{{position}}}" for position in positions)


def clauses(parts: list[str]) -> str:
    """Like `listed`, for parts that have commas of their own."""
    *rest, last = parts
    return f"{'; '.join(rest)}; and {last}" if rest else last
