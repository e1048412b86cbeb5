"""The digits that a player has entered. They are the state of a game, and never givens."""

from ..core.job import Job
from ..core.puzzle.model import Cell, Entry, Kakuro, Puzzle
from .draft import Draft, Place
from .ink import Box, Ink, word
from .ocr import recognise

LEGIBLE = 0.9


def players_digits(draft: Draft, inks: list[Ink], puzzle: Puzzle, job: Job) -> tuple[Entry, ...]:
    """The legible digits that stand large and alone in the middle of open cells."""
    cells = {cell: draft.on_grid(cell) for cell in puzzle.cells}
    ink = max(inks, key=lambda ink: sum(bool(central_digit(ink, at)) for at in cells.values()))
    crops = {
        cell: ink.crop(at, box)
        for cell, at in cells.items()
        # A large digit may be the label of a cage of one cell.
        if (box := central_digit(ink, at)) and box != draft.boxes.get(Place(*cell, "cage"))
    }
    largest = 9 if isinstance(puzzle, Kakuro) else puzzle.size
    return tuple(
        (*cell, digit)
        for cell, texts in zip(crops, recognise(list(crops.values()), job))
        for digit in range(1, largest + 1)
        if texts.get(str(digit), 0) > LEGIBLE
    )


def central_digit(ink: Ink, cell: Cell) -> Box | None:
    digits = ink.digits(cell)
    for box in digits:
        is_central = abs(box.x - 0.5) < 0.17 and abs(box.y - 0.53) < 0.17
        # A pencil mark may stand in the middle too, but it is small or has company of its size.
        is_alone = sum(other.height > 0.8 * box.height for other in digits) == 1
        if is_central and is_alone and box.height > 0.3:
            return word(box, ink.marks[cell], 0.1)
    return None
