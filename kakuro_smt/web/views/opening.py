"""A user's text, file or picture, as the boards that the page can show."""

import json

from ... import pictures
from ...commands.command import Answer, Command
from ...core.errors import InputError
from ...core.job import Job
from ...formats.reading import Reading
from ...formats.text.source import is_picture
from ...formats.writing import write_puzzle
from ...loading import DIGITS, read_all
from ...options import Input, Option, amount
from ...records import Record


def opened(reading: Reading) -> Record:
    """The page holds a puzzle in our own JSON format. It shows doubts apart from warnings."""
    doubts = set(map(str, reading.doubts or ()))
    return {
        "puzzle": json.loads(write_puzzle(reading.puzzle, "json")),
        "state": reading.state,
        "warnings": [warning for warning in reading.warnings if warning not in doubts],
        "picture": pictures.view(reading) if reading.picture else None,
    }


def _read(job: Job, puzzle: Input, corners: pictures.Corners | None, digits: str | None) -> Answer:
    """A picture whose grid is `missed` comes back, for the user to mark its corners."""
    data = puzzle.content
    if not is_picture(data):
        return Answer([], {"readings": [*map(opened, read_all(data, None, job))]})
    try:
        readings = pictures.read_pictures(data, job, corners, digits)
    except InputError as error:
        missed = pictures.page_view(data)  # raises again if the picture itself is at fault
        return Answer([], {"readings": [], "missed": missed, "message": str(error)})
    return Answer([], {"readings": [*map(opened, readings)]})


def _corners(text: str) -> pictures.Corners:
    numbers = [amount(number) for number in text.split(",")]
    return list(zip(numbers[::2], numbers[1::2]))


_OPTIONS = (
    Option("puzzle", "any text or file that we read", "file", required=True),
    Option("corners", "of a picture's grid, as X,Y,X,Y,X,Y,X,Y", convert=_corners),
    DIGITS,
)
READ = Command(_read, "", _OPTIONS, on_puzzle=False)
