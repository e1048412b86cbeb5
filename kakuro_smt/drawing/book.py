"""This module orders a book's pages: front matter, numbered puzzles, and then solutions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from ..common.words import counted
from ..play.deduction.rules import LEVELS
from .drawing import Drawing, Label, Shape, Stroke
from .figure import Figure, figure_of
from .front_matter import contents, notice_page, rules_page, title_page
from .grid import draw
from .lessons import LESSONS
from .minimums import least_gutter
from .panels import draw_panels
from .paper import FOOT, Frame, Paper
from .sheets import NumberedGrid, puzzles_per_page, sheet, solutions_per_page

_HEADING = 40
"""A page's heading takes this many points below the top margin."""
_HEADING_SIZE = 16
_NUMBER_SIZE = 9
_FOOTER_SIZE = 8


class Item(NamedTuple):
    """An item is one puzzle of a book, with the level and the solution to print, if any."""

    puzzle: Figure
    level: str = ""
    solution: Figure | None = None


class Book(NamedTuple):
    """A book is its puzzles and its options. With `sections`, the items must be sorted by level."""

    items: Sequence[Item]
    title: str
    paper: Paper
    per_page: int | None = None
    author: str = ""
    title_page: bool = False
    rules: bool = False
    sections: bool = False
    notice: str = ""


class _PagePlan(NamedTuple):
    """A page is planned before its number is known, which decides where its margins are.

    `shapes` draws the page's content into the frame that it finally gets.
    """

    shapes: Callable[[Frame], Iterable[Shape]]
    heading: str | None = None
    """A page without a heading gets no page number either."""
    part: str = ""
    """If a part of the book begins here, this is its name in the contents and the bookmarks."""


_BLANK = _PagePlan(lambda frame: ())


def kinds(items: Sequence[Item]) -> list[str]:
    """Returns the kinds of puzzle among the items: "Kakuro", "KenKen" or both."""
    return sorted({type(item.puzzle.puzzle).__name__ for item in items})


def _sheets(
    grids: Sequence[NumberedGrid], per_page: int, heading: str, name: str
) -> Iterator[_PagePlan]:
    for start in range(0, len(grids), per_page):
        shapes = partial(sheet, grids[start : start + per_page], per_page)
        yield _PagePlan(shapes, heading, "" if start else name)


def _puzzle_pages(book: Book, frame: Frame) -> Iterator[_PagePlan]:
    grids = [
        NumberedGrid(n, draw_panels(item.puzzle), item.level)
        for n, item in enumerate(book.items, 1)
    ]
    for level, group in groupby(grids, key=lambda grid: grid.level if book.sections else ""):
        section, heading, name = list(group), book.title, "Puzzles"
        if book.sections:
            heading = level.capitalize() or "Not graded"
            section = [grid._replace(level="") for grid in section]  # the heading says it
            first, last = section[0].number, section[-1].number
            numbers = f"puzzle {first}" if first == last else f"puzzles {first} to {last}"
            name = f"{heading}: {numbers}"
        per_page = book.per_page or puzzles_per_page(section, frame)
        yield from _sheets(section, per_page, heading, name)


def _solution_pages(book: Book, frame: Frame) -> Iterator[_PagePlan]:
    """Yields the pages of solutions, each with as many grids as stay legible."""
    grids = [NumberedGrid(n, draw(i.solution)) for n, i in enumerate(book.items, 1) if i.solution]
    part = "Solutions"
    while grids:
        count = solutions_per_page(grids, frame)
        yield _PagePlan(partial(sheet, grids[:count], count), "Solutions", part)
        grids, part = grids[count:], ""


def _main_pages(book: Book) -> Iterator[_PagePlan]:
    """Yields the pages after the front matter: the rules, the puzzles and the solutions."""
    frame = book.paper.frame(1).below(_HEADING)
    for kind in kinds(book.items) if book.rules else ():
        heading = f"How to play {kind}"
        yield _PagePlan(partial(rules_page, LESSONS[kind]), heading, heading)
    yield from _puzzle_pages(book, frame)
    yield from _solution_pages(book, frame)


def _subtitle(items: Sequence[Item]) -> str:
    """Returns a line for the title page, such as "40 Kakuro puzzles, easy to hard"."""
    count = counted(len(items), f"{' and '.join(kinds(items))} puzzle")
    levels = [level for level in LEVELS if any(item.level == level for item in items)]
    if len(levels) > 1:
        return f"{count}, {levels[0]} to {levels[-1]}"
    return ", ".join([count, *levels])


def _front(book: Book, main_pages: Sequence[_PagePlan]) -> list[_PagePlan]:
    """Returns the title page, the notice and, if there are sections, the contents."""
    notice = [_PagePlan(partial(notice_page, book.notice))] if book.notice else []
    if not book.title_page:
        return notice
    example = figure_of(LESSONS[kinds(book.items)[0]].example)
    samples = [draw(book.items[0].puzzle), draw(example)]
    title = _PagePlan(partial(title_page, book.title, _subtitle(book.items), book.author, samples))
    front = [title, *notice]
    # The front matter has an even number of pages, so that what follows begins on the right.
    count = 4 if notice and book.sections else 2
    if book.sections:
        numbered = enumerate(main_pages, count + 1)
        entries = [(page.part, number) for number, page in numbered if page.part]
        front.append(_PagePlan(partial(contents, entries), "Contents"))
    return front + [_BLANK] * (count - len(front))


def _footer(number: int, book: Book, frame: Frame) -> Iterator[Label]:
    """Yields the page number, which is at the outer edge if the book has a gutter."""
    y = frame.bottom + FOOT
    if book.paper.gutter and number % 2 == 0:
        yield Label(frame.left, y, str(number), _NUMBER_SIZE, "start")
    else:
        yield Label(frame.right, y, str(number), _NUMBER_SIZE, "end")
    if book.sections:  # the headings name the levels, not the book
        yield Label(frame.middle, y, book.title, _FOOTER_SIZE, max_width=0.7 * frame.width)


def _printed(page: _PagePlan, number: int, book: Book) -> Iterator[Shape]:
    frame = book.paper.frame(number)
    if page.heading is None:
        yield from page.shapes(frame)
        return
    baseline, rule = frame.top + 14, frame.top + 23
    yield Label(
        frame.left, baseline, page.heading, _HEADING_SIZE, "start", True, max_width=frame.width
    )
    yield Stroke([(frame.left, rule, frame.right, rule)], 0.8)
    yield from page.shapes(frame.below(_HEADING))
    yield from _footer(number, book, frame)


def _all_pages(book: Book) -> list[_PagePlan]:
    """Returns every page. A book with a gutter is padded to an even number of pages."""
    main_pages = list(_main_pages(book))
    order = [*_front(book, main_pages), *main_pages]
    return [*order, _BLANK] if book.paper.gutter and len(order) % 2 else order


def with_gutter(book: Book) -> Book:
    """Returns the book with the gutter that its thickness needs.

    A wider gutter may add pages, which may need a wider gutter again, so this repeats until it
    fits.
    """
    while (gutter := least_gutter(book.paper, len(_all_pages(book)))) > book.paper.gutter:
        book = book._replace(paper=book.paper._replace(gutter=gutter))
    return book


def pages(book: Book) -> Iterator[Drawing]:
    """Yields each page as a drawing, whose title names the part of the book that begins on it."""
    for number, page in enumerate(_all_pages(book), 1):
        shapes = list(_printed(page, number, book))
        yield Drawing(book.paper.width, book.paper.height, shapes, page.part)
