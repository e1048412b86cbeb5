"""Difficulty: the weakest set of rules that finishes a puzzle, and how much work that is."""

from dataclasses import dataclass
from math import isqrt

from ..deduction.agenda import Agenda
from ..deduction.pencil_marks import PencilMarks
from ..deduction.rules import LEVELS, RULES
from ..errors import UndecidedError
from ..job import Job
from ..puzzle.model import Puzzle
from ..puzzle.problem import Problem
from ..puzzle.reduction import to_problem
from .uniqueness import Verdict, check_puzzle


@dataclass(frozen=True)
class Grade:
    """`status` is as for `check`; only a unique puzzle has a level.

    The whole part of `score` is the level, from 1 to 4. The rest grows with the work.
    """

    status: Verdict
    level: str | None = None
    score: float | None = None
    message: str = ""


def rate(problem: Problem, job: Job) -> tuple[str, float]:
    """Grades a problem that has one solution.

    Each round applies all that the simplest rule finds, at once. No order of cells or runs plays a
    part, so a transposed grid gets the same grade.
    """
    agenda = Agenda(PencilMarks(problem, job.check), RULES)
    level = effort = 0
    while simplest := agenda.simplest():
        rule, deductions = simplest
        keep: dict[int, int] = {}
        for deduction in deductions:
            for cell, domain in deduction.keep.items():
                keep[cell] = keep.get(cell, -1) & domain
        agenda.apply(keep)
        level = max(level, LEVELS.index(rule.level))
        # A round is hard if its rule is, and if there is little to find.
        effort += (1 + RULES.index(rule)) * (1 + 4 // len(keep))
    if left := len(agenda.marks.open_cells()):  # not even one what-if at a time finishes it
        level = len(LEVELS) - 1
        effort += 4 * len(RULES) * left
    fraction = effort * 100 // (effort + 20 * isqrt(len(problem.places)) + 200)
    return LEVELS[level], (100 * (level + 1) + fraction) / 100


def grade_puzzle(puzzle: Puzzle, job: Job) -> Grade:
    checked = check_puzzle(puzzle, job)
    if checked.status != "unique":
        return Grade(checked.status, message=checked.message)
    try:
        return Grade("unique", *rate(to_problem(puzzle), job))
    except UndecidedError as error:
        return Grade("unknown", message=str(error))
