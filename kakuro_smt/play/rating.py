"""Difficulty: the weakest set of rules that finishes a puzzle, and how much work that is."""

from dataclasses import dataclass
from math import isqrt
from typing import NamedTuple

from ..core.job import Job
from ..core.puzzle.problem import Problem
from .deduction.agenda import Agenda
from .deduction.pencil_marks import PencilMarks
from .deduction.rules import LEVELS, RULES

SEARCH = "search"
"""Stands for a rule where not even one what-if at a time gets any further."""
_FEW_CELLS = 4
"""A round that changes no more cells than this is hard to find, and costs extra."""
_SEARCH_EFFORT = 4 * len(RULES)
"""For each cell that the rules leave open."""
_HALFWAY, _HALFWAY_PER_SIDE = 200, 20
"""The effort that puts a score in the middle of its level. It grows with the board."""


@dataclass(frozen=True)
class HardStep:
    """A point of the solve, with `percent` of the cells filled, where no easy rule helps."""

    rule: str
    level: str
    percent: int


class Rating(NamedTuple):
    """The whole part of `score` is the level, from 1 to 4. The rest grows with the `effort`."""

    level: str
    score: float
    effort: int
    hard_steps: tuple[HardStep, ...]
    survivors: int = 0
    """The wrong candidates that each round of what-ifs leaves, added up."""

    def __str__(self) -> str:
        return f"{self.level} (score {self.score:.2f})"

    @property
    def expert_steps(self) -> int:
        return sum(step.level == "expert" for step in self.hard_steps)

    @property
    def needs_search(self) -> bool:
        return any(step.rule == SEARCH for step in self.hard_steps)


def _percent_filled(marks: PencilMarks) -> int:
    cells = len(marks.domains)
    return 100 * (cells - len(marks.open_cells())) // cells


def rate(problem: Problem, job: Job) -> Rating:
    """Rates a problem that has one solution.

    Each round applies all that the simplest rule finds, at once. No order of cells or runs plays a
    part, so a transposed grid gets the same rating.
    """
    marks = PencilMarks(problem, job.check)
    agenda = Agenda(marks, RULES)
    effort, survivors, hard_steps = 0, 0, []
    while simplest := agenda.simplest():
        rule, deductions = simplest
        keep: dict[int, int] = {}
        for deduction in deductions:
            for cell, domain in deduction.keep.items():
                keep[cell] = keep.get(cell, -1) & domain
        if rule.level != "easy":
            hard_steps.append(HardStep(rule.name, rule.level, _percent_filled(marks)))
        agenda.apply(keep)
        if rule.level == "expert":
            survivors += sum(domain.bit_count() - 1 for domain in marks.domains)
        # A round is hard if its rule is, and if there is little to find.
        effort += (1 + RULES.index(rule)) * (1 + _FEW_CELLS // len(keep))
    if left := len(marks.open_cells()):
        hard_steps.append(HardStep(SEARCH, "expert", _percent_filled(marks)))
        effort += _SEARCH_EFFORT * left
    level = max((LEVELS.index(step.level) for step in hard_steps), default=0)
    halfway = _HALFWAY + _HALFWAY_PER_SIDE * isqrt(len(problem.places))
    fraction = effort * 100 // (effort + halfway)
    score = (100 * (level + 1) + fraction) / 100
    return Rating(LEVELS[level], score, effort, tuple(hard_steps), survivors)
