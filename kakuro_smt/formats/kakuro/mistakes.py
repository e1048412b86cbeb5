"""This module names a mistake in a whole clue list, such as swapped axes, by undoing it."""

from typing import Any

from ...core.errors import InputError, PuzzleError
from ...core.puzzle.model import Clue, Kakuro

_OTHER_DIRECTION = {"h": "v", "v": "h", "x": "x"}
_MAX_LINES = 50_000
"""In a longer list, the search would take seconds."""
_MAX_UNCLUED_SHARE = 0.25


def explained(
    error: PuzzleError,
    width: int,
    height: int,
    lines: dict[Any, int],
    top: int,
) -> InputError:
    """Returns the `error` with any mistake that explains it.

    Its line is that of the clue or the cell at fault, or else the line `top`.
    """
    at_fault = (number for entry, number in lines.items() if error.culprit in (entry, entry[:2]))
    mistake = (
        _mistake_in(width, height, list(map(Clue._make, lines))) if len(lines) < _MAX_LINES else ""
    )
    return InputError(error.cause + mistake, next(at_fault, top))


def _mistake_in(width: int, height: int, entries: list[Clue]) -> str:
    """Names the mistakes whose undoing makes the list a well-formed puzzle."""
    mirrored = [Clue(y, x, direction, value) for x, y, direction, value in entries]
    turned = [Clue(x, y, _OTHER_DIRECTION[direction], value) for x, y, direction, value in entries]
    shifted = [Clue(x - 1, y - 1, direction, value) for x, y, direction, value in entries]
    undone = [
        ("width and height are swapped", height, width, entries),
        ("rows and columns are swapped (x, the column, comes first)", width, height, mirrored),
        ("rows and columns are swapped in the size and in every position", height, width, mirrored),
        ("across (h) and down (v) are swapped", width, height, turned),
        ("positions are counted from 1, not from 0", width, height, shifted),
    ]
    if width == height:
        del undone[2]  # it is the same as the one before
    found = [
        mistake for mistake, across, down, clues in undone if _is_well_formed(across, down, clues)
    ]
    return "; it looks as if " + ", or ".join(found) if found else ""


def _is_well_formed(width: int, height: int, entries: list[Clue]) -> bool:
    filled = frozenset(entry[:2] for entry in entries)
    clues = tuple(entry for entry in entries if entry.direction != "x")
    try:
        runs = [run for run in Kakuro(width, height, filled, clues).runs if len(run.cells) > 1]
    except PuzzleError:
        return False
    return sum(run.clue is None for run in runs) <= _MAX_UNCLUED_SHARE * len(runs)
