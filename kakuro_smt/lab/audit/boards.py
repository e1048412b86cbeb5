"""This module makes a puzzle from a grid of digits, and cuts a puzzle into smaller ones."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product, starmap

from ...core.puzzle.model import Cage, Cell, Clue, Kakuro, KenKen
from ...making.cages import Square
from ...making.filling import with_clues

Rows = Sequence[Sequence[int]]


def fitting(rows: Rows) -> Kakuro:
    """Returns the Kakuro whose clues are the sums of the runs in these rows. 0 is a filled cell.

    The digits need not obey the rules: `fitting([[4, 4]])` has the clues 8, 4 and 4.
    """
    grid = {(x, y): d for y, row in enumerate(rows, 1) for x, d in enumerate(row, 1) if d}
    width, height = 1 + max(map(len, rows)), 1 + len(rows)
    filled = frozenset(product(range(width), range(height))).difference(grid)
    layout = Kakuro(width, height, filled, ())
    return with_clues(layout, [grid[cell] for cell in layout.cells])


def one_row(digits: Sequence[int], total: int | None) -> Kakuro:
    """Returns one run with the across clue `total`, whose down clues force these digits."""
    puzzle = fitting([digits])
    down = [clue for clue in puzzle.clues if clue.direction == "v"]
    across = [] if total is None else [Clue(0, 1, "h", total)]
    return Kakuro(puzzle.width, puzzle.height, puzzle.filled, (*down, *across))


def transposed(puzzle: Kakuro) -> Kakuro:
    other = {"h": "v", "v": "h"}
    return Kakuro(
        puzzle.height,
        puzzle.width,
        frozenset((y, x) for x, y in puzzle.filled),
        tuple(Clue(y, x, other[direction], value) for x, y, direction, value in puzzle.clues),
        tuple((y, x, digit) for x, y, digit in puzzle.givens),
    )


def regions(puzzle: Kakuro, grid: Mapping[Cell, int]) -> Iterator[Kakuro]:
    """Yields each connected region of open cells, as a puzzle of its own that `grid` solves."""
    left = set(puzzle.cells)
    while left:
        region = [min(left)]
        left.remove(region[0])
        for x, y in region:  # The list grows as it is read.
            beside = left & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
            region += beside
            left -= beside
        columns, rows = (range(min(places), max(places) + 1) for places in zip(*region))
        yield fitting([[grid[x, y] if (x, y) in region else 0 for x in columns] for y in rows])


def with_givens(square: Square, cages: Iterable[Cage]) -> KenKen:
    """Returns the KenKen with these cages, and the digit of `square` given in each other cell."""
    kept = list(cages)
    caged = {cell for cage in kept for cell in cage.cells}
    givens = [Cage(digit, "g", (cell,)) for cell, digit in square.items() if cell not in caged]
    return KenKen(1 + max(x for x, _ in square), (*kept, *givens))


def moved(puzzle: KenKen, move: Callable[[int, int], Cell]) -> KenKen:
    """Returns the KenKen in which each cell (x, y) has gone to `move(x, y)`."""
    cages = (cage._replace(cells=tuple(starmap(move, cage.cells))) for cage in puzzle.cages)
    return KenKen(puzzle.size, tuple(cages))
