"""The digits in open cells, whether a player has entered them or they are printed."""

from typing import NamedTuple

import numpy as np

from ..core.job import Job
from ..core.puzzle.model import Cell
from .draft import Site
from .found import Found
from .ink import Box, Ink
from .labels import LOWEST_LARGE, is_central, without_dashes
from .ocr import Texts, recognise

LEGIBLE, SURE = 0.6, 0.9  # probabilities: a digit between the two is taken, and is a doubt
LOWEST_SMALL, LOWEST_ASIDE, NEARBY = 0.12, 0.42, 0.03  # cells
FAINTEST = 0.3  # of the clues' ink: anything fainter is erased, or shows through the page
SAME_SIZE = 0.8  # a ratio of heights
MOSTLY_ALONE = 0.75  # of the cells with writing: if more have one central mark, none is pencilled
MIDDLE = Box(0.14, 0.14, 0.86, 0.86)


class Digit(NamedTuple):
    value: int | None
    """None if it cannot be read."""
    is_sure: bool
    box: Box


class Writing(NamedTuple):
    digits: dict[Cell, Digit]
    pencilled: list[Cell]
    """The cells that have only pencil marks."""
    ink: Ink


def writing_in(found: Found, job: Job) -> Writing:
    ink, marks = max(((ink, _marks(found, ink)) for ink in found.inks), key=_amount)
    if marks:  # an empty grid spares this
        ink = Ink(ink.flat, by_hand=True)
        marks = _marks(found, ink)
    boxes = _entries(marks)
    places = [(found.draft.on_grid(cell), box) for cell, box in boxes.items()]
    # The network reads a lone digit better in the company that it is given for a sign.
    clean = recognise([ink.crop(*place) for place in places], job, signs=True)
    raw = recognise([ink.raw_crop(*place) for place in places], job, signs=True)
    digits = {}
    for (cell, box), *crops in zip(boxes.items(), clean, raw):
        value, chance = _likeliest(crops, found.puzzle.largest_digit)
        if chance < LEGIBLE:
            digits[cell] = Digit(None, False, box)
        elif value:  # some apps show 0 in an empty cell
            digits[cell] = Digit(value, chance > SURE, box)
    return Writing(digits, [cell for cell in marks if cell not in boxes], ink)


def _marks(found: Found, ink: Ink) -> dict[Cell, list[Box]]:
    """For each open cell with writing: its marks, tallest first, without the label of its cage."""
    draft, clues = found.draft, found.clues
    contrasts = [draft.ink.contrast(draft.on_grid(site.cell), draft.boxes[site]) for site in clues]
    faintest = FAINTEST * np.median(contrasts)
    by_cell = {}
    for cell in found.puzzle.cells:
        at, site = draft.on_grid(cell), Site(*cell, "cage")
        marks = [
            mark
            for mark in without_dashes(ink.marks[at])
            if mark.height > LOWEST_SMALL
            and MIDDLE.holds(mark)
            and not (site in clues and draft.boxes[site].holds(mark))
            and ink.contrast(at, mark) > faintest
            and ink.is_on_plain_ground(at, mark)
        ]
        if marks:
            by_cell[cell] = sorted(marks, key=lambda mark: -mark.height)
    return by_cell


def _amount(candidate: tuple[Ink, dict[Cell, list[Box]]]) -> float:
    """The gaps in dark digits are light marks too, but lower ones."""
    return sum(marks[0].height ** 2 for marks in candidate[1].values())


def _entries(marks: dict[Cell, list[Box]]) -> dict[Cell, Box]:
    """Where a digit is entered. Pencil marks are smaller, and stand aside or in company."""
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
    """The tallest mark, with the strokes above and below it that a pen has left unjoined."""
    whole = marks[0]
    for mark in marks[1:]:
        gap = max(mark.top - whole.bottom, whole.top - mark.bottom)
        if whole.left < mark.x < whole.right and gap < NEARBY:
            whole = whole.joined(mark)
    return whole


def _is_alone(box: Box, marks: list[Box]) -> bool:
    return all(box.holds(mark) or mark.height < SAME_SIZE * box.height for mark in marks)


def _likeliest(crops: list[Texts], largest: int) -> tuple[int, float]:
    """The digit that the crops agree on best, and its chance."""
    chances = [np.mean([texts.get(str(d), 0) for texts in crops]) for d in range(largest + 1)]
    return int(np.argmax(chances)), float(max(chances))
