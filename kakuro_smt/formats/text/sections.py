"""This module cuts a file into sections, one for each puzzle.

A reader only supplies a function that parses one line. This module does what all formats share: it
finds sizes, titles and comments, and decides where the next puzzle starts.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any, Generic, NamedTuple, TypeVar

from ...core.errors import InputError
from . import classifier
from .classifier import MAX_REMARKS, hides_data, may_be_data, not_read, stray_line
from .source import NumberedLine, Source, check_count, fields, uncommented, whole_number

T = TypeVar("T")

_TITLE_LENGTH = 200
_MAX_WORDY_LINES = 100
_NUMBER = r"([0-9]+(?:\.00?)?)"
_PLAIN_SIZE = rf"(?i){_NUMBER}(?:(?: | ?[x\u00d7] ?){_NUMBER})?"
_SIDE = r"(n|size|w|width|cols|columns|h|height|rows) ?[=:] ?([0-9]+)"


class ShortLineError(InputError):
    """A line ends before it has all its values, as the last line of a truncated file does."""


class Size(NamedTuple):
    """Holds the numbers of a line like `6`, `6 5`, `6x5`, `w=6` or `rows=5`."""

    numbers: tuple[int, ...]
    height_first: bool = False


def size_in(text: str) -> Size | None:
    plain = " ".join(fields(text))
    if match := re.fullmatch(_PLAIN_SIZE, plain):
        return Size(tuple(whole_number(number, "a size") for number in match.groups() if number))
    if plain[:1].isalpha() and (match := re.fullmatch(rf"(?i){_SIDE}(?: {_SIDE})?", plain)):
        numbers = tuple(whole_number(number, "a size") for number in match.group(2, 4) if number)
        return Size(numbers, match[1].lower() in ("h", "height", "rows"))
    return None


class Section(Generic[T]):
    """Holds the lines of one puzzle.

    `values` are what the parser made of its lines of data, and `numbers` are their line numbers.
    `above` has the remarks before its `start`, and `remarks` those among and below its data.
    """

    def __init__(self, above: list[NumberedLine], start: int) -> None:
        self.above, self.start = above, start
        self.size: Size | None = None
        self.values: list[T] = []
        self.numbers: list[int] = []
        self.texts: list[str] = []  # the lines that hold the values, without their comments
        self.remarks: list[NumberedLine] = []
        self.comments: list[NumberedLine] = []  # those that follow data in its line

    @property
    def lines(self) -> list[NumberedLine]:
        return list(zip(self.numbers, self.texts))

    @property
    def title(self) -> str:
        for _, text in self.above:
            words = text.strip().lstrip("#/% ").strip(' \t,;"')[:_TITLE_LENGTH]
            if not (classifier.is_blank(words) or classifier.is_column_header(words)):
                return words
        return ""

    @property
    def warnings(self) -> tuple[str, ...]:
        lost = [line for line in self.above + self.comments if hides_data(line[1])]
        lost += [line for line in self.remarks if hides_data(line[1]) or may_be_data(line[1])]
        return tuple(not_read(*line) for line in sorted(lost))

    def add_size(self, size: Size, number: int, text: str) -> None:
        """Notes a size line. The two sides may stand on two lines."""
        if number > self.start + MAX_REMARKS:
            raise stray_line(number, text)
        if self.size and len(self.size.numbers) == len(size.numbers) == 1:
            size = self.size._replace(numbers=self.size.numbers + size.numbers)
        self.size = size

    def take_footer(
        self, between: list[NumberedLine], last: int, following: int
    ) -> list[NumberedLine]:
        """Shares out the remarks `between` this puzzle's `last` line and the `following` puzzle.

        A single line right below this puzzle, with an empty line after it, is its footer. The other
        remarks are returned, since they stand above the next puzzle and may hold its title.
        """
        first, second, *_ = [number for number, _ in between] + [following, following]
        if first == last + 1 and second > first + 1:
            self.remarks.append(between[0])
            return between[1:]
        return between


LineParser = Callable[[str], T | Size | None]
"""A parser raises, or returns None, for a line that it cannot read. The classifier then says
whether that line is a remark or a fault.
"""


def sections(
    source: Source,
    parse: LineParser[T],
    max_lines: int,
    starts: Callable[[Section[T], T, int], bool] | None = None,
    data_of: Callable[[str], str] = uncommented,
) -> Iterator[Section[T]]:
    """Yields the section of each puzzle.

    A size line starts a new one, and so does any value that `starts(section, value, distance)`
    accepts, where `distance` counts lines since the last value.
    """
    meaning = cache(partial(_meaning, parse, data_of))
    section: Section[T] | None = None
    between: list[NumberedLine] = []
    last, count, wordy = 0, 1, 0  # the last line of data, the puzzles, and the words since then
    for number, text in source.lines():
        try:
            value, data, comment = meaning(text)
        except InputError as error:
            remark = source.cut_short(number) if isinstance(error, ShortLineError) else ""
            raise InputError(error.cause + remark, number) from None
        if value is None:
            between.append((number, text))
            wordy += classifier.kind_of(text) == "words"
            if wordy > _MAX_WORDY_LINES:
                raise stray_line(number, text)
            if len(between) + len(section.remarks if section else ()) > MAX_REMARKS:
                raise InputError(f"the remarks are past the limit of {MAX_REMARKS} lines", number)
            continue
        is_size = type(value) is Size
        if section is None:
            section, between = Section(between, number), []
        elif section.values and (is_size or (starts and starts(section, value, number - last))):
            above = section.take_footer(between, last, number)
            yield section
            section, between, count = Section(above, number), [], count + 1
            check_count(count)
        elif between:
            if lost := [line for line in between if may_be_data(line[1])]:
                raise stray_line(*lost[0])
            section.remarks += between
            between = []
        if comment:
            section.comments.append((number, comment))
        if is_size:
            section.add_size(value, number, text)
        else:
            section.values.append(value)
            section.numbers.append(number)
            section.texts.append(data)
        last, wordy = number, 0
        if len(section.values) > max_lines:
            raise InputError(f"the puzzle is past the limit of {max_lines} lines", number)
    if section is None:
        raise InputError("there is no puzzle in this format", 1)
    section.remarks += between
    yield section


def _meaning(
    parse: LineParser[T], data_of: Callable[[str], str], text: str
) -> tuple[Any, str, str]:
    """Returns a line's value, or None for a remark, the text of that value, and its comment."""
    data = data_of(text)
    try:
        value = parse(data) if data else None
    except InputError:
        if classifier.kind_of(text) == "data":
            raise
        return None, "", ""
    if value is None and classifier.kind_of(text) == "data":
        raise stray_line(0, text)
    return value, data, text[len(data) :]


def lists(
    found: Iterable[Section[T]], continues: Callable[[Section[T], dict[T, int], dict[T, int]], bool]
) -> Iterator[tuple[Section[T], dict[T, int]]]:
    """Yields each section with the line number of each distinct value, for a list in any order.

    Two sections with the same size line are joined if the second only repeats the first, as when a
    list is pasted twice, or if `continues` says that it is the rest of the same puzzle.
    """
    first: Section[T] | None = None
    lines: dict[T, int] = {}
    for section in found:
        more = dict(zip(section.values, section.numbers))
        repeats = section.size and first and first.size == section.size
        if first and repeats and (more.keys() <= lines.keys() or continues(first, lines, more)):
            lines.update(more)
            first.numbers += section.numbers
            first.texts += section.texts
            first.remarks += section.remarks
            first.comments += section.above + section.comments
            continue
        if first:
            yield first, lines
        first, lines = section, more
    if first:
        yield first, lines
