"""A KenKen from a straightened grid: where its labels are written, and what they may say."""

import re
from collections.abc import Iterable
from itertools import compress, product
from typing import cast

import numpy as np

from ..core.job import Job
from ..core.puzzle.model import Cage, Cell, KenKen, Operator
from ..formats.doubts import Value
from .draft import SIGNS, Draft, Picked, Site, either
from .grid import Grid
from .ink import Box, Ink, word
from .pages import Array
from .player import central_digit
from .walls import best_walls, beyond, cages, sides

# Lengths in cells.
LABEL_LEFT, LABEL_Y, LABEL_RIGHT = 0.4, 0.38, 0.92  # the most for a label's box
HEIGHT_SLACK, LEVEL_SLACK = 0.01, 0.03  # added to the two tolerances below
DASH_WIDTH, DASH_OFF_CENTRE = 0.06, 0.36
# Lengths in heights of a label.
HEIGHT_TOLERANCE, LEVEL_TOLERANCE = 0.15, 0.3
LOWEST_DIGIT, TALLEST_DIGIT = 0.72, 1.45
WIDEST_SPACE = 1.6  # between a target and its sign
# Weights of what a text may mean, where its plain meaning has 1.
EXTRA_MARK, UNFIT_SIGN, MISSED_SIGN, PLUS_OR_DIVIDE = 0.05, 0.1, 0.02, 0.005
FEWEST_DASHES = 3
LARGE_LABEL = 0.7  # a quantile of the labels' right and bottom edges
SIGNED_SHARE = 0.3  # of the larger cages: if more show a sign, the puzzle has signs
WALL_COST, COST_OF_MARGIN = 1, 8  # of reading a side otherwise: at the threshold, and beyond it
LABEL = re.compile(r"([1-9][0-9]{0,8}|0)([-+*/]?)|([-+*/])([1-9][0-9]{0,8})")


