"""This module transcribes a grid as a Kakuro: where its sums stand, and what they may say."""

from collections.abc import Iterable, Iterator
from itertools import product

import cv2
import numpy as np

from ..core.puzzle.model import STEPS, Cell, Clue, Kakuro
from ..formats.doubts import DoubtSubject, Value
from .cells import Evidence, best_layout, clues_only, fit, refined
from .features import Features
from .grid import Grid
from .ink import Box, Ink, usual_box, word
from .pages import Array
from .transcript import SIGNS, Picked, Site, Transcript, two_readings

DIRECTIONS: tuple[DoubtSubject, ...] = ("h", "v")
LARGEST_SUM = 45
FIRST_LINE_VOTES = 4
"""In finding the clues' height, a digit of the first row or column counts this many times."""
MOSTLY_CENTRAL = 0.4
"""If over this share of the cells have a number in the middle, those numbers are no clues."""
TABLE_SHARE = 0.7
"""The grid is a table if over this share of its numbered, filled cells look like open ones."""
FEWEST_IN_REGION = 3
"""A connected region with fewer open cells than this is a speck."""
USUAL_CLUE = 0.25
"""If no digit is found, a clue's height is taken to be this share of a cell."""
TALLEST_CLUE = 0.55
"""A clue is lower than this share of a cell."""
OFF_CENTRE = 0.14
"""A number that is this share of a cell to the side of the diagonal belongs to that side."""
LOWEST_FRAGMENT = 0.35
"""A mark may be part of a digit if it is taller than this share of a clue's height."""
NARROWEST_WORD = 0.18
"""A number is wider than this share of a clue's height."""
LOWEST_DIGIT = 0.7
"""A clue's digit is taller than this share of the clues' usual height."""
TALLEST_DIGIT = 1.4
"""It is lower than this many times that height."""
HEIGHT_TOLERANCE = 0.1
"""Two digits are equally tall if the logarithm of their heights' ratio is less than this."""
WIDEST_GAP = 0.75
"""Two digits of one clue, as in 11, are closer than this share of their height."""
CENTRAL = 0.4
"""A number in the middle of a cell may be a player's, so it counts as only this much of a clue."""
CENTRAL_IN_FIRST_LINE = 0.9
"""In the first row or column, where no player writes, it counts as this much."""
BLANK_THOUGH_SEEN = 0.02
""""No clue" has this weight where writing was found. A plain reading has the weight 1."""
SUM_THOUGH_UNSEEN = 0.3
"""A sum has this weight where no writing was found."""
TOO_LARGE = 0.01
"""A number that is too large for a sum has this weight, and so has each part of it."""


