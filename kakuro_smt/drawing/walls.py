"""The walls between a KenKen's cages, for its drawing and for its text."""

from collections.abc import Callable

from ..core.puzzle.model import Cell, KenKen


def wall_test(puzzle: KenKen) -> Callable[[Cell, Cell], bool]:
    """Tells whether a wall parts two cells. They may lie outside the board."""
    cage_of = {cell: cage for cage in puzzle.cages for cell in cage.cells}
    return lambda a, b: cage_of.get(a) is not cage_of.get(b)
