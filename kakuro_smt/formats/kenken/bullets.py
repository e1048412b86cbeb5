"""This module tells a list's bullets from a cage's operator.

In `* 12 A1 B1` the star multiplies, and in `* 1- A1 B1` it is a bullet. One line cannot always
show which it is, so the whole list decides: if most cages have their operator further on in the
line, a sign that opens a line is a bullet. If the operators come first, a sign is a bullet only
where an operator follows it, or if every line opens with it.
"""

import re
from collections import Counter
from collections.abc import Callable
from itertools import islice

from ...core.puzzle.model import Cage
from ..text.classifier import kind_of
from ..text.source import GLANCE, Source, uncommented
from .operators import Terms

HAS_CELLS = re.compile(r"[0-9][^0-9.]+[0-9]+[^0-9.]+[0-9]|\b[A-Pa-p][0-9]")
_MAX_LINES = 512
_BULLET = re.compile(r"\s*(?:[0-9]+([.)])|([-+*\u2022]))\s+")
_NO_OPERATORS = "\u2022.)"
"""These bullets cannot open a line as its operator."""
_CERTAIN = (
    r"[+*/?\u00d7\u00f7]|(?<![a-z])x(?![a-z])|\b(?!cage|cell|target)[a-z]{3}|(?<=[0-9])-(?!\S)"
)
"""This matches an operator that cannot be a separator: a sign, a word, or the dash in `1- A1`."""
_OPENS_WITH_OPERATOR = rf"(?i)\s*(?:{_CERTAIN}|-)"
_OPENS_WITH_CERTAIN_OPERATOR = rf"(?i)[(\[]*(?:{_CERTAIN}|g\b)"
_OPENS_WITH_ANY_OPERATOR = rf"{_OPENS_WITH_CERTAIN_OPERATOR}|[(\[]*[-:=!]"
_OPERATOR_ALONE = rf"(?i)(?:{_CERTAIN}|g\b)[a-z]*\s"
_HAS_LATER_OPERATOR = rf"(?i)[^0-9]*[0-9].*?(?:{_CERTAIN})"
_NUMBER_THEN_ANY_OPERATOR = rf"(?i)[(\[]*[a-pr]?[0-9].*?(?:{_CERTAIN}|[-:=!]|\bg\b)"


def bullet_remover(source: Source) -> Callable[[str], str]:
    """Returns a function that takes the bullet, if there is one, off a line of this text."""
    texts = [text[:GLANCE] for _, text in islice(source.lines(), _MAX_LINES)]
    if not any(map(_BULLET.match, texts)):
        return str
    cages = list(filter(HAS_CELLS.search, map(uncommented, texts)))
    with_later_operator = [
        bullet for bullet, rest in map(split_bullet, cages) if re.match(_HAS_LATER_OPERATOR, rest)
    ]
    bullets = set(with_later_operator) - {""}
    with_operator_first = [
        text
        for text in cages
        if re.match(_OPENS_WITH_OPERATOR, text) and split_bullet(text)[0] not in bullets
    ]
    operators_follow = len(with_later_operator) > len(with_operator_first)
    is_bulleted = 2 * sum(bool(_BULLET.match(text)) for text in cages) > len(cages)
    if not operators_follow:
        bullets = _bullets_before_operators(cages)
    openers = {
        split_bullet(text)[0] for text in cages if _BULLET.match(text) or kind_of(text) == "data"
    }

    def without_bullet(text: str) -> str:
        bullet, rest = split_bullet(text)
        if operators_follow:
            is_usual = is_bulleted and (bullet in bullets or bullet in _NO_OPERATORS)
            has_operator = bool(re.match(_NUMBER_THEN_ANY_OPERATOR, rest[:GLANCE]))
            is_bullet = is_usual or has_operator
        else:
            is_usual = openers == {bullet} or (is_bulleted and bullet in _NO_OPERATORS)
            has_operator = bool(re.match(_OPENS_WITH_ANY_OPERATOR, rest))
            is_bullet = bullet in bullets and (is_usual or has_operator)
        if is_bullet or (bullet in "-+*\u2022" and re.match(_OPERATOR_ALONE, rest)):
            return rest
        return text

    return without_bullet


def _bullets_before_operators(cages: list[str]) -> set[str]:
    """Returns the bullets of a list whose operators come first.

    Such a sign stands before an operator in several lines, and once before an unmistakable one.
    """
    lines = [(bullet, rest) for bullet, rest in map(split_bullet, cages) if bullet]
    counts = Counter(bullet for bullet, rest in lines if re.match(_OPENS_WITH_ANY_OPERATOR, rest))
    certain = {bullet for bullet, rest in lines if re.match(_OPENS_WITH_CERTAIN_OPERATOR, rest)}
    return {bullet for bullet in certain if counts[bullet] > 1}


def with_dash_as_minus(cage: Cage, clue: Terms, text: str) -> Cage:
    """Returns the cage of the line `text`, as a subtraction if its dash must be the operator.

    People who open each line with a dash seldom write two, so they type `- D1 D2 = 3`. An equals
    sign is the operator only of a single cell, and that leaves the dash.
    """
    needs_dash = clue.sign == "=" and len(cage.cells) == 2 and split_bullet(text)[0] == "-"
    return cage._replace(op="-") if needs_dash else cage


def split_bullet(text: str) -> tuple[str, str]:
    """Returns the sign that may be a bullet, or "", and the rest of the line."""
    match = _BULLET.match(text)
    return (match[1] or match[2], text[match.end() :]) if match else ("", text)
