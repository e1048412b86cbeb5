"""`convert` writes a puzzle in another format."""

from ..common.files import naming
from ..common.options import Input, Option
from ..core.job import Job
from ..core.puzzle.model import Kakuro, Puzzle
from ..formats.answers.written import read_state
from ..formats.reading import Reading
from ..formats.writing import WRITABLE
from ..play.games import write_game
from ..play.hints import Position, position_of
from .command import Answer, Command


def _convert(reading: Reading, job: Job, to: str | None, state: Input | None) -> Answer:
    puzzle, position = reading.puzzle, None
    if state:
        with naming(state.name):
            position = position_of(puzzle, *read_state(state.content, puzzle))
    text, cautions = write_game(puzzle, to or _usual_format(puzzle, position), position)
    return Answer([text.removesuffix("\n")], warnings=cautions)


def _usual_format(puzzle: Puzzle, position: Position | None) -> str:
    """Returns the plainest format that holds all of the puzzle, and the player's work."""
    if not isinstance(puzzle, Kakuro):
        return "cages"
    if position is not None:
        return "pzprv3"
    return "clues" if puzzle.filled and not puzzle.givens else "grid"


_TO = "the format to write (default: as the name of -o ends, or else a list of clues or cages)"
_OPTIONS = (
    Option("to", _TO, choices=WRITABLE),
    Option("state", "your digits and marks, as for a hint; pzprv3 holds them", "file", "FILE"),
)
COMMAND = Command(_convert, "puzzle.txt --to url", _OPTIONS)
