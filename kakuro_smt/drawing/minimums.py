"""This module checks a book against the minimums of print-on-demand shops.

The numbers follow the guides to Amazon KDP. Lengths are in points, of which 72 make an inch.
"""

from collections.abc import Iterator, Sequence
from math import floor, inf

from .drawing import Drawing, Label, Placed
from .paper import Paper

SMALLEST_TYPE, THINNEST_LINE = 7, 0.75
FEWEST_PAGES = 24
_INSIDE_INCHES = {1: 0.375, 151: 0.5, 301: 0.625, 501: 0.75, 701: 0.875}
"""A book with at least this many pages needs an inside margin of this many inches."""
_OVERHANG = 1
"""Lines and letters may reach this many points beyond their frame."""
_ROUNDING = 1e-6


def smallest_type(drawing: Drawing) -> float:
    """Returns the smallest font size in the drawing, in the drawing's own units."""
    sizes = [inf]
    for shape in drawing.shapes:
        if isinstance(shape, Placed):
            sizes.append(shape.scale * smallest_type(shape.drawing))
        elif isinstance(shape, Label) and shape.text:
            sizes.append(shape.size)
    return min(sizes)


def legible_scale(drawing: Drawing) -> float:
    """Returns the least scale at which all the drawing's text is large enough to print."""
    return SMALLEST_TYPE / smallest_type(drawing)


def least_gutter(paper: Paper, page_count: int) -> float:
    """Returns the gutter that a book needs.

    A thicker one loses more of each page in its binding.
    """
    inches = max(inches for count, inches in _INSIDE_INCHES.items() if count <= page_count)
    return max(0, 72 * inches + _OVERHANG - paper.margin)


def shortfalls(pages: Sequence[Drawing], paper: Paper, is_bound: bool) -> Iterator[str]:
    """Yields a warning for each minimum that the pages miss. Only a bound book needs 24 pages."""
    size, number = min((smallest_type(page), n) for n, page in enumerate(pages, 1))
    if size < SMALLEST_TYPE - _ROUNDING:
        yield (
            f"page {number} has type of {floor(10 * size) / 10} pt, and print on demand asks for "
            f"{SMALLEST_TYPE} pt, with lines of {THINNEST_LINE} pt; take larger paper, or fewer "
            "puzzles to a page"
        )
    if paper.gutter < (gutter := least_gutter(paper, len(pages))):
        yield (
            f"the inside margin is too narrow for print on demand; {len(pages)} pages need a "
            f"gutter of {gutter / 72 + 0.005:.2f}in, which is chosen if none is given"
        )
    if is_bound and len(pages) < FEWEST_PAGES:
        yield f"the book has {len(pages)} pages, and print on demand asks for {FEWEST_PAGES}"
