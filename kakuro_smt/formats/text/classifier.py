"""This module says whether a line that a reader cannot use is blank, words or data.

A blank line is skipped, a line of words is a title or a note, and a line of data is an error. A
remark is any line that is not data. A line that holds a clue, a cage, an address or a game ID is
data, so it never passes for a title. If a comment holds one of those, the user gets a warning.
"""

import re
from functools import lru_cache
from typing import Literal

from ...core.errors import InputError, quoted
from .source import GLANCE, fields, uncommented

MAX_REMARKS = 5000

_RULE = r"(?=[-+|=: ]*(?:---|==|:-+:|\|:?--))[-+|=: ]+|sep=.|```\w*|[|\u2500-\u257f ]+"
_COLUMN_NAME = r"""(?ix) [xyhv] | (row|col|column|cell|r|c)\d* | dir | direction | type | kind
    | orientation | val | value | sum | clue | digit | goal | target | op | operator | operation
    | cells | width | height | size | h/v(/x)? | \.\.\."""
_MISTYPED_ROW = r"[#%][0-9]+[,;|\t]{2}"
"""A row like `\\18,,,` looks like a comment if its first sign is mistyped."""
DATE = r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}\b"
_PAGE = r"(?:[a-z]\.|[p\u00a7\u2116]) ?\d+$"
_WORD = rf"(?i)[^\W\d_]{{2}}|[^\W\x00-\x7f]|^{DATE}|^{_PAGE}"


def is_blank(text: str) -> bool:
    """Returns whether a line has only separators, or is a horizontal rule such as `+---+---+`."""
    return not text.strip(' \t\f\v,;"[]') or bool(re.fullmatch(_RULE, text[:GLANCE].strip()))


def is_column_header(text: str) -> bool:
    names = fields(text[:GLANCE])
    return len(names) > 1 and all(re.fullmatch(_COLUMN_NAME, name) for name in names)


@lru_cache(2 * MAX_REMARKS)
def kind_of(text: str) -> Literal["blank", "words", "data"]:
    """Returns the kind of a line. A comment or a column header counts as blank."""
    text = uncommented(text)[:GLANCE].strip()
    if is_blank(text) or is_column_header(text):
        return "blank"
    if not re.search(_WORD, text):
        return "data"
    from .signatures import has_signature

    return "data" if has_signature(text) else "words"


@lru_cache(2 * MAX_REMARKS)
def hides_data(remark: str) -> bool:
    """Returns whether a comment, or a line of words, holds a part of a puzzle."""
    from .signatures import mentions_data

    return mentions_data(remark.lstrip("#/% \t")) or mentions_data(remark)


def may_be_data(text: str) -> bool:
    """Returns whether a line of words has a digit.

    Above a puzzle that is a title, but anywhere else it may be a damaged line of data.
    """
    if re.match(_MISTYPED_ROW, text):
        return True
    return kind_of(text) == "words" and any(map(str.isdigit, uncommented(text)[:GLANCE]))


def stray_line(number: int, text: str) -> InputError:
    return InputError(f"{quoted(text.strip())} does not fit here; a comment starts with #", number)


def not_read(number: int, text: str) -> str:
    return f"line {number} is not read: {quoted(text.strip())}"