class KenKenDraft(Draft):
    signs = True

    def __init__(self, grid: Grid, ink: Ink, rankings: list[Array]) -> None:
        super().__init__(grid, ink)
        self._labels = self._find_labels()
        self.fit, self._margins = best_walls(self.width, rankings, set(self._labels))
        self._cage_sizes: dict[Cell, int] = {}
        self._has_signs: bool | None = None

    def _find_labels(self) -> dict[Cell, Box]:
        """The writing in each cell's top left corner that has the others' size and position."""
        writing, corners = {}, {}
        for cell in product(range(self.width), range(self.height)):
            writing[cell] = _without_dashes(self.ink.marks[self.on_grid(cell)])
            digits = [d for d in self.ink.digits(self.on_grid(cell)) if d in writing[cell]]
            corners[cell] = [d for d in digits if d.y < LABEL_Y and d.left < LABEL_LEFT]
        marks = np.array([(d.height, d.y) for digits in corners.values() for d in digits])
        if not len(marks):
            return {}
        tolerances = HEIGHT_TOLERANCE * marks[:, None, :1] + HEIGHT_SLACK
        alike = (abs(marks[:, None] - marks) < tolerances).all(2)
        height, level = marks[(alike.sum(1) * marks[:, 0]).argmax()]
        reach = LEVEL_TOLERANCE * height + LEVEL_SLACK
        labels = {}
        for cell, digits in corners.items():
            digits = [d for d in digits if LOWEST_DIGIT < d.height / height < TALLEST_DIGIT]
            if digits := [d for d in digits if abs(d.y - level) < reach]:
                seed = min(digits, key=lambda digit: abs(digit.height - height))
                labels[cell] = word(seed, writing[cell], WIDEST_SPACE)
        return labels

    def lay_out(self) -> None:
        for side, margin in zip(sides(self.width), self._margins):
            kinds = ("wall", "no wall") if margin > 0 else ("no wall", "wall")
            self.options[side] = either(*kinds, WALL_COST + COST_OF_MARGIN * abs(margin))
        self._cage_sizes = {cage[0]: len(cage) for cage in self._cages(self.plain())}
        self._find_boxes()

    def read(self, job: Job) -> None:
        super().read(job)
        first_crops = [crops[0] for crops in self.texts.values()]
        likeliest = [max(texts, key=texts.__getitem__, default="") for texts in first_crops]
        signed = sum(not text.isdigit() for text in likeliest if text.strip(SIGNS))
        larger_cages = sum(size > 1 for size in self._cage_sizes.values())
        self._has_signs = signed > SIGNED_SHARE * larger_cages
        for site in self.boxes:
            self.weigh(site)

    def _find_boxes(self) -> None:
        self.boxes = {Site(*cell, "cage"): box for cell, box in self._labels.items()}
        edges = np.array(list(self._labels.values()))
        usual = Box(*np.median(edges[:, :2], 0), *np.quantile(edges[:, 2:], LARGE_LABEL, 0))
        for cell, size in self._cage_sizes.items():
            if cell not in self._labels:
                # Some print a cage of one cell as a large digit, with no label.
                large = central_digit(self.ink, self.on_grid(cell)) if size == 1 else None
                self.boxes[Site(*cell, "cage")] = large or usual
        for site, box in self.boxes.items():
            self.wider[site] = box._replace(right=min(box.right + box.height, LABEL_RIGHT))

    def meaning(self, site: Site, text: str) -> Iterable[tuple[Value, float]]:
        if not (match := LABEL.fullmatch(text)):
            if match := LABEL.search(text):  # a speck may have been read as one more sign
                for value, weight in self.meaning(site, match[0]):
                    yield value, EXTRA_MARK * weight
            return
        target, sign = match[1] or match[4], match[2] or match[3] or ""
        size = self._cage_sizes.get(site.cell, 2)
        if sign:
            fits = self._has_signs is not False and (size == 2 or sign in "+*")
            yield target + sign, 1 if fits else UNFIT_SIGN
            if sign in "+/":  # they differ by two dots' worth of ink
                yield target + ("/" if sign == "+" else "+"), PLUS_OR_DIVIDE
        else:  # where the other cages have signs, this one's was probably missed
            yield target, MISSED_SIGN if size > 1 and self._has_signs else 1

    def _cages(self, picked: Picked) -> list[list[Cell]]:
        return cages(self.width, (side for side, value in picked.items() if value == "no wall"))

    def puzzle(self, picked: Picked) -> KenKen:
        return KenKen(self.width, tuple(_cage(cells, picked) for cells in self._cages(picked)))

    def clues(self, picked: Picked) -> list[Site]:
        sites = (Site(*cage[0], "cage") for cage in self._cages(picked))
        return [site for site in sites if site in self.boxes]

    def anomalies(self, picked: Picked) -> list[Site]:
        regions, odd = self._cages(picked), []
        for first, *others in regions:
            label = str(picked.get(Site(*first, "cage")) or "")
            lacks_sign = others and self._has_signs and label.isdigit()
            if not label or lacks_sign or (label[-1] in "-/" and len(others) != 1):
                odd.append(Site(*first, "cage"))
            spare = (Site(*cell, "cage") for cell in others)
            odd += [site for site in spare if not str(picked.get(site) or 0).isdigit()]
        cage_of = {cell: cells[0] for cells in regions for cell in cells}
        walls = (side for side, value in picked.items() if value == "wall")
        return odd + [side for side in walls if cage_of[side.cell] == cage_of[beyond(side)]]


def _without_dashes(marks: list[Box]) -> list[Box]:
    """Without a dashed outline: several thin marks in a line along the cell's edge."""
    on_upright = _on_dashed_line([(mark.x, mark.width) for mark in marks])
    on_level = _on_dashed_line([(mark.y, mark.height) for mark in marks])
    return list(compress(marks, ~(on_upright | on_level)))


def _on_dashed_line(marks: list[tuple[float, float]]) -> Array:
    """Each mark is given by its middle and its thickness along one axis."""
    middles, thicknesses = np.reshape(marks, (-1, 2)).T
    is_dash = (thicknesses < DASH_WIDTH) & (abs(middles - 0.5) > DASH_OFF_CENTRE)
    in_line = abs(middles[:, None] - middles) < DASH_WIDTH / 2
    is_dashed = is_dash & (in_line[:, is_dash].sum(1) >= FEWEST_DASHES)
    return in_line[:, is_dashed].any(1)


def _cage(cells: list[Cell], picked: Picked) -> Cage:
    """A cage whose label cannot be read gets the target 0, which no digits reach."""
    labels = (picked.get(Site(*cell, "cage")) for cell in cells)
    label = str(next(filter(None, labels), 0))
    target = label.rstrip(SIGNS)
    sign = label[len(target) :]
    if not sign or (sign in "-/" and len(cells) != 2):
        sign = "?"
    return Cage(int(target), cast(Operator, sign), tuple(cells))
