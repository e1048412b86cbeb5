"""This module writes a grid as a spreadsheet saves it. Such a file is read like any other grid."""

from ...core.puzzle.model import Kakuro
from .grid import check_fits_a_grid, read, spelled

__all__ = ["read", "write"]


def write(puzzle: Kakuro) -> list[str]:
    """Leaves out the title, so that no user's text can become a formula in a spreadsheet."""
    check_fits_a_grid(puzzle)
    is_framed = all(x and y for x, y in puzzle.cells)  # or else empty fields could pass for padding
    return [",".join(row) for row in spelled(puzzle, "" if is_framed else "_")]
