"""The grade of a puzzle: its rating, once it is known to have one solution."""

from dataclasses import dataclass, field

from ..core.errors import UndecidedError
from ..core.job import Job
from ..core.puzzle.model import Puzzle
from ..core.puzzle.reduction import to_problem
from ..questions.uniqueness import Verdict, check_puzzle
from .rating import HardStep, rate


@dataclass(frozen=True)
class Grade:
    """`status` is as for `check`; only a unique puzzle has a level.

    The whole part of `score` is the level, from 1 to 4. The rest grows with the work.
    `hard_steps` says where in the solve each step past the easy rules falls.
    """

    status: Verdict
    level: str | None = None
    score: float | None = None
    message: str = ""
    hard_steps: tuple[HardStep, ...] = field(default=(), compare=False)


def grade_puzzle(puzzle: Puzzle, job: Job) -> Grade:
    checked = check_puzzle(puzzle, job)
    if checked.status != "unique":
        return Grade(checked.status, message=checked.message)
    try:
        rating = rate(to_problem(puzzle), job)
    except UndecidedError as error:
        return Grade("unknown", message=str(error))
    return Grade("unique", rating.level, rating.score, hard_steps=rating.hard_steps)
