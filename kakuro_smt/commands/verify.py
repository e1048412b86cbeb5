"""verify: every rule that an answer breaks."""

from ..core.job import Job
from ..core.puzzle.verifier import Verification, violations
from ..files import naming
from ..formats.answers.verifying import entries_to_verify
from ..formats.reading import Reading
from ..options import NAMES, Input, Option, flag
from ..records import Record, record_of
from .command import Answer, Command

_BLANK: Record = {"violations": []}


def _verify(reading: Reading, job: Job, solution: Input, names: str | None, strict: bool) -> Answer:
    with naming(solution.name):
        entries = entries_to_verify(solution.content, reading.puzzle, names, strict)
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
_STRICT = flag("strict", "take only the form that 'solve' prints")
COMMAND = Command(_verify, "puzzle.txt answer.txt", (_SOLUTION, NAMES, _STRICT), _BLANK)
