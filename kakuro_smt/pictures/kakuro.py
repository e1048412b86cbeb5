"""A Kakuro from a straightened grid: where its sums are written, and what they may say."""

from collections.abc import Iterable, Iterator
from itertools import product

import cv2
import numpy as np

from ..core.puzzle.model import STEPS, Cell, Clue, Kakuro
from ..formats.doubts import Subject, Value
from .cells import Written, believable, best_layout, fit, settled
from .draft import Draft, Picked, Place, either
from .grid import Grid
from .ink import Box, Ink, usual_box, word
from .looks import Looks
from .pages import Array

DIRECTIONS: tuple[Subject, ...] = ("h", "v")
LARGEST_SUM = 45
TALLEST_CLUE = 0.55
FIRST_LINE_VOTES = 4
WIDEST_GAP = 0.75
"""Between two digits, in their heights. That of 11 is the widest."""
OFF_CENTRE = 0.14
"""A number that is this far from the diagonal belongs to one side of it."""
CENTRAL = 0.4
"""How much a number in the middle of a cell counts as a clue: it may be a player's."""


class KakuroDraft(Draft):
    """`grid` and `ink` have a spare cell on every side. `origin` is the puzzle's cell (0, 0)."""

    def __init__(self, grid: Grid, ink: Ink, looks: Looks) -> None:
        super().__init__(grid, ink)
        self._looks = looks
        self._height = _clue_height(ink, grid)
        self._strays = ink.slashes | ink.wedges
        self._words = {cell: self._words_in(cell) for cell in list(ink.marks)}
        self._written = believable(Written(self._evidence("h"), self._evidence("v")), looks)
        unique = {cells.tobytes(): cells for cells in looks.layouts(self._written.has_clue)}
        layouts = [np.zeros(self._written.across.shape, bool), *unique.values()]
        self.fit, self._open, self._board = best_layout(layouts, looks, self._written)

    def _words_in(self, cell: Cell) -> list[Box]:
        """The numbers of about a clue's height, each with the fragments of its digits."""
        parts = [
            mark
            for mark in self.ink.marks[cell]
            if mark.height > 0.35 * self._height and (cell, mark) not in self._strays
        ]
        digits = [d for d in self.ink.digits(cell) if 0.7 < d.height / self._height < 1.4]
        digits = [digit for digit in digits if digit in parts]
        words: list[Box] = []
        for seed in sorted(digits, key=lambda digit: abs(digit.height - self._height)):
            if not any(other.joined(seed) == other for other in words):
                words.append(word(seed, parts, WIDEST_GAP))
        return [box for box in words if box.width > 0.18 * self._height]

    def _evidence(self, direction: str) -> Array:
        """One half of `Written`."""
        written = np.zeros((self.grid.rows, self.grid.columns))
        for (x, y), words in self._words.items():
            side = max((_side(box, direction) for box in words), default=-1)
            if side > -OFF_CENTRE:
                is_first = (x if direction == "h" else y) == 1  # where no player writes
                written[y, x] = 1 if side > OFF_CENTRE else 0.9 if is_first else CENTRAL
        if (written == CENTRAL).sum() > 0.4 * self.width * self.height:
            written[written < 1] = 0  # a table of numbers, or a grid that is filled in
        return written

    def lay_out(self) -> None:
        is_open, costs = settled(self._open, self._board, self._looks, self._written)
        self._open = _without_strays(is_open, self._written)
        self.fit = fit(self._open, self._written)
        if not self._open.any() or self._is_a_table():
            return
        self._trim()
        left, top = self.origin
        for x, y in product(range(1, self.width), range(1, self.height)):
            kinds = ("open", "filled") if self._open[y + top, x + left] else ("filled", "open")
            self.options[Place(x, y, "cell")] = either(*kinds, costs[y + top, x + left])
        self._find_boxes()

    def _is_a_table(self) -> bool:
        """Whether the cells taken as filled are only cells with a number in the middle."""
        off_centre = self._written.has_clue & ~self._open
        numbered = (np.maximum(*self._written) > 0) & ~self._open
        plain = numbered & ~off_centre & self._looks.like(self._open)
        return bool(plain.sum() > 0.7 * numbered.sum())

    def _trim(self) -> None:
        """To the clues above and left of the open cells, and the filled lines below and right."""
        rows, columns = np.nonzero(self._open)
        left, top, right, bottom = columns.min() - 1, rows.min() - 1, columns.max(), rows.max()
        is_blank = np.ones_like(self._open)
        for x, y in self._words:
            is_blank[y, x] = not self._words[x, y]
        inside = np.zeros_like(self._open)
        inside[top : bottom + 1, left : right + 1] = True
        spare = is_blank & self._looks.like(inside & ~self._open & is_blank)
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
        """A box for each clue that a run may need. One with no number gets the usual box."""
        for direction in DIRECTIONS:
            found = {place: self._box(place) for place in self._starts(direction)}
            boxes = [box for box in found.values() if box]
            if boxes:
                usual = usual_box(boxes)
                for place, box in found.items():
                    self.wider[place] = usual
                    if box or not self.ink.is_blank(self.on_grid(place.cell), usual):
                        self.boxes[place] = box or usual
            self.unseen |= {place for place, box in found.items() if not box}

    def _starts(self, direction: Subject) -> Iterator[Place]:
        dx, dy = STEPS[direction]
        for x, y in product(range(self.width), range(self.height)):
            if self._may_be("filled", x, y) and self._may_be("open", x + dx, y + dy):
                yield Place(x, y, direction)

    def _may_be(self, kind: str, x: int, y: int) -> bool:
        return kind in self.options.get(Place(x, y, "cell"), ["filled"])

    def _box(self, place: Place) -> Box | None:
        words = self._words.get(self.on_grid(place.cell), [])
        words = [box for box in words if _side(box, place.subject) > -OFF_CENTRE]
        aside = [box for box in words if _side(box, place.subject) > OFF_CENTRE]
        return max(aside or words, key=lambda box: box.width * box.height, default=None)

    def meaning(self, place: Place, text: str) -> Iterable[tuple[Value, float]]:
        digits = text.strip("+-*/")  # an arrow, or a bit of the diagonal
        if not digits:
            yield None, 1 if place in self.unseen else 0.02
        elif digits.isdigit() and 0 < int(digits) <= LARGEST_SUM:
            yield int(digits), 0.3 if place in self.unseen else 1
        elif digits.isdigit() and len(digits) <= 3:
            # Too large for a sum: either misprinted, or one stroke of it is no digit.
            yield int(digits), 0.01
            for part in {int(digits[1:] or 0), int(digits[:-1] or 0)}:
                if 0 < part <= LARGEST_SUM:
                    yield part, 0.01

    def puzzle(self, picked: Picked) -> Kakuro:
        opened = {place.cell for place, value in picked.items() if value == "open"}
        filled = frozenset(product(range(self.width), range(self.height))) - opened
        clues = (
            Clue(x, y, direction, value)
            for (x, y, direction), value in picked.items()
            if isinstance(value, int)
            and (x, y) in filled
            and (x + STEPS[direction][0], y + STEPS[direction][1]) in opened
        )
        return Kakuro(self.width, self.height, filled, tuple(clues))

    def clues(self, picked: Picked) -> list[Place]:
        clued = self.puzzle(picked).clue_at
        return [place for place in self.boxes if place in clued]

    def oddities(self, picked: Picked) -> list[Place]:
        puzzle, odd = self.puzzle(picked), []
        for direction, written in zip(DIRECTIONS, self._written):
            dx, dy = STEPS[direction]
            for x, y in sorted(puzzle.filled):
                is_long = all(puzzle.is_open((x + n * dx, y + n * dy)) for n in (1, 2))
                is_written = written[self.on_grid((x, y))[::-1]] == 1
                if (is_long or is_written) and (x, y, direction) not in puzzle.clue_at:
                    odd.append(Place(x, y, direction))
        return odd


def _side(box: Box, direction: str) -> float:
    """How far `box` is on that side of the diagonal where the clues of `direction` stand."""
    return box.x - box.y if direction == "h" else box.y - box.x


def _clue_height(ink: Ink, grid: Grid) -> float:
    """The commonest height of a digit. The first row and column have clues alone."""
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
        return 0.25
    sizes = np.array(heights)
    support = (abs(np.log(sizes[:, None] / sizes)) < 0.1).sum(1) * sizes
    return float(sizes[support.argmax()])


def _without_strays(is_open: Array, written: Written) -> Array:
    """Without specks, and the regions that no clue leads into: margin, or blank filled cells."""
    _, regions = cv2.connectedComponents(is_open.astype(np.uint8), connectivity=4)
    after_across = np.roll(written.across * ~is_open, 1, 1) > 0
    after_down = np.roll(written.down * ~is_open, 1, 0) > 0
    is_clued = np.isin(regions, regions[is_open & (after_across | after_down)])
    return is_open & is_clued & (np.bincount(regions.ravel())[regions] > 2)
