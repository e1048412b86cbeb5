"""This module compares the total of a Kakuro's across clues with the total of its down clues.

Each is the sum of all the digits of the solution, so they must be equal. If they are, a stray sign
in the file has not replaced a digit of a clue.
"""

from collections.abc import Sequence
from functools import cache
from string import digits

from ...core.puzzle.model import Kakuro
from ..text.source import NumberedLine
from ..text.strays import PUNCTUATION, StraySign, checked_signs


def excess_across(puzzle: Kakuro) -> int:
    """Returns by how much the across clues add up to more than the down clues."""
    return sum(clue.value if clue.direction == "h" else -clue.value for clue in puzzle.clues)


def totals_agree(puzzle: Kakuro) -> bool:
    return excess_across(puzzle) == 0 and all(run.clue for run in puzzle.runs)


def stray_warnings(puzzle: Kakuro, lines: Sequence[NumberedLine], signs: str) -> tuple[str, ...]:
    """Refuses a stray one of `signs` in the lines, or only warns if it can hide nothing."""
    is_intact = cache(lambda: totals_agree(puzzle))
    return checked_signs(lines, signs, lambda stray: _hides_nothing(stray) or is_intact())


def _hides_nothing(stray: StraySign) -> bool:
    """Returns whether the sign is punctuation beside two digits, which make a whole clue."""
    before, after = stray.text[: stray.place], stray.text[stray.place + 1 :]
    on_the_left = len(before) - len(before.rstrip(digits))
    on_the_right = len(after) - len(after.lstrip(digits))
    return stray.sign in PUNCTUATION and {on_the_left, on_the_right} == {0, 2}
