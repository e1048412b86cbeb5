"""This module refuses a cell that is spelled unlike all others, where that may be a typo.

`,` is one way to write a filled cell, but in a grid that otherwise writes `\\` it is more likely a
mistyped `.`, which is an open cell. Such a lone spelling is accepted only if the puzzle leaves it a
single meaning, as it does in the top left corner.
"""

import re
from collections import Counter
from collections.abc import Mapping

from ...core.errors import InputError, quoted
from ...core.puzzle.model import STEPS, Cell, Clue, Kakuro
from .table import GridRow
from .totals import totals_agree

_ADVICE = "write it as the file writes the others"
_FEWEST_CLUES = 3
"""Fewer clues than this do not show how a file spells them."""


def checked_spellings(
    puzzle: Kakuro, rows: list[GridRow], spellings: Mapping[str, set[Cell]]
) -> tuple[str, ...]:
    """Refuses a lone spelling that may be a typo, and returns a warning for a lone open cell.

    `spellings` has the cells of each way in which the grid writes a filled or an open cell.
    """
    if not puzzle.clues:
        return ()
    filled = _lone_cells([cells for cells in spellings.values() if cells <= puzzle.filled])
    opened = _lone_cells([cells for cells in spellings.values() if not cells <= puzzle.filled])
    suspects = [cell for cell in filled if not _must_be_filled(cell, puzzle)]
    if not totals_agree(puzzle):
        suspects += opened + _odd_clues(puzzle, rows)
    elif puzzle.givens:
        suspects += opened
    if suspects:
        raise _fault(suspects[0], rows, _ADVICE)
    return tuple(str(_fault(cell, rows, "it is read as an open cell")) for cell in opened)


def check_after_clue(
    clue: Clue, rows: list[GridRow], plain_filled: Mapping[str, set[Cell]]
) -> None:
    """If a clue lacks its run because of a filled cell with a lone spelling, refuses that cell."""
    dx, dy = STEPS[clue.direction]
    if (cell := (clue.x + dx, clue.y + dy)) in _lone_cells(list(plain_filled.values())):
        raise _fault(cell, rows, _ADVICE)


def _fault(cell: Cell, rows: list[GridRow], advice: str) -> InputError:
    x, y = cell
    name = quoted(field) if (field := rows[y].fields[x]) else "the empty field"
    cause = f"{name} in column {x} may be a typo, since no other cell is written so"
    return InputError(f"{cause}; {advice}", rows[y].number)


def _lone_cells(spellings: list[set[Cell]]) -> list[Cell]:
    """Returns each cell that has a spelling to itself, where the grid has several spellings."""
    return [min(cells) for cells in spellings if len(cells) == 1] if len(spellings) > 1 else []


def _must_be_filled(cell: Cell, puzzle: Kakuro) -> bool:
    """Returns whether the cell can be neither open nor a clue.

    An open cell continues a run in both directions, or is a run by itself in one of them, which
    some publishers leave without a clue. A clue would stand before an open cell.
    """
    x, y = cell
    if puzzle.is_open((x + 1, y)) or puzzle.is_open((x, y + 1)):
        return False
    continued = puzzle.is_open((x - 1, y)) + puzzle.is_open((x, y - 1))
    return continued < (2 if all(run.clue for run in puzzle.runs) else 1)


def _odd_clues(puzzle: Kakuro, rows: list[GridRow]) -> list[Cell]:
    """Returns the clues with a sign that no other clue has, or has as often, as in `17\\\\4`."""
    cells = {clue[:2] for clue in puzzle.clues}
    signs = {(x, y): _signs(rows[y].fields[x]) for x, y in cells}
    counts = Counter(sign for found in signs.values() for sign in found)
    odd = [cell for cell, found in signs.items() if any(counts[sign] == 1 for sign in found)]
    return sorted(odd) if len(cells) >= _FEWEST_CLUES else []


def _signs(clue: str) -> set[tuple[str, int]]:
    """Returns each sign of a clue, with how often the clue has it."""
    return set(Counter(re.sub("[0-9 ]", "", clue.lower())).items())
