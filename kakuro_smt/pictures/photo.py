"""The user's own picture, with where the puzzle lies in it: for the answer, and for the page."""

import base64
import io
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..core.puzzle.model import Cell, Entry
from ..formats.doubts import Doubt
from .grid import Grid
from .pages import LONGEST_SIDE, Array, Page, page_again
from .tiles import UNIT_SQUARE, resized

BLUE, YELLOW, RED = (20, 70, 200), (255, 225, 90), (210, 30, 30)
SHADE_COVER = 0.4
FRAME_WIDTH = 0.05
"""As a share of a cell's side."""
PREVIEW_SIDE = 1400
CROP_CELL = 96
FORMATS = {"png": "PNG", "jpg": "JPEG", "jpeg": "JPEG", "webp": "WEBP"}


@dataclass(frozen=True)
class Photo:
    data: bytes = field(repr=False)
    page: int
    board: Grid = field(repr=False, compare=False)
    """In the pixels of the upright picture at its full size."""
    state: tuple[Entry, ...]

    def with_digits(
        self,
        digits: Iterable[Entry],
        format: str,
        shaded: Iterable[Cell] = (),
        framed: Iterable[Cell] = (),
    ) -> bytes:
        """Where the player has written another digit, the right one stands beside it in red."""
        pixels = page_again(self.data, self.page).pixels.copy()
        for cell in shaded:
            _shade(pixels, self.board.part(*cell, 1, 1).corners)
        for cell in framed:
            _frame(pixels, self.board.part(*cell, 1, 1).corners)
        written = {(x, y): digit for x, y, digit in self.state}
        for x, y, digit in digits:
            corners = self.board.part(x, y, 1, 1).corners
            if (x, y) not in written:
                _draw(pixels, Grid.within(corners, 10, 10).part(1, 2, 8, 8).corners, digit)
            elif written[x, y] != digit:
                _draw(pixels, Grid.within(corners, 2, 2).part(1, 1, 1, 1).corners, digit, RED)
        return _encoded(pixels, format)

    def view(self, doubts: Iterable[Doubt]) -> dict[str, Any]:
        page = page_again(self.data, self.page, LONGEST_SIDE)
        return preview(page) | {
            "page": self.page or 1,
            "corners": self.board.corners.round().astype(int).tolist(),
            "doubts": [
                asdict(doubt) | {"text": str(doubt), "crop": self._crop(page, doubt)}
                for doubt in doubts
            ],
        }

    def _crop(self, page: Page, doubt: Doubt) -> str:
        """The doubt's cell, or the two beside a wall, straightened and with a little around."""
        columns, rows = 1 + (doubt.direction == "right"), 1 + (doubt.direction == "below")
        around = Grid(self.board.nodes * page.scale).part(doubt.x, doubt.y, columns, rows).padded()
        cut = CROP_CELL * 7 // 8
        return _data_url(around.straightened(page.pixels, CROP_CELL)[cut:-cut, cut:-cut])


def preview(page: Page) -> dict[str, Any]:
    height, width = page.pixels.shape[:2]
    small = resized(page.pixels, min(1, PREVIEW_SIDE / max(width, height)))
    return {
        "image": _data_url(small),
        "width": round(width / page.scale),
        "height": round(height / page.scale),
    }


def _shade(pixels: Array, corners: Array) -> None:
    """As with a highlighter: what is written there stays legible."""
    left, top, width, height = cv2.boundingRect(corners.clip(0))
    region = pixels[top : top + height, left : left + width]
    if region.size:
        painted = region.copy()
        cv2.fillConvexPoly(painted, (corners - (left, top)).astype(np.int32), YELLOW)
        region[:] = region * (1 - SHADE_COVER) + painted * SHADE_COVER


def _frame(pixels: Array, corners: Array) -> None:
    thickness = 1 + round(FRAME_WIDTH * cv2.contourArea(corners) ** 0.5)
    cv2.polylines(pixels, [corners.astype(np.int32)], True, RED, thickness, cv2.LINE_AA)


def _draw(pixels: Array, corners: Array, digit: int, colour: tuple[int, ...] | None = None) -> None:
    """Writes `digit` between four corners, in their perspective."""
    left, top, width, height = cv2.boundingRect(corners)
    left, top = max(left, 0), max(top, 0)
    region = pixels[top : top + height, left : left + width]
    if not region.size:
        return
    glyph = _glyph(digit, max(width, height))
    mapping = cv2.getPerspectiveTransform(
        UNIT_SQUARE * len(glyph), corners - np.array([left, top], np.float32)
    )
    cover = cv2.warpPerspective(glyph, mapping, region.shape[1::-1])[..., None] / 255
    colour = colour or (BLUE if np.median(region) > 80 else YELLOW)
    region[:] = region * (1 - cover) + cover * colour


@cache
def _glyph(digit: int, side: int) -> Array:
    image = Image.new("L", (side, side))
    font = ImageFont.load_default(0.8 * side + 1)
    middle = (side / 2, side * 0.42)
    ImageDraw.Draw(image).text(middle, str(digit), 255, font, "mm", stroke_width=side // 60)
    return np.asarray(image)


def _encoded(pixels: Array, format: str) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, FORMATS[format], quality=88, compress_level=2)
    return file.getvalue()


def _data_url(pixels: Array) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(_encoded(pixels, "jpg")).decode()
