"""From bytes as people save them to clean, numbered lines. Every reader starts here."""

import codecs
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple

from ..errors import InputError, PuzzleError, quoted

MAX_BYTES = 20 * 2**20
MAX_LINE = 100_000
MAX_DIGITS = 250
"""The product of a whole 16 x 16 KenKen has 214 digits."""
HEAD_LINES = 40
"""How many lines decide the format, and how many a title may take."""

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LOOK_ALIKES = {
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF], ""),
    **dict.fromkeys([0x2018, 0x2019], "'"),
    **dict.fromkeys([0x201C, 0x201D, 0x201E], '"'),
    **dict.fromkeys([0x2010, 0x2011, 0x2013, 0x2014, 0x2212], "-"),
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
}
_CONTENT = re.compile(r"""^[^\S\n]*(?!["']?#|//|%)\S.*""", re.MULTILINE)
_COMMENT = re.compile(r"\s(?:#|//).*")
_RULED = re.compile(r"(?=.*(?:---|==))[-+|=: ]+|sep=.|```\w*")
_PUNCTUATION = re.compile(r"[,;|\"'()\[\]]")
_WORD = re.compile(r"[^\W\d_]{2}|[^\W\x00-\x7f]|^\d{4}-\d\d-\d\d|^\d\d?[./]\d\d?[./]\d{4}\b")
_GRID_LIKE = re.compile(r"\d*[\\/:]\d*|[-*?x.0]|-1|_+|(?:[cf]\d+)+", re.IGNORECASE)
_DATA_WITH_WORDS = re.compile(
    r"""\s*\{ | \W*pzprv3 | \S*kakuro/\S*/ | \S*(?:puzz\.link|pzv\.jp)/\S*\? | \S*\d\w*:[\w]*,\S*$
        | \W*\d+[\s,;"]+\d+[\s,;"]""",
    re.VERBOSE | re.IGNORECASE,
)


class Line(NamedTuple):
    number: int
    text: str

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.number)

    def checked(self) -> str:
        """The text, if it is short enough to be taken apart."""
        if len(self.text) > MAX_LINE:
            long_number = re.search(f"[0-9]{{{MAX_DIGITS + 1}}}", self.text[:1000])
            if long_number:
                self.whole(long_number[0], "a number")
            raise self.error(f"the line is past the limit of {MAX_LINE} characters")
        return self.text

    def fields(self) -> list[str]:
        """The words and numbers, whatever separates, quotes or brackets them."""
        return _PUNCTUATION.sub(" ", self.checked()).split()

    def whole(self, field: str, what: str) -> int:
        """`field` as a whole number. A spreadsheet may have added `.0`."""
        if not (field.isdigit() and field.isascii()):
            if not (match := re.fullmatch(r"\+?([0-9]+)(?:\.00?)?", field)):
                raise self.error(f"{what} must be a whole number from 0 up, not {quoted(field)}")
            field = match[1]
        if len(field) > MAX_DIGITS:
            raise self.error(f"{what} is past the limit of {MAX_DIGITS} digits")
        return int(field)

    def sizes(self) -> list[int] | None:
        """The numbers of a line like `6`, `6 5` or `6x5`; None if it is anything else."""
        fields = re.sub(r"(?<=[0-9]) ?[xX\u00d7] ?(?=[0-9])", " ", " ".join(self.fields())).split()
        if 1 <= len(fields) <= 2 and all(re.fullmatch(r"[0-9]+(\.00?)?", f) for f in fields):
            return [self.whole(field, "a size") for field in fields]
        return None


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"the input is past the limit of {MAX_BYTES >> 20} MB")


def decode(data: bytes) -> str:
    _check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        raise InputError("this is a zip archive or a workbook; save the sheet as CSV", 1)
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "")
    if not encoding and data[:64].count(0) * 3 > len(data[:64]):
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        return data.decode(encoding or "cp1252", "replace")


def _is_title(line: Line) -> bool:
    """Words are a title. A line that is mostly data is never one, however damaged."""
    start = line.text[:1000]
    if not _WORD.search(start) or _DATA_WITH_WORDS.match(start):
        return False
    fields = line._replace(text=start).fields()
    return 2 * sum(bool(_GRID_LIKE.fullmatch(field)) for field in fields) <= len(fields)


class Source:
    """A text's title and data lines. Lines are made as they are read, so a refusal comes early."""

    def __init__(self, data: str | bytes) -> None:
        text = decode(data) if isinstance(data, bytes) else data
        _check_size(len(text))
        text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
        if "\0" in text:
            raise InputError("this is not a text file", text.count("\n", 0, text.index("\0")) + 1)
        self.raw = text
        self.text = text if text.isascii() else text.translate(_LOOK_ALIKES)
        self.titles: list[Line] = []
        for line in islice(self._all_lines(), HEAD_LINES):
            if not (_is_title(line) or not line.text[:MAX_LINE].strip(' \t,;"')):
                break
            self.titles.append(line)
        self.head = list(islice(self.lines(), HEAD_LINES))

    def _all_lines(self) -> Iterator[Line]:
        text, number, position = self.text, 1, 0
        for match in _CONTENT.finditer(text):
            number += text.count("\n", position, match.start())
            position = match.start()
            content = match[0]
            if "#" in content or "//" in content:
                content = _COMMENT.sub("", content)
            content = content.strip(" \f\v")
            if content[:1].isdigit() or not _RULED.fullmatch(content):
                yield Line(number, content)

    def rows(self) -> Iterator[Line]:
        """The lines below the title, those that hold only separators included."""
        return islice(self._all_lines(), len(self.titles), None)

    def lines(self) -> Iterator[Line]:
        return (line for line in self.rows() if line.text.strip(' \t,;"'))

    def above(self) -> list[str]:
        """The title and comment lines above the data, as far as they are not blank."""
        count = min(self.head[0].number - 1, HEAD_LINES) if self.head else 0
        found = (match[0] for match in islice(re.finditer(".*\n", self.text), count))
        return [line.strip() for line in found if line.strip(' \t\n,;"')]

    @property
    def title(self) -> str:
        for line in self.above():
            words = line.lstrip("#/% ").strip(' \t,;"')
            if words and not _RULED.fullmatch(words) and not is_column_header(Line(0, words[:200])):
                return words[:200]
        return ""

    def cut_off(self, line: Line) -> str:
        """A remark for an error on `line`, if the text ends there."""
        last = all(other.number <= line.number for other in self.lines())
        return "; the file may be cut off" if last else ""


_COLUMN_WORDS = re.compile(
    r"[xyhv]|(row|col|column|cell|r|c) ?\d*|dir|direction|type|kind|orientation|val|value|sum|clue"
    r"|digit|goal|target|op|operator|operation|cells|width|height|size|h/v(/x)?|\.\.\.",
    re.IGNORECASE,
)


def is_column_header(line: Line) -> bool:
    fields = line.fields()
    return len(fields) > 1 and all(_COLUMN_WORDS.fullmatch(field) for field in fields)


@contextmanager
def located(default: int, lines: Mapping[Any, int] | None = None) -> Iterator[None]:
    """Gives a fault of form the line that its culprit came from."""
    try:
        yield
    except PuzzleError as error:
        error.line = (lines or {}).get(error.culprit, default)
        raise
