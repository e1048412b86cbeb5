"""convert: a puzzle in another format."""

from ..core.job import Job
from ..formats.reading import Reading
from ..formats.writing import WRITABLE, write_puzzle, writing_cautions
from ..options import Option
from .command import Answer, Command


def _convert(reading: Reading, job: Job, to: str) -> Answer:
    text = write_puzzle(reading.puzzle, to).removesuffix("\n")
    warnings = [f"warning: {caution}" for caution in writing_cautions(reading.puzzle.width, to)]
    return Answer([text], note="; ".join(warnings))


_TO = Option("to", "the format to write", choices=WRITABLE, required=True)
COMMAND = Command(_convert, "puzzle.txt --to url", (_TO,))
