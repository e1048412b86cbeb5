"""This module holds the puzzle that was read from a grid, and chooses among any that overlap."""

from typing import NamedTuple

from ..core.puzzle.model import Puzzle
from .grid import Grid
from .ink import Ink
from .reconcile import Solvability
from .transcript import CLEAR, Picked, Site, Transcript

WORTH_OF_A_CLUE = {"unique": 1.3, "multiple": 1.2, "unknown": 1, "none": 1}
"""In a reading's score, each clue has this weight, by the verdict on the puzzle."""
ANOMALY_PENALTY = 0.3
"""A clue that is missing or has no run takes this much of a clue from the score."""
FEW_ANOMALIES = 0.2
"""A convincing puzzle has at most this many anomalies for each clue."""
OVERLAP = 0.3
"""Two boards are readings of one puzzle if they share more than this much of the smaller one."""
WITHIN = 0.9
"""One board lies within another that covers more than this share of it."""
MOST_OF_IT = 0.7
"""A board is really several puzzles if those within it cover more than this share of it."""
SAME_SIZE = 1.05
"""Two boards are equally large if the ratio of their areas is less than this."""


class ScannedPuzzle(NamedTuple):
    transcript: Transcript
    first: Picked
    """These are the likeliest readings, before the solver corrected any."""
    picked: Picked
    verdict: Solvability
    inks: list[Ink]

    @property
    def board(self) -> Grid:
        """Returns the puzzle's own cells."""
        return self.transcript.grid.part(
            *self.transcript.origin, self.transcript.width, self.transcript.height
        )

    @property
    def puzzle(self) -> Puzzle:
        return self.transcript.puzzle(self.picked)

    @property
    def clues(self) -> list[Site]:
        return self.transcript.clues(self.picked)

    @property
    def anomalies(self) -> list[Site]:
        return self.transcript.anomalies(self.picked)

    @property
    def score(self) -> float:
        """Decides between readings of the same part of a page."""
        read = sum(self.transcript.confidence[site] for site in self.clues)
        flaws = ANOMALY_PENALTY * len(self.anomalies) + self.layout_changes
        return WORTH_OF_A_CLUE[self.verdict] * (read - flaws)

    @property
    def layout_changes(self) -> int:
        """Counts the cells or walls that the solver corrected. Many mean a badly found grid."""
        layout = self.first.keys() - self.transcript.boxes.keys()
        return sum(self.first[site] != self.picked[site] for site in layout)

    @property
    def is_solvable(self) -> bool:
        return self.verdict in ("unique", "multiple")

    @property
    def is_convincing(self) -> bool:
        """Returns whether this is a puzzle the right way up, even if misread or misprinted."""
        few_anomalies = len(self.anomalies) <= FEW_ANOMALIES * len(self.clues)
        return few_anomalies and self.transcript.legibility(self.clues) > CLEAR

    @property
    def is_settled(self) -> bool:
        return self.is_solvable and not (self.anomalies or self.layout_changes)


def best_of(found: list[ScannedPuzzle]) -> list[ScannedPuzzle]:
    """Returns the best puzzle for each part of the page, largest first."""
    kept: list[ScannedPuzzle] = []
    apart = [one for one in found if not _is_several(one, found)]
    for one in sorted(apart, key=lambda one: -one.score):
        if not any(overlap(one.board, other.board) for other in kept):
            kept.append(one)
    # Beside a larger puzzle, what is odd and has no solution is a keypad or another kind of grid.
    largest = max((one.board.area for one in kept if one.is_solvable), default=0)
    kept = [one for one in kept if one.is_solvable or one.board.area > largest or not one.anomalies]
    boards = [one.board for one in kept]
    return sorted(kept, key=lambda one: _rank(one.board, boards))


def _is_several(whole: ScannedPuzzle, found: list[ScannedPuzzle]) -> bool:
    """Returns whether smaller puzzles that lie side by side make up most of this one."""
    parts: list[Grid] = []
    for one in found:
        is_puzzle = one.is_solvable or (one.is_convincing and not whole.is_solvable)
        is_part = one.board.is_covered(whole.board, WITHIN) and not whole.board.is_covered(
            one.board, WITHIN
        )
        if is_puzzle and is_part and not any(overlap(one.board, other) for other in parts):
            parts.append(one.board)
    return len(parts) > 1 and sum(part.area for part in parts) > MOST_OF_IT * whole.board.area


def _rank(board: Grid, boards: list[Grid]) -> tuple[float, int, float]:
    """Returns a key that sorts boards by size, and those of about one size in reading order."""
    size = max(other.area for other in boards if other.area < SAME_SIZE * board.area)
    x, y = board.corners.mean(0)
    above = sum(other.corners[:, 1].max() < y for other in boards)
    return -size, above, x


def overlap(one: Grid, other: Grid) -> bool:
    return one.is_covered(other, OVERLAP) or other.is_covered(one, OVERLAP)
