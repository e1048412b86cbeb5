"""What reading gives: a puzzle, and what its user should know of how it was read."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from ..puzzle.model import Entry, Puzzle


@dataclass(frozen=True)
class Doubt:
    """A clue of a picture that was unclear or corrected. It is taken as `value`."""

    x: int
    y: int
    direction: str
    value: int
    read_as: int | None


class Picture(Protocol):
    def with_digits(self, digits: Iterable[Entry], format: str) -> bytes:
        """The user's own picture with `digits` drawn onto it, as png, jpg or webp."""


class Reading(NamedTuple):
    puzzle: Puzzle
    warnings: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] | None = None
    """None unless the puzzle comes from a picture."""
    state: tuple[Entry, ...] = ()
    """A player's digits, which are not givens."""
    picture: Picture | None = None
