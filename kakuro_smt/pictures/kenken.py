"""This module transcribes a grid as a KenKen: where its labels stand, and what they may say."""

import re
from collections.abc import Iterable
from typing import cast

import numpy as np

from ..core.job import Job
from ..core.puzzle.model import Cage, Cell, KenKen, Operator
from ..formats.doubts import Value
from ..formats.kenken.operators import too_many_cells
from .grid import Grid
from .ink import Box, Ink
from .labels import find_labels, large_label
from .pages import Array
from .selection import hidden_sides, sides_of
from .transcript import CLEAR, SIGNS, SURE, Picked, Site, Transcript, two_readings
from .walls import best_walls, beyond, cages, label_first, sides

LABEL_RIGHT = 0.92
"""A label's widened box ends at most this share of a cell from the cell's left side."""
EXTRA_MARK = 0.05
"""A label has this weight if the text has a further mark. A plain reading has the weight 1."""
UNFIT_SIGN = 0.1
"""A label has this weight if its sign does not fit its cage, or the puzzle has no signs."""
MISSED_SIGN = 0.02
"""A larger cage's label has this weight without a sign, if the other cages have signs."""
PLUS_OR_DIVIDE = 0.005
"""A plus has this weight where a division sign was read, and so has the reverse."""
LARGE_LABEL = 0.7
"""A label that was not found is cropped to this quantile of the others' right and bottom edges."""
SIGNED_SHARE = 0.3
"""The puzzle has signs if over this share of its cages of several cells show one."""
WALL_COST = 1
"""Reading a side the other way costs this much if its boldness is just at the threshold."""
COST_OF_MARGIN = 8
"""It costs this much more for each unit by which the boldness is away from the threshold."""
FRAMED_COST = 1
"""It costs this much if an app's selection frame may hide the side."""
LARGE_LABEL_COST = 3
"""Opening a wall around a cage with a large label costs this much."""
LABEL = re.compile(r"([1-9][0-9]{0,8}|0)([-+*/]?)|([-+*/])([1-9][0-9]{0,8})")
MISFIT = re.compile(r"[0-9]+[-/]|[-/][0-9]+")
"""This matches a label whose operator takes exactly two cells."""


