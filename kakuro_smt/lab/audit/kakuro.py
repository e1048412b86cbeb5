"""Traps for Kakuro.

A run of one cell forces its digit. So in a board of one row, the down clues give all the digits,
and the across run alone decides whether there is a solution. A program gets only puzzles with one
solution. For it there are blocks and ordinary puzzles, on which a weak rule lets in wrong answers.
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
"""The width of a block of two rows, and by how many cells its top row is longer."""
_SAMPLES = 200
"""So many random fills of each block are tried, and the best are taken."""
_LARGE_SIDE = 40
"""This bounds the large boards, whatever --sizes allows."""
_MIDDLING = ((1, 4, 6, 9), (4, 6, 9, 1), (6, 9, 1, 4), (9, 1, 4, 6))
"""With the clue 20 in each row and column, this block has millions of solutions."""
_ORDINARY_BOARDS = ((5, 5),) * 8 + ((6, 6), (7, 6), (6, 7), (7, 7), (8, 8)) * 4


def kakuro_traps(
    rng: StableRandom, side: int, all_rules: bool, for_formula: bool
) -> Iterator[Trap]:
    """No board is wider or higher than `side`."""
    ordinary = list(_ordinary(rng, side))
    puzzles = [*_runs(rng), *_blocks(rng), *_layouts(rng), *_two_clues()]
    puzzles += _large(rng, side, ordinary)
    if all_rules:
        puzzles += *_other_rules(), *_out_of_reach()
    for topic, puzzle in puzzles:
        if max(puzzle.width, puzzle.height) <= side:
            yield trap_of(topic, puzzle)
            yield trap_of(topic, transposed(puzzle))
    yield from ordinary
    yield from every_combination(rng, side, for_formula)
    if for_formula:
        yield with_many_solutions(fitting(_MIDDLING), rng)


def probe() -> Kakuro:
    """A puzzle with one solution, in which no run has just one cell, and which is not square."""
    return fitting([[4, 2, 1], [9, 8, 6]])


def _runs(rng: StableRandom) -> Iterator[TopicAndKakuro]:
    for length in _DIGITS:
        for extreme in _DIGITS[:length], _DIGITS[-length:]:
            yield _SUMS, fitting([rng.shuffled(extreme)])
    for digits in [5], [2, 6], [7, 1, 4], [3, 9, 1, 6, 4], [9, 2, 7, 4, 6, 3, 8, 1]:
        yield _SUMS, one_row(digits, sum(digits) - 1)
        yield _SUMS, one_row(digits, sum(digits) + 1)
    yield _SUMS, one_row([9, 8, 7], 24 - 16)  # the same in four bits
    for digits in [4, 4], [1, 5, 1], [9, 2, 9], [2, 6, 6], [7, 1, 3, 8, 7]:
        yield _REPEATS, fitting([digits])
    yield _REPEATS, fitting([[5, 2, 3, 4, 5, 6, 7, 8, 5]])  # nine cells that add up to 45


def _blocks(rng: StableRandom) -> Iterator[TopicAndKakuro]:
    """For each rule, the block with one solution and the most grids that break just that rule.

    A search meets the grids of the block's mirror image in the opposite order. So on one of the
    two, a program that lacks the rule finds a wrong grid before the right one.
    """
    for width, tail in _BLOCKS:
        best: dict[str, tuple[int, Rows]] = {}
        for _ in range(_SAMPLES):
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
    for rows in ([1, 2, 4], [6, 8, 9]), ([6, 8, 9], [1, 2, 4]):  # the sums agree in four bits
        yield _SUMS, fitting(rows)


def _extreme_digits(length: int, rng: StableRandom) -> list[int]:
    """Low digits or high ones, since their sums have few combinations and so few solutions."""
    return rng.shuffled(rng.pick([_DIGITS, _DIGITS[::-1]])[: length + 1])[:length]


def _layouts(rng: StableRandom) -> Iterator[TopicAndKakuro]:
    digit = rng.pick(_DIGITS[2:])
    yield _LAYOUT, fitting([[digit, 0, digit]])  # a digit may repeat in two runs of a row
    yield _LAYOUT, fitting([[1, 3, 0, 3, 1], [2, 1, 0, 1, 2]])
    yield _LAYOUT, fitting([[1, 2, 0], [0, 0, 0], [0, 8, 9]])  # filled cells end a run
    yield _LAYOUT, fitting([[9, 7, 0], [8, 9, 6], [0, 8, 9]])
    yield _LAYOUT, fitting([[0, 0, 0, 0], [0, 1, 2, 0], [0, 3, 1, 0], [0, 0, 0, 0]])
    # (1,11) and (11,1) get one name if x and y are written with nothing between them.
    yield _LAYOUT, fitting([[*[0] * 10, 1, 2], *[[0]] * 9, [9], [8]])


def _two_clues() -> Iterator[TopicAndKakuro]:
    """Boards on which a solver goes wrong if it keeps only one of the two clues of a cell."""
    # On a chequered board, each inner filled cell has two clues, and each run has one cell.
    chequered = fitting([[0, 5, 0, 3], [7, 0, 4, 0], [0, 6, 0, 8], [2, 0, 3, 0]])
    yield _TWO_CLUES, chequered
    pair = fitting([[0, 5], [7, 0]])
    clues = [clue._replace(value=6) if clue[:3] == (1, 1, "h") else clue for clue in pair.clues]
    yield _TWO_CLUES, replace(pair, clues=tuple(clues))


def _large(rng: StableRandom, side: int, ordinary: Sequence[Trap]) -> Iterator[TopicAndKakuro]:
    """One board is full of runs, and one has ordinary puzzles along its diagonal.

    No two of those share a row or a column, so a plain search solves them one after the other.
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


def _ordinary(rng: StableRandom, side: int) -> Iterator[Trap]:
    """Puzzles as `generate` makes them. They find bugs in how a board is read and stored."""
    for width, height in _ORDINARY_BOARDS:
        while True:
            layout = random_layout(min(width, side), min(height, side), rng, nothing)
            puzzle = draft_kakuro(layout, tightened, "easy", rng, Job())
            if puzzle and is_quick(puzzle) and is_quick(transposed(puzzle)):
                yield trap_of(ORDINARY, puzzle)
                break


def _other_rules() -> Iterator[TopicAndKakuro]:
    for digits in [1, 9], [4, 4], [3, 7, 3]:
        yield "runs without a clue", one_row(digits, None)
    yield "runs without a clue", Kakuro(2, 1, frozenset({(0, 0)}), ())
    open_pair = Kakuro(3, 1, frozenset(), (Clue(0, 0, "h", 10),))
    yield "runs without a clue", open_pair
    for givens in ((1, 0, 1),), ((2, 0, 1),), ((1, 0, 5),), ((1, 0, 3), (2, 0, 6)):
        yield "given digits", replace(open_pair, givens=givens)
    yield "given digits", replace(fitting([[1, 9], [3, 5]]), givens=((2, 1, 9),))


def _out_of_reach() -> Iterator[TopicAndKakuro]:
    """Clues just below the least sum of their run, and just above the greatest."""
    for length in _DIGITS:
        least, most = sum_range(length, 9)
        if length > 1:
            yield OUT_OF_REACH, one_row(_DIGITS[:length], least - 1)
        yield OUT_OF_REACH, one_row(_DIGITS[-length:], most + 1)
