"""Why a puzzle has no solution."""

from threading import Event

from ..analysis.explanation import Explanation, explain_puzzle
from ..job import Job, Listener
from ..puzzle.model import Puzzle
from .arguments import as_puzzle


def explain(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    memory: float | None = None,
    cancel: Event | None = None,
    progress: Listener | None = None,
) -> Explanation:
    """A minimal set of conflicting clues, and the repairs of one clue, best first."""
    return explain_puzzle(as_puzzle(puzzle), Job(timeout, memory, cancel, progress))
