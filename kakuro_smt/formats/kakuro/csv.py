"""A grid as a spreadsheet saves it. It is read like any other grid."""

from ...core.puzzle.model import Kakuro
from .grid import check_writable, read, with_commas

__all__ = ["read", "write"]


def write(puzzle: Kakuro) -> list[str]:
    """No title is written, so no text of a file's can become a formula in a spreadsheet."""
    check_writable(puzzle)
    return with_commas(puzzle)
