"""These functions build the small parts that the sentences of all rules share."""

from collections.abc import Hashable, Iterable

from ...common.coordinates import Coordinates, Signs, rule_name
from ...common.words import listed
from ...core.puzzle.domains import digits_of
from ...core.puzzle.model import Line

MOST_WORDS = 55
"""A step or a link has at most this many words, or 60 with its number and its rule's name."""


def word_count(text: str) -> int:
    """Measures a sentence. Unlike its letters, its words are as many in either coordinates."""
    return len(text.split())


def is_short(text: str) -> bool:
    return word_count(text) <= MOST_WORDS


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def either(domain: int) -> str:
    """Lists a domain's digits as "1, 2 or 4"."""
    return listed(digits_of(domain), "or")


def each_of(domain: int) -> str:
    """Lists a domain's digits as "1, 2 and 4"."""
    return listed(digits_of(domain))


def the(origin: Hashable, coordinates: Coordinates, signs: Signs) -> str:
    """Names a group in a sentence: "the cage 7+ at (0,0)", but "row 2" with no article."""
    name = rule_name(origin, coordinates, signs)
    return name if isinstance(origin, Line) else f"the {name}"


def slots(positions: Iterable[int]) -> str:
    """Lists a template's placeholders for some cells of a group, as "{0} and {2}"."""
    return listed(f"{{{position}}}" for position in positions)


def clauses(parts: list[str]) -> str:
    """Joins parts that have commas of their own, as "a; b; and c"."""
    *rest, last = parts
    return f"{'; '.join(rest)}; and {last}" if rest else last
