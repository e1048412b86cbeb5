"""This module has the fonts, styles and building blocks of summary.pdf. Lengths are in points."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from matplotlib import get_data_path
from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont, registerFontFamily
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import (
    Flowable,
    KeepInFrame,
    Paragraph,
    SimpleDocTemplate,
    Table,
    XPreformatted,
)

from kakuro_smt.drawing.drawing import Drawing
from kakuro_smt.drawing.pdf import paint

_MARGIN, _FRAME_PADDING = 32, 6
WIDTH = A4[0] - 2 * (_MARGIN + _FRAME_PADDING)
ACCENT, RULE, TINT, GREY = map(HexColor, ("#1d4e89", "#c5ccd6", "#eef2f7", "#555b66"))

_FONTS = {  # These come with matplotlib, and have the mathematical symbols.
    "serif": "STIXGeneral",
    "serif-bold": "STIXGeneralBol",
    "serif-italic": "STIXGeneralItalic",
    "sans-bold": "DejaVuSans-Bold",
    "mono": "DejaVuSansMono",
}
for _name, _file in _FONTS.items():
    registerFont(TTFont(_name, str(Path(get_data_path(), "fonts/ttf", f"{_file}.ttf"))))
registerFontFamily("serif", "serif", "serif-bold", "serif-italic", "serif-italic")


def _style(font: str, size: float, **more: Any) -> ParagraphStyle:
    return ParagraphStyle(font, fontName=font, fontSize=size, leading=1.24 * size, **more)


TITLE = _style("sans-bold", 19, textColor=ACCENT, spaceAfter=2)
HEADING = _style("sans-bold", 10, textColor=ACCENT, spaceBefore=8, spaceAfter=3)
BODY = _style("serif", 9.6, spaceBefore=2, spaceAfter=3)
SMALL = _style("serif", 8.6)
NOTE = _style("serif", 8.6, spaceBefore=4)
MATHS = _style("serif", 10, alignment=1, spaceBefore=3)
CAPTION = _style("serif", 8, textColor=GREY, alignment=1)
FIGURE = _style("serif", 8.6, alignment=1)
_CODE = _style("mono", 7.2)


def text(markup: str, style: ParagraphStyle = BODY) -> Paragraph:
    """Returns a paragraph, in which backquotes mark code as they do in Markdown."""
    parts = markup.split("`")
    parts[1::2] = [f'<font name="mono" size="-1.6">{code}</font>' for code in parts[1::2]]
    return Paragraph("".join(parts), style)


def code(lines: Sequence[str]) -> XPreformatted:
    return XPreformatted(escape("\n".join(lines)), _CODE)


def table(
    lines: Sequence[list[Any]], widths: Sequence[float], *more: Any, padding: float = 3
) -> Table:
    """Returns a table. `widths` starts at the second column, and the first takes what is left."""
    style = [
        ("FONTNAME", (0, 0), (-1, -1), "serif"),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("TOPPADDING", (0, 0), (-1, -1), padding),
        ("BOTTOMPADDING", (0, 0), (-1, -1), padding),
    ]
    return Table(lines, [WIDTH - sum(widths), *widths], style=[*style, *more])


class GridFlowable(Flowable):
    def __init__(self, drawing: Drawing, side: float) -> None:
        super().__init__()
        self._drawing, self.width, self.height, self.hAlign = drawing, side, side, "CENTER"

    def draw(self) -> None:
        paint(self.canv, self._drawing, 0, self.height, self.width / self._drawing.width)


def write_page(path: Path, title: str, parts: list[Flowable]) -> None:
    settings: dict[str, Any] = {"title": title, "author": "", "subject": "", "creator": title}
    settings |= {f"{side}Margin": _MARGIN for side in ("left", "right", "top", "bottom")}
    page = SimpleDocTemplate(
        str(path), pagesize=A4, invariant=True, initialFontName="serif", **settings
    )
    page.build([KeepInFrame(0, 0, parts, mode="shrink")])  # It shrinks to fit one page.
