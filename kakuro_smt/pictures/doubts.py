"""This module lists what the user should compare with the picture, such as every correction."""

from collections.abc import Iterator, Sequence

from ..common.advice import advised
from ..common.words import counted
from ..core.job import Job
from ..core.puzzle.model import Entry, Kakuro, Puzzle
from ..formats.doubts import Doubt
from ..formats.kakuro.cautions import cautions
from ..typos.suspects import ranked_suspects
from .digits import Writing
from .others import Unread
from .pages import Page
from .scanned import ScannedPuzzle
from .transcript import CLEAR, Site

CLOSE_CALL = 2.5
"""A cell or a wall is a doubt if its other reading costs less than this."""
MOST_SUSPECTS = 3
"""If the puzzle has no solution, this many of the likeliest suspects are doubts."""


def doubts_of(scanned: ScannedPuzzle, job: Job) -> tuple[Doubt, ...]:
    transcript, picked, plain = scanned.transcript, scanned.picked, scanned.first
    sites = {site for site in transcript.in_use(picked) if picked[site] != plain[site]}
    sites.update(scanned.anomalies)
    for site in scanned.clues:
        if transcript.confidence[site] < CLEAR or site in transcript.unseen:
            sites.add(site)
    for site, options in transcript.options.items():
        if site not in transcript.boxes and 0 < max(options.values()) < CLOSE_CALL:
            sites.add(site)
    if scanned.verdict == "none":
        suspects = ranked_suspects(scanned.puzzle, job)[:MOST_SUSPECTS]
        clues = [Site(s.x, s.y, s.direction) for s in suspects if s.direction != "given"]
        sites.update(transcript.site_of(clue, picked) for clue in clues)
    in_order = sorted(sites, key=lambda site: (site.y, site.x, site.subject))
    return tuple(
        Doubt(*site, transcript.as_taken(site, picked), transcript.as_taken(site, plain))
        for site in in_order
    )


def digit_doubts(writing: Writing) -> tuple[Doubt, ...]:
    unsure = {cell: digit.value for cell, digit in writing.digits.items() if not digit.is_sure}
    return tuple(Doubt(*cell, "digit", value, value) for cell, value in unsure.items())


def warnings_of(scanned: ScannedPuzzle) -> Iterator[str]:
    yield from cautions(scanned.puzzle)
    if scanned.verdict == "none":
        yield advised(
            "as read, the puzzle has no solution, and the picture supports no small correction; "
            "check that the whole grid is in the picture, and compare the clues with it",
            "--show draws them, and 'convert' gives a text to mend",
        )
    for lines in map(set, zip(*scanned.puzzle.cells)):
        if len(lines) <= max(lines) - min(lines):
            yield "a line of filled cells cuts the grid in two; if these are two puzzles, crop it"


def digit_warnings(puzzle: Puzzle, state: Sequence[Entry], writing: Writing) -> Iterator[str]:
    """Says what the writing in open cells was taken as."""
    if puzzle.givens:
        taken = f"{_in_open_cells(puzzle.givens)} taken as given"
        yield advised(taken, "--digits player says otherwise")
    if state:
        taken = f"{_in_open_cells(state)} taken as a player's, not as given"
        is_kakuro = isinstance(puzzle, Kakuro)
        yield advised(taken, "--digits givens says otherwise") if is_kakuro else taken
    if writing.pencilled:
        yield f"the pencil marks in {counted(len(writing.pencilled), 'cell')} are left out"


def _in_open_cells(digits: Sequence[Entry]) -> str:
    return (
        "1 digit in an open cell is"
        if len(digits) == 1
        else f"{len(digits)} digits in open cells are"
    )


def left_out(unread: Unread, page: Page) -> str:
    x, y = (unread.grid.corners.mean(0) / page.scale).round().astype(int)
    place = f"on page {page.number}" if page.number else f"around the pixel ({x},{y})"
    grid = f"the grid of {unread.grid.columns} x {unread.grid.rows} cells {place}"
    return f"{grid} is {unread.kind}" if unread.kind else f"{grid} could not be read"
