"""This module makes Kakuro layouts of the style `open`, with long runs and thin lines of blocks.

Such a layout is hard to give a unique solution. A long run has many orders of its digits, and in a
wide open area digits can change places without changing a sum. So simulated annealing moves the
blocks about until they break up those areas as well as the style's limits allow.

A set of cells is one integer here, with a bit for each cell, so that a few shifts judge a layout.
For example, `cells & (cells >> 1)` are the cells whose right neighbour is in the set too.
"""

from collections.abc import Callable, Iterable

from ..core.errors import InputError
from ..core.puzzle.model import Cell, Kakuro
from .layout import FULL_SIDE, LEAST_MEAN_RUN_IF_SMALL, layout_of
from .stable_random import StableRandom

LEAST_OPEN = 0.72
LEAST_MEAN_RUN = 3.4
_SPARE = 1.01
"""A new layout exceeds the two limits by this factor, so that blocks can be added later."""
_MOVES_PER_CELL = 40
_ATTEMPTS = 20

_OPEN_COSTS = {(2, 2): 2, (3, 3): 3, (2, 4): 1, (4, 2): 1, (10, 1): 50, (1, 10): 50}
"""Each rectangle of open cells with this width and height adds this much to the cost."""
_WALL_COSTS = {(3, 1): 2, (1, 3): 2, (4, 1): 4, (1, 4): 4}
"""Lines of blocks have a cost too. They make a unique puzzle easy to find, but dull to solve."""
_START_TEMPERATURE = 12
"""The first moves may raise the cost by up to this much. The allowance then falls to 0."""


class _BitBoard:
    """A bit board judges sets of cells in which (x, y) is the bit `y * width + x`.

    The left column is never open, so a run cannot wrap from one row into the next.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.places = [(x, y) for y in range(1, height) for x in range(1, width)]
        self.inner = self.bits(self.places)
        self._top_row = self.bits((x, 1) for x in range(1, width))
        self._left_column = self.bits((1, y) for y in range(1, height))
        small = min(width, height) < FULL_SIDE
        self._least_mean_run = LEAST_MEAN_RUN_IF_SMALL if small else LEAST_MEAN_RUN

    def bits(self, cells: Iterable[Cell]) -> int:
        return sum({1 << (y * self.width + x) for x, y in cells})

    def with_mirror(self, cell: Cell) -> int:
        """Returns the set of the cell and its image under a half turn."""
        return self.bits([cell, (self.width - cell[0], self.height - cell[1])])

    def layout(self, cells: int) -> Kakuro:
        chosen = {place for place in self.places if cells & self.bits([place])}
        return layout_of(self.width, self.height, chosen)

    def rectangles(self, cells: int, width: int, height: int) -> int:
        """Counts the rectangles of this size that lie wholly in `cells`."""
        for _ in range(width - 1):
            cells &= cells >> 1
        for _ in range(height - 1):
            cells &= cells >> self.width
        return cells.bit_count()

    def _beside(self, cells: int) -> int:
        return cells << 1 | cells >> 1

    def _above_or_below(self, cells: int) -> int:
        return cells << self.width | cells >> self.width

    def without_one_cell_runs(self, cells: int) -> int:
        while (kept := cells & self._beside(cells) & self._above_or_below(cells)) != cells:
            cells = kept
        return cells

    def _connected(self, cells: int) -> bool:
        reached, before = cells & -cells, 0
        while reached != before:
            before = reached
            reached |= cells & (self._beside(reached) | self._above_or_below(reached))
        return reached == cells

    def in_style(self, cells: int, spare: float = 1) -> bool:
        """Returns whether these open cells keep the style's limits, each multiplied by `spare`."""
        count = cells.bit_count()
        runs = 2 * count - self.rectangles(cells, 2, 1) - self.rectangles(cells, 1, 2)
        return (
            count >= spare * LEAST_OPEN * len(self.places)
            and 2 * count >= spare * self._least_mean_run * runs
            and not self.rectangles(self.inner & ~cells, 2, 2)
            # A blank outer row or column would make the puzzle smaller than it was asked to be.
            and bool(cells & self._top_row and cells & self._left_column)
            and self._connected(cells)
        )

    def cost(self, cells: int) -> int:
        blocks = self.inner & ~cells
        areas = sum(cost * self.rectangles(cells, *size) for size, cost in _OPEN_COSTS.items())
        walls = sum(cost * self.rectangles(blocks, *size) for size, cost in _WALL_COSTS.items())
        return areas + walls


def _moved(board: _BitBoard, cells: int, rng: StableRandom) -> int:
    """Returns `cells` with a random cell, perhaps a neighbour, and their mirror images toggled."""
    x, y = rng.pick(board.places)
    near = (x + rng.below(3) - 1, y + rng.below(3) - 1)
    changed = (board.with_mirror((x, y)) | board.with_mirror(near)) & board.inner
    return board.without_one_cell_runs(cells ^ changed)


def _annealed(board: _BitBoard, rng: StableRandom, tick: Callable[[], None]) -> int:
    cells, cost = board.inner, board.cost(board.inner)
    moves = _MOVES_PER_CELL * len(board.places)
    for left in range(moves, 0, -1):
        tick()
        moved = _moved(board, cells, rng)
        allowed = cost + _START_TEMPERATURE * rng.random() * left / moves
        if (moved_cost := board.cost(moved)) <= allowed and board.in_style(moved, _SPARE):
            cells, cost = moved, moved_cost
    return cells


def open_layout(width: int, height: int, rng: StableRandom, tick: Callable[[], None]) -> Kakuro:
    """Returns a symmetric, connected layout with runs of 2 to 9 cells and no 2x2 of blocks."""
    board = _BitBoard(width, height)
    for _ in range(_ATTEMPTS):
        cells = _annealed(board, rng, tick)
        if not board.rectangles(cells, 10, 1) and not board.rectangles(cells, 1, 10):
            return board.layout(cells)
    raise InputError(f"found no symmetric, connected {width}x{height} layout with runs of 2 to 9")


def tightened_in_style(layout: Kakuro, among: Iterable[Cell], rng: StableRandom) -> Kakuro | None:
    """Returns the cheapest layout with a block on a cell of `among`, or None if none fits."""
    board = _BitBoard(layout.width, layout.height)
    cells = board.bits(layout.cells)
    blocked = (cells & ~board.with_mirror(cell) for cell in rng.shuffled(among))
    allowed = filter(board.in_style, map(board.without_one_cell_runs, blocked))
    best = min(allowed, key=board.cost, default=None)
    return None if best is None else board.layout(best)
