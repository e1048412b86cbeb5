"""This module turns figures into the bytes of an SVG picture or a PDF book.

It also solves and grades the puzzles where the options ask for solutions or the book shows levels.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, TypedDict

from ..common.files import PICTURE_FORMATS
from ..common.options import option, whole, with_defaults
from ..core.errors import InputError, UndecidedError, one_of
from ..core.job import Job
from ..play.grading import grade_puzzle
from ..solvers.solving import solve_puzzle
from .figure import Figure, figure_of
from .grid import headed
from .minimums import shortfalls
from .panels import draw_panels
from .paper import PER_PAGE, paper_of
from .svg import to_svg

Warn = Callable[[Sequence[str]], None]


class BookOptions(TypedDict, total=False):
    title: Annotated[str | None, option("the heading")]
    paper: Annotated[
        str, option("like 6x9in (default: a4)", metavar="{a4,a5,letter,WxHin,WxHmm}", default="a4")
    ]
    per_page: Annotated[
        int | None, option("default: as many as suit the size", convert=whole, choices=PER_PAGE)
    ]
    by_level: Annotated[bool, option("put the easiest puzzles first")]
    gutter: Annotated[
        str | None, option("room for the binding, like 12mm (default: as needed)", metavar="LENGTH")
    ]
    title_page: Annotated[bool, option("begin with a title page")]
    author: Annotated[
        str | None, option("for --title-page, and the PDF's properties", metavar="NAME")
    ]
    notice: Annotated[
        str | None, option("your own text for a page, such as the copyright", "file", "FILE")
    ]
    rules: Annotated[bool, option("add a page of rules with a worked example")]
    sections: Annotated[bool, option("a section for each level")]


class PictureOptions(BookOptions, total=False):
    solutions: Annotated[bool, option("fill the SVG, or end the book with solutions")]


def check_style(format: str, style: PictureOptions, count: int) -> None:
    """Raises InputError unless `count` puzzles can be drawn so. `style` must have every key."""
    one_of("picture format", format, PICTURE_FORMATS)
    paper_of(style["paper"], style["gutter"])
    if style["per_page"] not in (None, *PER_PAGE):
        raise InputError("a page holds 1, 2, 4 or 6 puzzles")
    if not count:
        raise InputError("there is no puzzle to draw")
    if format == "svg" and count > 1:
        raise InputError(f"an SVG holds one puzzle, not {count}; a PDF holds many")
    if format == "svg" and any(map(style.get, ("title_page", "notice", "rules", "sections"))):
        raise InputError("only a PDF has a title page, a notice, rules or sections")


class NoSolutionError(InputError):
    """Solutions were asked for, but the puzzle at `index` has none."""

    def __init__(self, cause: str, index: int = 0) -> None:
        super().__init__(cause)
        self.index = index


def _solved(figure: Figure, index: int, job: Job) -> Figure:
    result = solve_puzzle(figure.puzzle, job)
    if result.status == "unknown":
        raise UndecidedError(result.message)
    if result.status == "none":
        raise NoSolutionError(f"puzzle {index + 1} has no solution to draw", index)
    return figure._replace(digits=figure_of(figure.puzzle, result.cells).digits)


def _book(
    figures: Sequence[Figure],
    style: PictureOptions,
    job: Job,
    ungraded: Callable[[int, str], None],
    warn: Warn,
) -> bytes:
    try:
        from .book import Book, Item, kinds, pages, with_gutter
        from .lettering import letter_warnings
        from .pdf import to_pdf
    except ImportError:
        raise InputError(
            "a PDF needs the pdf extra; install it with: pip install reportlab pymupdf-fonts"
        ) from None

    ranked = []
    for index, figure in enumerate(figures):
        grade = grade_puzzle(figure.puzzle, job)
        if grade.status == "unknown":
            raise UndecidedError(grade.message)
        solution = _solved(figure, index, job) if style["solutions"] else None
        if not grade.level:
            ungraded(index, grade.status)
        ranked.append((grade.score or float("inf"), Item(figure, grade.level or "", solution)))
        job.report("book", index + 1, len(figures))
    if style["by_level"] or style["sections"]:
        ranked.sort(key=lambda pair: pair[0])
    items = [item for _, item in ranked]
    book = Book(
        items,
        " and ".join(kinds(items)) if style["title"] is None else style["title"],
        paper_of(style["paper"], style["gutter"]),
        style["per_page"],
        style["author"] or "",
        style["title_page"],
        style["rules"],
        style["sections"],
        style["notice"] or "",
    )
    if not style["gutter"]:
        book = with_gutter(book)
    printed = list(pages(book))
    texts = [book.title, *book.notice.split(), *(figure.puzzle.title for figure in figures)]
    if book.title_page:
        texts.append(book.author)
    is_bound = bool(book.paper.gutter or book.title_page or book.notice)
    warn([*letter_warnings(texts), *shortfalls(printed, book.paper, is_bound)])
    return to_pdf(printed, book.title, book.author)


def picture(
    figures: Sequence[Figure],
    format: str,
    style: PictureOptions,
    job: Job,
    ungraded: Callable[[int, str], None] = lambda index, status: None,
    warn: Warn = lambda warnings: None,
) -> bytes:
    """Returns the file for `figures` in `format`, which is "svg" or "pdf".

    For a book, `ungraded` is called with the index and the status of each puzzle that has no level
    because it is not unique. `warn` is called with warnings about what will print badly.
    """
    style = with_defaults(PictureOptions, style)
    check_style(format, style, len(figures))
    if format == "pdf":
        return _book(figures, style, job, ungraded, warn)
    drawing = draw_panels(_solved(figures[0], 0, job) if style["solutions"] else figures[0])
    return to_svg(
        headed(drawing, drawing.title if style["title"] is None else style["title"])
    ).encode()
