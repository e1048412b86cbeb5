"""The puzzles in a file: find the grids, draft each as a Kakuro or a KenKen, and reconcile."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

import cv2

from ..core.errors import InputError
from ..core.job import Job
from ..core.puzzle.model import MAX_KENKEN, Puzzle
from ..formats.reading import Reading
from .doubts import doubts_of, warnings_of
from .draft import SURE, Draft
from .features import Features
from .finding import find_grids, grids_within
from .found import Found, best_of
from .grid import CELL, Grid
from .ink import Ink
from .kakuro import KakuroDraft
from .kenken import KenKenDraft
from .pages import Array, Page, pages_of
from .photo import Photo
from .player import players_digits
from .reconcile import out_of_reach, reconcile, verdict_of
from .walls import measures

# A grid is no puzzle if it fails one of these.
LEAST_FIT = 0.08  # for each cell; a puzzle has about 0.45, a crossword or a Sudoku less than 0
FEWEST_CLUES = 3
LEAST_LEGIBILITY = 0.65
LEAST_FIRST_LEGIBILITY = LEAST_LEGIBILITY / 2  # before any clue is read again
MOST_IMPOSSIBLE = 0.4  # the share of clues that are too small or too large for their cells
MOST_ANOMALIES = 0.8  # missing or idle clues, for each clue that it has

RIVAL_FIT = 0.5  # of the best draft's fit: a draft with less is not read
ALREADY_READ = 0.75  # a grid is skipped if a settled puzzle covers this share of it
GRIDS_TO_TURN, QUARTER_TURNS = 2, (1, 3, 2)
ADVICE = (
    "no Kakuro or KenKen was found in the picture; it should show the whole grid, sharp and "
    "evenly lit, at 30 pixels or more to a cell. Crop it to the grid, or mark the grid's corners "
    "on the page of 'kakuro-smt serve'"
)


def readings(data: bytes, job: Job, corners: Sequence[Sequence[float]] | None) -> list[Reading]:
    by_puzzle: dict[Puzzle, Reading] = {}
    for page in pages_of(data):
        job.report("picture", page.number)
        if corners is None:
            grids = find_grids(page.pixels, job)
        else:
            grids = grids_within(page, corners, job)
        for found in read_page(page.pixels, grids, job):
            if found.puzzle not in by_puzzle:  # a book prints each puzzle again with its answer
                by_puzzle[found.puzzle] = _reading(found, data, page, job)
        if corners is not None:
            break
    if not by_puzzle:
        raise InputError(ADVICE)
    return list(by_puzzle.values())


def _reading(found: Found, data: bytes, page: Page, job: Job) -> Reading:
    state = players_digits(found.draft, found.inks, found.puzzle, job)
    doubts = doubts_of(found, job)
    photo = Photo(data, page.number, Grid(found.board.nodes / page.scale), state)
    warnings = (*map(str, doubts), *warnings_of(found, state))
    return Reading(found.puzzle, warnings, doubts, state, photo)


def read_page(pixels: Array, grids: Iterable[Grid], job: Job) -> list[Found]:
    """Largest first."""
    found: list[Found] = []
    tried = []
    for grid in grids:
        boards = [one.board for one in found if one.is_settled]
        if not any(grid.is_covered(board, ALREADY_READ) for board in boards):
            tried.append(grid)
            found += _read_grid(pixels, grid, job)
    # A picture that lies on its side, or upside down, may have no EXIF tag to say so.
    largest = sorted(tried, key=lambda grid: -grid.area)[:GRIDS_TO_TURN]
    for grid, quarters in product(largest, QUARTER_TURNS):
        if not any(one.is_settled or one.is_convincing for one in found):
            found += _read_grid(pixels, grid.turned(quarters), job)
    return best_of(found)


def _read_grid(pixels: Array, grid: Grid, job: Job) -> Iterator[Found]:
    """The grid's readings, up to the first that leaves nothing to explain."""
    padded = grid.padded()
    flat = padded.straightened(pixels)
    grey = cv2.cvtColor(flat, cv2.COLOR_RGB2GRAY)
    inks = [Ink(grey), Ink(255 - grey)]
    job.check()
    drafts = sorted(_drafts(padded, flat, grey, inks), key=lambda draft: -draft.fit)
    least = max(FEWEST_CLUES, LEAST_FIT * grid.columns * grid.rows, RIVAL_FIT * drafts[0].fit)
    drafts = [draft for draft in drafts if draft.fit >= least]
    for draft in drafts:
        draft.lay_out()
    if len(drafts) > 1:  # the gaps between dark digits are light marks, and may fit as well
        drafts.sort(key=lambda draft: -draft.fit * draft.sample(job))
    for draft in drafts:
        if draft.sample(job) > LEAST_FIRST_LEGIBILITY and (found := _read_draft(draft, inks, job)):
            yield found
            if found.is_solvable:
                return


def _drafts(padded: Grid, flat: Array, grey: Array, inks: list[Ink]) -> Iterator[Draft]:
    features = Features(flat, grey)
    yield from (KakuroDraft(padded, ink, features) for ink in inks)
    if padded.columns == padded.rows <= MAX_KENKEN + 2:
        rankings = list(measures(flat[CELL:-CELL, CELL:-CELL]))
        yield from (KenKenDraft(padded, ink, rankings) for ink in inks)


def _read_draft(draft: Draft, inks: list[Ink], job: Job) -> Found | None:
    draft.read(job)
    needed = draft.clues(draft.plain())
    if len(needed) < FEWEST_CLUES or draft.legibility(needed) < LEAST_FIRST_LEGIBILITY:
        return None
    draft.reread([site for site in needed if draft.confidence[site] < SURE], job)
    first = draft.plain()
    too_odd = len(draft.anomalies(first)) > MOST_ANOMALIES * len(needed)
    if too_odd or draft.legibility(needed) < LEAST_LEGIBILITY:
        return None
    if out_of_reach(draft.puzzle(first)) > MOST_IMPOSSIBLE * len(needed):
        return None
    verdict = verdict_of(draft.puzzle(first), job)
    if verdict == "unique":
        return Found(draft, first, first, verdict, inks)
    if verdict == "none":
        draft.reread(draft.boxes, job)
    return Found(draft, first, *reconcile(draft, job), inks)
