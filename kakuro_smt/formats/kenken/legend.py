"""This module reads the legend of a square of labels, with entries like `a: 12*` or `A 2 -`."""

import re
from functools import lru_cache

from ..text.source import fields, uncommented
from .bullets import split_bullet

OPERATOR_PATTERN = r"(?:\*\*|[^\w\s]|[xXgG]|[A-Za-z]{3,})"

_CACHED_LINES = 1024
_MAX_LENGTH = 5000
"""The whole legend of the largest square fits in this many characters."""
_LABEL = r"(?:[Cc]age )?(\w{1,20}?|[^\w\s])(?!(?<=[0-9])[0-9]) ?(?:[-=]>|(:)|=)? ?"
_NOT_INSIDE_A_WORD = r"(?![A-Za-z]{3}(?<=\w{4}))"
_CLUE = rf"((?:{_NOT_INSIDE_A_WORD}{OPERATOR_PATTERN} ?)?[0-9]+(?: ?{OPERATOR_PATTERN})?)"
_ENTRY = re.compile(rf"{_LABEL}{_CLUE}(?:$| (?={_LABEL}(?:{OPERATOR_PATTERN} ?)?[0-9]))")


@lru_cache(_CACHED_LINES)
def entries_in(text: str) -> list[tuple[str, str]]:
    """Returns the label and the clue of each entry.

    There are none unless they make up the whole line. A sign that opens the line is a label if it
    can be one, as in `* 2-`, and otherwise a bullet, as in `* a: 2-`.
    """
    if len(text.strip()) > _MAX_LENGTH:
        return []
    return _entries(text.strip()) or _entries(split_bullet(text)[1].strip())


def _entries(text: str) -> list[tuple[str, str]]:
    data = text[:1] + uncommented("_" + text[1:])[1:]  # a label starts no comment
    rest = " ".join(fields(data))
    entries = []
    while match := _ENTRY.match(rest):
        entries.append((match[1], (match[2] or "") + match[3]))  # the colon may divide
        rest = rest[match.end() :]
    is_a_row = len(entries) > 1 and all(clue.lstrip(":").isdigit() for _, clue in entries)
    return [] if rest or is_a_row else entries
