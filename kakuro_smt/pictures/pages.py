"""This module decodes a file into upright pages of RGB pixels. It checks their size first."""

import io
import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from ..core.errors import InputError, printable
from ..formats.text.source import is_pdf

Array = Any
"""This is a NumPy array. Pixels are indexed [y, x], and a point is (x, y)."""

MAX_PIXELS = 65_000_000
"""This admits a phone's photo of "64 megapixels", which has a little more than that."""
MAX_PAGES = 50
LONGEST_SIDE = 3000
"""A longer picture is reduced to this many pixels. That leaves 100 to each cell of a 30x30."""
PDF_SIDE = 2200
"""A PDF's page is rendered this many pixels long, which is about 190 dots an inch on A4."""

_pdfium_lock = threading.Lock()  # PDFium is not safe to call from two threads


class Page(NamedTuple):
    pixels: Array
    scale: float
    """This is the width of `pixels` over that of the user's own picture."""
    number: int = 0
    """Pages count from 1 in a PDF. Any other picture has the number 0."""


def pages_of(data: bytes) -> Iterator[Page]:
    if not is_pdf(data):
        yield _photo(data, LONGEST_SIDE)
        return
    number = 1
    while page := _pdf_page(data, number):
        yield page
        number += 1


def page_again(data: bytes, number: int, side: int | None = None) -> Page:
    """Decodes one page again. A photo has its full size, unless `side` bounds it."""
    page = _pdf_page(data, number) if number else _photo(data, side)
    assert page
    return page


def _photo(data: bytes, side: int | None) -> Page:
    too_large = InputError(
        f"the picture is past the limit of {MAX_PIXELS // 10**6} megapixels; save it smaller"
    )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow's own remarks on size and on odd EXIF
            image: Image.Image = Image.open(io.BytesIO(data), formats=_formats(data))
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            longest = max(image.size)
            factor = math.ceil(longest / (side or longest))
            # A JPEG decodes several times quicker straight to a half or a quarter of its size.
            image.draft("RGB", (image.width // factor or 1, image.height // factor or 1))
            if image.format == "WEBP" and not getattr(image, "is_animated", False):
                image = _webp(data, image)
            ImageOps.exif_transpose(image, in_place=True)
            image = _on_white(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise InputError("the picture is damaged: its header cannot be read") from None
    except (OSError, EOFError, RuntimeError, SyntaxError, ValueError) as error:
        raise InputError(f"the picture is damaged: {printable(str(error))}") from error
    if side:
        image.thumbnail((side, side), Image.Resampling.BOX)
    return Page(np.asarray(image), max(image.size) / longest)


def _formats(data: bytes) -> list[str]:
    """Returns the decoders that Pillow may try."""
    if data[4:8] != b"ftyp":
        return ["PNG", "JPEG", "WEBP", "GIF", "BMP"]
    try:
        from pillow_heif import register_heif_opener
    except ImportError:
        cause = "a HEIC photo needs: pip install pillow-heif; or save it as JPEG"
        raise InputError(cause) from None
    register_heif_opener()
    return ["HEIF"]


def _webp(data: bytes, header: Image.Image) -> Image.Image:
    """Decodes WebP with OpenCV, which holds one copy of the picture where Pillow holds four."""
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None:
        raise ValueError("its pixels cannot be decoded")
    mode, order = ("RGBA", "BGRA") if pixels.shape[2] == len("RGBA") else ("RGB", "BGR")
    image = Image.frombytes(mode, header.size, pixels, "raw", order)
    image.info = header.info  # This keeps the EXIF tags.
    return image


def _on_white(image: Image.Image) -> Image.Image:
    """Returns the image as RGB, with white paper behind whatever is transparent."""
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    # Each copy of a large photo takes 260 MB, so none is made that can be spared.
    image = image if image.mode == "RGBA" else image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


def _pdf_page(data: bytes, number: int) -> Page | None:
    import pypdfium2

    try:
        with _pdfium_lock, closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                cause = f"the PDF has {len(document)} pages, past the limit of {MAX_PAGES}"
                raise InputError(f"{cause}; save the pages that you want as a file of their own")
            if number > len(document):
                return None
            page = document[number - 1]
            image = page.render(scale=PDF_SIDE / max(page.get_size())).to_pil()
            return Page(np.array(image.convert("RGB")), 1.0, number)
    except pypdfium2.PdfiumError as error:
        raise InputError(f"the PDF is damaged or locked: {printable(str(error))}") from error
