"""This module makes the traps for Kakuro.

A run of one cell forces its digit. So in a board of one row, the down clues give all the digits,
and the across run alone decides whether there is a solution. With the down clues 4 and 4 and the
across clue 8, there is none, and only the rule "no digit twice" says so.

A program gets only puzzles with one solution, so such a row cannot catch it. For programs there are
small blocks of open cells, in which a search that lacks a rule meets a wrong grid first.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...core.job import Job, nothing
from ...core.puzzle.combinations import sum_range
from ...core.puzzle.model import Clue, Kakuro
from ...making.kakuro import draft_kakuro
from ...making.layout import random_layout, tightened
from ...making.stable_random import StableRandom
from .boards import Rows, fitting, one_row, transposed
from .kakuro_boards import every_combination, grids_by_broken_rule, packed
from .traps import (
    BOUNDS,
    ORDINARY,
    OUT_OF_REACH,
    Trap,
    is_quick,
    trap_of,
    with_many_solutions,
)

TopicAndKakuro = tuple[str, Kakuro]

_DIGITS = range(1, 10)
_REPEATS, _SUMS, _LAYOUT = "repeated digits", "sums of 1 to 9 cells", "shapes of the board"
_TWO_CLUES, _LARGE = "cells with two clues", "large boards"
_BLOCKS = ((2, 0), (3, 0), *((2, tail) for tail in range(1, 8)))
"""Each pair is the width of a block of two rows, and how many more cells its top row has."""
_FILLS_PER_BLOCK = 200
"""This many random fills of each block are tried, and the best are taken."""
_LARGE_SIDE = 40
"""This bounds the large boards, whatever --sizes allows."""
_MIDDLING = ((1, 4, 6, 9), (4, 6, 9, 1), (6, 9, 1, 4), (9, 1, 4, 6))
"""With the clue 20 in each row and column, this block has millions of solutions."""
_ORDINARY_BOARDS = ((5, 5),) * 8 + ((6, 6), (7, 6), (6, 7), (7, 7), (8, 8)) * 4


def kakuro_traps(
    rng: StableRandom, side: int, all_rules: bool, for_formula: bool
) -> Iterator[Trap]:
    """Yields all the traps for Kakuro. No board is wider or higher than `side`."""
    ordinary = list(ordinary_puzzles(rng, side))
    puzzles = [*single_runs(rng), *two_row_blocks(rng), *layouts(rng), *two_clue_cells()]
    puzzles += large_boards(rng, side, ordinary)
    if all_rules:
        puzzles += *optional_rules(), *clues_out_of_reach()
    for topic, puzzle in puzzles:
        if max(puzzle.width, puzzle.height) <= side:
            yield trap_of(topic, puzzle)
            yield trap_of(topic, transposed(puzzle))
    yield from ordinary
    yield from every_combination(rng, side, for_formula)
    if for_formula:
        yield with_many_solutions(fitting(_MIDDLING), rng)


def sample_puzzle() -> Kakuro:
    """Returns an oblong puzzle with one solution, in which no run has just one cell."""
    return fitting([[4, 2, 1], [9, 8, 6]])


def single_runs(rng: StableRandom) -> Iterator[TopicAndKakuro]:
    """Yields boards of one row, with an extreme sum, a wrong sum or a repeated digit."""
    for length in _DIGITS:
        for extreme in _DIGITS[:length], _DIGITS[-length:]:
            yield _SUMS, fitting([rng.shuffled(extreme)])
    for digits in [5], [2, 6], [7, 1, 4], [3, 9, 1, 6, 4], [9, 2, 7, 4, 6, 3, 8, 1]:
        yield _SUMS, one_row(digits, sum(digits) - 1)
        yield _SUMS, one_row(digits, sum(digits) + 1)
    yield _SUMS, one_row([9, 8, 7], 24 - 16)  # In four bits, 24 is the same as 8.
    for digits in [4, 4], [1, 5, 1], [9, 2, 9], [2, 6, 6], [7, 1, 3, 8, 7]:
        yield _REPEATS, fitting([digits])
    yield _REPEATS, fitting([[5, 2, 3, 4, 5, 6, 7, 8, 5]])  # These nine cells add up to 45.


def two_row_blocks(rng: StableRandom) -> Iterator[TopicAndKakuro]:
    """Yields, for each rule, the block with one solution and the most grids that break only it.

    A search meets the grids of the block's mirror image in the opposite order. So on one of the
    two, a program that lacks the rule finds a wrong grid before the right one.
    """
    for width, tail in _BLOCKS:
        best: dict[str, tuple[int, Rows]] = {}
        for _ in range(_FILLS_PER_BLOCK):
            top, bottom = _extreme_digits(width + tail, rng), _extreme_digits(width, rng)
            if any(a == b for a, b in zip(top, bottom)):
                continue
            counts = grids_by_broken_rule(top, bottom)
            if counts.pop("") == 1:
                for rule, count in counts.items():
                    best[rule] = max(best.get(rule, (0, [])), (count, [top, bottom]))
        for rule, (_, (upper, lower)) in sorted(best.items()):
            if not tail or rule == "across":
                topic = _REPEATS if rule in ("across", "below", "down") else BOUNDS
                yield topic, fitting([upper, lower])
                yield topic, fitting([upper[::-1], [*[0] * tail, *lower[::-1]]])
    # The sums 7 and 23 are the same in four bits.
    for rows in ([1, 2, 4], [6, 8, 9]), ([6, 8, 9], [1, 2, 4]):
        yield _SUMS, fitting(rows)


def _extreme_digits(length: int, rng: StableRandom) -> list[int]:
    """Picks low digits or high ones, whose sums have few combinations and so few solutions."""
    return rng.shuffled(rng.pick([_DIGITS, _DIGITS[::-1]])[: length + 1])[:length]


def layouts(rng: StableRandom) -> Iterator[TopicAndKakuro]:
    """Yields boards that test where a run begins and ends."""
    digit = rng.pick(_DIGITS[2:])
    yield _LAYOUT, fitting([[digit, 0, digit]])  # Two runs of a row may share a digit.
    yield _LAYOUT, fitting([[1, 3, 0, 3, 1], [2, 1, 0, 1, 2]])
    yield _LAYOUT, fitting([[1, 2, 0], [0, 0, 0], [0, 8, 9]])  # Filled cells end a run.
    yield _LAYOUT, fitting([[9, 7, 0], [8, 9, 6], [0, 8, 9]])
    yield _LAYOUT, fitting([[0, 0, 0, 0], [0, 1, 2, 0], [0, 3, 1, 0], [0, 0, 0, 0]])
    # (1,11) and (11,1) get one name if x and y are written with nothing between them.
    yield _LAYOUT, fitting([[*[0] * 10, 1, 2], *[[0]] * 9, [9], [8]])


def two_clue_cells() -> Iterator[TopicAndKakuro]:
    """Yields boards on which a solver goes wrong if it keeps only one of a cell's two clues."""
    # On a chequered board, each inner filled cell has two clues, and each run has one cell.
    chequered = fitting([[0, 5, 0, 3], [7, 0, 4, 0], [0, 6, 0, 8], [2, 0, 3, 0]])
    yield _TWO_CLUES, chequered
    pair = fitting([[0, 5], [7, 0]])
    clues = [clue._replace(value=6) if clue[:3] == (1, 1, "h") else clue for clue in pair.clues]
    yield _TWO_CLUES, replace(pair, clues=tuple(clues))


