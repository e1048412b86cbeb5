"""A setter's pattern for the generator: any puzzle, or rows of `#` (filled) and `.` (open)."""

from ..errors import InputError
from ..puzzle.model import Kakuro, Puzzle, check_board
from . import read_puzzle
from .text import decode, located

_FILLED, _OPEN = "#xX*\\", "._-?oO0"


def read_pattern(data: bytes) -> Puzzle:
    """In such rows `#` starts no comment, so they are told apart before any other format."""
    lines = enumerate(decode(data).lstrip("\ufeff").splitlines(), 1)
    rows = [(number, "".join(line.split())) for number, line in lines if line.strip()]
    drawn = [(number, row) for number, row in rows if not row.strip(_FILLED + _OPEN)]
    if 2 * len(drawn) <= len(rows):
        return read_puzzle(data)
    width = len(drawn[0][1])
    with located(drawn[0][0]):
        check_board(width, len(drawn))
        for number, row in rows:
            if row.strip(_FILLED + _OPEN):
                if number > drawn[0][0] or sum(map(str.isalpha, row)) < 2:  # or else a title
                    raise InputError("a pattern has only # for filled and . for open", number)
            elif len(row) != width:
                raise InputError(f"ragged row: {len(row)} cells, but the first has {width}", number)
        signs = ((x, y, s) for y, (_, row) in enumerate(drawn) for x, s in enumerate(row))
        return Kakuro(width, len(drawn), frozenset((x, y) for x, y, s in signs if s in _FILLED), ())
