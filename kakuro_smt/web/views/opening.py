"""This view reads a user's text, file or picture into the boards that the page can show."""

import base64
import json
import re
from contextlib import suppress

from ... import pictures
from ...commands.command import Answer, Command
from ...commands.records import Record
from ...common.advice import fact_of
from ...common.coordinates import COORDINATES
from ...common.options import Input, Option, amount, positive
from ...core.errors import InputError
from ...core.job import Job
from ...formats.answers.written import read_state
from ...formats.kakuro.cautions import cautions
from ...formats.reading import Reading
from ...formats.text.source import is_picture
from ...formats.writing import write_puzzle
from ...inputs.loading import DIGITS, read_all

_HOLDS_GAME = re.compile(rb"pzprv3[^\n/]*[\n/%]\W*(2F)?kakuro", re.IGNORECASE)


def reading_record(reading: Reading) -> Record:
    """Returns a reading as the page holds it, with the puzzle in our own JSON format."""
    return {
        "puzzle": json.loads(write_puzzle(reading.puzzle, "json")),
        "state": reading.state,
        "warnings": _warnings(reading),
        "picture": pictures.reading_view(reading) if reading.picture else None,
    }


def _warnings(reading: Reading) -> list[str | Record]:
    """Returns a reading's warnings, but not its doubts, which the page shows beside the picture.

    The cautions name cells, so each comes in both coordinates, as {"xy": ..., "rc": ...}.
    """
    wordings = zip(*(cautions(reading.puzzle, each) for each in COORDINATES))
    in_both = [dict(zip(COORDINATES, wording)) for wording in wordings]
    shown_apart = {*map(str, reading.doubts or ()), *cautions(reading.puzzle)}
    return [*(fact_of(each) for each in reading.warnings if each not in shown_apart), *in_both]


def record_with_picture(reading: Reading) -> Record:
    """Returns a reading's record with the picture's own file, which only the server has."""
    record = reading_record(reading)
    if record["picture"]:
        from ...pictures.photo import Photo

        assert isinstance(reading.picture, Photo)
        record["picture"]["original"] = base64.b64encode(reading.picture.data).decode()
    return record


def _of_text(data: bytes, job: Job) -> list[Record]:
    """Reads the puzzles of a text. A pzprv3 text also gives the player's digits and marks."""
    try:
        readings = read_all(data, None, job)
    except InputError as error:
        has_lines = len(data.strip().splitlines()) > 1
        raise error if has_lines else InputError(error.cause) from None
    records = [*map(reading_record, readings)]
    if len(readings) == 1 and _HOLDS_GAME.search(data):
        with suppress(InputError):  # The puzzle is of use even without them.
            digits, marks = read_state(data, readings[0].puzzle)
            records[0]["state"] = digits
            records[0]["marks"] = [(*cell, sorted(marks[cell])) for cell in marks]
    return records


def _read(
    job: Job,
    puzzle: Input,
    corners: pictures.Corners | None,
    columns: int | None,
    rows: int | None,
    digits: str | None,
) -> Answer:
    """Reads a file. If no grid is found in a picture, it is sent back to have its corners set."""
    data = puzzle.content
    if not is_picture(data):
        return Answer([], {"readings": _of_text(data, job)})
    try:
        readings = pictures.read_pictures(data, job, corners, digits, columns, rows)
    except InputError as error:
        missed = pictures.page_view(data)  # raises again if the picture itself is at fault
        return Answer([], {"readings": [], "missed": missed, "message": fact_of(error.cause)})
    return Answer([], {"readings": [*map(reading_record, readings)]})


def _corners(text: str) -> pictures.Corners:
    numbers = [amount(number) for number in text.split(",")]
    return list(zip(numbers[::2], numbers[1::2]))


_OPTIONS = (
    Option("puzzle", "any text or file that we read", "file", required=True),
    Option("corners", "of a picture's grid, as X,Y,X,Y,X,Y,X,Y", convert=_corners),
    Option("columns", "between those corners", convert=positive),
    Option("rows", "between those corners", convert=positive),
    DIGITS,
)
READ = Command(_read, "", _OPTIONS, on_puzzle=False)
