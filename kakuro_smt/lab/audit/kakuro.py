"""Traps for Kakuro.

A run of one cell forces its digit. So in a board of one row, the down clues give all the digits,
and the across run alone decides whether there is a solution. A program that prints an answer gets
only solvable puzzles; for it there are blocks, on which most models of a weak rule are wrong.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from ...core.puzzle.model import Clue, Kakuro
from ...making.dice import Dice
from ...making.filling import random_digits, with_clues

Draft = tuple[str, Kakuro]
Rows = Sequence[Sequence[int]]

_DIGITS = range(1, 10)
_BOUNDS, _REPEATS = "lowest and highest digit", "repeated digits"
_SUMS, _LAYOUT = "sums of 1 to 9 cells", "shapes of the board"
_BLOCKS = ((2, 0), (3, 0), (2, 1), (2, 7))
"""The width of a block of two rows, and by how many cells its top row is longer."""
_SAMPLES = 150
"""Random fills of each block, from which the best are taken."""


def kakuro_drafts(dice: Dice, all_rules: bool) -> Iterator[Draft]:
    """Each trap comes across and down."""
    drafts = [*_runs(dice), *_blocks(dice), *_layouts(dice)]
    if all_rules:
        drafts += _other_rules()
    for topic, puzzle in drafts:
        yield topic, puzzle
        yield topic, _transposed(puzzle)


def probe() -> Kakuro:
    """A puzzle in which no run has just one cell, and which is not square."""
    return _fitting([[4, 5, 1], [6, 3, 2]])


def _fitting(rows: Rows) -> Kakuro:
    """The puzzle whose clues are the sums of these rows and their columns. 0 is a filled cell."""
    grid = {(x, y): d for y, row in enumerate(rows, 1) for x, d in enumerate(row, 1) if d}
    width, height = 1 + max(map(len, rows)), 1 + len(rows)
    filled = frozenset(product(range(width), range(height))).difference(grid)
    layout = Kakuro(width, height, filled, ())
    return with_clues(layout, [grid[cell] for cell in layout.cells])


def _transposed(puzzle: Kakuro) -> Kakuro:
    other = {"h": "v", "v": "h"}
    return Kakuro(
        puzzle.height,
        puzzle.width,
        frozenset((y, x) for x, y in puzzle.filled),
        tuple(Clue(y, x, other[direction], value) for x, y, direction, value in puzzle.clues),
        tuple((y, x, digit) for x, y, digit in puzzle.givens),
    )


def _row(digits: Sequence[int], total: int | None) -> Kakuro:
    """Digits that their down clues force, with the across clue `total`."""
    puzzle = _fitting([digits])
    down = [clue for clue in puzzle.clues if clue.direction == "v"]
    return replace(puzzle, clues=(*down, *([Clue(0, 1, "h", total)] if total else [])))


def _runs(dice: Dice) -> Iterator[Draft]:
    for length in _DIGITS:
        for extreme in _DIGITS[:length], _DIGITS[-length:]:
            yield _SUMS, _fitting([dice.shuffled(extreme)])
    yield _SUMS, _fitting([[5]])
    for length in range(2, 9):
        yield _SUMS, _fitting([dice.shuffled(_DIGITS)[:length]])
    for digits in [5], [2, 6], [7, 1, 4], [3, 9, 1, 6, 4], [9, 2, 7, 4, 6, 3, 8, 1]:
        yield _SUMS, _row(digits, sum(digits) - 1)
        yield _SUMS, _row(digits, sum(digits) + 1)
    yield _SUMS, _row([9, 8, 7], 24 - 16)  # the same in four bits
    for digits in [4, 4], [1, 5, 1], [9, 2, 9], [2, 6, 6], [7, 1, 3, 8, 7]:
        yield _REPEATS, _fitting([digits])
    yield _REPEATS, _fitting([[5, 2, 3, 4, 5, 6, 7, 8, 5]])  # nine cells that add up to 45


def _blocks(dice: Dice) -> Iterator[Draft]:
    """For each weak rule, the block where a wrong model is likeliest, and its mirror image."""
    for width, tail in _BLOCKS:
        best: dict[str, tuple[float, Rows]] = {}
        for _ in range(_SAMPLES):
            top, bottom = dice.shuffled(_DIGITS)[: width + tail], dice.shuffled(_DIGITS)[:width]
            if any(a == b for a, b in zip(top, bottom)):
                continue
            counts = _models(top, bottom)
            for rule in counts.keys() - {""}:
                odds = counts[rule] / counts[""]
                best[rule] = max(best.get(rule, (0, [])), (odds, [top, bottom]))
        for rule, (_, (upper, lower)) in sorted(best.items()):
            if not tail or rule == "across":
                topic = _REPEATS if rule in ("across", "down") else _BOUNDS
                yield topic, _fitting([upper, lower])
                yield topic, _fitting([upper[::-1], [*[0] * tail, *lower[::-1]]])
    for rows in ([1, 2, 4], [9, 8, 6]), ([9, 8, 6], [1, 2, 4]):  # the same rows' sums in four bits
        yield _SUMS, _fitting(rows)


def _models(top: list[int], bottom: list[int]) -> dict[str, int]:
    """Counts the grids with the sums of this block, by the one rule that they break, if any."""
    width, counts = len(bottom), defaultdict[str, int](int)
    for start in product(range(11), repeat=width - 1):
        upper = [*start, sum(top[:width]) - sum(start), *top[width:]]
        lower = [a + b - digit for a, b, digit in zip(top, bottom, upper)]
        lowest, highest = min(upper + lower), max(upper + lower)
        if lowest < 0 or highest > 10:
            continue
        breaks = {
            "lowest": lowest == 0,
            "highest": highest == 10,
            "across": len(set(upper)) < len(upper) or len(set(lower)) < width,
            "down": any(a == b for a, b in zip(upper, lower)),
        }
        broken = [rule for rule, is_broken in breaks.items() if is_broken]
        if len(broken) <= 1:
            counts["".join(broken)] += 1
    return counts


def _layouts(dice: Dice) -> Iterator[Draft]:
    digit = dice.pick(_DIGITS[2:])
    yield _LAYOUT, _fitting([[digit, 0, digit]])  # a digit may repeat in two runs of a row
    yield _LAYOUT, _fitting([[1, digit, 0, digit, 1], [2, 1, 0, 1, 2]])
    yield _LAYOUT, _fitting([[1, 2, 0], [0, 0, 0], [0, 8, 9]])  # filled cells end a run
    yield _LAYOUT, _fitting([[9, 7, 0], [8, 9, 6], [0, 8, 9]])
    # (1,11) and (11,1) get one name if x and y are written with nothing between them.
    yield _LAYOUT, _fitting([[*[0] * 10, 1, 2], *[[0]] * 9, [9], [8]])
    steps = _fitting([[1, 1, 0, 0], [1, 1, 1, 0], [0, 0, 1, 1]])
    for _ in range(2):
        yield _LAYOUT, with_clues(steps, random_digits(steps, dice))


def _other_rules() -> Iterator[Draft]:
    for digits in [1, 9], [4, 4], [3, 7, 3]:
        yield "runs without a clue", _row(digits, None)
    yield "runs without a clue", Kakuro(2, 1, frozenset({(0, 0)}), ())
    open_pair = Kakuro(3, 1, frozenset(), (Clue(0, 0, "h", 10),))
    yield "runs without a clue", open_pair
    for givens in ((1, 0, 1),), ((2, 0, 1),), ((1, 0, 5),), ((1, 0, 3), (2, 0, 6)):
        yield "given digits", replace(open_pair, givens=givens)
    yield "given digits", replace(_fitting([[1, 9], [3, 5]]), givens=((2, 1, 9),))
