"""What reading gives: a puzzle, and what its user should know of how it was read."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ..core.puzzle.model import Cell, Entry, Puzzle

if TYPE_CHECKING:
    from .doubts import Doubt


class Picture(Protocol):
    def with_digits(
        self,
        digits: Iterable[Entry],
        format: str,
        shaded: Iterable[Cell] = (),
        framed: Iterable[Cell] = (),
    ) -> bytes:
        """The user's own picture with digits and marks drawn onto it, as png, jpg or webp."""


class Reading(NamedTuple):
    puzzle: Puzzle
    warnings: tuple[str, ...] = ()
    doubts: "tuple[Doubt, ...] | None" = None
    """None unless the puzzle comes from a picture."""
    state: tuple[Entry, ...] = ()
    """A player's digits, which are not givens."""
    picture: Picture | None = None

    def warned(self, *warnings: str) -> "Reading":
        return self._replace(warnings=self.warnings + warnings)
