"""Cutting a file into the lines of each of its puzzles, with a reader's own parser of a line."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import Any, Generic, NamedTuple, TypeVar

from ...core.errors import InputError
from . import remarks
from .remarks import Remark, stray
from .source import Source, data_fields, whole

T = TypeVar("T")

_NUMBER = r"([0-9]+(?:\.00?)?)"
_PLAIN_SIZE = rf"(?i){_NUMBER}(?:(?: | ?[x\u00d7] ?){_NUMBER})?"
_SIDE = r"(n|size|w|width|cols|columns|h|height|rows) ?[=:] ?([0-9]+)"
_NAMED_SIZE = rf"(?i){_SIDE}(?: {_SIDE})?"


class Size(NamedTuple):
    """A line like `6`, `6 5`, `6x5`, `w=6` or `rows=5`."""

    numbers: tuple[int, ...]
    height_first: bool = False


def size_in(text: str) -> Size | None:
    plain = " ".join(data_fields(text))
    if match := re.fullmatch(_PLAIN_SIZE, plain):
        return Size(tuple(whole(number, "a size") for number in match.groups() if number))
    if match := re.fullmatch(_NAMED_SIZE, plain):
        numbers = tuple(whole(number, "a size") for number in match.group(2, 4) if number)
        return Size(numbers, match[1].lower() in ("h", "height", "rows"))
    return None


class Part(Generic[T]):
    """The lines of one puzzle. `numbers` has the line number of each of the `values`."""

    def __init__(self, title: str, start: int) -> None:
        self.title, self.start = title, start
        self.size: Size | None = None
        self.values: list[T] = []
        self.numbers: list[int] = []
        self.warnings: list[str] = []

    def add_size(self, size: Size) -> None:
        """The two sides may stand on two lines."""
        if self.size and len(self.size.numbers) == len(size.numbers) == 1:
            size = self.size._replace(numbers=self.size.numbers + size.numbers)
        self.size = size


Parser = Callable[[str], T | Size | None]
"""Gives None for a line that is not of its format, and raises for one that is damaged."""


def parts(
    source: Source, parse: Parser[T], starts: Callable[[Part[T], T, int], bool] | None = None
) -> Iterator[Part[T]]:
    """A size starts a puzzle. So does a line after a gap, if `starts(part, value, gap)`."""

    def is_start(part: Part[T], value: T | Size, gap: int) -> bool:
        if isinstance(value, Size):
            return bool(part.values)
        return starts is not None and gap > 1 and starts(part, value, gap)

    meanings = _meanings(source, parse)
    part: Part[T] | None = None
    done = 0  # the last line of data
    for first, last in _stretches(meanings):
        value = meanings[first - 1]
        if part is None or is_start(part, value, first - done):
            if part:
                _words(source, meanings, done, first)  # a title, unless it is damaged data
                yield part
            part = Part(remarks.title_in(source.lines[done : first - 1]), first)
        elif lost := _words(source, meanings, done, first):
            raise stray(*lost[0])
        if isinstance(value, Size):
            for size in meanings[max(first - 1, last - 2) : last]:
                part.add_size(size)
        else:
            part.values += meanings[first - 1 : last]
            part.numbers += range(first, last + 1)
        done = last
    if part is None:
        raise InputError("there is no puzzle in this format", 1)
    part.warnings += [
        remarks.not_read(*line) for line in _words(source, meanings, done, len(meanings) + 1)
    ]
    yield part


def _meanings(source: Source, parse: Parser[T]) -> list[Any]:
    """For each line a value, a size or a remark. A repeated line is parsed once."""
    wordy = 0

    @cache
    def meaning(text: str) -> T | Size | Remark:
        nonlocal wordy
        if value := parse(text):
            wordy = 0
            return value
        remark = remarks.remark_in(text)
        wordy += remark is Remark.WORDS
        if remark is None or wordy > remarks.MAX_WORDY_LINES:
            raise stray(0, text)
        return remark

    meanings: list[Any] = []
    try:
        meanings += map(meaning, source.lines)
    except InputError as error:
        number = len(meanings) + 1
        raise InputError(error.cause + source.cut_off(number), number) from None
    return meanings


def _stretches(meanings: list[Any]) -> Iterator[tuple[int, int]]:
    """The first and the last line of each unbroken run of sizes, or of values."""
    done = 0
    for kind, stretch in groupby(meanings, type):
        count = len(list(stretch))
        if kind is not Remark:
            yield done + 1, done + count
        done += count


def _words(source: Source, meanings: list[Any], after: int, before: int) -> list[tuple[int, str]]:
    """The lines of words below some data that have a digit, and so might be data too."""
    found = {
        source.lines[i]: i + 1 for i in range(after, before - 1) if meanings[i] is Remark.WORDS
    }
    lines = [(number, text) for text, number in found.items() if remarks.has_digit(text)]
    for line in lines:
        remarks.check_not_data(*line)
    return lines


def lists(
    found: Iterable[Part[T]], continues: Callable[[Part[T], dict[T, int], dict[T, int]], bool]
) -> Iterator[tuple[Part[T], dict[T, int]]]:
    """For formats whose lines have no order: each part, and its values once each, with their lines.

    A repeated size starts no puzzle if what follows is repeated too, or `continues` the puzzle.
    """
    first: Part[T] | None = None
    lines: dict[T, int] = {}
    for part in found:
        more = dict(zip(part.values, part.numbers))
        if (
            first
            and first.size
            and first.size == part.size
            and (more.keys() <= lines.keys() or continues(first, lines, more))
        ):
            lines.update(more)
            first.warnings += part.warnings
            continue
        if first:
            yield first, lines
        first, lines = part, more
    if first:
        yield first, lines
