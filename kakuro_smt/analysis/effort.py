"""A bound on work that counts steps and not seconds, so that an answer is the same everywhere."""

from ..errors import UndecidedError
from ..job import Job
from ..puzzle.problem import Problem

_CELLS_A_SECOND = 80_000
"""What narrowing gets through on a laptop. The job's counters are priced in such cells."""
_PRICES = {"nodes": 15, "z3_checks": 1500, "formula_bytes": 0.1}


class EffortError(UndecidedError):
    """The work that one stage may do is done. Unlike a job's limit, this ends only that stage."""


class Effort:
    def __init__(self, job: Job, about_seconds: float) -> None:
        self.job = job
        self._allowed = self._searched() + about_seconds * _CELLS_A_SECOND

    def _searched(self) -> float:
        return sum(price * self.job.stats.get(name, 0) for name, price in _PRICES.items())

    def spend_on(self, problem: Problem) -> None:
        """Call it before each pass over a problem. It raises if no effort is left."""
        self.job.check()
        if self._searched() >= self._allowed:
            raise EffortError("the limit of effort was reached")
        self._allowed -= len(problem.places)
