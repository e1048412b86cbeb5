"""Lines that are no part of a puzzle: comments, rules, column headers, titles and footers.

A reader sees every line first. Only a line that it has no use for is judged here.
"""

import re
from collections.abc import Sequence
from enum import Enum

from ...core.errors import InputError, quoted
from .source import fields, uncommented

MAX_WORDY_LINES = 40
_TITLE_LENGTH = 200
GLANCE = 1000
"""So many characters of a line are enough to judge it by."""

_RULE = r"(?=[-+|=: ]*(?:---|==|:-+:|\|:?--))[-+|=: ]+|sep=.|```\w*|[|\u2500-\u257f ]+"
_COLUMN_NAME = r"""(?ix) [xyhv] | (row|col|column|cell|r|c)\d* | dir | direction | type | kind
    | orientation | val | value | sum | clue | digit | goal | target | op | operator | operation
    | cells | width | height | size | h/v(/x)? | \.\.\."""
_WORD = r"[^\W\d_]{2}|[^\W\x00-\x7f]|^\d{4}-\d\d-\d\d|^\d\d?[./]\d\d?[./]\d{4}\b"
_CELL = r"(?i)\d*[\\/:]\d*|[-*?x.0]|-1|_+|(?:[cf]\d+)+"
_DATA_WITH_WORDS = r"""(?ix) \{ | \W*pzprv3 | \S*kakuro/\S*/ | \S*(?:puzz\.link|pzv\.jp)/\S*\?
    | \S*\d\w*:\w*,\S*$ | \W*\d+[\s,;"]+\d+[\s,;"]"""


class Remark(Enum):
    HARMLESS = "it may stand anywhere"
    WORDS = "it may stand above a puzzle or below it"


def is_blank(text: str) -> bool:
    """Whether a line has only separators, or is ruled."""
    start = text[:GLANCE].strip()
    return not text.strip(' \t\f\v,;"[]') or bool(re.fullmatch(_RULE, start))


def is_column_header(text: str) -> bool:
    names = fields(text[:GLANCE])
    return len(names) > 1 and all(re.fullmatch(_COLUMN_NAME, name) for name in names)


def is_words(text: str) -> bool:
    """A line that is mostly data is never words, however damaged it is."""
    start = text[:GLANCE].strip()
    if not re.search(_WORD, start) or re.match(_DATA_WITH_WORDS, start):
        return False
    found = fields(start)
    return 2 * sum(bool(re.fullmatch(_CELL, field)) for field in found) <= len(found)


def remark_in(text: str) -> Remark | None:
    """None for a line that looks like data."""
    text = uncommented(text)
    if is_blank(text) or is_column_header(text):
        return Remark.HARMLESS
    return Remark.WORDS if is_words(text) else None


def title_in(lines: Sequence[str]) -> str:
    """The first words of the lines above a puzzle."""
    for line in lines[:MAX_WORDY_LINES]:
        words = line.strip().lstrip("#/% ").strip(' \t,;"')[:_TITLE_LENGTH]
        if not (is_blank(words) or is_column_header(words)):
            return words
    return ""


def has_digit(text: str) -> bool:
    return re.search("[0-9]", uncommented(text)) is not None


def check_not_data(number: int, text: str) -> None:
    """Below a puzzle, words among many numbers are more likely its last line, damaged."""
    found = fields(uncommented(text)[:GLANCE])
    numbers = sum(map(str.isdigit, found))
    if numbers > len(found) - numbers + 1:
        raise stray(number, text)


def stray(number: int, text: str) -> InputError:
    return InputError(f"{quoted(text.strip())} does not fit here; a comment starts with #", number)


def not_read(number: int, text: str) -> str:
    return f"line {number} is not read: {quoted(text.strip())}"
