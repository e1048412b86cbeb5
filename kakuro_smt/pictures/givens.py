"""This module decides which digits in a Kakuro's open cells are givens, and which a player's."""

from dataclasses import replace

import numpy as np

from ..core.job import Job
from ..core.puzzle.model import Cell, Entry, Kakuro
from .digits import Writing
from .ink import Box, Ink
from .pages import Array, Page
from .reconcile import verdict_of
from .scanned import ScannedPuzzle

SAME_HUE = 28
"""Two inks have the same hue if, apart from brightness, they differ by fewer levels than this."""
SAME_PLACE = 0.035
"""Typeset digits stand alike in their cells, to within this share of a cell. Handwriting does not.
"""
MOSTLY_TYPE = 0.7
"""If over this share of the digits in the printer's ink stand alike, all of them are typeset."""
FEWEST_AMONG_HANDWRITING = 3
"""Otherwise at least this many must stand alike, for those to count as typeset."""


def givens_of(scanned: ScannedPuzzle, writing: Writing, page: Page, job: Job) -> tuple[Entry, ...]:
    """Returns the digits that are givens.

    An app may show a player's digits in the clues' own type, so print alone is proof only in a PDF.
    Elsewhere the puzzle must have one solution with the digits, and several without them.
    """
    puzzle = scanned.puzzle
    if not isinstance(puzzle, Kakuro) or not writing.digits:
        return ()
    inked = _in_printers_ink(scanned, writing, page)
    typeset = _aligned({cell: writing.digits[cell].box for cell in inked})
    is_all_type = len(typeset) > MOSTLY_TYPE * len(inked)
    if is_all_type:
        typeset = inked
    elif len(typeset) < FEWEST_AMONG_HANDWRITING:
        return ()
    if len(typeset) == len(puzzle.cells):  # This is a printed solution.
        return ()
    givens = tuple((*cell, digit) for cell in typeset if (digit := writing.digits[cell].value))
    verdict = verdict_of(replace(puzzle, givens=givens), job)
    is_needed = verdict == "unique" and scanned.verdict != "unique"
    is_printed = page.number and is_all_type and verdict != "none"
    return givens if is_needed or is_printed else ()


def _in_printers_ink(scanned: ScannedPuzzle, writing: Writing, page: Page) -> list[Cell]:
    """Returns the cells whose digit has the hue of the clues, or is black or grey."""
    transcript = scanned.transcript
    flat = transcript.grid.straightened(page.pixels)

    def hue(ink: Ink, cell: Cell, box: Box) -> Array:
        colour = ink.colour(flat, transcript.on_grid(cell), box)
        return colour - colour.mean()

    of_clues = np.median(
        [hue(transcript.ink, site.cell, transcript.boxes[site]) for site in scanned.clues], 0
    )
    hues = {cell: hue(writing.ink, cell, digit.box) for cell, digit in writing.digits.items()}
    return [cell for cell, h in hues.items() if min(np.ptp(h), np.ptp(h - of_clues)) < SAME_HUE]


def _aligned(boxes: dict[Cell, Box]) -> list[Cell]:
    """Returns the largest set of cells whose digits have the same height and position."""
    places = np.array([(box.x, box.top, box.bottom) for box in boxes.values()]).reshape(-1, 3)
    alike = (abs(places[:, None] - places) < SAME_PLACE).all(2)
    return [cell for cell, is_alike in zip(boxes, max(alike, key=sum, default=())) if is_alike]
