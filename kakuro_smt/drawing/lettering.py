"""This module sets text in a PDF, in the embedded font Noto Sans (Latin, Greek and Cyrillic)."""

import io
import unicodedata
from collections.abc import Iterable, Iterator

from pymupdf_fonts import myfont
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from ..core.errors import printable, quoted
from .drawing import Label
from .minimums import SMALLEST_TYPE

REGULAR = TTFont("kakuro-smt-regular", io.BytesIO(myfont("notos")))
BOLD = TTFont("kakuro-smt-bold", io.BytesIO(myfont("notosbo")))
registerFont(REGULAR)
registerFont(BOLD)
_SMALLEST = 0.6
"""Text that does not fit at this share of its size is cut short."""
_SLACK = 0.999
"""Text is shrunk by this further factor, so that rounding cannot make it too wide again."""


def _normalised(text: str) -> str:
    """Joins each accent to its letter, and writes a dash for the minus that the font lacks."""
    return printable(unicodedata.normalize("NFC", text)).replace("\N{MINUS SIGN}", "\N{EN DASH}")


def _missing_letters(text: str) -> list[str]:
    """Returns the letters of `text` that the font lacks. Each is printed as a question mark."""
    return [letter for letter in _normalised(text) if ord(letter) not in REGULAR.face.charToGlyph]


def letter_warnings(texts: Iterable[str]) -> Iterator[str]:
    for text in dict.fromkeys(texts):
        if letters := "".join(_missing_letters(text)):
            yield f"no font has {quoted(letters)}, so {quoted(text)} prints with ?"


def _as_printed(text: str) -> str:
    return _normalised(text).translate({ord(letter): "?" for letter in _missing_letters(text)})


def wrapped(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    """Breaks `text` between words into lines that fit `width`."""
    return list(simpleSplit(_as_printed(text), (BOLD if bold else REGULAR).fontName, size, width))


def write_label(canvas: Canvas, label: Label) -> None:
    """Writes a label that is given in the canvas's coordinates.

    Text that is too wide is shrunk, and is cut short with an ellipsis if that is not enough.
    """
    text, size, font = _as_printed(label.text), label.size, BOLD if label.bold else REGULAR
    if label.max_width and font.stringWidth(text, size) > label.max_width:
        fitting = size * _SLACK * label.max_width / font.stringWidth(text, size)
        size = max(fitting, _SMALLEST * size, min(size, SMALLEST_TYPE))
        while font.stringWidth(text, size) > label.max_width and len(text) > 1:
            text = text[:-2] + "\N{HORIZONTAL ELLIPSIS}"
    share_before = {"start": 0, "middle": 0.5, "end": 1}[label.anchor]
    canvas.setFillGray(label.grey)
    canvas.setFont(font.fontName, size)
    canvas.drawString(label.x - share_before * font.stringWidth(text, size), label.y, text)
