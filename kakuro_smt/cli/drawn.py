"""This module writes an answer as a drawing, or as digits and marks on the user's own photo."""

from ..commands.command import Answer
from ..commands.records import UNDECIDED
from ..common.files import PHOTO_FORMATS, format_of
from ..common.saving import write_atomically
from ..core.job import Job
from ..core.puzzle.model import Solution
from ..drawing.figure import Figure, figure_of
from ..drawing.printing import picture
from ..formats.reading import OriginalPicture, Reading
from .console import warn


def draw_answer(answer: Answer, reading: Reading | None, output: str, job: Job) -> str | None:
    """Writes the answer's picture to `output`, and returns where the answer's text should go.

    That is None, for standard output, unless a photo was asked for and the puzzle came from none.
    Then no picture is written, and the text goes to `output`.
    """
    format = format_of(output)
    photo = reading.picture if reading and format in PHOTO_FORMATS else None
    if format in PHOTO_FORMATS and not photo:
        warn([f"{output} gets text, as the puzzle is no picture; .svg or .pdf gets a drawing"])
        return output
    figure = figure_of(answer.figure) if isinstance(answer.figure, Solution) else answer.figure
    if figure and answer.exit_code() != UNDECIDED:
        data = _on_photo(figure, photo, format) if photo else picture([figure], format, {}, job)
        write_atomically(output, [data])
    return None


def _on_photo(figure: Figure, photo: OriginalPicture, format: str) -> bytes:
    digits = [(x, y, digit) for (x, y), digit in figure.digits.items()]
    shaded = figure.cells | {clue[:2] for clue in figure.clues}
    framed = [figure.culprit[:2]] if figure.culprit else figure.focus
    return photo.with_digits(digits, format, shaded, framed)
