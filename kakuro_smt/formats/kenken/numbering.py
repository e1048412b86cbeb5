"""This module lists the ways in which the numbers of a cage list may stand for targets and cells.

The cell in row 1 and column 2 of a 4 x 4 may be written `1 2`, `2 3`, `12`, `C2`, `6` or `7`.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import isqrt

from ...core.puzzle.model import Cage, Cell
from ..text.sections import Size
from .operators import Terms

Places = list[list[Cell]]
"""This holds the cells of each cage."""


def misfit(size: int, cages: list[Cage]) -> int:
    """Returns how many cells are in no cage, in a second one, or off the board."""
    cells = [cell for cage in cages for cell in cage.cells]
    covered = len({(x, y) for x, y in cells if x < size and y < size})
    return size * size - covered + len(cells) - covered


def interpretations(
    terms: list[Terms], stated: Size | None, column_first: bool = False
) -> Iterator[tuple[int, list[Cage]]]:
    """Yields a size and cages for each place of the target, first or last, and each numbering."""
    ends = [(0, slice(1, None)), (-1, slice(None, -1))]
    if any(_follows_first(t) and len(t.values) > 2 and t.values[0].isdigit() for t in terms):
        del ends[1]  # an operator follows the first number, so that is the target
    for end, rest in ends:
        if all(line.values[end].isdigit() for line in terms):
            for places in _numberings([line.values[rest] for line in terms], stated, column_first):
                size = stated.numbers[0] if stated else _side(sum(map(len, places)))
                yield size, [t.cage(t.values[end], cells) for t, cells in zip(terms, places)]


def _follows_first(terms: Terms) -> bool:
    """Returns whether the operator stands right after the first value, and nowhere before."""
    return (terms.sign, 1) in terms.signs and (terms.sign, 0) not in terms.signs


def _side(cells: int) -> int:
    """Returns the side of the smallest square that holds this many cells, or all but one."""
    return isqrt(max(cells - 2, 0)) + 1 if cells > 2 else 1


def _numberings(
    lines: Sequence[Sequence[str]], stated: Size | None, column_first: bool
) -> Iterator[Places]:
    words = list(chain(*lines))
    if not any(map(str.isdigit, words)):  # B3: the letter is the column
        first = min(1, *(int(word[1:]) for word in words))
        yield [[(ord(w[0]) - ord("a"), int(w[1:]) - first) for w in line] for line in lines]
    if not all(map(str.isdigit, words)):
        return
    numbers = [list(map(int, line)) for line in lines]
    if all(len(line) == 1 + 2 * line[0] for line in numbers):  # the count of cells comes first
        yield _pairs([line[1:] for line in numbers], column_first)
    if all(len(line) % 2 == 0 for line in numbers):
        yield _pairs(numbers, column_first)
    if all(len(word) == 2 for word in words):  # 01: a row and a column
        yield _pairs([list(map(int, "".join(line))) for line in lines], column_first)
    size, first = stated.numbers[0] if stated else _side(len(words)), _first(numbers)
    if size and 2 * len(set(words)) > len(words):  # row by row, a number for each cell
        yield [[((n - first) % size, (n - first) // size) for n in line] for line in numbers]


def _pairs(lines: list[list[int]], column_first: bool) -> Places:
    first = _first(lines)
    column, row = (0, 1) if column_first else (1, 0)
    pairs = (zip(line[column::2], line[row::2]) for line in lines)
    return [[(x - first, y - first) for x, y in line] for line in pairs]


def _first(lines: list[list[int]]) -> int:
    return 0 if any(0 in line for line in lines) else 1
