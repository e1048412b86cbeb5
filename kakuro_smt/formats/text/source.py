"""This module turns bytes into lines, and a line into its words and numbers."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import repeat
from operator import itemgetter
from typing import Any

from ...core.errors import InputError, PuzzleError, quoted
from ...core.job import Job

MAX_BYTES = 20 * 2**20
MAX_PICTURE_BYTES = 100 * 2**20
MAX_PUZZLES = 10_000
MAX_LINES = 3_000_000
MAX_LINE = 100_000
GLANCE = 1000
"""Only this many characters of a line are looked at to tell what kind of line it is."""
MAX_DIGITS = 250
"""The product of a whole 16 x 16 KenKen has 214 digits."""

_PICTURE_SIGNATURE = (
    rb"(?s)\x89PNG\r\n\x1a\n|\xff\xd8\xff|%PDF-|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP"
    rb"|....ftyp(hei|hev|mif1|msf1)"
)
_CHUNK_LENGTH = 4096
_COMMENT = r"""^\s*(?:["']?#(?!(?:REF|DIV/0|VALUE|NUM)!|NAME\?|N/A)|//|%)|\s(?:#|//)"""
"""This matches the start of a comment. A spreadsheet's error, such as #REF!, is not one."""
_PUNCTUATION = re.compile(r"[,;|\"'()\[\]]")

NumberedLine = tuple[int, str]


def is_picture(data: bytes) -> bool:
    """Returns whether `data` starts like a PNG, a JPEG, a PDF, a GIF, a BMP, a WebP or a HEIC."""
    return bool(re.match(_PICTURE_SIGNATURE, data)) or is_pdf(data)


def is_pdf(data: bytes) -> bool:
    """Returns whether `data` is a PDF.

    Viewers allow 1,024 bytes before the header, so a header that comes later counts if the file
    also has a PDF object.
    """
    return data.startswith(b"%PDF-") or (b"%PDF-" in data[:1029] and b"endobj" in data)


def decode(data: bytes) -> str:
    if is_picture(data):
        raise InputError("text is needed here, not a picture; 'convert' gives its puzzle as text")
    _check_length(data)
    if data.isascii() and 0 not in data:  # importing the library takes longer than a small solve
        return data.decode()
    from .decoding import decoded

    return decoded(data)


def _check_length(data: str | bytes) -> None:
    if len(data) > MAX_BYTES:
        raise InputError(f"the input is past the limit of {MAX_BYTES >> 20} MB")


class Source:
    """Holds a text: `raw` as it was typed, and its `lines` with plain spaces, quotes and dashes.

    It is kept in `chunks` of whole lines, as a list of a million lines would fill the memory.
    """

    def __init__(self, data: str | bytes, job: Job | None = None) -> None:
        self.job = job or Job()
        _check_length(data)
        if data[:4] == b"PK\x03\x04":
            raise InputError("this is a zip archive or a workbook; save the sheet as CSV", 1)
        text = decode(data) if isinstance(data, bytes) else data
        text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
        if "\0" in text:
            cause = "this is not a text file; save a picture as JPEG or PNG, and a sheet as CSV"
            raise InputError(cause, text.count("\n", 0, text.index("\0")) + 1)
        self.raw = text.lstrip("\ufeff")
        if not text.isascii():
            from .decoding import LOOK_ALIKES

            text = text.translate(LOOK_ALIKES)
        self.chunks: list[NumberedLine] = []
        number = 1
        for chunk in re.findall(rf"(?s).{{1,{_CHUNK_LENGTH}}}[^\n]*\n?", text):
            if len(chunk) < _CHUNK_LENGTH or chunk.strip(
                "\n \t,;"
            ):  # a sheet may end in empty rows
                self.chunks.append((number, chunk))
            number += chunk.count("\n")
        if sum(chunk.count("\n") for _, chunk in self.chunks) > MAX_LINES:
            raise InputError(f"the input is past the limit of {MAX_LINES} lines")
        self._last = text.rstrip().count("\n") + 1

    def lines(self) -> Iterator[NumberedLine]:
        """Yields each line that has more than spaces, with its number."""
        for first, chunk in self.chunks:
            self.job.check()
            lines = map(str.rstrip, chunk.split("\n"), repeat(" "))
            yield from filter(itemgetter(1), enumerate(lines, first))

    def cut_off(self, number: int) -> str:
        """Returns the words to add to an error if the line `number` is the last, or else ""."""
        return "; the file may be cut off" if number >= self._last else ""

    def cut_short(self, number: int) -> str:
        """Does what `cut_off` does, for a line that is too short.

        A file that ends with a line end was not cut off in the middle of a line.
        """
        return "" if self.raw.rstrip(" \t").endswith("\n") else self.cut_off(number)


def check_count(puzzles: int) -> None:
    if puzzles > MAX_PUZZLES:
        raise InputError(f"the file is past the limit of {MAX_PUZZLES} puzzles")


def checked_line(text: str) -> str:
    """Returns `text`, or refuses it if it is too long to be taken apart."""
    if len(text) > MAX_LINE:
        raise InputError(f"the line is past the limit of {MAX_LINE} characters")
    return text


def uncommented(text: str) -> str:
    comment = re.search(_COMMENT, text) if "#" in text or "//" in text or "%" in text else None
    return text[: comment.start()] if comment else text


def fields(text: str) -> list[str]:
    """Returns the words and numbers, whatever separates, quotes or brackets them."""
    if len(text) <= MAX_LINE and text.replace(" ", "").isalnum():
        return text.split()
    return _PUNCTUATION.sub(" ", checked_line(text)).split()


def whole_number(field: str, what: str) -> int:
    """Returns `field` as a whole number. A spreadsheet may have added `.0` to it."""
    if not (field.isdigit() and field.isascii()):
        if not (match := re.fullmatch(r"\+?([0-9]+)(?:\.00?)?", field)):
            raise InputError(f"{what} must be a whole number from 0 up, not {quoted(field)}")
        field = match[1]
    if len(field) > MAX_DIGITS:
        raise InputError(f"{what} is past the limit of {MAX_DIGITS} digits")
    return int(field)


@contextmanager
def located(default: int, lines: Mapping[Any, int] | None = None) -> Iterator[None]:
    """Gives a line number to an error that has none.

    That is the line that `lines` gives for the clue or the cage at fault, or else the `default`.
    """
    try:
        yield
    except InputError as error:
        culprit = error.culprit if isinstance(error, PuzzleError) else None
        error.line = error.line or (lines or {}).get(culprit, default)
        raise
