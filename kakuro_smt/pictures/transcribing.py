"""This module turns one grid into a puzzle: it transcribes the grid, and then corrects it."""

from collections.abc import Iterator

from ..core.job import Job
from ..core.puzzle.model import MAX_KENKEN
from .features import Features
from .grid import CELL, Grid
from .ink import Ink
from .kakuro import KakuroTranscript
from .kenken import KenKenTranscript
from .pages import Array
from .reconcile import out_of_reach, reconcile, verdict_of
from .scanned import ScannedPuzzle
from .transcript import SURE, Transcript
from .view import View
from .walls import measures

LEAST_FIT = 0.08
"""A grid is no puzzle if its fit is less than this for each cell. A puzzle has about 0.45, and a
crossword or a Sudoku has less than 0.
"""
FEWEST_CLUES = 3
"""A puzzle has at least this many clues."""
LEAST_LEGIBILITY = 0.65
"""The readings of its clues have at least this mean probability."""
LEAST_FIRST_LEGIBILITY = LEAST_LEGIBILITY / 2
"""Before any clue is read a second time, this mean probability is enough."""
MOST_IMPOSSIBLE = 0.4
"""At most this share of its clues are too small or too large for their cells."""
MOST_ANOMALIES = 0.8
"""For each clue that it has, at most this many are missing or have no run."""

RIVAL_FIT = 0.5
"""A transcript is read only if it has at least this share of the best transcript's fit."""


def read_view(view: View, job: Job) -> list[ScannedPuzzle]:
    """Returns the puzzles that the grid may be. Halftone gets a second try, blurred."""
    found = list(_read_grid(view, job))
    if view.is_halftone and not any(one.is_settled for one in found):
        found += _read_grid(view.blended(), job)
    return found


def _read_grid(view: View, job: Job) -> Iterator[ScannedPuzzle]:
    """Yields the puzzles that the grid may be, up to the first that has a solution."""
    job.check()
    transcripts = sorted(_transcripts(*view), key=lambda transcript: -transcript.fit)
    cells = (view.padded.columns - 2) * (view.padded.rows - 2)
    least = max(FEWEST_CLUES, LEAST_FIT * cells, RIVAL_FIT * transcripts[0].fit)
    transcripts = [transcript for transcript in transcripts if transcript.fit >= least]
    for transcript in transcripts:
        transcript.lay_out()
    if len(transcripts) > 1:  # the gaps between dark digits are light marks, and may fit as well
        transcripts.sort(key=lambda transcript: -transcript.fit * transcript.sample(job))
    for transcript in transcripts:
        is_legible = transcript.sample(job) > LEAST_FIRST_LEGIBILITY
        if is_legible and (found := _read_transcript(transcript, view.inks, job)):
            yield found
            if found.is_solvable:
                return


def _transcripts(padded: Grid, flat: Array, grey: Array, inks: list[Ink]) -> Iterator[Transcript]:
    features = Features(flat, grey)
    yield from (KakuroTranscript(padded, ink, features) for ink in inks)
    if padded.columns == padded.rows <= MAX_KENKEN + 2:
        rankings = list(measures(flat[CELL:-CELL, CELL:-CELL]))
        yield from (KenKenTranscript(padded, ink, rankings) for ink in inks)


def _read_transcript(transcript: Transcript, inks: list[Ink], job: Job) -> ScannedPuzzle | None:
    transcript.read(job)
    needed = transcript.clues(transcript.plain())
    if len(needed) < FEWEST_CLUES or transcript.legibility(needed) < LEAST_FIRST_LEGIBILITY:
        return None
    transcript.reread([site for site in needed if transcript.confidence[site] < SURE], job)
    first = transcript.plain()
    too_odd = len(transcript.anomalies(first)) > MOST_ANOMALIES * len(needed)
    if too_odd or transcript.legibility(needed) < LEAST_LEGIBILITY:
        return None
    if out_of_reach(transcript.puzzle(first)) > MOST_IMPOSSIBLE * len(needed):
        return None
    verdict = verdict_of(transcript.puzzle(first), job)
    if verdict == "unique":
        return ScannedPuzzle(transcript, first, first, verdict, inks)
    if verdict == "none":
        transcript.reread(transcript.boxes, job)
    return ScannedPuzzle(transcript, first, *reconcile(transcript, job), inks)
