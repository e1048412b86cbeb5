"""Help for a player."""

from threading import Event

from ..analysis.walkthrough import Walkthrough, next_step, walk_through
from ..job import Job, Listener
from ..puzzle.model import Puzzle
from .arguments import AnyDigits, as_puzzle, entries_of


def steps(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    memory: float | None = None,
    cancel: Event | None = None,
    progress: Listener | None = None,
) -> Walkthrough:
    """A whole solution in human steps, simplest rule first."""
    return walk_through(as_puzzle(puzzle), Job(timeout, memory, cancel, progress))


def hint(
    puzzle: Puzzle,
    state: AnyDigits = (),
    *,
    why: bool = False,
    timeout: float | None = None,
    memory: float | None = None,
    cancel: Event | None = None,
    progress: Listener | None = None,
) -> Walkthrough:
    """A wrong digit of `state`, or else the next step. `why` adds the steps that it builds on."""
    return next_step(
        as_puzzle(puzzle), entries_of(state, puzzle), why, Job(timeout, memory, cancel, progress)
    )
