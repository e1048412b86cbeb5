"""A reconciled reading of one grid, and the choice among readings that overlap."""

from typing import NamedTuple

from .draft import Draft, Picked
from .grid import Grid
from .ink import Ink
from .reconcile import Verdict

WORTH_OF_A_CLUE = {"unique": 1.3, "multiple": 1.2, "unknown": 1, "none": 1}
ODDITY = 0.3
"""What a missing or idle clue takes from a reading's merit, in clues."""


class Found(NamedTuple):
    draft: Draft
    first: Picked
    """The readings before the solver was asked."""
    picked: Picked
    verdict: Verdict
    inks: list[Ink]

    @property
    def merit(self) -> float:
        """Decides between readings of the same part of a page."""
        read = sum(self.draft.clarity[place] for place in self.draft.clues(self.picked))
        flaws = ODDITY * len(self.draft.oddities(self.picked)) + self.layout_changes
        return WORTH_OF_A_CLUE[self.verdict] * (read - flaws)

    @property
    def layout_changes(self) -> int:
        """The cells or walls that the solver corrected: a sign that the grid was badly found."""
        layout = self.first.keys() - self.draft.boxes.keys()
        return sum(self.first[place] != self.picked[place] for place in layout)

    @property
    def is_solvable(self) -> bool:
        return self.verdict in ("unique", "multiple")

    @property
    def is_convincing(self) -> bool:
        """Whether this is a puzzle the right way up, though it may be misread or misprinted."""
        clues = self.draft.clues(self.picked)
        few_oddities = len(self.draft.oddities(self.picked)) <= 0.2 * len(clues)
        return few_oddities and self.draft.legibility(clues) > 0.85

    @property
    def is_settled(self) -> bool:
        return self.is_solvable and not (self.draft.oddities(self.picked) or self.layout_changes)


def best_of(found: list[Found]) -> list[Found]:
    """One reading for each part of the page."""
    kept: list[Found] = []
    for one in sorted(found, key=lambda one: -one.merit):
        if not any(_overlap(one.draft.board, other.draft.board) for other in kept):
            kept.append(one)
    # Beside a larger puzzle, what is odd and has no solution is a keypad or another kind of grid.
    largest = max((one.draft.board.area for one in kept if one.is_solvable), default=0)
    kept = [
        one
        for one in kept
        if one.is_solvable or one.draft.board.area > largest or not one.draft.oddities(one.picked)
    ]
    return sorted(kept, key=lambda one: _rank(one.draft.board, kept))


def _rank(board: Grid, others: list[Found]) -> tuple[float, int, float]:
    """By size; and boards of about one size in reading order."""
    size = max(o.draft.board.area for o in others if o.draft.board.area < 1.05 * board.area)
    x, y = board.corners.mean(0)
    above = sum(o.draft.board.corners[:, 1].max() < y for o in others)
    return -size, above, x


def _overlap(one: Grid, other: Grid) -> bool:
    return one.shared_area(other) > 0.3 * min(one.area, other.area)
