"""verify: every rule that an answer breaks."""

from ..core.job import Job
from ..core.puzzle.verifier import Verification, violations
from ..files import naming
from ..formats.answers.written import read_entries
from ..formats.reading import Reading
from ..options import Input, Option
from ..records import Record, record_of
from .command import Answer, Command

_BLANK: Record = {"violations": []}


def _verify(reading: Reading, job: Job, solution: Input) -> Answer:
    with naming(solution.name):
        entries = read_entries(solution.content, reading.puzzle)
    verdict = Verification(tuple(violations(reading.puzzle, entries)))
    lines = [violation.text for violation in verdict.violations]
    return Answer(lines or ["valid"], record_of(verdict, _BLANK))


_SOLUTION = Option(
    "solution",
    "digits as 'solve' prints them, or -",
    "file",
    "SOLUTION",
    positional=True,
    required=True,
)
COMMAND = Command(_verify, "puzzle.txt answer.txt", (_SOLUTION,), _BLANK)
