"""This module quickly reads a clue list, a cage list or two squares in their plainest layout.

Most files come from a program, and have no title, comment or odd spelling. One regular expression
checks that, and then the numbers need only be converted. Any other text, and any text with a fault,
is left to the general readers, which give the same puzzle or name the fault.
"""

import re
from typing import cast

from ..core.errors import PuzzleError
from ..core.puzzle.model import Cage, Cell, Clue, Kakuro, KenKen, Operator, Puzzle

_MAX_LENGTH = 2**21
"""The largest board fits in this many characters. A longer text may be past one of the limits."""
_CLUE_LIST = r"(?a)\d{1,3} \d{1,3}\n(?:\d{1,3} \d{1,3} (?:[hv] \d\d?|x 0)\n)+"
_CAGE_LIST = r"(?a)\d\d?\n(?:[1-9]\d{0,99} [-+*/g?](?: \d\d? \d\d?)+\n)+"
_TWO_SQUARES = r"(?a)(\d\d?) \1\n(?:(?:[1-9]\d{0,99}[-+*/x]?|[-.])(?: *\n| +))+"
_MULTIPLY = str.maketrans("x", "*")


def plain_puzzle(data: str | bytes) -> Puzzle | None:
    """Returns the puzzle, or None if the text is for the general readers."""
    if len(data) > _MAX_LENGTH or not data.isascii():
        return None
    text = data if isinstance(data, str) else data.decode()
    text = text.replace("\r\n", "\n").rstrip("\n") + "\n"
    try:
        if re.fullmatch(_CLUE_LIST, text) and not _repeats_a_line(text):
            return _kakuro(text.split())
        if re.fullmatch(_CAGE_LIST, text):
            return _kenken(text.splitlines())
        if re.fullmatch(_TWO_SQUARES, text) and not ("x" in text and "*" in text):
            return _from_squares([line.split() for line in text.translate(_MULTIPLY).splitlines()])
    except PuzzleError:
        pass
    return None


def _repeats_a_line(text: str) -> bool:
    return len(set(text.splitlines())) < text.count("\n")


def _kakuro(words: list[str]) -> Kakuro:
    """After the two words of the size, each line has four."""
    xs, ys, values = (list(map(int, words[start::4])) for start in (2, 3, 5))
    entries = zip(xs, ys, words[4::4], values)
    clues = tuple([Clue._make(entry) for entry in entries if entry[2] != "x"])
    return Kakuro(int(words[0]), int(words[1]), frozenset(zip(xs, ys)), clues)


def _kenken(lines: list[str]) -> KenKen:
    cages = []
    for target, op, *places in map(str.split, lines[1:]):
        rows, columns = map(int, places[::2]), map(int, places[1::2])
        cages.append(Cage(int(target), cast(Operator, op), tuple(zip(columns, rows))))
    return KenKen(int(lines[0]), tuple(cages))


def _from_squares(lines: list[list[str]]) -> KenKen | None:
    """The size is followed by a square of clues, and then by a square of cage numbers."""
    size, rows = int(lines[0][0]), lines[1:]
    if [len(row) for row in rows] != [size] * (2 * size):
        return None
    members: dict[str, list[Cell]] = {}
    clues = []
    for y, (clue_row, number_row) in enumerate(zip(rows, rows[size:])):
        for x, (clue, number) in enumerate(zip(clue_row, number_row)):
            members.setdefault(number, []).append((x, y))
            if clue not in ("-", "."):
                clues.append((clue, number))
    if not "".join(members).isdigit() or all(clue.isdigit() for clue, _ in clues):
        return None  # only the general reader works out which square is which
    cages = []
    for clue, number in clues:
        target, op = (clue, "?") if clue.isdigit() else (clue[:-1], clue[-1])
        cages.append(Cage(int(target), cast(Operator, op), tuple(members[number])))
    return KenKen(size, tuple(cages))
