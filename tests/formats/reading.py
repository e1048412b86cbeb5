"""These are the two small puzzles that the readers' tests spell, and two ways to read a text."""

import pytest

import kakuro_smt as ks
from kakuro_smt.inputs.loading import read_all

GRID = "\\ 4\\ 11\\\n\\3 _ _\n\\12 _ _\n"
CLUES = "3 3\n0 0 x 0\n1 0 v 4\n2 0 v 11\n0 1 h 3\n0 2 h 12\n"
TINY = ks.Kakuro(
    3,
    3,
    frozenset({(0, 0)}),
    (ks.Clue(1, 0, "v", 4), ks.Clue(2, 0, "v", 11), ks.Clue(0, 1, "h", 3), ks.Clue(0, 2, "h", 12)),
)
CAGES = "3+ A1 B1\n3/ C1 C2\n1- A2 A3\n6x B2 B3 C3\n"
THREE = ks.KenKen(
    3,
    (
        ks.Cage(3, "+", ((0, 0), (1, 0))),
        ks.Cage(3, "/", ((2, 0), (2, 1))),
        ks.Cage(1, "-", ((0, 1), (0, 2))),
        ks.Cage(6, "*", ((1, 1), (1, 2), (2, 2))),
    ),
)


def read(text, format=None):
    """Returns the only puzzle of a text, and its warnings."""
    [reading] = read_all(text, format)
    return reading.puzzle, reading.warnings


def refusal(text, format=None):
    """Returns the error for a text, without the example of its format that may end the message."""
    with pytest.raises(ks.InputError) as caught:
        read_all(text, format)
    return str(caught.value).partition(" (this looks like")[0]
