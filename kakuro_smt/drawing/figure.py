"""What a picture shows: a puzzle, digits in it, and marks on cells and clues."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..coordinates import Coordinates
from ..core.puzzle.model import DIRECTIONS, Cell, Entry, Kakuro, Puzzle, Solution
from ..play.deduction.steps import Step
from ..typos.clues import ClueKey as ClueKey


class Figure(NamedTuple):
    puzzle: Puzzle
    digits: Mapping[Cell, int]
    rivals: Mapping[Cell, int]
    """The digits of a second solution, where they differ."""
    cells: frozenset[Cell]
    """The marked cells."""
    clues: frozenset[ClueKey]
    """The marked clues."""
    culprit: ClueKey | None = None
    """The one clue that stands out from the marked ones."""
    focus: frozenset[Cell] = frozenset()
    """The cells that stand out from the marked ones."""
    pencil: Mapping[Cell, Sequence[int]] = {}
    """The candidates to show in empty cells."""
    coordinates: Coordinates = "xy"
    what_if: Step | None = None
    """Its links are drawn over the pencil marks."""
    before: tuple["Figure", ...] = ()
    """Figures that lead up to this one. A picture shows them too, each with its `caption`."""
    caption: tuple[str, ...] = ()

    @property
    def framed(self) -> frozenset[Cell]:
        """The cells that are marked for their own sake, and not as the cells of a marked clue."""
        return (
            self.focus if self.focus or self.clues or self.culprit or self.what_if else self.cells
        )

    def clue_texts(self, puzzle: Kakuro) -> dict[ClueKey, str]:
        """A culprit may be a clue that was left out. It shows as a question mark."""
        texts = {clue[:3]: str(clue.value) for clue in puzzle.clues}
        if self.culprit and self.culprit[2] in DIRECTIONS:
            texts.setdefault(self.culprit, "?")
        return texts

    @property
    def has_marks(self) -> bool:
        return bool(self.cells or self.clues or self.culprit or self.focus or self.pencil)


def figure_of(puzzle: Puzzle | Solution, entries: Iterable[Entry] = ()) -> Figure:
    if isinstance(puzzle, Solution):
        return figure_of(puzzle.puzzle, puzzle.cells)
    digits = {(x, y): digit for x, y, digit in (*puzzle.givens, *entries)}
    return Figure(puzzle, digits, {}, frozenset(), frozenset())
