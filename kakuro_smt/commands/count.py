"""count: how many solutions there are, and which."""

from collections.abc import Iterator
from typing import Any

from ..core.job import Job
from ..formats.answers import write_solution
from ..formats.reading import Reading
from ..lab.plugins import method_on
from ..options import METHOD, Option, flag, positive
from ..questions.counting import Count, count_solutions
from ..records import Record, record_of
from ..words import counted
from .command import Answer, Command

_BLANK: Record = {"count": 0, "complete": False}


def _count(reading: Reading, job: Job, limit: int | None, all: bool, **how: Any) -> Answer:
    method = method_on(reading.puzzle, job, **how)
    result = count_solutions(reading.puzzle, limit, all, job, method)
    record = record_of(result, _BLANK)
    if result.solutions:
        record["solutions"] = [solution.cells for solution in result.solutions]
    return Answer(_lines(result), record)


def _lines(result: Count) -> Iterator[str]:
    for solution in result.solutions:
        yield from write_solution(solution)
        yield ""
    yield ("" if result.complete else "at least ") + counted(result.count, "solution")


_OPTIONS = (
    Option("limit", "stop at N solutions", metavar="N", convert=positive),
    flag("all", "list the solutions too"),
    *METHOD,
)
COMMAND = Command(_count, "puzzle.txt --limit 100", _OPTIONS, _BLANK)