class KakuroTranscript(Transcript):
    def __init__(self, grid: Grid, ink: Ink, features: Features) -> None:
        super().__init__(grid, ink)
        self._features = features
        self._height = _clue_height(ink, grid)
        self._strays = ink.slashes | ink.wedges
        self._words = {cell: self._words_in(cell) for cell in list(ink.marks)}
        self._written = clues_only(Evidence(self._evidence("h"), self._evidence("v")), features)
        unique = {cells.tobytes(): cells for cells in features.layouts(self._written.has_clue)}
        layouts = [np.zeros(self._written.across.shape, bool), *unique.values()]
        self.fit, self._open, self._board = best_layout(
            layouts, features, self._written, grid.is_marked
        )

    def _words_in(self, cell: Cell) -> list[Box]:
        """Returns the numbers of about a clue's height, each with the fragments of its digits."""
        height = self._height
        marks = [mark for mark in self.ink.marks[cell] if (cell, mark) not in self._strays]
        parts = [mark for mark in marks if mark.height > LOWEST_FRAGMENT * height]
        digits = [digit for digit in self.ink.digits(cell) if digit in parts]
        digits = [d for d in digits if LOWEST_DIGIT < d.height / height < TALLEST_DIGIT]
        words: list[Box] = []
        for seed in sorted(digits, key=lambda digit: abs(digit.height - height)):
            if not any(other.joined(seed) == other for other in words):
                words.append(word(seed, parts, WIDEST_GAP))
        return [box for box in words if box.width > NARROWEST_WORD * height]

    def _evidence(self, direction: str) -> Array:
        """Returns how much each cell seems to hold a clue of this direction."""
        written = np.zeros((self.grid.rows, self.grid.columns))
        for (x, y), words in self._words.items():
            side = max((_side(box, direction) for box in words), default=-1)
            if side > OFF_CENTRE:
                written[y, x] = 1
            elif side > -OFF_CENTRE:
                is_first = (x if direction == "h" else y) == 1  # where no player writes
                written[y, x] = CENTRAL_IN_FIRST_LINE if is_first else CENTRAL
        if (written == CENTRAL).sum() > MOSTLY_CENTRAL * self.width * self.height:
            written[written < 1] = 0  # a table of numbers, or a grid that is filled in
        return written

    def lay_out(self) -> None:
        is_open, costs = refined(self._open, self._board, self._features, self._written)
        self._open = _without_strays(is_open, self._written)
        self.fit = fit(self._open, self._written)
        if not self._open.any() or self._is_a_table():
            return
        if not self.grid.is_marked:
            self._trim()
        left, top = self.origin
        for x, y in product(range(1, self.width), range(1, self.height)):
            kinds = ("open", "filled") if self._open[y + top, x + left] else ("filled", "open")
            self.options[Site(x, y, "cell")] = two_readings(*kinds, costs[y + top, x + left])
        self._find_boxes()

    def _is_a_table(self) -> bool:
        """Returns whether the cells taken as filled are only cells with a number in the middle."""
        numbered = (np.maximum(*self._written) > 0) & ~self._open
        plain = numbered & ~self._written.has_clue & self._features.like(self._open)
        return bool(plain.sum() > TABLE_SHARE * numbered.sum())

    def _trim(self) -> None:
        """Shrinks the board to the open cells, their clues, and any filled lines beside them."""
        rows, columns = np.nonzero(self._open)
        left, top, right, bottom = columns.min() - 1, rows.min() - 1, columns.max(), rows.max()
        is_blank = np.ones_like(self._open)
        for (x, y), words in self._words.items():
            is_blank[y, x] = not words
        inside = np.zeros_like(self._open)
        inside[top : bottom + 1, left : right + 1] = True
        spare = is_blank & self._features.like(inside & ~self._open & is_blank)
        while bottom + 2 < self.grid.rows and spare[bottom + 1, left : right + 1].all():
            bottom += 1
        while right + 2 < self.grid.columns and spare[top : bottom + 1, right + 1].all():
            right += 1
        while top > 1 and spare[top - 1, left : right + 1].all():
            top -= 1
        while left > 1 and spare[top : bottom + 1, left - 1].all():
            left -= 1
        self.origin = int(left), int(top)
        self.width, self.height = int(right - left + 1), int(bottom - top + 1)

    def _find_boxes(self) -> None:
        """Finds a box for each clue that a run may need. One with no number gets the usual box."""
        for direction in DIRECTIONS:
            found = {site: self._box(site) for site in self._starts(direction)}
            self.unseen |= {site for site, box in found.items() if not box}
            if boxes := [box for box in found.values() if box]:
                usual = usual_box(boxes)
                for site, box in found.items():
                    self.wider[site] = usual
                    if box or not self.ink.is_blank(self.on_grid(site.cell), usual):
                        self.boxes[site] = box or usual

    def _starts(self, direction: DoubtSubject) -> Iterator[Site]:
        dx, dy = STEPS[direction]
        for x, y in product(range(self.width), range(self.height)):
            if self._may_be("filled", x, y) and self._may_be("open", x + dx, y + dy):
                yield Site(x, y, direction)

    def _may_be(self, kind: str, x: int, y: int) -> bool:
        return kind in self.options.get(Site(x, y, "cell"), ["filled"])

    def _box(self, site: Site) -> Box | None:
        words = self._words.get(self.on_grid(site.cell), [])
        words = [box for box in words if _side(box, site.subject) > -OFF_CENTRE]
        aside = [box for box in words if _side(box, site.subject) > OFF_CENTRE]
        return max(aside or words, key=lambda box: box.width * box.height, default=None)

    def meaning(self, site: Site, text: str) -> Iterable[tuple[Value, float]]:
        digits = text.strip(SIGNS)  # an arrow, or a bit of the diagonal
        if not digits:
            yield None, 1 if site in self.unseen else BLANK_THOUGH_SEEN
        elif digits.isdigit() and 0 < int(digits) <= LARGEST_SUM:
            yield int(digits), SUM_THOUGH_UNSEEN if site in self.unseen else 1
        elif digits.isdigit() and len(digits) <= len(str(LARGEST_SUM)) + 1:
            # Too large for a sum: either misprinted, or one stroke of it is no digit.
            yield int(digits), TOO_LARGE
            for part in {int(digits[1:] or 0), int(digits[:-1] or 0)}:
                if 0 < part <= LARGEST_SUM:
                    yield part, TOO_LARGE

    def puzzle(self, picked: Picked) -> Kakuro:
        opened = {site.cell for site, value in picked.items() if value == "open"}
        filled = frozenset(product(range(self.width), range(self.height))) - opened
        clues = []
        for (x, y, direction), value in picked.items():
            if isinstance(value, int) and (x, y) in filled:
                dx, dy = STEPS[direction]
                if (x + dx, y + dy) in opened:
                    clues.append(Clue(x, y, direction, value))
        return Kakuro(self.width, self.height, filled, tuple(clues))

    def clues(self, picked: Picked) -> list[Site]:
        clued = self.puzzle(picked).clue_at
        return [site for site in self.boxes if site in clued]

    def anomalies(self, picked: Picked) -> list[Site]:
        puzzle, odd = self.puzzle(picked), []
        for direction, written in zip(DIRECTIONS, self._written):
            dx, dy = STEPS[direction]
            for x, y in sorted(puzzle.filled):
                is_long = all(puzzle.is_open((x + n * dx, y + n * dy)) for n in (1, 2))
                is_written = written[self.on_grid((x, y))[::-1]] == 1
                if (is_long or is_written) and (x, y, direction) not in puzzle.clue_at:
                    odd.append(Site(x, y, direction))
        return odd


