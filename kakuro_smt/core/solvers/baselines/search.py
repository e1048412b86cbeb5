"""What the baselines share."""

from collections.abc import Iterator

from ...job import Job
from ...puzzle.problem import Digits, Problem
from ..method import Method, Solve


def by_search(search: Solve) -> Solve:
    """Makes a solver of a search of our own: it is timed, and passes over what is not admitted."""

    def solve(problem: Problem, method: Method, job: Job) -> Iterator[Digits]:
        found = search(problem, method, job)
        while True:
            with job.timing("solve_seconds"):
                digits = next(found, None)
            if digits is None:
                return
            if problem.admits(digits):
                yield digits

    return solve
