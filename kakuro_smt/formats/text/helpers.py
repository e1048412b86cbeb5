"""This module holds the steps that several readers share.

A dialect is one way of writing a format, such as a grid with commas or a grid with spaces. A reader
that cannot tell the dialect in advance tries each in turn.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple, TypeVar

from ...core.errors import InputError
from .sections import LineParser, Section, T, sections
from .source import Source

AnyDialect = TypeVar("AnyDialect")
_FIRST_LINES = 4
"""This many lines of a puzzle show whether its file is single-spaced or double-spaced."""


class TextLine(NamedTuple):
    number: int
    text: str

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.number)


def first_fit(dialects: Iterable[AnyDialect], read: Callable[[AnyDialect], Iterable[T]]) -> list[T]:
    """Returns what the first dialect that fits the text reads, or else raises the first's fault."""
    faults = []
    for dialect in dialects:
        try:
            return list(read(dialect))
        except InputError as fault:
            faults.append(fault.with_traceback(None))
    raise faults[0]


def is_gap(section: Section[T], value: T, distance: int) -> bool:
    """Returns whether more empty lines stand above a value than between the values before it."""
    usual = [b - a for a, b in pairwise(section.numbers[:_FIRST_LINES])]
    return bool(usual) and distance > min(usual)


def one_a_line(source: Source, parse: LineParser[list[T]]) -> Iterator[tuple[Section[list[T]], T]]:
    """Reads a format that has a whole puzzle in a line. It yields each one's section and value.

    If the file has the same line several times and no other, that line counts once.
    """
    found = list(sections(source, parse, 1, starts=lambda section, value, distance: True))
    if all(section.values == found[0].values for section in found):
        found[0].remarks += [line for section in found[1:] for line in section.remarks]
        found[0].comments += [
            line for section in found[1:] for line in section.above + section.comments
        ]
        del found[1:]
    for section in found:
        yield from ((section, value) for value in dict.fromkeys(section.values[0]))


def solution_from(number: int) -> str:
    return f"the text from line {number} on is a solution, and is left out"
