"""This module sorts the grids of a page into our puzzles, other puzzles, and unreadable ones."""

from collections.abc import Iterable
from itertools import product

from ..core.job import Job
from .grid import Grid
from .others import KILLER, OBLONG, Unread, is_keypad, is_killer, is_oblong_calcudoku
from .pages import Array
from .scanned import ScannedPuzzle, best_of, overlap
from .transcribing import read_view
from .view import view_of

ALREADY_READ = 0.75
"""A grid is skipped if a settled puzzle covers more than this share of it."""
GRIDS_TO_TURN = 2
"""If no puzzle is found, this many of the largest grids are read again, turned."""
QUARTER_TURNS = (1, 3, 2)
"""They are turned by these numbers of quarter turns, the likeliest first."""


def read_page(
    pixels: Array, grids: Iterable[Grid], job: Job
) -> tuple[list[ScannedPuzzle], list[Unread]]:
    """Returns the puzzles, largest first, and the other grids."""
    found: list[ScannedPuzzle] = []
    killers: list[Grid] = []
    tried = []
    for grid in grids:
        boards = [one.board for one in found if one.is_settled or _is_as_marked(one)]
        if any(grid.is_covered(board, ALREADY_READ) for board in boards + killers):
            continue
        view = view_of(grid, pixels)
        if is_killer(view, pixels, job):
            killers.append(grid)
        else:
            tried.append(grid)
            found += read_view(view, job)
    # A picture that lies on its side, or upside down, may have no EXIF tag to say so.
    largest = sorted(tried, key=lambda grid: -grid.area)[:GRIDS_TO_TURN]
    for grid, quarters in product(largest, QUARTER_TURNS):
        if not killers and not any(one.is_settled or one.is_convincing for one in found):
            found += read_view(view_of(grid.turned(quarters), pixels), job)
    kept = best_of([one for one in found if _is_apart(one.board, killers)])
    taken = [one.board for one in kept] + killers
    unread = _unread([grid for grid in tried if _is_apart(grid, taken)], pixels, job)
    rules = [one.transcript.foreign_rule(one.picked, one.is_solvable) for one in kept]
    others = [Unread(grid, KILLER) for grid in killers]
    others += [Unread(one.board, f"no KenKen: {rule}") for one, rule in zip(kept, rules) if rule]
    return [one for one, rule in zip(kept, rules) if not rule], others + unread


def _is_as_marked(reading: ScannedPuzzle) -> bool:
    """Returns whether the user's own corners have given a puzzle with a solution."""
    return reading.transcript.grid.is_marked and reading.is_solvable


def _is_apart(grid: Grid, others: Iterable[Grid]) -> bool:
    return not any(overlap(grid, other) for other in others)


def _unread(grids: list[Grid], pixels: Array, job: Job) -> list[Unread]:
    """Returns one unreadable grid for each part of the page, with its kind if that can be told."""
    unread: list[Unread] = []
    for grid in sorted(grids, key=lambda grid: -grid.columns * grid.rows):
        if any(grid.is_part_of(other.grid) for other in unread):
            continue
        view = view_of(grid, pixels)
        if is_oblong_calcudoku(view, job):
            unread.append(Unread(grid, OBLONG))
        elif not is_keypad(view):
            unread.append(Unread(grid))
    kept: list[Unread] = []
    for one in sorted(unread, key=lambda one: not one.kind):
        if _is_apart(one.grid, (other.grid for other in kept)):
            kept.append(one)
    return kept
