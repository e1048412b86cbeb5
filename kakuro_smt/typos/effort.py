"""A bound on work that counts steps and not seconds, so that an answer is the same everywhere."""

from ..core.errors import UndecidedError
from ..core.job import Job
from ..core.puzzle.model import Cage
from ..core.puzzle.problem import Problem

# What each step takes on a laptop, roughly, in microseconds.
_KAKURO_CELL, _KENKEN_CELL = 6, 30
_COUNTERS = {"nodes": 150, "z3_checks": 20_000, "formula_bytes": 0.5}


class EffortError(UndecidedError):
    """The work that one stage may do is done. Unlike a job's limit, this ends only that stage."""


class Effort:
    def __init__(self, job: Job, about_seconds: float) -> None:
        self.job = job
        self._allowed = self._searched() + about_seconds * 1e6
        """In microseconds. Narrowing is taken off it; searches add up in the job's counters."""

    def _searched(self) -> float:
        return sum(price * self.job.stats.get(name, 0) for name, price in _COUNTERS.items())

    def spend_on(self, problem: Problem) -> None:
        """Call it before each narrowing of a problem. It raises if no effort is left."""
        self.job.check()
        if self._searched() >= self._allowed:
            raise EffortError("the limit of effort was reached")
        # A KenKen's cages come before its lines.
        has_cages = bool(problem.rules) and isinstance(problem.rules[0].origin, Cage)
        self._allowed -= len(problem.places) * (_KENKEN_CELL if has_cages else _KAKURO_CELL)
