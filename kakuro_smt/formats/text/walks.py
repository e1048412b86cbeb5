"""What several readers share, beside `parts`: trying dialects, gaps, and a puzzle a line."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple, TypeVar

from ...core.errors import InputError
from .parts import Parser, Part, T, parts
from .source import Source

Dialect = TypeVar("Dialect")
_FIRST_LINES = 4
"""So many lines show how far apart a file sets them."""


class TextLine(NamedTuple):
    number: int
    text: str

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.number)


def first_fit(dialects: Iterable[Dialect], read: Callable[[Dialect], Iterable[T]]) -> list[T]:
    """What the first dialect that fits the whole text reads. If none does, the first says why."""
    faults = []
    for dialect in dialects:
        try:
            return list(read(dialect))
        except InputError as fault:
            faults.append(fault.with_traceback(None))
    raise faults[0]


def is_gap(part: Part[T], value: T, distance: int) -> bool:
    """Whether a value lies at a greater `distance` from the one before it than is usual."""
    usual = [b - a for a, b in pairwise(part.numbers[:_FIRST_LINES])]
    return bool(usual) and distance > min(usual)


def one_a_line(source: Source, parse: Parser[list[T]]) -> Iterator[tuple[Part[list[T]], T]]:
    """Each value with the part of its line. A line that was only pasted again counts once."""
    found = list(parts(source, parse, 1, starts=lambda part, value, distance: True))
    if all(part.values == found[0].values for part in found):
        found[0].remarks += [line for part in found[1:] for line in part.remarks]
        found[0].comments += [line for part in found[1:] for line in part.above + part.comments]
        del found[1:]
    for part in found:
        yield from ((part, value) for value in dict.fromkeys(part.values[0]))


def solution_from(number: int) -> str:
    return f"the text from line {number} on is a solution, and is left out"