def _side(box: Box, direction: str) -> float:
    """Returns how far `box` is on the side of the diagonal where clues of `direction` stand."""
    return box.x - box.y if direction == "h" else box.y - box.x


def _clue_height(ink: Ink, grid: Grid) -> float:
    """Returns the commonest height of a digit.

    The first row and column count more, since they hold only clues.
    """
    heights = []
    for x, y in product(range(1, grid.columns - 1), range(1, grid.rows - 1)):
        for digit in ink.digits((x, y)):
            if digit.height >= TALLEST_CLUE or ((x, y), digit) in ink.wedges:
                continue
            if min(x, y) == 1:
                heights += [digit.height] * FIRST_LINE_VOTES
            elif abs(digit.x - digit.y) > OFF_CENTRE:
                heights.append(digit.height)
    if not heights:
        return USUAL_CLUE
    sizes = np.array(heights)
    alike = abs(np.log(sizes[:, None] / sizes)) < HEIGHT_TOLERANCE
    support = alike.sum(1) * sizes
    return float(sizes[support.argmax()])


def _without_strays(is_open: Array, written: Evidence) -> Array:
    """Removes specks, and open regions that no clue leads into, such as the page's margin."""
    _, regions = cv2.connectedComponents(is_open.astype(np.uint8), connectivity=4)
    sizes = np.bincount(regions.ravel())
    after_across = np.roll(written.across * ~is_open, 1, 1) > 0
    after_down = np.roll(written.down * ~is_open, 1, 0) > 0
    is_clued = np.isin(regions, regions[is_open & (after_across | after_down)])
    return is_open & is_clued & (sizes[regions] >= FEWEST_IN_REGION)
