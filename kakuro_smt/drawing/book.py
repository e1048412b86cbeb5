"""The order of a book's pages: front matter, numbered puzzles, and solutions at the back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from ..play.deduction.rules import LEVELS
from ..words import counted
from .drawing import Drawing, Label, Shape, Stroke
from .figure import Figure, figure_of
from .front_matter import contents, notice_page, rules_page, title_page
from .grid import draw
from .lessons import LESSONS
from .minimums import least_gutter
from .panels import draw_panels
from .paper import FOOT, Frame, Paper
from .sheets import Numbered, puzzles_per_page, sheet, solutions_per_page

_HEADING = 40  # points from the top margin to the first thing under the heading
_HEADING_SIZE, _NUMBER_SIZE, _FOOTER_SIZE = 16, 9, 8  # of fonts


class Item(NamedTuple):
    puzzle: Figure
    level: str = ""
    solution: Figure | None = None


class Book(NamedTuple):
    """For `sections`, the items of each level must stand together."""

    items: Sequence[Item]
    title: str
    paper: Paper
    per_page: int | None = None
    author: str = ""
    title_page: bool = False
    rules: bool = False
    sections: bool = False
    notice: str = ""


class _Page(NamedTuple):
    shapes: Callable[[Frame], Iterable[Shape]]
    heading: str | None = None
    """A page without one has no number either."""
    opens: str = ""
    """The part that begins here, for the contents and the bookmarks."""


_BLANK = _Page(lambda frame: ())


def kinds(items: Sequence[Item]) -> list[str]:
    return sorted({type(item.puzzle.puzzle).__name__ for item in items})


def _sheets(grids: Sequence[Numbered], per_page: int, heading: str, name: str) -> Iterator[_Page]:
    for start in range(0, len(grids), per_page):
        shapes = partial(sheet, grids[start : start + per_page], per_page)
        yield _Page(shapes, heading, "" if start else name)


def _puzzle_pages(book: Book, frame: Frame) -> Iterator[_Page]:
    grids = [
        Numbered(n, draw_panels(item.puzzle), item.level) for n, item in enumerate(book.items, 1)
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


def _solution_pages(book: Book, frame: Frame) -> Iterator[_Page]:
    """Each page holds as many as stay legible."""
    grids = [Numbered(n, draw(i.solution)) for n, i in enumerate(book.items, 1) if i.solution]
    opens = "Solutions"
    while grids:
        count = solutions_per_page(grids, frame)
        yield _Page(partial(sheet, grids[:count], count), "Solutions", opens)
        grids, opens = grids[count:], ""


def _parts(book: Book) -> Iterator[_Page]:
    frame = book.paper.frame(1).below(_HEADING)
    for kind in kinds(book.items) if book.rules else ():
        heading = f"How to play {kind}"
        yield _Page(partial(rules_page, LESSONS[kind]), heading, heading)
    yield from _puzzle_pages(book, frame)
    yield from _solution_pages(book, frame)


def _blurb(items: Sequence[Item]) -> str:
    """Such as: 40 Kakuro puzzles, easy to hard."""
    count = counted(len(items), f"{' and '.join(kinds(items))} puzzle")
    levels = [level for level in LEVELS if any(item.level == level for item in items)]
    if len(levels) > 1:
        return f"{count}, {levels[0]} to {levels[-1]}"
    return ", ".join([count, *levels])


def _front(book: Book, parts: Sequence[_Page]) -> list[_Page]:
    """The title page with the notice on its back, and the contents of a book that has sections."""
    notice = [_Page(partial(notice_page, book.notice))] if book.notice else []
    if not book.title_page:
        return notice
    example = figure_of(LESSONS[kinds(book.items)[0]].example)
    samples = [draw(book.items[0].puzzle), draw(example)]
    title = _Page(partial(title_page, book.title, _blurb(book.items), book.author, samples))
    front = [title, *notice]
    count = 4 if notice and book.sections else 2  # whole leaves, so the parts begin on the right
    if book.sections:
        numbered = enumerate(parts, count + 1)
        entries = [(page.opens, number) for number, page in numbered if page.opens]
        front.append(_Page(partial(contents, entries), "Contents"))
    return front + [_BLANK] * (count - len(front))


def _footer(number: int, book: Book, frame: Frame) -> Iterator[Label]:
    """In a bound book, the number is at the outer edge, where the thumb finds it."""
    y = frame.bottom + FOOT
    if book.paper.gutter and number % 2 == 0:
        yield Label(frame.left, y, str(number), _NUMBER_SIZE, "start")
    else:
        yield Label(frame.right, y, str(number), _NUMBER_SIZE, "end")
    if book.sections:  # the headings name the levels, not the book
        yield Label(frame.middle, y, book.title, _FOOTER_SIZE, room=0.7 * frame.width)


def _printed(page: _Page, number: int, book: Book) -> Iterator[Shape]:
    frame = book.paper.frame(number)
    if page.heading is None:
        yield from page.shapes(frame)
        return
    baseline, rule = frame.top + 14, frame.top + 23
    yield Label(frame.left, baseline, page.heading, _HEADING_SIZE, "start", True, room=frame.width)
    yield Stroke([(frame.left, rule, frame.right, rule)], 0.8)
    yield from page.shapes(frame.below(_HEADING))
    yield from _footer(number, book, frame)


def _order(book: Book) -> list[_Page]:
    """A book with a gutter has whole leaves."""
    parts = list(_parts(book))
    order = [*_front(book, parts), *parts]
    return [*order, _BLANK] if book.paper.gutter and len(order) % 2 else order


def with_gutter(book: Book) -> Book:
    """With the gutter that its thickness needs. A wider gutter may in turn add pages."""
    while (gutter := least_gutter(book.paper, len(_order(book)))) > book.paper.gutter:
        book = book._replace(paper=book.paper._replace(gutter=gutter))
    return book


def pages(book: Book) -> Iterator[Drawing]:
    """A page's title is the part that begins on it."""
    for number, page in enumerate(_order(book), 1):
        shapes = list(_printed(page, number, book))
        yield Drawing(book.paper.width, book.paper.height, shapes, page.opens)
