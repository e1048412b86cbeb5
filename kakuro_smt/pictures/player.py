"""The digits that a player has entered. They are the state of a game, and never givens."""

from ..core.job import Job
from ..core.puzzle.model import Cell, Entry, Puzzle
from .draft import Draft, Site
from .ink import Box, Ink, word
from .ocr import recognise

LEGIBLE = 0.9  # a probability
USUAL_Y, OFF_CENTRE, LOWEST_DIGIT = 0.53, 0.17, 0.3  # cells
SAME_SIZE, WIDEST_GAP = 0.8, 0.1  # heights of the digit


def players_digits(draft: Draft, inks: list[Ink], puzzle: Puzzle, job: Job) -> tuple[Entry, ...]:
    """The legible digits that stand large and alone in the middle of open cells."""
    cells = {cell: draft.on_grid(cell) for cell in puzzle.cells}
    ink = max(inks, key=lambda ink: sum(bool(central_digit(ink, at)) for at in cells.values()))
    crops = {
        cell: ink.crop(at, box)
        for cell, at in cells.items()
        # A large digit may be the label of a cage of one cell.
        if (box := central_digit(ink, at)) and box != draft.boxes.get(Site(*cell, "cage"))
    }
    return tuple(
        (*cell, digit)
        for cell, texts in zip(crops, recognise(list(crops.values()), job))
        for digit in range(1, puzzle.largest_digit + 1)
        if texts.get(str(digit), 0) > LEGIBLE
    )


def central_digit(ink: Ink, cell: Cell) -> Box | None:
    digits = ink.digits(cell)
    for box in digits:
        is_central = abs(box.x - 0.5) < OFF_CENTRE and abs(box.y - USUAL_Y) < OFF_CENTRE
        # A pencil mark may stand in the middle too, but it is small or has company of its size.
        is_alone = sum(other.height > SAME_SIZE * box.height for other in digits) == 1
        if is_central and is_alone and box.height > LOWEST_DIGIT:
            return word(box, ink.marks[cell], WIDEST_GAP)
    return None
