"""This module finds punctuation that a reader would skip, but that looks like a typo.

Readers accept many separators, brackets and quotes, so `1 0 v 1,` would pass for the clue 1. But
the comma may have been typed for the 7 of 17. A file separates its values in one way throughout, so
a sign is suspect if the file has it only once, or only once in that position beside a number.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from string import ascii_letters, digits
from typing import NamedTuple

from ...core.errors import InputError, quoted
from .source import NumberedLine

BRACKETS = "\"'()[]"
PUNCTUATION = BRACKETS + ",;|"
_PAIRS = ("()", "[]", "{}", "<>")
_QUOTES = "\"'"
_ENOUGH_NUMBERS = "(?:[^0-9]+[0-9]+){12}"
"""A text with fewer numbers does not show how it usually separates its numbers."""
_OPERATORS = "-+*/\u00d7\u00f7"
_CLASSES = str.maketrans(
    {**dict.fromkeys(ascii_letters + digits, "a"), **dict.fromkeys(_OPERATORS, "+"), "\t": " "}
)
"""Characters of one class count as the same neighbour of a sign."""


class StraySign(NamedTuple):
    line: int
    text: str
    """This is the text of that line."""
    place: int
    """This is the sign's index in the text."""

    @property
    def sign(self) -> str:
        return self.text[self.place]

    def error(self) -> InputError:
        cause = f"the stray {quoted(self.sign)} in {quoted(self.text.strip())} may be a typo"
        return InputError(f"{cause} for a digit or a cell; correct or remove it", self.line)


def checked_signs(
    lines: Sequence[NumberedLine], signs: str, is_harmless: Callable[[StraySign], bool]
) -> tuple[str, ...]:
    """Refuses the first stray one of `signs`, unless the puzzle shows that it hides nothing.

    Returns a warning for each harmless sign that the lines have only once.
    """
    whole_text = "\n".join([text for _, text in lines])
    warnings = []
    for index in _stray_places(f"\n{whole_text}\n", signs):
        before = whole_text[: index - 1]
        stray = StraySign(*lines[before.count("\n")], len(before.rpartition("\n")[2]))
        if not is_harmless(stray):
            raise stray.error()
        if whole_text.count(stray.sign) == 1 and stray.sign in PUNCTUATION:
            warnings.append(f"line {stray.line} has a stray {quoted(stray.sign)}, which is skipped")
    return tuple(warnings)


def _stray_places(text: str, signs: str) -> Iterator[int]:
    """Yields the index of each stray sign.

    The text must start and end with a line end, so that every sign has two neighbours.
    """
    for sign in signs:
        if sign not in text or _is_paired(sign, text):
            continue
        if text.count(sign) == 1:
            yield text.index(sign)
        elif sign in BRACKETS:
            yield from _with_odd_neighbours(text, f"{re.escape(sign)}(?<=(?=(...))..)")
        elif re.match(_ENOUGH_NUMBERS, text):
            yield from _with_odd_neighbours(text, f"{re.escape(sign)}(?<=[0-9].)(?=(.))")
            yield from _with_odd_neighbours(text, f"{re.escape(sign)}(?=[0-9])(?<=(.).)")


def _is_paired(sign: str, text: str) -> bool:
    if sign in _QUOTES:
        return text.count(sign) % 2 == 0
    return any(sign in pair and text.count(pair[0]) == text.count(pair[1]) for pair in _PAIRS)


def _with_odd_neighbours(text: str, pattern: str) -> list[int]:
    """Returns the places of the signs whose neighbours, which `pattern` captures, no other has."""
    counts: Counter[str] = Counter()
    for neighbours, count in Counter(re.findall(pattern, text, re.DOTALL)).items():
        counts[neighbours.translate(_CLASSES)] += count
    if 1 not in counts.values():
        return []
    matches = re.finditer(pattern, text, re.DOTALL)
    return [match.start() for match in matches if counts[match[1].translate(_CLASSES)] == 1]
