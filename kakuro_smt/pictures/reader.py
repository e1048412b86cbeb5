"""The puzzles in a file: find the grids, draft each as a Kakuro or a KenKen, and reconcile."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from ..core.errors import InputError
from ..core.job import Job
from ..core.puzzle.model import MAX_KENKEN, Kakuro, Puzzle
from ..formats.reading import Reading
from .digits import writing_in
from .doubts import digit_doubts, digit_warnings, doubts_of, left_out, warnings_of
from .draft import SURE, Draft
from .features import Features
from .finding import find_grids, grids_within
from .found import Found, best_of, overlap
from .givens import givens_of
from .grid import CELL, Grid
from .ink import Ink
from .kakuro import KakuroDraft
from .kenken import KenKenDraft
from .others import KILLER, OBLONG, Unread, is_keypad, is_killer, is_oblong_calcudoku
from .pages import Array, Page, pages_of
from .photo import Photo
from .reconcile import out_of_reach, reconcile, verdict_of
from .view import View, view_of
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
MOST_OMISSIONS = 5
ADVICE = (
    "no Kakuro or KenKen was found in the picture; it should show the whole grid, sharp and "
    "evenly lit, at 30 pixels or more to a cell. Crop it to the grid, or mark the grid's corners "
    "on the page of 'kakuro-smt serve'"
)


def readings(
    data: bytes, job: Job, corners: Sequence[Sequence[float]] | None, digits: str | None
) -> list[Reading]:
    by_puzzle: dict[Puzzle, Reading] = {}
    omissions, other_kinds = [], []
    for page in pages_of(data):
        job.report("picture", page.number)
        if corners is None:
            grids = find_grids(page.pixels, job)
        else:
            grids = grids_within(page, corners, job)
        puzzles, others = read_page(page.pixels, grids, job)
        for found in puzzles:
            if found.puzzle not in by_puzzle:  # a book prints each puzzle again with its answer
                by_puzzle[found.puzzle] = _reading(found, data, page, digits, job)
        omissions += [f"left out: {left_out(other, page)}" for other in others]
        other_kinds += [left_out(other, page) for other in others if other.kind]
        if corners is not None:
            break
    if not by_puzzle:
        raise InputError(other_kinds[0] if other_kinds else ADVICE)
    if len(omissions) > MOST_OMISSIONS:
        omissions[MOST_OMISSIONS:] = [f"left out: {len(omissions)} grids in all"]
    return [reading.warned(*omissions) for reading in by_puzzle.values()]


def _reading(found: Found, data: bytes, page: Page, digits: str | None, job: Job) -> Reading:
    puzzle, writing = found.puzzle, writing_in(found, job)
    written = tuple((*cell, digit.value) for cell, digit in writing.digits.items() if digit.value)
    if isinstance(puzzle, Kakuro) and digits != "player":
        givens = written if digits == "givens" else givens_of(found, writing, page, job)
        puzzle = replace(puzzle, givens=givens)
    state = tuple(entry for entry in written if entry not in puzzle.givens)
    doubts = doubts_of(found, job) + digit_doubts(writing)
    photo = Photo(data, page.number, Grid(found.board.nodes / page.scale), written)
    warnings = (*map(str, doubts), *warnings_of(found), *digit_warnings(puzzle, state, writing))
    return Reading(puzzle, warnings, doubts, state, photo)


def read_page(pixels: Array, grids: Iterable[Grid], job: Job) -> tuple[list[Found], list[Unread]]:
    """The puzzles, largest first, and the other grids."""
    found: list[Found] = []
    killers: list[Grid] = []
    tried = []
    for grid in grids:
        boards = [one.board for one in found if one.is_settled]
        if any(grid.is_covered(board, ALREADY_READ) for board in boards + killers):
            continue
        view = view_of(grid, pixels)
        if is_killer(view, pixels, job):
            killers.append(grid)
        else:
            tried.append(grid)
            found += _read_view(view, job)
    # A picture that lies on its side, or upside down, may have no EXIF tag to say so.
    largest = sorted(tried, key=lambda grid: -grid.area)[:GRIDS_TO_TURN]
    for grid, quarters in product(largest, QUARTER_TURNS):
        if not killers and not any(one.is_settled or one.is_convincing for one in found):
            found += _read_grid(view_of(grid.turned(quarters), pixels), job)
    kept = best_of([one for one in found if _is_apart(one.board, killers)])
    taken = [one.board for one in kept] + killers
    unread = _unread([grid for grid in tried if _is_apart(grid, taken)], pixels, job)
    return kept, [Unread(grid, KILLER) for grid in killers] + unread


def _is_apart(grid: Grid, others: Iterable[Grid]) -> bool:
    return not any(overlap(grid, other) for other in others)


def _unread(grids: list[Grid], pixels: Array, job: Job) -> list[Unread]:
    """One for each part of the page, named if it can be."""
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


def _read_view(view: View, job: Job) -> list[Found]:
    found = list(_read_grid(view, job))
    if view.is_halftone and not any(one.is_settled for one in found):
        found += _read_grid(view.blended(), job)
    return found


def _read_grid(view: View, job: Job) -> Iterator[Found]:
    """The grid's readings, up to the first that leaves nothing to explain."""
    job.check()
    drafts = sorted(_drafts(*view), key=lambda draft: -draft.fit)
    cells = (view.padded.columns - 2) * (view.padded.rows - 2)
    least = max(FEWEST_CLUES, LEAST_FIT * cells, RIVAL_FIT * drafts[0].fit)
    drafts = [draft for draft in drafts if draft.fit >= least]
    for draft in drafts:
        draft.lay_out()
    if len(drafts) > 1:  # the gaps between dark digits are light marks, and may fit as well
        drafts.sort(key=lambda draft: -draft.fit * draft.sample(job))
    for draft in drafts:
        is_legible = draft.sample(job) > LEAST_FIRST_LEGIBILITY
        if is_legible and (found := _read_draft(draft, view.inks, job)):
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