def large_boards(
    rng: StableRandom, side: int, ordinary: Sequence[Trap]
) -> Iterator[TopicAndKakuro]:
    """Yields a board that is full of runs, and one that has ordinary puzzles along its diagonal.

    No two of those puzzles share a row or a column, so a plain search solves one after the other.
    """
    inner = min(side, _LARGE_SIDE) - 1
    runs = [rng.shuffled(_DIGITS)[: 1 + rng.below(min(9, inner))] for _ in range(inner**2)]
    yield _LARGE, fitting(next(packed([[run] for run in runs], inner, inner - 2)))
    rows: list[list[int]] = []
    indent = 0
    for trap in rng.shuffled(ordinary):
        grid, width, height = trap.grid, trap.puzzle.width - 1, trap.puzzle.height - 1
        if indent + width <= inner and len(rows) + height <= inner:
            for y in range(1, height + 1):
                rows.append([0] * indent + [grid.get((x, y), 0) for x in range(1, width + 1)])
            indent += width
    yield _LARGE, fitting(rows)


def ordinary_puzzles(rng: StableRandom, side: int) -> Iterator[Trap]:
    """Yields puzzles as `generate` makes them. They find bugs in how a board is read and stored."""
    for width, height in _ORDINARY_BOARDS:
        while True:
            layout = random_layout(min(width, side), min(height, side), rng, nothing)
            puzzle = draft_kakuro(layout, tightened, "easy", rng, Job())
            if puzzle and is_quick(puzzle) and is_quick(transposed(puzzle)):
                yield trap_of(ORDINARY, puzzle)
                break


def optional_rules() -> Iterator[TopicAndKakuro]:
    """Yields boards with given digits or runs without a clue, which only `--all-rules` asks for."""
    for digits in [1, 9], [4, 4], [3, 7, 3]:
        yield "runs without a clue", one_row(digits, None)
    yield "runs without a clue", Kakuro(2, 1, frozenset({(0, 0)}), ())
    open_pair = Kakuro(3, 1, frozenset(), (Clue(0, 0, "h", 10),))
    yield "runs without a clue", open_pair
    for givens in ((1, 0, 1),), ((2, 0, 1),), ((1, 0, 5),), ((1, 0, 3), (2, 0, 6)):
        yield "given digits", replace(open_pair, givens=givens)
    yield "given digits", replace(fitting([[1, 9], [3, 5]]), givens=((2, 1, 9),))


def clues_out_of_reach() -> Iterator[TopicAndKakuro]:
    """Yields runs whose clue is just below their least sum, or just above their greatest."""
    for length in _DIGITS:
        least, most = sum_range(length, 9)
        if length > 1:
            yield OUT_OF_REACH, one_row(_DIGITS[:length], least - 1)
        yield OUT_OF_REACH, one_row(_DIGITS[-length:], most + 1)
