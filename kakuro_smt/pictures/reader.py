"""The puzzles on one page: find the grids, draft each as a Kakuro or a KenKen, and reconcile."""

from collections.abc import Iterable, Iterator
from itertools import product

import cv2

from ..core.job import Job
from ..core.puzzle.model import MAX_KENKEN
from .draft import SURE, Draft
from .found import Found, best_of
from .grid import CELL, Grid
from .ink import Ink
from .kakuro import KakuroDraft
from .kenken import KenKenDraft
from .looks import Looks
from .pages import Array
from .reconcile import out_of_reach, reconcile, verdict_of
from .walls import measures

LEAST_FIT = 0.08
"""For each cell of a grid. A real puzzle has about 0.45, a crossword or a Sudoku less than 0."""
FEWEST_CLUES = 3
LEGIBLE_SHARE = 0.65
"""A grid is no puzzle unless this much of what stands for its clues reads as such."""
MOST_IMPOSSIBLE = 0.4
"""Nor is it one if more than this share of the clues is too small or too large for its cells."""
MOST_ODDITIES = 0.8
"""Nor if it has more missing or idle clues than this, for each that it has."""


def read_page(pixels: Array, grids: Iterable[Grid], job: Job) -> list[Found]:
    """Largest first."""
    found: list[Found] = []
    tried = []
    for grid in grids:
        if not any(other.is_settled and _is_within(grid, other.draft.board) for other in found):
            tried.append(grid)
            found += _read_grid(pixels, grid, job)
    # A picture that lies on its side, or upside down, may have no EXIF tag to say so.
    for grid, quarters in product(sorted(tried, key=lambda grid: -grid.area)[:2], (1, 3, 2)):
        if not any(one.is_settled or one.is_convincing for one in found):
            found += _read_grid(pixels, grid.turned(quarters), job)
    return best_of(found)


def _is_within(grid: Grid, board: Grid) -> bool:
    return grid.shared_area(board) > 0.75 * grid.area


def _read_grid(pixels: Array, grid: Grid, job: Job) -> Iterator[Found]:
    """The grid's readings, up to the first that leaves nothing to explain."""
    padded = grid.padded()
    flat = padded.straightened(pixels)
    grey = cv2.cvtColor(flat, cv2.COLOR_RGB2GRAY)
    inks = [Ink(grey), Ink(255 - grey)]
    job.check()
    drafts = sorted(_drafts(padded, flat, grey, inks), key=lambda draft: -draft.fit)
    half_the_best = drafts[0].fit / 2
    least = max(FEWEST_CLUES, LEAST_FIT * grid.columns * grid.rows, half_the_best)
    drafts = [draft for draft in drafts if draft.fit >= least]
    for draft in drafts:
        draft.lay_out()
    if len(drafts) > 1:  # the gaps between dark digits are light marks, and may fit as well
        drafts.sort(key=lambda draft: -draft.fit * draft.sample(job))
    for draft in drafts:
        if draft.sample(job) > LEGIBLE_SHARE / 2 and (found := _proofread(draft, inks, job)):
            yield found
            if found.is_solvable:
                return


def _drafts(padded: Grid, flat: Array, grey: Array, inks: list[Ink]) -> Iterator[Draft]:
    looks = Looks(flat, grey)
    yield from (KakuroDraft(padded, ink, looks) for ink in inks)
    if padded.columns == padded.rows <= MAX_KENKEN + 2:
        rankings = list(measures(flat[CELL:-CELL, CELL:-CELL]))
        yield from (KenKenDraft(padded, ink, rankings) for ink in inks)


def _proofread(draft: Draft, inks: list[Ink], job: Job) -> Found | None:
    draft.read(job)
    needed = draft.clues(draft.plain())
    if len(needed) < FEWEST_CLUES or draft.legibility(needed) < LEGIBLE_SHARE / 2:
        return None
    draft.look_again([place for place in needed if draft.clarity[place] < SURE], job)
    first = draft.plain()
    too_odd = len(draft.oddities(first)) > MOST_ODDITIES * len(needed)
    if too_odd or draft.legibility(needed) < LEGIBLE_SHARE:
        return None
    if out_of_reach(draft.puzzle(first)) > MOST_IMPOSSIBLE * len(needed):
        return None
    verdict = verdict_of(draft.puzzle(first), job)
    if verdict == "unique":
        return Found(draft, first, first, verdict, inks)
    if verdict == "none":
        draft.look_again(draft.boxes, job)
    return Found(draft, first, *reconcile(draft, job), inks)
