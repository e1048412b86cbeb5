"""Walks over the lines of a text, for formats that `parts` alone does not serve."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...core.errors import InputError
from .parts import Parser, Part, T, parts
from .remarks import is_blank
from .source import Source, uncommented


class TextLine(NamedTuple):
    number: int
    text: str

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.number)


def is_wide(part: Part[T], gap: int) -> bool:
    """Whether a `gap` between line numbers is more than the usual one."""
    first = part.numbers[:4]
    return len(first) > 1 and gap > min(b - a for a, b in pairwise(first))


def one_a_line(source: Source, parse: Parser[T]) -> Iterator[tuple[Part[T], int, T]]:
    """Each value, with its part and its line."""
    found = list(parts(source, parse, lambda part, value, gap: True))
    only_one = len({value for part in found for value in part.values}) == 1
    for part in found:
        for number, value in zip(part.numbers, part.values):
            yield part, number, value
            if only_one:  # a line that was pasted twice is one puzzle
                return


def uncommented_lines(source: Source) -> Iterator[TextLine]:
    """The lines that are not blank without their comments."""
    bare = {text: uncommented(text) for text in set(source.lines)}
    kept = {text: rest for text, rest in bare.items() if not is_blank(rest)}
    return (TextLine(n, kept[text]) for n, text in enumerate(source.lines, 1) if text in kept)
