"""Kakuro layouts that look published: symmetric, connected, with runs of 2 to 9 cells."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import product

from ..core.errors import InputError
from ..core.puzzle.model import Cell, Kakuro
from .dice import Dice

_LEAST_OPEN = 0.6
_LEAST_MEAN_RUN = 3.0
"""From 10 x 10 up. Much above this, few fillings are unique."""
LEAST_MEAN_RUN_IF_SMALL = 2.5
FULL_SIDE = 10
"""A board with a shorter side has no room for long runs."""
_SPARE, _SPARE_AT_RANDOM = 0.1, 0.15
"""A layout aims this far above the least mean run, so that it can take a few more blocks."""
_TOLERANCE = 0.5
"""How far above its aim the mean run may stay when no more blocks fit."""
_MOST_BLOCKED_AT_ONCE = 6
_TOO_LONG_BONUS = 50
"""A cell in a run of more than nine is blocked first."""
_LEAST_LUCK = 0.3
_RANKINGS = 40
"""The cells are ranked anew each time that one in so many has been blocked."""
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
    """`cells` without `cell`, its mirror image, and the one-cell runs that this leaves."""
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
    """The open cells once `cell` is blocked, if they still make a good layout."""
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


def _roominess(cells: set[Cell], dice: Dice, cell: Cell) -> float:
    across, down = _lengths(cells, cell)
    bonus = _TOO_LONG_BONUS if max(across, down) > 9 else 0
    return (across * down + bonus) * (_LEAST_LUCK + dice.random())


def _attempt(width: int, height: int, dice: Dice, tick: Callable[[], None]) -> set[Cell] | None:
    """Blocks go where the runs are longest, until the mean run is short enough."""
    inner = [(x, y) for y in range(1, height) for x in range(1, width)]
    cells = set(inner)
    enough = _least_mean_run(width, height) + _SPARE + _SPARE_AT_RANDOM * dice.random()
    while True:
        before = len(cells)
        ranked = sorted(filter(cells.__contains__, inner), key=partial(_roominess, cells, dice))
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
    return Kakuro(width, height, frozenset(set(product(range(width), range(height))) - cells), ())


def random_layout(width: int, height: int, dice: Dice, tick: Callable[[], None]) -> Kakuro:
    """The top row and the left column hold clues. The symmetry is that of the cells inside them."""
    # Any block would cut a strip of two inner cells in two, and a long one needs a block.
    is_strip = min(width, height) == 3 and max(width, height) > 9
    for _ in range(0 if is_strip else _ATTEMPTS):
        if cells := _attempt(width, height, dice, tick):
            return layout_of(width, height, cells)
    raise InputError(f"found no symmetric, connected {width}x{height} layout with runs of 2 to 9")


def tightened(layout: Kakuro, among: Iterable[Cell], dice: Dice) -> Kakuro | None:
    """The layout with one of the cells `among` blocked, if one can be."""
    cells = set(layout.cells)
    for cell in sorted(among, key=partial(_roominess, cells, dice), reverse=True):
        if left := _with_block(cells, cell, layout.width, layout.height):
            return layout_of(layout.width, layout.height, left)
    return None


def framed(pattern: Kakuro) -> Kakuro:
    """A setter's pattern without its clues, and with room for new ones above and to the left."""
    if long := [run for run in pattern.runs if len(run.cells) > 9]:
        raise InputError(f"in the layout, the {long[0]} has more than 9 cells")
    dx, dy = (int(any(cell[axis] == 0 for cell in pattern.cells)) for axis in (0, 1))
    cells = {(x + dx, y + dy) for x, y in pattern.cells}
    return layout_of(pattern.width + dx, pattern.height + dy, cells)
