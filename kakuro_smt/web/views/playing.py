"""These views are `hint` and `steps` for the page, whose sentences have the board's own signs."""

from ...commands.command import Answer, Command
from ...commands.records import record_of
from ...common.coordinates import COORDINATES_OPTION, PRINTED_SIGNS, Coordinates, read_cell
from ...common.options import Input, Option
from ...core.job import Job
from ...core.puzzle.model import Cell
from ...formats.answers.written import read_state
from ...formats.reading import Reading
from ...play.hints import REVEALS, HintRequest, Reveal, hint_for, position_of
from ...play.walkthrough import walk_through


def _hint(
    reading: Reading,
    job: Job,
    state: Input,
    reveal: Reveal,
    at: Cell | None,
    coordinates: Coordinates,
) -> Answer:
    puzzle = reading.puzzle
    position = position_of(puzzle, *read_state(state.content, puzzle))
    request = HintRequest(reveal, at=at, coordinates=coordinates, signs=PRINTED_SIGNS)
    hint = hint_for(puzzle, position, request, job)
    return Answer([], record_of(hint, ["steps", "premises", "where", "distance"]))


def _steps(reading: Reading, job: Job, coordinates: Coordinates) -> Answer:
    walkthrough = walk_through(reading.puzzle, job, coordinates, signs=PRINTED_SIGNS)
    return Answer([], record_of(walkthrough, ["steps"]))


_HINT_OPTIONS = (
    Option("state", "a player's digits and marks", "file", required=True),
    Option("reveal", "how much the hint tells", choices=REVEALS, required=True),
    Option("at", "the cell that the hint should lead to", convert=read_cell),
    COORDINATES_OPTION,
)
HINT = Command(_hint, "", _HINT_OPTIONS)
STEPS = Command(_steps, "", (COORDINATES_OPTION,))
