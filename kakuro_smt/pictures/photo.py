"""This module draws an answer onto the user's picture, and cuts out close-ups of the doubts."""

import base64
import io
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..core.puzzle.model import Cell, Entry
from ..formats.doubts import Doubt
from .grid import Grid
from .pages import LONGEST_SIDE, Array, Page, page_again
from .tiles import UNIT_SQUARE, resized

Colour = tuple[int, int, int]
BLUE, YELLOW, RED = (20, 70, 200), (255, 225, 90), (210, 30, 30)
SHADE = np.full((100, 100), 0.4)
"""This stencil shades a cell so lightly that its writing stays legible."""
FRAME_WIDTH = 0.05
"""The frame around a cell is as thick as this share of the cell."""
DIGIT_AREA = (1, 2, 8, 8)
"""A digit is drawn in this area: left, top, width and height, in tenths of a cell."""
CORRECTION_AREA = (5, 5, 5, 5)
"""The right digit is drawn beside a wrong one in this area."""
FONT_SIZE = 0.8
"""The font's size is this share of such an area's side."""
DIGIT_LEVEL = 0.42
"""The digit's centre is this share of the side from the area's top."""
EMBOLDENING = 1 / 60
"""The digit's strokes are thickened by this share of the side."""
DARK_GROUND = 80
"""On a ground of this grey level or a darker one, digits are yellow and not blue."""
PREVIEW_SIDE = 1400
"""The picture that the web page shows is at most this many pixels long."""
CROP_CELL = 96
"""In the close-up of a doubt, a cell is this many pixels wide."""
CROP_MARGIN = 12
"""The close-up shows this many pixels around the cell."""
JPEG_QUALITY, PNG_COMPRESSION = 88, 2
FORMATS = {"png": "PNG", "jpg": "JPEG", "jpeg": "JPEG", "webp": "WEBP"}


@dataclass(frozen=True)
class Photo:
    data: bytes = field(repr=False)
    page: int
    board: Grid = field(repr=False, compare=False)
    """This is in the pixels of the upright picture at its full size."""
    state: tuple[Entry, ...]

    def with_digits(
        self,
        digits: Iterable[Entry],
        format: str,
        shaded: Iterable[Cell] = (),
        framed: Iterable[Cell] = (),
    ) -> bytes:
        """Returns the picture with the digits drawn in. A wrong digit is corrected in red."""
        pixels = page_again(self.data, self.page).pixels.copy()
        for cell in shaded:
            _paint(pixels, self.board.part(*cell, 1, 1).corners, SHADE, YELLOW)
        for cell in framed:
            square = self.board.part(*cell, 1, 1)
            width = 1 + round(FRAME_WIDTH * square.pitch)
            cv2.polylines(pixels, [square.corners.astype(np.int32)], True, RED, width, cv2.LINE_AA)
        written = {(x, y): digit for x, y, digit in self.state}
        for x, y, digit in digits:
            tenths = Grid.within(self.board.part(x, y, 1, 1).corners, 10, 10)
            if (x, y) not in written:
                _draw(pixels, tenths.part(*DIGIT_AREA).corners, digit)
            elif written[x, y] != digit:
                _draw(pixels, tenths.part(*CORRECTION_AREA).corners, digit, RED)
        return _encoded(pixels, format)

    def view(self, doubts: Iterable[Doubt]) -> dict[str, Any]:
        page = page_again(self.data, self.page, LONGEST_SIDE)
        return preview(page) | {
            "page": self.page or 1,
            "corners": self.board.corners.round().astype(int).tolist(),
            "doubts": [asdict(doubt) | {"crop": self._crop(page, doubt)} for doubt in doubts],
        }

    def _crop(self, page: Page, doubt: Doubt) -> str:
        """Returns a straightened close-up of the doubt's cell, or of the two beside a wall."""
        columns, rows = 1 + (doubt.direction == "right"), 1 + (doubt.direction == "below")
        around = Grid(self.board.nodes * page.scale).part(doubt.x, doubt.y, columns, rows).padded()
        cut = CROP_CELL - CROP_MARGIN
        return _data_url(around.straightened(page.pixels, CROP_CELL)[cut:-cut, cut:-cut])


def preview(page: Page) -> dict[str, Any]:
    height, width = page.pixels.shape[:2]
    small = resized(page.pixels, min(1, PREVIEW_SIDE / max(width, height)))
    return {
        "image": _data_url(small),
        "width": round(width / page.scale),
        "height": round(height / page.scale),
    }


def _draw(pixels: Array, corners: Array, digit: int, colour: Colour | None = None) -> None:
    side = max(cv2.boundingRect(corners)[2:])
    image = Image.new("L", (side, side))
    font = ImageFont.load_default(FONT_SIZE * side + 1)
    middle, stroke = (side / 2, side * DIGIT_LEVEL), int(side * EMBOLDENING)
    ImageDraw.Draw(image).text(middle, str(digit), 255, font, "mm", stroke_width=stroke)
    _paint(pixels, corners, np.asarray(image) / 255, colour)


def _paint(pixels: Array, corners: Array, stencil: Array, colour: Colour | None) -> None:
    """Paints through a square of opacities, laid between four corners in their perspective."""
    left, top, width, height = cv2.boundingRect(corners.clip(0))
    region = pixels[top : top + height, left : left + width]
    if region.size:
        within = corners - np.array([left, top], np.float32)
        mapping = cv2.getPerspectiveTransform(UNIT_SQUARE * len(stencil), within)
        opacity = cv2.warpPerspective(stencil, mapping, region.shape[1::-1])[..., None]
        colour = colour or (BLUE if np.median(region) > DARK_GROUND else YELLOW)
        region[:] = region * (1 - opacity) + opacity * colour


def _encoded(pixels: Array, format: str) -> bytes:
    file = io.BytesIO()
    image = Image.fromarray(pixels)
    image.save(file, FORMATS[format], quality=JPEG_QUALITY, compress_level=PNG_COMPRESSION)
    return file.getvalue()


def _data_url(pixels: Array) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(_encoded(pixels, "jpg")).decode()
