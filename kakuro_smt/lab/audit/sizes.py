"""This module holds the sizes of the boards that an audit uses, which `--sizes` can restrict."""

from collections.abc import Iterable

from ...common.options import positive
from ...core.errors import InputError
from ...core.puzzle.model import MAX_KENKEN

Sizes = tuple[int, ...]
"""These are the sizes of a KenKen, in rising order, or the largest side of a Kakuro alone."""
AnySizes = int | str | Iterable[int] | None

_KENKEN_SIZES = tuple(range(3, 10))
_KAKURO_SIDE = 24
_LEAST_KENKEN, _LEAST_KAKURO = 3, 5
"""Smaller boards cannot hold the traps for every rule."""


def sizes_in(text: str) -> Sizes:
    """Reads a list such as 4,6."""
    return tuple(positive(word.strip()) for word in text.split(","))


def sizes_for(kind: str, asked: AnySizes) -> Sizes:
    """Checks and sorts the sizes that were asked for. Without any, it returns the default ones."""
    if asked is None:
        return (_KAKURO_SIDE,) if kind == "kakuro" else _KENKEN_SIZES
    text = ",".join(map(str, [asked] if isinstance(asked, int | float | str) else asked))
    sizes = tuple(sorted(set(sizes_in(text))))
    if kind == "kakuro":
        if len(sizes) > 1 or sizes[0] < _LEAST_KAKURO:
            raise InputError(f"--sizes is a Kakuro's largest side, from {_LEAST_KAKURO} up")
    elif sizes[0] < _LEAST_KENKEN or sizes[-1] > MAX_KENKEN:
        raise InputError(f"--sizes takes a KenKen's sizes from {_LEAST_KENKEN} to {MAX_KENKEN}")
    return sizes


def nearest(sizes: Sizes, wanted: int) -> int:
    """Returns the smallest of `sizes` that is at least `wanted`, or else the largest."""
    return next((size for size in sizes if size >= wanted), sizes[-1])
