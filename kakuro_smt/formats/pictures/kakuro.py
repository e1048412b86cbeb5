"""A Kakuro from a straightened grid: where its sums are written, and what they may say."""

from collections.abc import Iterable, Iterator
from itertools import product

import cv2
import numpy as np

from ...puzzle.model import STEPS, Cell, Clue, Kakuro
from ..reading import Subject, Value
from .cells import Looks, Written, best_layout, fit, settled
from .draft import Draft, Picked, Place, either
from .grid import Grid
from .ink import Box, Ink, word
from .pages import Array

DIRECTIONS: tuple[Subject, ...] = ("h", "v")
LARGEST_SUM = 45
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
        self._words = {cell: self._words_in(cell) for cell in list(ink.marks)}
        self._written = Written(self._evidence("h"), self._evidence("v"))
        unique = {cells.tobytes(): cells for cells in looks.layouts(self._written)}
        layouts = [np.zeros(self._written.across.shape, bool), *unique.values()]
        self.fit, self._open, self._board = best_layout(layouts, self._written)

    def _words_in(self, cell: Cell) -> list[Box]:
        digits = [d for d in self.ink.digits(cell) if 0.7 < d.height / self._height < 1.4]
        parts = [m for m in self.ink.marks[cell] if m.height > 0.45 * self._height]
        words: list[Box] = []
        for seed in sorted(digits, key=lambda digit: abs(digit.height - self._height)):
            if not any(other.joined(seed) == other for other in words):
                words.append(word(seed, parts, 0.55))
        return [box for box in words if box.width > 0.18 * self._height]

    def _evidence(self, direction: str) -> Array:
        written = np.zeros((self.grid.rows, self.grid.columns))
        for (x, y), words in self._words.items():
            side = max((_side(box, direction) for box in words), default=-1)
            if side > -OFF_CENTRE:
                written[y, x] = 1 if side > OFF_CENTRE else CENTRAL
        # Outside the grid there is other print, which must not count against a layout.
        for edge in (written[0], written[-1], written[:, 0], written[:, -1]):
            edge *= 0.9
        return written

    def lay_out(self) -> None:
        is_open, costs = settled(self._open, self._board, self._looks, self._written)
        self._open = _without_strays(is_open, self._written)
        self.fit = fit(self._open, self._written)
        if not self._open.any():
            return
        self._trim()
        left, top = self.origin
        for x, y in product(range(1, self.width), range(1, self.height)):
            kinds = ("open", "filled") if self._open[y + top, x + left] else ("filled", "open")
            self.options[Place(x, y, "cell")] = either(*kinds, costs[y + top, x + left])
        self._find_boxes()

    def _trim(self) -> None:
        """To the clues above and left of the open cells, and the filled lines below and right."""
        rows, columns = np.nonzero(self._open)
        left, top, right, bottom = columns.min() - 1, rows.min() - 1, columns.max(), rows.max()
        colours = self._looks.colours
        known = colours[top : bottom + 1, left : right + 1]
        known = known[~self._open[top : bottom + 1, left : right + 1]]

        def is_spare(line: Array) -> bool:
            return bool((abs(line[:, None] - known).max((2, 3)).min(1) < 0.08).all())

        while bottom + 2 < self.grid.rows and is_spare(colours[bottom + 1, left : right + 1]):
            bottom += 1
        while right + 2 < self.grid.columns and is_spare(colours[top : bottom + 1, right + 1]):
            right += 1
        while top > 1 and is_spare(colours[top - 1, left : right + 1]):
            top -= 1
        while left > 1 and is_spare(colours[top : bottom + 1, left - 1]):
            left -= 1
        self.origin = int(left), int(top)
        self.width, self.height = int(right - left + 1), int(bottom - top + 1)

    def _find_boxes(self) -> None:
        """A box for each clue that a run may need. One with no number gets the usual box."""
        for direction in DIRECTIONS:
            found = {place: self._box(place) for place in self._starts(direction)}
            boxes = [box for box in found.values() if box]
            if boxes:
                edges = np.array(boxes)
                usual = Box(*np.quantile(edges[:, :2], 0.2, 0), *np.quantile(edges[:, 2:], 0.8, 0))
                self.boxes |= {place: box or usual for place, box in found.items()}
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
        clued = {clue[:3] for clue in self.puzzle(picked).clues}
        return [place for place in self.boxes if place in clued]

    def oddities(self, picked: Picked) -> list[Place]:
        puzzle, odd = self.puzzle(picked), []
        clued = {clue[:3] for clue in puzzle.clues}
        for direction, written in zip(DIRECTIONS, self._written):
            dx, dy = STEPS[direction]
            for x, y in sorted(puzzle.filled):
                is_long = all(puzzle.is_open((x + n * dx, y + n * dy)) for n in (1, 2))
                is_written = written[self.on_grid((x, y))[::-1]] == 1
                if (is_long or is_written) and (x, y, direction) not in clued:
                    odd.append(Place(x, y, direction))
        return odd


def _side(box: Box, direction: str) -> float:
    """How far `box` is on that side of the diagonal where the clues of `direction` stand."""
    return box.x - box.y if direction == "h" else box.y - box.x


def _clue_height(ink: Ink, grid: Grid) -> float:
    """From the first rows and columns, where there are clues and few digits of a player."""
    heights = [
        digit.height
        for x, y in product(range(1, grid.columns - 1), range(1, grid.rows - 1))
        for digit in ink.digits((x, y))
        for _ in range(4 if min(x, y) == 1 else abs(digit.x - digit.y) > OFF_CENTRE)
        if digit.height < 0.55
    ]
    if not heights:
        return 0.25
    sizes = np.array(heights)
    support = (abs(np.log(sizes[:, None] / sizes)) < 0.1).sum(1) * sizes
    return float(sizes[support.argmax()])


def _without_strays(is_open: Array, written: Written) -> Array:
    """Without the regions that no clue leads into: they are margin, or blank filled cells."""
    _, regions = cv2.connectedComponents(is_open.astype(np.uint8), connectivity=4)
    follows_clue = (np.roll(written.across * ~is_open, 1, 1) > 0) | (
        np.roll(written.down * ~is_open, 1, 0) > 0
    )
    return is_open & np.isin(regions, regions[is_open & follows_clue])
