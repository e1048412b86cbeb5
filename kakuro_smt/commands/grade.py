"""grade: a puzzle's level and score."""

from ..analysis.grading import grade_puzzle
from ..formats.reading import Reading
from ..job import Job
from ..records import Record, record_of
from .command import Answer, Command

_BLANK: Record = {"level": None, "score": None}


def _grade(reading: Reading, job: Job) -> Answer:
    result = grade_puzzle(reading.puzzle, job)
    record = record_of(result, _BLANK)
    if result.level:
        return Answer([f"{result.level} (score {result.score:.2f})"], record)
    solutions = "several solutions" if result.status == "multiple" else "no solution"
    return Answer([], record, f"no grade: the puzzle has {solutions}", failed=True)


COMMAND = Command(_grade, "puzzle.txt", (), _BLANK)
