"""steps: a whole solution in human steps."""

from ..analysis.walkthrough import Walkthrough, walk_through
from ..formats.reading import Reading
from ..job import Job
from ..records import Record, record_of
from .command import TRY_EXPLAIN, Answer, Command

BLANK: Record = {"steps": []}


def answer_with(result: Walkthrough, numbered: bool) -> Answer:
    record = record_of(result, BLANK)
    if result.status == "none":
        return Answer([], record, f"no solution; {TRY_EXPLAIN}", failed=True)
    lines = [f"[{step.rule}] {step.text}" for step in result]
    if numbered:
        lines = [f"{number}. {line}" for number, line in enumerate(lines, 1)]
    several = "the puzzle has several solutions" if result.status == "multiple" else ""
    return Answer(lines, record, result.message or several)


def _steps(reading: Reading, job: Job) -> Answer:
    return answer_with(walk_through(reading.puzzle, job), numbered=True)


COMMAND = Command(_steps, "puzzle.txt", (), BLANK)