class KenKenTranscript(Transcript):
    signs = True

    def __init__(self, grid: Grid, ink: Ink, rankings: list[Array]) -> None:
        super().__init__(grid, ink)
        self._labels = find_labels(grid, ink)
        self.fit, self._margins = best_walls(self.width, rankings, set(self._labels))
        self._cage_sizes: dict[Cell, int] = {}
        self._has_signs: bool | None = None

    def lay_out(self) -> None:
        for side, margin in zip(sides(self.width), self._margins):
            kinds = ("wall", "no wall") if margin > 0 else ("no wall", "wall")
            self.options[side] = two_readings(*kinds, WALL_COST + COST_OF_MARGIN * abs(margin))
        large = self._large_labels()
        self._find_boxes(large)
        self._allow_for_selection(large)
        self._cage_sizes = {cage[0]: len(cage) for cage in self._cages(self.plain())}

    def _large_labels(self) -> dict[Cell, Box]:
        """Returns the one-cell cages that are printed as a large digit.

        Where other such cages have small labels, a lone large digit is a player's instead.
        """
        singles = {cell for cell, *others in self._cages(self.plain()) if not others}
        unlabelled = sorted(singles - self._labels.keys())
        boxes = {cell: large_label(self.ink, self.on_grid(cell)) for cell in unlabelled}
        large = {cell: box for cell, box in boxes.items() if box}
        return large if len(large) > 1 or singles.isdisjoint(self._labels) else {}

    def _allow_for_selection(self, large: dict[Cell, Box]) -> None:
        for cell in large:
            for side in sides_of(cell, self.width):
                self.options[side] = two_readings("wall", "no wall", LARGE_LABEL_COST)
        gaps = [side for side, value in self.plain().items() if value == "no wall"]
        hidden, opened = hidden_sides(self.width, gaps, self._labels | large)
        for side in hidden:
            kinds = ("no wall", "wall") if side in opened else ("wall", "no wall")
            self.options[side] = two_readings(*kinds, FRAMED_COST)

    def read(self, job: Job) -> None:
        super().read(job)
        first_crops = [crops[0] for crops in self.texts.values()]
        likeliest = [max(texts, key=texts.__getitem__, default="") for texts in first_crops]
        signed = sum(not text.isdigit() for text in likeliest if text.strip(SIGNS))
        larger_cages = sum(size > 1 for size in self._cage_sizes.values())
        self._has_signs = signed > SIGNED_SHARE * larger_cages
        for site in self.boxes:
            self.weigh(site)

    def _find_boxes(self, large: dict[Cell, Box]) -> None:
        self.boxes = {Site(*cell, "cage"): box for cell, box in self._labels.items()}
        edges = np.array(list(self._labels.values()))
        usual = Box(*np.median(edges[:, :2], 0), *np.quantile(edges[:, 2:], LARGE_LABEL, 0))
        for cell, *_ in self._cages(self.plain()):
            if cell not in self._labels:
                self.boxes[Site(*cell, "cage")] = large.get(cell, usual)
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
        """Returns the cells of each cage, starting with the one for its label."""
        gaps = (side for side, value in picked.items() if value == "no wall")
        return [label_first(cage, self._labels) for cage in cages(self.width, gaps)]

    def site_of(self, clue: Site, picked: Picked) -> Site:
        """The puzzle names a cage by its first cell, but its label may stand in another."""
        return next(Site(*cage[0], "cage") for cage in self._cages(picked) if clue.cell in cage)

    def legibility(self, sites: list[Site]) -> float:
        """A sign that does not fit its cage is doubtful, but it may still be printed clearly."""
        chances = (max(self.confidence[site], self._chance_of_misfit(site)) for site in sites)
        return sum(chances) / max(len(sites), 1)

    def _chance_of_misfit(self, site: Site) -> float:
        """Returns how likely it is that a cage of over two cells shows a minus or a division."""
        if self._cage_sizes.get(site.cell, 0) <= 2:
            return 0
        crops = self.texts[site]
        chances = [p for texts in crops for text, p in texts.items() if MISFIT.fullmatch(text)]
        return sum(chances) / len(crops)

    def foreign_rule(self, picked: Picked, is_solvable: bool) -> str:
        """Names a minus or a division over three or more cells, which only a Calcudoku has.

        A missed wall or a faint plus looks the same. So all else must be in order, and the sign
        must be beyond doubt if the puzzle has a solution with another operator in its place.
        """
        odd = self.anomalies(picked)
        least = SURE if is_solvable else CLEAR
        chances = {site: self._chance_of_misfit(site) for site in odd if site in self.boxes}
        if len(chances) < len(odd) or not all(chances.values()):
            return ""
        for cells in self._cages(picked):
            site = Site(*cells[0], "cage")
            if len(cells) > 2 and chances.get(site, 0) > least:
                return too_many_cells(str(picked[site])[-1], len(cells))
        return ""

    def as_taken(self, site: Site, picked: Picked) -> Value:
        """An operator that does not fit its cage is taken as hidden."""
        cells = next((cage for cage in self._cages(picked) if cage[0] == site.cell), None)
        if site.subject == "cage" and cells and MISFIT.fullmatch(str(picked.get(site))):
            return _cage(cells, picked).clue if len(cells) > 2 else picked[site]
        return picked.get(site)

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


def _cage(cells: list[Cell], picked: Picked) -> Cage:
    """A cage whose label cannot be read gets the target 0, which no digits reach."""
    labels = (picked.get(Site(*cell, "cage")) for cell in cells)
    label = str(next(filter(None, labels), 0))
    target = label.rstrip(SIGNS)
    sign = label[len(target) :]
    if not sign or (sign in "-/" and len(cells) != 2):
        sign = "?"
    return Cage(int(target), cast(Operator, sign), tuple(cells))
