"""This module writes drawings as the pages of a PDF. One unit of a page's drawing is one point."""

import io
import threading
from collections.abc import Iterable
from typing import Any

from reportlab.pdfgen.canvas import Canvas

from .drawing import Drawing, Label, Placed, Rectangle, Stroke
from .lettering import REGULAR, write_label
from .minimums import THINNEST_LINE

_MOST_WIDENING = 2
"""A line that is too thin to print is widened, but at most by this factor."""
_LOCK = threading.Lock()  # reportlab's fonts are shared, and keep state while a file is made


def _printable_width(width: float) -> float:
    """Widens a line towards the thinnest that prints well.

    It is at most doubled, because in tiny cells the lines would otherwise leave no white.
    """
    return max(width, min(THINNEST_LINE, _MOST_WIDENING * width))


def paint(canvas: Canvas, drawing: Drawing, left: float, top: float, scale: float) -> None:
    """Paints a drawing with its top left corner at (left, top). On a canvas, y grows upwards."""

    def point(x: float, y: float) -> tuple[float, float]:
        return left + scale * x, top - scale * y

    for shape in drawing.shapes:
        match shape:
            case Rectangle(x, y, width, height, grey, radius):
                canvas.setFillGray(grey)
                box = (*point(x, y + height), scale * width, scale * height)
                if radius:
                    canvas.roundRect(*box, scale * radius, stroke=0, fill=1)
                else:
                    canvas.rect(*box, stroke=0, fill=1)
            case Stroke(lines, width, grey, square_ends) if lines:
                canvas.setStrokeGray(grey)
                canvas.setLineWidth(_printable_width(scale * width))
                canvas.setLineCap(2 if square_ends else 0)
                canvas.lines([(*point(*line[:2]), *point(*line[2:])) for line in lines])
            case Label(x, y, text, size, anchor, bold, grey, max_width):
                label = Label(
                    *point(x, y), text, scale * size, anchor, bold, grey, scale * max_width
                )
                write_label(canvas, label)
            case Placed(x, y, factor, inner):
                paint(canvas, inner, *point(x, y), scale * factor)


def to_pdf(pages: Iterable[Drawing], title: str, author: str = "") -> bytes:
    """Returns the PDF. The same arguments give the same bytes. A titled page gets a bookmark."""
    file = io.BytesIO()
    with _LOCK:
        font: Any = REGULAR.fontName  # not Helvetica, which would not be embedded
        canvas = Canvas(file, invariant=True, pageCompression=1, initialFontName=font)
        canvas.setTitle(title)
        canvas.setAuthor(author)
        canvas.setSubject("")
        canvas.setCreator("kakuro-smt")
        for number, page in enumerate(pages):
            canvas.setPageSize((page.width, page.height))
            canvas.setTrimBox((0, 0, page.width, page.height))
            if page.title:
                canvas.bookmarkPage(str(number))
                canvas.addOutlineEntry(page.title, str(number))
            paint(canvas, page, 0, page.height, 1)
            canvas.showPage()
        canvas.save()
    return file.getvalue()
