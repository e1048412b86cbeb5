"""The puzzles on one page: find the grids, draft each as a Kakuro or a KenKen, and reconcile."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import cv2

from ...job import Job
from ...puzzle.model import MAX_KENKEN
from .cells import Looks
from .draft import SURE, Draft, Picked
from .grid import CELL, Grid
from .ink import Ink
from .kakuro import KakuroDraft
from .kenken import KenKenDraft
from .pages import Array
from .reconcile import Verdict, reconcile, verdict_of
from .walls import measures

LEAST_FIT = 0.12
"""For each cell of a grid. A real puzzle has about 0.45, a crossword or a Sudoku less than 0."""
FEWEST_CLUES = 3
LEGIBLE_SHARE = 0.7
"""A grid is no puzzle unless this much of what stands for its clues reads as such."""


class Found(NamedTuple):
    draft: Draft
    picked: Picked
    verdict: Verdict
    inks: list[Ink]

    @property
    def merit(self) -> float:
        """Decides between readings of the same part of a page."""
        weight = {"unique": 1.3, "multiple": 1.2, "none": 1}[self.verdict]
        return weight * (self.draft.fit - len(self.draft.oddities(self.picked)))

    @property
    def is_settled(self) -> bool:
        return self.verdict != "none" and not self.draft.oddities(self.picked)


def read_page(pixels: Array, grids: Iterable[Grid], job: Job) -> list[Found]:
    """Largest first."""
    found: list[Found] = []
    tried = []
    for grid in grids:
        if not any(other.is_settled and _is_within(grid, other.draft.board) for other in found):
            tried.append(grid)
            found += _read_grid(pixels, grid, job)
    if not any(one.is_settled for one in found):
        # A picture that lies on its side, or upside down, may have no EXIF tag to say so.
        for grid in sorted(tried, key=lambda grid: -grid.area)[:2]:
            for quarters in (1, 3, 2):
                if not any(one.is_settled or one.verdict == "unique" for one in found):
                    found += _read_grid(pixels, grid.turned(quarters), job)
    kept: list[Found] = []
    for one in sorted(found, key=lambda one: -one.merit):
        if not any(_overlap(one.draft.board, other.draft.board) for other in kept):
            kept.append(one)
    return sorted(kept, key=lambda one: _rank(one.draft.board, kept))


def _rank(board: Grid, others: list[Found]) -> tuple[float, int, float]:
    """By size; and boards of about one size in reading order."""
    size = max(o.draft.board.area for o in others if o.draft.board.area < 1.05 * board.area)
    x, y = board.corners.mean(0)
    above = sum(o.draft.board.corners[:, 1].max() < y for o in others)
    return -size, above, x


def _is_within(grid: Grid, board: Grid) -> bool:
    return grid.shared_area(board) > 0.75 * grid.area


def _overlap(one: Grid, other: Grid) -> bool:
    return one.shared_area(other) > 0.3 * min(one.area, other.area)


def _read_grid(pixels: Array, grid: Grid, job: Job) -> Iterator[Found]:
    """The grid's readings, up to the first that leaves nothing to explain."""
    padded = grid.padded()
    flat = padded.straightened(pixels)
    grey = cv2.cvtColor(flat, cv2.COLOR_RGB2GRAY)
    inks = [Ink(grey), Ink(255 - grey)]
    job.check()
    drafts = sorted(_drafts(padded, flat, grey, inks), key=lambda draft: -draft.fit)
    least = max(FEWEST_CLUES, LEAST_FIT * grid.columns * grid.rows, 0.5 * drafts[0].fit)
    drafts = [draft for draft in drafts if draft.fit >= least]
    for draft in drafts:
        draft.lay_out()
    if len(drafts) > 1:  # the gaps between dark digits are light marks, and may fit as well
        drafts.sort(key=lambda draft: -draft.fit * draft.sample(job))
    for draft in drafts:
        if draft.sample(job) > LEGIBLE_SHARE / 2 and (found := _proofread(draft, inks, job)):
            yield found
            if found.verdict != "none":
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
    if sum(draft.clarity[place] for place in needed) < LEGIBLE_SHARE * max(len(needed), 1):
        return None
    draft.look_again([place for place in needed if draft.clarity[place] < SURE], job)
    verdict = verdict_of(draft.puzzle(draft.plain()), job)
    if verdict == "unique":
        return Found(draft, draft.plain(), verdict, inks)
    if verdict == "none":
        draft.look_again(draft.boxes, job)
    return Found(draft, *reconcile(draft, job), inks)
