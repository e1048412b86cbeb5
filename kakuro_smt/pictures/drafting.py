"""From one grid to its puzzle: draft it as a Kakuro or a KenKen, read it, and reconcile."""

from collections.abc import Iterator

from ..core.job import Job
from ..core.puzzle.model import MAX_KENKEN
from .draft import SURE, Draft
from .features import Features
from .found import Found
from .grid import CELL, Grid
from .ink import Ink
from .kakuro import KakuroDraft
from .kenken import KenKenDraft
from .pages import Array
from .reconcile import out_of_reach, reconcile, verdict_of
from .view import View
from .walls import measures

# A grid is no puzzle if it fails one of these.
LEAST_FIT = 0.08  # for each cell; a puzzle has about 0.45, a crossword or a Sudoku less than 0
FEWEST_CLUES = 3
LEAST_LEGIBILITY = 0.65
LEAST_FIRST_LEGIBILITY = LEAST_LEGIBILITY / 2  # before any clue is read again
MOST_IMPOSSIBLE = 0.4  # the share of clues that are too small or too large for their cells
MOST_ANOMALIES = 0.8  # missing or idle clues, for each clue that it has

RIVAL_FIT = 0.5  # of the best draft's fit: a draft with less is not read


def read_view(view: View, job: Job) -> list[Found]:
    """The grid's readings, of which `best_of` chooses. Halftone gets a second try, blurred."""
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
