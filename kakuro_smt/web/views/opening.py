"""A user's text or file, as the boards that the page can show."""

import json

from ...commands.command import Answer, Command
from ...commands.options import Input, Option
from ...formats import read_all, write_puzzle
from ...formats.reading import Reading
from ...job import Job
from ...records import Record


def opened(reading: Reading) -> Record:
    """The page holds a puzzle in our own JSON format."""
    puzzle = json.loads(write_puzzle(reading.puzzle, "json"))
    return {"puzzle": puzzle, "state": reading.state, "warnings": reading.warnings}


def _read(job: Job, puzzle: Input) -> Answer:
    return Answer([], {"readings": [opened(r) for r in read_all(puzzle.content, None, job)]})


_OPTIONS = (Option("puzzle", "any text or file that we read", "file", required=True),)
READ = Command(_read, "", _OPTIONS, on_puzzle=False)
