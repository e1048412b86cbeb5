"""hint: a wrong digit among a player's, or else the next step."""

from ..analysis.walkthrough import next_step
from ..files import naming
from ..formats.answers import read_entries
from ..formats.reading import Reading
from ..job import Job
from ..records import YES
from .command import Answer, Command
from .options import Input, Option, flag
from .steps import BLANK, answer_with


def _hint(reading: Reading, job: Job, state: Input | None, why: bool) -> Answer:
    with naming(state.name if state else ""):
        entries = read_entries(state.content, reading.puzzle) if state else reading.state
        result = next_step(reading.puzzle, entries, why, job)
    answer = answer_with(result, numbered=len(result) > 1)
    return answer._replace(code=YES) if result.status == "multiple" and result.steps else answer


_OPTIONS = (
    Option("state", "your digits so far, as 'x y digit' lines", "file", "FILE"),
    flag("why", "add the steps that the hint builds on"),
)
COMMAND = Command(_hint, "puzzle.txt --state mine.txt", _OPTIONS, BLANK)
