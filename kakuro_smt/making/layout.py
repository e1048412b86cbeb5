"""This module makes Kakuro layouts of the style `classic`.

Like a published grid, a layout is connected, is symmetric under a half turn, and has runs of 2 to 9
cells. It starts with every inner cell open, and blocks are added where the runs are longest. The
inner cells are those below the top row and right of the left column, which hold only clues.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import product

from ..core.errors import InputError
from ..core.puzzle.model import Cell, Kakuro
from .stable_random import StableRandom

_LEAST_OPEN = 0.6
"""At least this share of the inner cells stays open."""
_LEAST_MEAN_RUN = 3.0
"""From 10x10 up, runs are at least this long on average. Much longer ones are rarely unique."""
LEAST_MEAN_RUN_IF_SMALL = 2.5
FULL_SIDE = 10
"""A board with a side below this has no room for long runs, and gets the lower mean."""
_SPARE, _SPARE_AT_RANDOM = 0.1, 0.15
"""A new layout aims this far above the least mean run, so that blocks can be added later."""
_TOLERANCE = 0.5
"""When no more blocks fit, the mean run may stay this far above its aim."""
_MOST_BLOCKED_AT_ONCE = 6
"""A new block may close at most this many cells, including those that it cuts off."""
_TOO_LONG_BONUS = 50
"""This is added to the priority of a cell in a run of more than nine, which must get a block."""
_LEAST_RANDOM_FACTOR = 0.3
"""A cell's priority is multiplied by a random number from this to 1 more than this."""
_RANKINGS = 40
"""The cells are ranked anew each time that more than this fraction (1/40) has been blocked."""
_ATTEMPTS = 300
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


def _length(cells: set[Cell], cell: Cell, dx: int, dy: int) -> int:
    length = 1
    for sign in (1, -1):
        x, y = cell[0] + sign * dx, cell[1] + sign * dy
        while (x, y) in cells:
            length += 1
            x, y = x + sign * dx, y + sign * dy
    return length


def _lengths(cells: set[Cell], cell: Cell) -> tuple[int, int]:
    """Returns the lengths of the across run and the down run through `cell`."""
    return _length(cells, cell, 1, 0), _length(cells, cell, 0, 1)


def _mean_run(cells: set[Cell]) -> float:
    runs = sum([((x - 1, y) not in cells) + ((x, y - 1) not in cells) for x, y in cells])
    return 2 * len(cells) / runs


def _connected(cells: set[Cell]) -> bool:
    unseen = set(cells)
    stack = [unseen.pop()]
    while stack:
        x, y = stack.pop()
        for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if near in unseen:
                unseen.remove(near)
                stack.append(near)
    return not unseen


def _blocked(cells: set[Cell], cell: Cell, width: int, height: int) -> set[Cell]:
    """Returns `cells` without `cell`, its mirror image, and any one-cell runs that this leaves."""
    left, waiting = set(cells), [cell]
    while waiting:
        x, y = waiting.pop()
        left -= {(x, y), (width - x, height - y)}
        near = ((x + dx, y + dy) for dx, dy in _SIDES)
        waiting += [other for other in near if other in left and 1 in _lengths(left, other)]
    return left


def _least_mean_run(width: int, height: int) -> float:
    return _LEAST_MEAN_RUN if min(width, height) >= FULL_SIDE else LEAST_MEAN_RUN_IF_SMALL


def _with_block(cells: set[Cell], cell: Cell, width: int, height: int) -> set[Cell] | None:
    """Returns the open cells once `cell` is a block, or None if that would spoil the layout."""
    left = _blocked(cells, cell, width, height)
    if (
        len(left)
        >= max(len(cells) - _MOST_BLOCKED_AT_ONCE, _LEAST_OPEN * (width - 1) * (height - 1))
        # A blank outer row or column would make the puzzle smaller than it was asked to be.
        and min(x for x, _ in left) == 1 == min(y for _, y in left)
        and _mean_run(left) >= _least_mean_run(width, height)
        and _connected(left)
    ):
        return left
    return None


def _block_priority(cells: set[Cell], rng: StableRandom, cell: Cell) -> float:
    """Returns how much a cell needs a block: the product of its runs' lengths, with noise."""
    across, down = _lengths(cells, cell)
    bonus = _TOO_LONG_BONUS if max(across, down) > 9 else 0
    return (across * down + bonus) * (_LEAST_RANDOM_FACTOR + rng.random())


def _attempt(
    width: int, height: int, rng: StableRandom, tick: Callable[[], None]
) -> set[Cell] | None:
    """Adds blocks until the runs are short enough.

    Returns the open cells, or None at a dead end.
    """
    inner = [(x, y) for y in range(1, height) for x in range(1, width)]
    cells = set(inner)
    enough = _least_mean_run(width, height) + _SPARE + _SPARE_AT_RANDOM * rng.random()
    while True:
        before = len(cells)
        ranked = sorted(filter(cells.__contains__, inner), key=partial(_block_priority, cells, rng))
        too_long = any(max(_lengths(cells, cell)) > 9 for cell in ranked)
        if not too_long and _mean_run(cells) <= enough:
            return cells
        for cell in reversed(ranked):
            tick()
            if cell in cells and (left := _with_block(cells, cell, width, height)):
                cells = left
                if before - len(cells) > len(inner) // _RANKINGS:
                    break
        if len(cells) == before:
            return None if too_long or _mean_run(cells) > enough + _TOLERANCE else cells


def layout_of(width: int, height: int, cells: set[Cell]) -> Kakuro:
    """Returns the Kakuro without clues whose open cells are `cells`."""
    return Kakuro(width, height, frozenset(set(product(range(width), range(height))) - cells), ())


def random_layout(width: int, height: int, rng: StableRandom, tick: Callable[[], None]) -> Kakuro:
    """Returns a random layout. Its top row and left column are filled, to hold clues."""
    # A strip that is two cells wide and over nine long needs a block, which would disconnect it.
    is_strip = min(width, height) == 3 and max(width, height) > 9
    for _ in range(0 if is_strip else _ATTEMPTS):
        if cells := _attempt(width, height, rng, tick):
            return layout_of(width, height, cells)
    raise InputError(f"found no symmetric, connected {width}x{height} layout with runs of 2 to 9")


def tightened(layout: Kakuro, among: Iterable[Cell], rng: StableRandom) -> Kakuro | None:
    """Returns the layout with a block on one of the cells `among`, or None if none fits."""
    cells = set(layout.cells)
    for cell in sorted(among, key=partial(_block_priority, cells, rng), reverse=True):
        if left := _with_block(cells, cell, layout.width, layout.height):
            return layout_of(layout.width, layout.height, left)
    return None


def framed(pattern: Kakuro) -> Kakuro:
    """Returns a setter's pattern without its clues and digits.

    A filled row or column is added at the top or the left where a run would have no room for a
    clue.
    """
    if long := [run for run in pattern.runs if len(run.cells) > 9]:
        raise InputError(f"in the layout, the {long[0]} has more than 9 cells")
    dx, dy = (int(any(cell[axis] == 0 for cell in pattern.cells)) for axis in (0, 1))
    cells = {(x + dx, y + dy) for x, y in pattern.cells}
    return layout_of(pattern.width + dx, pattern.height + dy, cells)
