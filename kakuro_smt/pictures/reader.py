"""This module reads the puzzles of a file, each with its digits, doubts and warnings."""

from collections.abc import Sequence
from dataclasses import replace

from ..common.advice import advised
from ..core.errors import InputError
from ..core.job import Job
from ..core.puzzle.model import Kakuro, Puzzle
from ..formats.reading import Reading
from .corners import MarkedArea
from .digits import writing_in
from .doubts import digit_doubts, digit_warnings, doubts_of, left_out, warnings_of
from .finding import find_grids
from .givens import givens_of
from .grid import Grid
from .pages import Page, pages_of
from .photo import Photo
from .scanned import ScannedPuzzle
from .survey import read_page

MOST_OMISSIONS = 5
ADVICE = advised(
    "no Kakuro or KenKen was found in the picture; it should show the whole grid, sharp and "
    "evenly lit, at 30 pixels or more to a cell",
    "crop it to the grid, or mark the grid's corners on the page of 'kakuro-smt serve'",
)
ADVICE_ON_SIZE = (
    "no Kakuro or KenKen with that many rows and columns was found between the corners; count the "
    "top row and the left column of clues too"
)
MOVED = "no puzzle fills the space between your corners, so a grid near them was read"


def readings(
    data: bytes,
    job: Job,
    corners: Sequence[Sequence[float]] | None,
    digits: str | None,
    columns: int | None,
    rows: int | None,
) -> list[Reading]:
    by_puzzle: dict[Puzzle, Reading] = {}
    omissions, other_kinds = [], []
    for page in pages_of(data):
        job.report("picture", page.number)
        if corners is None:
            puzzles, others = read_page(page.pixels, find_grids(page.pixels, job), job)
        else:
            area = MarkedArea(page, corners, columns, rows, job)
            puzzles, others = read_page(page.pixels, area.grids(), job)
            if not (puzzles or columns or rows or any(other.kind for other in others)):
                puzzles, others = read_page(page.pixels, area.nearby, job)
                omissions.append(MOVED)
        for scanned in puzzles:
            if scanned.puzzle not in by_puzzle:  # a book prints each puzzle again with its answer
                by_puzzle[scanned.puzzle] = _reading(scanned, data, page, digits, job)
        omissions += [f"left out: {left_out(other, page)}" for other in others]
        other_kinds += [left_out(other, page) for other in others if other.kind]
        if corners is not None:
            break
    if not by_puzzle:
        advice = ADVICE_ON_SIZE if columns or rows else ADVICE
        raise InputError(other_kinds[0] if other_kinds else advice)
    if len(omissions) > MOST_OMISSIONS:
        omissions[MOST_OMISSIONS:] = [f"left out: {len(omissions)} grids in all"]
    return [reading.warned(*omissions) for reading in by_puzzle.values()]


def _reading(
    scanned: ScannedPuzzle, data: bytes, page: Page, digits: str | None, job: Job
) -> Reading:
    puzzle, writing = scanned.puzzle, writing_in(scanned, job)
    written = tuple((*cell, digit.value) for cell, digit in writing.digits.items() if digit.value)
    if isinstance(puzzle, Kakuro) and digits != "player":
        givens = written if digits == "givens" else givens_of(scanned, writing, page, job)
        puzzle = replace(puzzle, givens=givens)
    state = tuple(entry for entry in written if entry not in puzzle.givens)
    doubts = doubts_of(scanned, job) + digit_doubts(writing)
    photo = Photo(data, page.number, Grid(scanned.board.nodes / page.scale), written)
    warnings = (*map(str, doubts), *warnings_of(scanned), *digit_warnings(puzzle, state, writing))
    return Reading(puzzle, warnings, doubts, state, photo)
