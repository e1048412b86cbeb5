"""From a file to its readings: each puzzle with its doubts, its warnings and a player's digits."""

from collections.abc import Iterator, Sequence

from ..core.errors import InputError
from ..core.job import Job
from ..core.puzzle.model import Puzzle
from ..formats.reading import Reading
from .doubts import doubts_of, warnings_of
from .finding import find_grids, grids_within
from .found import Found
from .grid import Grid
from .pages import Page, pages_of
from .photo import Photo
from .player import players_digits
from .reader import read_page

ADVICE = (
    "no Kakuro or KenKen was found in the picture; it should show the whole grid, sharp and "
    "evenly lit, at 30 pixels or more to a cell. Crop it to the grid, or mark the grid's corners "
    "on the page of 'kakuro-smt serve'"
)


def readings(data: bytes, job: Job, corners: Sequence[Sequence[float]] | None) -> list[Reading]:
    by_puzzle: dict[Puzzle, Reading] = {}
    for page, found in _puzzles(data, job, corners):
        puzzle = found.draft.puzzle(found.picked)
        if puzzle not in by_puzzle:  # a book prints each puzzle again with its answer
            state = players_digits(found.draft, found.inks, puzzle, job)
            doubts = doubts_of(found, job)
            photo = Photo(data, page.number, Grid(found.draft.board.nodes / page.scale), state)
            warnings = (*map(str, doubts), *warnings_of(found, state))
            by_puzzle[puzzle] = Reading(puzzle, warnings, doubts, state, photo)
    if not by_puzzle:
        raise InputError(ADVICE)
    return list(by_puzzle.values())


def _puzzles(
    data: bytes, job: Job, corners: Sequence[Sequence[float]] | None
) -> Iterator[tuple[Page, Found]]:
    for page in pages_of(data):
        job.report("picture", page.number)
        grids = (
            find_grids(page.pixels, job) if corners is None else grids_within(page, corners, job)
        )
        yield from ((page, found) for found in read_page(page.pixels, grids, job))
        if corners is not None:
            return
