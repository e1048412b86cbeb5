"""steps: a whole solution in human steps."""

from collections.abc import Sequence

from ..core.job import Job
from ..formats.reading import Reading
from ..play.walkthrough import Step, Walkthrough, walk_through
from ..records import Record, record_of
from .command import Answer, Command
from .notes import no_solution

_BLANK: Record = {"steps": []}


def lines_of(steps: Sequence[Step], numbered: bool) -> list[str]:
    lines = [f"[{step.rule}] {step.text}" for step in steps]
    return [f"{number}. {line}" for number, line in enumerate(lines, 1)] if numbered else lines


def note_on(result: Walkthrough) -> str:
    if result.status == "none":
        return no_solution(result.message)
    several = "the puzzle has several solutions" if result.status == "multiple" else ""
    return result.message or several


def _steps(reading: Reading, job: Job) -> Answer:
    result = walk_through(reading.puzzle, job)
    lines = lines_of(result, numbered=True)
    return Answer(lines, record_of(result, _BLANK), note_on(result), failed=result.status == "none")


COMMAND = Command(_steps, "puzzle.txt", (), _BLANK)
