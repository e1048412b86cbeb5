"""This module reads a book's paper size, and computes the printed area of each page.

All lengths are in points, of which 72 make an inch.
"""

import re
from typing import NamedTuple

from ..core.errors import InputError, quoted

PAPERS = {
    "a4": (595.276, 841.89),
    "a5": (419.528, 595.276),
    "letter": (612.0, 792.0),
}
PER_PAGE = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
"""For each number of puzzles on a page, these are the columns and rows in portrait format."""
_POINTS = {"in": 72.0, "mm": 72 / 25.4, "cm": 72 / 2.54}
_NUMBER = r"([0-9]{1,5}(?:\.[0-9]*)?|\.[0-9]+)"
_UNIT = "(in|mm|cm)"
_SHORTEST_SIDE = 3 * 72
"""A page's sides are at least this many points long."""
_LONGEST_SIDE = 200 * 72
"""The PDF format allows no longer side than this."""
_NARROWEST_FRAME = 72
_MARGIN_SHARE, _LEAST_MARGIN, _MOST_MARGIN = 1 / 12, 28, 42
"""The margin is a share of the shorter side. Print shops ask for up to 3/8 inch, or 27 points."""
FOOT = 20
"""This many points are left under the frame for the page number."""


class Frame(NamedTuple):
    """A frame is the rectangle of a page that may be printed on."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> float:
        return self.left + self.width / 2

    def below(self, height: float) -> "Frame":
        """Returns the frame without a strip of this height at its top."""
        return self._replace(top=self.top + height, height=self.height - height)


class Paper(NamedTuple):
    """This is the size of a page. `gutter` is added to the inside margin, for the binding."""

    width: float
    height: float
    gutter: float = 0

    @property
    def margin(self) -> float:
        share = _MARGIN_SHARE * min(self.width, self.height)
        return max(_LEAST_MARGIN, min(_MOST_MARGIN, share))

    def frame(self, page: int) -> Frame:
        """Returns this page's frame. An odd page lies on the right, with its gutter on the left."""
        margin = self.margin
        left = margin + self.gutter if page % 2 else margin
        width = self.width - 2 * margin - self.gutter
        return Frame(left, margin, width, self.height - 2 * margin - FOOT)


def _compact(text: object) -> str:
    return "".join(str(text).lower().split())


def _size(name: str) -> tuple[float, float]:
    text = _compact(name)
    if text in PAPERS:
        return PAPERS[text]
    if not (match := re.fullmatch(f"{_NUMBER}{_UNIT}?[x\u00d7]{_NUMBER}{_UNIT}", text)):
        raise InputError(
            f"unknown paper {quoted(str(name))}; use one of {', '.join(PAPERS)}, "
            "or a size such as 6x9in or 148x210mm"
        )
    width, width_unit, height, unit = match.groups()
    return float(width) * _POINTS[width_unit or unit], float(height) * _POINTS[unit]


def _length(gutter: str) -> float:
    if _compact(gutter) == "0":
        return 0
    if not (match := re.fullmatch(_NUMBER + _UNIT, _compact(gutter))):
        raise InputError(f"the gutter must be like 0.5in or 12mm, not {quoted(str(gutter))}")
    return float(match[1]) * _POINTS[match[2]]


def paper_of(name: str, gutter: str | None = None) -> Paper:
    """Reads the values of `--paper` and `--gutter`, such as "6x9in" and "12mm"."""
    width, height = _size(name)
    if min(width, height) < _SHORTEST_SIDE or max(width, height) > _LONGEST_SIDE:
        raise InputError("each side of the paper must be from 3 to 200 inches (77 to 5080 mm)")
    paper = Paper(width, height, _length(gutter) if gutter else 0)
    if paper.frame(1).width < _NARROWEST_FRAME:
        raise InputError(f"a gutter of {gutter} leaves no room on this paper")
    return paper
