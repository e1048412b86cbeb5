"""Text in a PDF, in embedded fonts, with its accents."""

import os
import unicodedata
from functools import cache

from reportlab import rl_config
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from ..core.errors import printable
from .drawing import Label

_BUNDLED = ("Vera.ttf", "VeraBd.ttf")
_WIDER = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")
"""The same design with Greek, Cyrillic and more. Many systems have it."""
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0326\u0327\u0328",
        "\u0060\u00b4\u02c6\u02dc\u00af\u02d8\u02d9\u00a8\u02da\u02dd\u02c7\u00b8\u00b8\u02db",
    )
)
"""Each combining accent, and the free-standing one that the bundled font has for it."""
_BELOW = "\u00b8\u02db"
_SMALLEST = 0.6
"""Words that do not fit at this part of their size are cut short."""


@cache
def _font(name: str) -> TTFont | None:
    for root in rl_config.TTFSearchPath:
        for folder, _, names in os.walk(root):
            if name in names:
                font = TTFont(f"kakuro-smt-{name}", os.path.join(folder, name))
                registerFont(font)
                return font
    return None


def _has(font: TTFont, text: str) -> bool:
    return all(ord(letter) in font.face.charToGlyph for letter in text)


def _font_for(text: str, bold: bool) -> TTFont:
    bundled = _font(_BUNDLED[bold])
    assert bundled
    return bundled if _has(bundled, text) else _font(_WIDER[bold]) or bundled


def plain_font() -> str:
    """The name of an embedded font, for a canvas to start with in place of Helvetica."""
    return str(_font_for("", bold=False).fontName)


def wrapped(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    """`text`, broken between words into lines that fit `width`."""
    text = printable(text)
    return list(simpleSplit(text, _font_for(text, bold).fontName, size, width))


def _glyphs(text: str, font: TTFont) -> list[str]:
    """Each letter as the font has it, or else its base letter followed by its accents."""
    glyphs = []
    for letter in text:
        parts = letter if _has(font, letter) else unicodedata.normalize("NFKD", letter)
        accents = "".join(_ACCENTS.get(mark, "") for mark in parts[1:])
        glyphs.append(parts[0] + accents if _has(font, parts[0]) else "?")
    return glyphs


def missing_letters(text: str) -> list[str]:
    """The letters of `text` that no font has, which are printed as a question mark."""
    text = printable(unicodedata.normalize("NFC", text))
    glyphs = _glyphs(text, _font_for(text, bold=False))
    return [letter for letter, glyph in zip(text, glyphs) if glyph == "?" and letter != "?"]


def write_label(canvas: Canvas, label: Label) -> None:
    """`label` is in the canvas's own coordinates."""
    text = printable(unicodedata.normalize("NFC", label.text))
    font, size = _font_for(text, label.bold), label.size
    glyphs = _glyphs(text, font)

    def width(count: int) -> float:
        return float(font.stringWidth("".join(glyph[0] for glyph in glyphs[:count]), size))

    if label.room and width(len(glyphs)) > label.room:
        size *= max(_SMALLEST, 0.999 * label.room / width(len(glyphs)))
        while width(len(glyphs)) > label.room and len(glyphs) > 1:
            glyphs[-2:] = ["\u2026"]
    left = label.x - width(len(glyphs)) * {"start": 0, "middle": 0.5, "end": 1}[label.anchor]
    canvas.setFillGray(label.grey)
    canvas.setFont(font.fontName, size)
    canvas.drawString(left, label.y, "".join(glyph[0] for glyph in glyphs))
    for index, glyph in enumerate(glyphs):
        for accent in glyph[1:]:
            lift = 0.18 * size if glyph[0].isupper() and accent not in _BELOW else 0
            middle = left + (width(index) + width(index + 1)) / 2
            canvas.drawCentredString(middle, label.y + lift, accent)
