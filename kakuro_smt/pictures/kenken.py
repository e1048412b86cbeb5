"""A KenKen from a straightened grid: where its labels are written, and what they may say."""

import re
from collections.abc import Iterable
from itertools import product
from typing import cast

import numpy as np

from ..core.job import Job
from ..core.puzzle.model import Cage, Cell, KenKen, Operator
from ..formats.doubts import Value
from .draft import Draft, Picked, Place, either
from .grid import Grid
from .ink import Box, Ink, word
from .pages import Array
from .player import central_digit
from .walls import best_walls, beyond, cages, sides

WIDEST_SPACE = 1.6
"""Between a target and its sign, in heights of a digit."""
DASH = 0.06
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
        """The writing in each cell's top left corner that has the size and place of the others."""
        cells = product(range(self.width), range(self.height))
        writing = {cell: _without_dashes(self.ink.marks[self.on_grid(cell)]) for cell in cells}
        corners = {
            cell: [d for d in self.ink.digits(self.on_grid(cell)) if _starts_label(d, own)]
            for cell, own in writing.items()
        }
        marks = np.array([(d.height, d.y) for digits in corners.values() for d in digits])
        if not len(marks):
            return {}
        alike = (abs(marks[:, None] - marks) < 0.15 * marks[:, None, :1] + 0.01).all(2)
        height, level = marks[(alike.sum(1) * marks[:, 0]).argmax()]
        labels = {}
        for cell, digits in corners.items():
            digits = [d for d in digits if 0.72 < d.height / height < 1.45]
            if digits := [d for d in digits if abs(d.y - level) < 0.03 + 0.3 * height]:
                seed = min(digits, key=lambda digit: abs(digit.height - height))
                labels[cell] = word(seed, writing[cell], WIDEST_SPACE)
        return labels

    def lay_out(self) -> None:
        self._weigh_walls()
        self._cage_sizes = {cage[0]: len(cage) for cage in self._cages(self.plain())}
        self._find_boxes()

    def read(self, job: Job) -> None:
        super().read(job)
        likeliest = [
            max(looks[0], key=looks[0].__getitem__, default="") for looks in self.looks.values()
        ]
        signed = sum(not text.isdigit() for text in likeliest if text.strip("+-*/"))
        self._has_signs = signed > 0.3 * sum(size > 1 for size in self._cage_sizes.values())
        for place in self.boxes:
            self.weigh(place)

    def _weigh_walls(self) -> None:
        for side, margin in zip(sides(self.width), self._margins):
            kinds = ("wall", "no wall") if margin > 0 else ("no wall", "wall")
            self.options[side] = either(*kinds, 1 + 8 * abs(margin))

    def _find_boxes(self) -> None:
        self.boxes = {Place(*cell, "cage"): box for cell, box in self._labels.items()}
        edges = np.array(list(self._labels.values()))
        usual = Box(*np.median(edges[:, :2], 0), *np.quantile(edges[:, 2:], 0.7, 0))
        for cell, size in self._cage_sizes.items():
            if cell not in self._labels:
                # Some print a cage of one cell as a large digit, with no label.
                large = central_digit(self.ink, self.on_grid(cell)) if size == 1 else None
                self.boxes[Place(*cell, "cage")] = large or usual
        for place, box in self.boxes.items():
            self.wider[place] = box._replace(right=min(box.right + box.height, 0.92))

    def meaning(self, place: Place, text: str) -> Iterable[tuple[Value, float]]:
        if not (match := LABEL.fullmatch(text)):
            if match := LABEL.search(text):  # a speck may have been read as one more sign
                yield from ((value, 0.05 * w) for value, w in self.meaning(place, match[0]))
            return
        target, sign = match[1] or match[4], match[2] or match[3] or ""
        size = self._cage_sizes.get(place.cell, 2)
        if sign:
            fits = self._has_signs is not False and (size == 2 or sign in "+*")
            yield target + sign, 1 if fits else 0.1
            if sign in "+/":  # they differ by two dots' worth of ink
                yield target + ("/" if sign == "+" else "+"), 0.005
        else:  # where the other cages have signs, this one's was probably missed
            yield target, 0.02 if size > 1 and self._has_signs else 1

    def _cages(self, picked: Picked) -> list[list[Cell]]:
        return cages(self.width, (side for side, value in picked.items() if value == "no wall"))

    def puzzle(self, picked: Picked) -> KenKen:
        return KenKen(self.width, tuple(_cage(cells, picked) for cells in self._cages(picked)))

    def clues(self, picked: Picked) -> list[Place]:
        places = (Place(*cage[0], "cage") for cage in self._cages(picked))
        return [place for place in places if place in self.boxes]

    def oddities(self, picked: Picked) -> list[Place]:
        regions, odd = self._cages(picked), []
        for first, *others in regions:
            label = str(picked.get(Place(*first, "cage")) or "")
            lacks_sign = others and self._has_signs and label.isdigit()
            if not label or lacks_sign or (label[-1] in "-/" and len(others) != 1):
                odd.append(Place(*first, "cage"))
            spare = (Place(*cell, "cage") for cell in others)
            odd += [place for place in spare if not str(picked.get(place) or 0).isdigit()]
        cage_of = {cell: cells[0] for cells in regions for cell in cells}
        walls = (side for side, value in picked.items() if value == "wall")
        return odd + [side for side in walls if cage_of[side.cell] == cage_of[beyond(side)]]


def _starts_label(digit: Box, writing: list[Box]) -> bool:
    return digit in writing and digit.y < 0.38 and digit.left < 0.4


def _without_dashes(marks: list[Box]) -> list[Box]:
    """Without a dashed outline: three or more thin marks in a line along the cell's edge."""
    upright = [m for m in marks if m.width < DASH and abs(m.x - 0.5) > 0.36]
    level = [m for m in marks if m.height < DASH and abs(m.y - 0.5) > 0.36]
    columns = [m.x for m in upright if sum(abs(m.x - o.x) < DASH / 2 for o in upright) >= 3]
    rows = [m.y for m in level if sum(abs(m.y - o.y) < DASH / 2 for o in level) >= 3]
    return [
        mark
        for mark in marks
        if all(abs(mark.x - x) > DASH / 2 for x in columns)
        and all(abs(mark.y - y) > DASH / 2 for y in rows)
    ]


def _cage(cells: list[Cell], picked: Picked) -> Cage:
    """A cage whose label cannot be read gets the target 0, which no digits reach."""
    labels = (picked.get(Place(*cell, "cage")) for cell in cells)
    label = str(next(filter(None, labels), 0))
    target = label.rstrip("+-*/")
    sign = label[len(target) :]
    if not sign or (sign in "-/" and len(cells) != 2):
        sign = "?"
    return Cage(int(target), cast(Operator, sign), tuple(cells))
