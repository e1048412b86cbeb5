"""Why a puzzle has no solution, and which clue is probably mistyped."""

from dataclasses import dataclass

from ..errors import UndecidedError
from ..job import Job
from ..pipeline import solutions
from ..presolve.reach import impossible_group
from ..puzzle.model import Puzzle
from ..puzzle.reduction import to_problem
from .conflicts import first_conflict, shrinking
from .repairs import Repair, Suspect, candidates, confirmed, suspects

_LARGEST = 400
"""A conflict of more clues is not made minimal: each of them may cost a search of its own."""
_TRIED_IF_LARGE = 3


@dataclass(frozen=True)
class Explanation:
    """`status` is none, solvable or unknown.

    The clues of `conflict` cannot all hold. If `complete`, none of them can be left out, and
    `repairs` has every change of one clue that gives a solution.
    """

    status: str
    conflict: tuple[Suspect, ...] = ()
    repairs: tuple[Repair, ...] = ()
    complete: bool = False
    message: str = ""


def explain_puzzle(puzzle: Puzzle, job: Job) -> Explanation:
    status, complete, message = "none", False, ""
    conflict: set[int] = set()
    repairs: list[Repair] = []
    try:
        job.check()
        problem = to_problem(puzzle)
        message = impossible_group(problem) or ""
        if not message and next(solutions(puzzle, job), None):
            return Explanation("solvable", complete=True)
        conflict = first_conflict(problem, job)
        worth_trying = candidates(puzzle, conflict, job)
        if large := len(conflict) > _LARGEST:
            message = (
                f"the conflict is too large to make minimal; {_TRIED_IF_LARGE} repairs were tried"
            )
            del worth_trying[_TRIED_IF_LARGE:]
        witnesses = {}
        for index, repair in worth_trying:
            if outcome := confirmed(puzzle, repair, job):
                repairs.append(outcome[0])
                witnesses[index] = outcome[1]
        if not large:
            for smaller in shrinking(problem, conflict, witnesses, job):
                conflict = smaller
            complete = True
    except UndecidedError as error:
        status, message = "unknown", str(error)
    clues = suspects(puzzle)
    found = sorted((clues[index] for index in conflict), key=lambda c: (c.y, c.x, c.direction))
    repairs.sort(key=lambda repair: not repair.unique)
    return Explanation(status, tuple(found), tuple(repairs), complete, message)
