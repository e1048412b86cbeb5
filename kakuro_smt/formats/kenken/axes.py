"""This module finds a remark which says that a cage list has the column first, as in `(x,y)`.

Cages cover the board just as well with rows and columns swapped, so only the file's own words can
tell. Where they say nothing, the row comes first.
"""

import re
from collections.abc import Iterable

from ..text.classifier import is_column_header
from ..text.source import GLANCE, NumberedLine, uncommented

_ROW, _COLUMN = r"(?:rows?|r)[0-9]?", r"(?:columns?|cols?|c)[0-9]?"
_THEN = r"(?:[ \t,;/|\"']+|,? (?:then|before) )"
_MEANS = r" ?(?:is|=|:|means|counts|gives|for|as|the) ?(?:the )?"
_STATEMENTS = [
    [
        (rf"\bx{_MEANS}rows?\b|(?<!x[, ])(?<!x, )\by{_MEANS}(?:col|column)s?\b", False),
        (r"\by\)? (?:is|are|=) (?:the )?row and (?:the )?col", False),
    ],
    [
        (rf"\b{_ROW}{_THEN}{_COLUMN}\b|\brows? (?:comes? )?first\b", False),
        (rf"\b{_COLUMN}{_THEN}{_ROW}\b|\b(?:col|column)s? (?:comes? )?first\b", True),
    ],
    [(rf"\bx[0-9]?{_THEN}y[0-9]?\b|\bx-?y\b", True), (rf"\by[0-9]?{_THEN}x[0-9]?\b", False)],
]
"""Each pattern comes with whether it puts the column first. An earlier group overrules a later one,
so `(x,y) = (row, column)` has the row first.
"""
_ON_CELLS = (
    r"[(\[] ?\w+[ ,;]+\w+ ?[)\]]|\b(?:cell|coord|pair|pos|order|format|op|target|goal|row|col)"
)
"""Only a remark that matches this is about cells, unlike `By X, Y and Z`."""
_OF_CLUES = r"\by\W+(?:dir|direction|orientation)\b"
"""The header of a Kakuro's clue list says nothing about cages."""
_NOT = r"\b(?:not|never|instead of|rather than)\b"
_DENIAL = rf"{_NOT} *(?:\([^)]*\)|\[[^\]]*\]|.*?(?=[.;]|\bbut\b|, and|$))"
_LABELLED_CELLS = {r"(?i)\br[0-9]+c[0-9]+\b": False, r"(?i)\bc[0-9]+r[0-9]+\b": True}


def has_column_first(remarks: Iterable[NumberedLine], otherwise: bool) -> bool:
    """Returns what the remarks say, or `otherwise` if they do not name an order.

    A header like `x y x y` names both orders, so the first that it names counts.
    """
    lines = [text[:GLANCE].lower() for _, text in remarks]
    text = "\n".join(re.sub(_DENIAL, "", line) for line in lines if _is_on_cells(line))
    for group in _STATEMENTS if text else ():
        found = [(m.start(), order) for pattern, order in group if (m := re.search(pattern, text))]
        if found:
            return min(found)[1]
    return otherwise


def labels_column_first(lines: Iterable[NumberedLine], otherwise: bool) -> bool:
    """Returns the order that cells like `r1c2` show, which overrules any remark, or `otherwise`."""
    text = "\n".join(uncommented(text[:GLANCE]) for _, text in lines)
    orders = (order for pattern, order in _LABELLED_CELLS.items() if re.search(pattern, text))
    return next(orders, otherwise)


def _is_on_cells(line: str) -> bool:
    is_relevant = re.search(_ON_CELLS, line) or is_column_header(line.lstrip("#/% "))
    return bool(is_relevant) and not re.search(_OF_CLUES, line)
