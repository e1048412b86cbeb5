"""render: one puzzle as a picture. The command line takes many, and makes a book of them."""

from base64 import b64encode
from typing import Any

from ..formats.reading import Reading
from ..job import Job
from ..rendering.book import PAPERS, PER_PAGE
from ..rendering.figure import PICTURE_FORMATS, figure_of
from ..rendering.printing import Style, picture
from .command import Answer, Command
from .options import Option, flag, whole

STYLE = (
    flag("solutions", "fill the SVG, or end the book with solutions"),
    Option("title", "the heading"),
    Option("paper", "default: a4", convert=str.lower, choices=PAPERS, default="a4"),
    Option("per_page", "default: as many as suit the size", convert=whole, choices=PER_PAGE),
    flag("by_level", "put the easiest puzzles first"),
)


def _render(reading: Reading, job: Job, to: str, **style: Any) -> Answer:
    """The one line is an SVG, or a PDF in base 64."""
    data = picture([figure_of(reading.puzzle)], Style(to, **style), job)
    return Answer([(data if to == "svg" else b64encode(data)).decode()])


COMMAND = Command(
    _render,
    "puzzles/ -o book.pdf --solutions --per-page 4 --title 'Rainy days'",
    (Option("to", "default: svg", choices=PICTURE_FORMATS, default="svg"), *STYLE),
)
