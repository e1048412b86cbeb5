"""Cutting a file into the lines of each of its puzzles, with a reader's own parser of a line."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from ..errors import InputError
from .remarks import (
    MAX_WORDY_LINES,
    Remark,
    check_not_data,
    has_digit,
    not_read,
    remark_in,
    stray,
    title_in,
)
from .text import Source, fields, uncommented, whole

T = TypeVar("T")

_NUMBER = r"([0-9]+(?:\.00?)?)"
_PLAIN_SIZE = re.compile(rf"{_NUMBER}(?:(?: | ?[x\u00d7] ?){_NUMBER})?", re.IGNORECASE)
_SIDE = r"(n|size|w|width|cols|columns|h|height|rows) ?[=: ] ?([0-9]+)"
_NAMED_SIZE = re.compile(rf"{_SIDE}(?: {_SIDE})?", re.IGNORECASE)


class Size(NamedTuple):
    """A line like `6`, `6 5`, `6x5`, `w=6` or `rows=5`."""

    numbers: tuple[int, ...]
    height_first: bool = False


def size_in(text: str) -> Size | None:
    plain = " ".join(fields(uncommented(text)))
    if match := _PLAIN_SIZE.fullmatch(plain):
        return Size(tuple(whole(number, "a size") for number in match.groups() if number))
    if match := _NAMED_SIZE.fullmatch(plain):
        numbers = tuple(whole(number, "a size") for number in match.group(2, 4) if number)
        return Size(numbers, match[1].lower() in ("h", "height", "rows"))
    return None


@dataclass
class Part(Generic[T]):
    """The lines of one puzzle. `numbers` has the line number of each of the `values`."""

    title: str
    start: int
    size: Size | None = None
    values: list[T] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add_size(self, size: Size) -> None:
        """The two sides may stand on two lines."""
        if self.size and len(self.size.numbers) == len(size.numbers) == 1:
            size = self.size._replace(numbers=self.size.numbers + size.numbers)
        self.size = size

    def is_wide(self, gap: int) -> bool:
        """Whether a `gap` between line numbers is more than the usual one."""
        first = self.numbers[:4]
        return len(first) > 1 and gap > min(b - a for a, b in pairwise(first))


Parser = Callable[[str], T | Size | None]
"""Gives None for a line that is not of its format, and raises for one that is damaged."""


def parts(
    source: Source, parse: Parser[T], starts: Callable[[Part[T], T, int], bool] | None = None
) -> Iterator[Part[T]]:
    """A size starts a puzzle. So does a line after a gap, if `starts(part, value, gap)`."""
    meanings: dict[str, T | Size | Remark] = {}  # so that a repeated line costs little
    part: Part[T] | None = None
    last = 0
    words: list[int] = []  # the lines of words since the last line of data
    for number, text in enumerate(source.lines, 1):
        if (value := meanings.get(text)) is None:
            value = meanings[text] = _meaning(source, number, parse)
        if isinstance(value, Remark):
            if value is Remark.WORDS:
                _add_words(words, number, text, below_data=part is not None)
            continue
        if isinstance(value, Size):
            is_new = part is None or bool(part.values)
        else:
            gap = number - last
            is_new = part is None or bool(gap > 1 and starts and starts(part, value, gap))
        if is_new or part is None:
            if part:
                yield part
            part = Part(title_in(source.lines[last : number - 1]), number)
        elif words and (lost := _with_digits(source, words)):
            raise stray(lost[0], source.lines[lost[0] - 1])
        if isinstance(value, Size):
            part.add_size(value)
        else:
            part.values.append(value)
            part.numbers.append(number)
        last = number
        words.clear()
    if part is None:
        first = words[0] if words else 1
        raise InputError("there is no puzzle in this format", first)
    part.warnings += [not_read(n, source.lines[n - 1]) for n in _with_digits(source, words)]
    yield part


def _meaning(source: Source, number: int, parse: Parser[T]) -> T | Size | Remark:
    text = source.lines[number - 1]
    try:
        value = parse(text) or remark_in(text)
    except InputError as error:
        raise InputError(error.cause + source.cut_off(number), number) from None
    if value is None:
        raise stray(number, text)
    return value


def _add_words(words: list[int], number: int, text: str, below_data: bool) -> None:
    if len(words) == MAX_WORDY_LINES:
        raise stray(number, text)
    if below_data:
        check_not_data(number, text)
    words.append(number)


def _with_digits(source: Source, numbers: list[int]) -> list[int]:
    return [number for number in numbers if has_digit(source.lines[number - 1])]


def lists(
    found: Iterable[Part[T]], continues: Callable[[Part[T], dict[T, int], dict[T, int]], bool]
) -> Iterator[tuple[Part[T], dict[T, int]]]:
    """For formats whose lines have no order: each part, and its values once each, with their lines.

    A repeated size starts no puzzle if what follows is repeated too, or `continues` the puzzle.
    """
    first: Part[T] | None = None
    lines: dict[T, int] = {}
    for part in found:
        more = dict(zip(reversed(part.values), reversed(part.numbers)))  # the first line counts
        more = dict(reversed(more.items()))
        if (
            first
            and first.size
            and first.size == part.size
            and (more.keys() <= lines.keys() or continues(first, lines, more))
        ):
            for value in more.keys() - lines.keys():
                lines[value] = more[value]
            first.warnings += part.warnings
            continue
        if first:
            yield first, lines
        first, lines = part, more
    if first:
        yield first, lines


def one_a_line(source: Source, parse: Parser[T]) -> Iterator[tuple[Part[T], int, T]]:
    """For formats with a whole puzzle in a line: each value, with its part and its line."""
    found = list(parts(source, parse, lambda part, value, gap: True))
    only_one = len({value for part in found for value in part.values}) == 1
    for part in found:
        for number, value in zip(part.numbers, part.values):
            yield part, number, value
            if only_one:  # a line that was pasted twice is one puzzle
                return
