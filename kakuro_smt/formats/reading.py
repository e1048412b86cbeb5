"""What reading gives: a puzzle, and what its user should know of how it was read."""

from typing import TYPE_CHECKING, NamedTuple

from ..core.puzzle.model import Entry, Puzzle

if TYPE_CHECKING:
    from .doubts import Doubt, Picture


class Reading(NamedTuple):
    puzzle: Puzzle
    warnings: tuple[str, ...] = ()
    doubts: "tuple[Doubt, ...] | None" = None
    """None unless the puzzle comes from a picture."""
    state: tuple[Entry, ...] = ()
    """A player's digits, which are not givens."""
    picture: "Picture | None" = None

    def warned(self, *warnings: str) -> "Reading":
        return self._replace(warnings=self.warnings + warnings)
