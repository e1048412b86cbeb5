"""Reading a file gives a puzzle, together with what its user should know of how it was read."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ..core.puzzle.model import Cell, Entry, Puzzle

if TYPE_CHECKING:
    from .doubts import Doubt


class OriginalPicture(Protocol):
    """This is the picture that a puzzle was read from, kept so that answers can be drawn on it."""

    def with_digits(
        self,
        digits: Iterable[Entry],
        format: str,
        shaded: Iterable[Cell] = (),
        framed: Iterable[Cell] = (),
    ) -> bytes:
        """Returns the user's picture with digits and marks drawn onto it, as png, jpg or webp."""


class Reading(NamedTuple):
    """Holds one puzzle of a file, and the warnings that came up while it was read."""

    puzzle: Puzzle
    warnings: tuple[str, ...] = ()
    doubts: "tuple[Doubt, ...] | None" = None
    """This is None unless the puzzle comes from a picture."""
    state: tuple[Entry, ...] = ()
    """These are a player's digits, which are not givens."""
    picture: OriginalPicture | None = None

    def warned(self, *warnings: str) -> "Reading":
        return self._replace(warnings=self.warnings + warnings)
