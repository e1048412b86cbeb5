"""This module reads the digits in open cells, whether they are printed or a player's."""

from typing import NamedTuple

import numpy as np

from ..core.job import Job
from ..core.puzzle.model import Cell
from .ink import Box, Ink
from .labels import LOWEST_LARGE, is_central, without_dashes
from .ocr import Texts, recognise
from .scanned import ScannedPuzzle
from .transcript import Site

LEGIBLE = 0.6
"""A digit whose probability is lower than this is illegible."""
SURE = 0.9
"""A digit whose probability is not higher than this is taken, but is a doubt."""
LOWEST_SMALL = 0.12
"""A mark must be taller than this share of a cell to be writing at all."""
LOWEST_ASIDE = 0.42
"""A digit that is off centre must be taller than this share of a cell, or it is a pencil mark."""
NEARBY = 0.03
"""Two strokes belong to one digit if the gap between them is less than this share of a cell."""
FAINTEST = 0.3
"""Ink with less than this share of the clues' contrast was erased, or shows through the page."""
SAME_SIZE = 0.8
"""A digit is not alone in its cell if another mark has this share of its height."""
MOSTLY_ALONE = 0.75
"""Small marks are digits, and not pencil marks, if over this share stand alone in mid cell."""
MIDDLE = Box(0.14, 0.14, 0.86, 0.86)
"""A mark counts only if its centre is in this part of the cell."""


class Digit(NamedTuple):
    value: int | None
    """This is None if the digit cannot be read."""
    is_sure: bool
    box: Box


class Writing(NamedTuple):
    digits: dict[Cell, Digit]
    pencilled: list[Cell]
    """These cells have only pencil marks."""
    ink: Ink


def writing_in(scanned: ScannedPuzzle, job: Job) -> Writing:
    ink, marks = max(((ink, _marks(scanned, ink)) for ink in scanned.inks), key=_amount)
    if marks:  # This second pass is not needed for an empty grid.
        ink = Ink(ink.flat, by_hand=True)
        marks = _marks(scanned, ink)
    boxes = _entries(marks)
    places = [(scanned.transcript.on_grid(cell), box) for cell, box in boxes.items()]
    # The network reads a lone digit better in the company that it is given for a sign.
    clean = recognise([ink.crop(*place) for place in places], job, signs=True)
    raw = recognise([ink.raw_crop(*place) for place in places], job, signs=True)
    digits = {}
    for (cell, box), *crops in zip(boxes.items(), clean, raw):
        value, chance = _likeliest(crops, scanned.puzzle.largest_digit)
        if chance < LEGIBLE:
            digits[cell] = Digit(None, False, box)
        elif value:  # some apps show 0 in an empty cell
            digits[cell] = Digit(value, chance > SURE, box)
    return Writing(digits, [cell for cell in marks if cell not in boxes], ink)


def _marks(scanned: ScannedPuzzle, ink: Ink) -> dict[Cell, list[Box]]:
    """Returns the marks of each open cell that has any, tallest first, without its cage's label."""
    transcript, clues = scanned.transcript, scanned.clues
    contrasts = [
        transcript.ink.contrast(transcript.on_grid(site.cell), transcript.boxes[site])
        for site in clues
    ]
    faintest = FAINTEST * np.median(contrasts)
    by_cell = {}
    for cell in scanned.puzzle.cells:
        at, site = transcript.on_grid(cell), Site(*cell, "cage")
        marks = [
            mark
            for mark in without_dashes(ink.marks[at])
            if mark.height > LOWEST_SMALL
            and MIDDLE.holds(mark)
            and not (site in clues and transcript.boxes[site].holds(mark))
            and ink.contrast(at, mark) > faintest
            and ink.is_on_plain_ground(at, mark)
        ]
        if marks:
            by_cell[cell] = sorted(marks, key=lambda mark: -mark.height)
    return by_cell


def _amount(candidate: tuple[Ink, dict[Cell, list[Box]]]) -> float:
    """Measures the writing in dark or in light ink, to choose between the two.

    The gaps inside dark digits are light marks too, but they are lower, so height counts.
    """
    return sum(marks[0].height ** 2 for marks in candidate[1].values())


def _entries(marks: dict[Cell, list[Box]]) -> dict[Cell, Box]:
    """Returns the box of each entered digit.

    Pencil marks are left out: they are smaller, and stand off centre or several to a cell.
    """
    boxes = {cell: _whole(cell_marks) for cell, cell_marks in marks.items()}
    central = {c: box for c, box in boxes.items() if is_central(box) and _is_alone(box, marks[c])}
    large = {
        cell: box
        for cell, box in boxes.items()
        if box.height > (LOWEST_LARGE if cell in central else LOWEST_ASIDE)
    }
    if not large and len(central) > MOSTLY_ALONE * len(marks):
        return central
    return large


def _whole(marks: list[Box]) -> Box:
    """Returns the tallest mark, joined with any loose strokes just above and below it."""
    whole = marks[0]
    for mark in marks[1:]:
        gap = max(mark.top - whole.bottom, whole.top - mark.bottom)
        if whole.left < mark.x < whole.right and gap < NEARBY:
            whole = whole.joined(mark)
    return whole


def _is_alone(box: Box, marks: list[Box]) -> bool:
    return all(box.holds(mark) or mark.height < SAME_SIZE * box.height for mark in marks)


def _likeliest(crops: list[Texts], largest: int) -> tuple[int, float]:
    """Returns the digit that the crops agree on best, and its chance."""
    chances = [np.mean([texts.get(str(d), 0) for texts in crops]) for d in range(largest + 1)]
    return int(np.argmax(chances)), float(max(chances))
