"""render: one puzzle as a picture. The command line takes many, and makes a book of them."""

from base64 import b64encode
from typing import Any

from ..core.job import Job
from ..drawing.figure import PICTURE_FORMATS, figure_of
from ..drawing.paper import PER_PAGE
from ..drawing.printing import Style, picture
from ..formats.reading import Reading
from .command import Answer, Command
from .options import Option, flag, whole

STYLE = (
    flag("solutions", "fill the SVG, or end the book with solutions"),
    Option("title", "the heading"),
    Option("paper", "like 6x9in (default: a4)", metavar="{a4,a5,letter,WxHin,WxHmm}", default="a4"),
    Option("gutter", "room for the binding, like 0.5in or 12mm", metavar="LENGTH"),
    Option("per_page", "default: as many as suit the size", convert=whole, choices=PER_PAGE),
    flag("by_level", "put the easiest puzzles first"),
    flag("sections", "a section for each level"),
    flag("title_page", "begin with a title page"),
    Option("author", "for the title page", metavar="NAME"),
    flag("rules", "add a page of rules with a worked example"),
)


def _render(reading: Reading, job: Job, to: str, **style: Any) -> Answer:
    """The one line is an SVG, or a PDF in base 64."""
    data = picture([figure_of(reading.puzzle)], Style(to, **style), job)
    return Answer([(data if to == "svg" else b64encode(data)).decode()])


COMMAND = Command(
    _render,
    "puzzles/ -o book.pdf --solutions --paper 6x9in --title 'Rainy days'",
    (Option("to", "default: svg", choices=PICTURE_FORMATS, default="svg"), *STYLE),
)
