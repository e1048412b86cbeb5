"""This module makes the Kakuro traps that cover every clue and every combination of digits.

A program is started once for each board, so many small blocks of open cells are packed onto one
board. That keeps an audit quick.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from ...core.puzzle.model import Kakuro
from ...making.stable_random import StableRandom
from .boards import Rows, fitting, transposed
from .traps import WRONG_FILLINGS, Trap

Combination = tuple[int, ...]

_DIGITS = range(1, 10)
_COMBINATIONS = "every combination"
_PACKED_SIDE = 14
"""On a board with this side, even a program that recurses for each cell stays within its stack."""
_BLOCKS_PER_CLUE = 60
"""This many random blocks are tried for each clue."""


def combinations_within(side: int) -> list[Combination]:
    """Returns every set of digits that a run can hold on a board with this side: at most 511."""
    return [digits for length in range(1, side) for digits in combinations(_DIGITS, length)]


def every_combination(rng: StableRandom, side: int, for_formula: bool) -> Iterator[Trap]:
    """Yields traps on which each combination must be accepted, and each wrong filling rejected.

    A program gets each combination across and down. A formula costs more to build, so it gets each
    clue both ways, but the other combinations only one way.
    """
    inner = min(side, _PACKED_SIDE) - 1
    by_clue: dict[tuple[int, int], list[Combination]] = defaultdict(list)
    for digits in rng.shuffled(combinations_within(side)):
        by_clue[len(digits), sum(digits)].append(digits)
    clues = list(by_clue.values())
    if for_formula:
        yield from _with_twins([each[0] for each in clues], inner, rng, is_down=False)
        yield from _with_twins([each[:2][-1] for each in clues], inner, rng, is_down=True)
        others = [[rng.shuffled(digits)] for each in clues for digits in each[2:]]
        yield from _by_turns(_COMBINATIONS, packed(rng.shuffled(others), inner, inner))
        return
    for is_down in False, True:
        runs = [[rng.shuffled(digits)] for each in clues for digits in each]
        for rows in packed(rng.shuffled(runs), inner, inner):
            yield _solved_by(_COMBINATIONS, rows, is_down)
    for needing in block_needing_its_sum, blocks_needing_different_digits:
        blocks = [block for each in clues for block in needing(each, rng)]
        yield from _by_turns(WRONG_FILLINGS, packed(blocks, inner, inner))


def packed(blocks: Iterable[Rows], width: int, height: int) -> Iterator[list[list[int]]]:
    """Yields the rows of boards that hold all these blocks, with filled cells between them.

    The blocks have one height. Each goes onto the first shelf, or band of rows, that has room.
    """
    shelves: list[list[list[int]]] = []
    for block in blocks:
        room = width - 1 - len(block[0])
        if shelf := next((shelf for shelf in shelves if len(shelf[0]) <= room), None):
            for row, more in zip(shelf, block):
                row += 0, *more
        else:
            shelves.append([list(row) for row in block])
    per_board = (height + 1) // (len(shelves[0]) + 1)
    for start in range(0, len(shelves), per_board):
        yield [row for shelf in shelves[start : start + per_board] for row in (*shelf, [0])][:-1]


def _solved_by(topic: str, rows: Rows, is_down: bool) -> Trap:
    """Returns the trap whose one solution is `rows`, or their transpose."""
    grid = {(x, y): digit for y, row in enumerate(rows, 1) for x, digit in enumerate(row, 1)}
    puzzle = transposed(fitting(rows)) if is_down else fitting(rows)
    solution = [grid[(y, x) if is_down else (x, y)] for x, y in puzzle.cells]
    return Trap(topic, puzzle, (solution,))


def _by_turns(topic: str, boards: Iterable[Rows]) -> Iterator[Trap]:
    """Makes a trap of each board, and transposes every second one."""
    return (_solved_by(topic, rows, number % 2 == 1) for number, rows in enumerate(boards))


def _with_twins(
    runs: list[Combination], inner: int, rng: StableRandom, is_down: bool
) -> Iterator[Trap]:
    """Yields the boards on which `fillings.py` asks an encoding for each run's wrong fillings.

    Runs of one cell get boards of their own, because their twins have no solution.
    """
    longer = [[rng.shuffled(digits)] for digits in runs if len(digits) > 1]
    single = [[digits] for digits in runs if len(digits) == 1]
    along, crossing = "vh" if is_down else "hv"
    for rows in *packed(longer, inner, inner), *packed(single, inner, inner):
        trap = _solved_by(WRONG_FILLINGS, rows, is_down)
        assert isinstance(trap.puzzle, Kakuro)
        groups = tuple(run for run in trap.puzzle.runs if run.direction == along)
        yield trap._replace(groups=groups, twin=_twin(trap.puzzle, crossing))


def _twin(puzzle: Kakuro, crossing: str) -> Kakuro:
    """Returns the same board with other clues in the direction `crossing`.

    Where those forced a run to hold 1 2 4, they now force 2 4 1. A lone cell gets the next digit.
    """
    clue_of = {run.cells[0]: run.clue for run in puzzle.runs if run.direction == crossing}
    clues = [clue for clue in puzzle.clues if clue.direction != crossing]
    for run in puzzle.runs:
        if run.direction != crossing:
            own = [clue for cell in run.cells if (clue := clue_of[cell])]
            digits = [clue.value for clue in own]
            others = [*digits[1:], digits[0]] if len(digits) > 1 else [digits[0] % 9 + 1]
            clues += [clue._replace(value=digit) for clue, digit in zip(own, others)]
    return replace(puzzle, clues=tuple(clues))


def block_needing_its_sum(clue: Sequence[Combination], rng: StableRandom) -> Iterator[Rows]:
    """Yields a block with one solution, on which a solver that ignores this clue's sum goes wrong.

    `clue` is the combinations of one clue. One sum of a block always follows from all the others,
    so two runs have the clue, and a third run joins their ends:

        5 1 3
            2
        1 2 6

    Only the two sums of 9 say how the right column's 11 is shared between its ends. A search may
    try low digits or high ones first, so we prefer a block with wrong shares on both sides.
    """
    best: tuple[int, Rows] = 0, []
    for _ in range(_BLOCKS_PER_CLUE):
        top, bottom = rng.shuffled(rng.pick(clue)), rng.shuffled(rng.pick(clue))
        middle, ends = rng.pick(_DIGITS), top[-1] + bottom[-1]
        if len({top[-1], middle, bottom[-1]}) == 3:
            upper = [d for d in _DIGITS if d not in top[:-1] and ends - d not in bottom[:-1]]
            ways = [d for d in upper if ends - d in _DIGITS and len({d, middle, ends - d}) == 3]
            score = (ways[0] < top[-1]) + (top[-1] < ways[-1])
            best = max(best, (score, [top, [*[0] * (len(top) - 1), middle], bottom]))
        if best[0] == 2:
            break
    if best[0]:
        yield best[1]


def blocks_needing_different_digits(
    clue: Sequence[Combination], rng: StableRandom
) -> Iterator[Rows]:
    """Yields a block with one solution, which has another if this clue's run may repeat a digit.

    The block comes a second time with its last two columns swapped. So on one of the two, a search
    meets the wrong solution first.
    """
    for _ in range(_BLOCKS_PER_CLUE if len(clue[0]) > 1 else 0):
        top, bottom = rng.shuffled(rng.pick(clue)), rng.shuffled(_DIGITS)[:2]
        counts = grids_by_broken_rule(top, bottom)
        if counts[""] == 1 and counts["across"] and top[0] != bottom[0] and top[1] != bottom[1]:
            tail = top[2:]
            for step in 1, -1:
                yield [tail + top[:2][::step], [0] * len(tail) + bottom[::step]]
            return


def grids_by_broken_rule(top: list[int], bottom: list[int]) -> Counter[str]:
    """Counts the grids that have this block's sums and break exactly one rule, by that rule.

    The key "" counts the solutions. The row `bottom` lies under the start of the row `top`, whose
    further digits are forced by their down clues. A grid's digits may go from 0 to 10.
    """
    width, counts = len(bottom), Counter[str]()
    for start in product(range(11), repeat=width - 1):
        upper = [*start, sum(top[:width]) - sum(start), *top[width:]]
        lower = [a + b - digit for a, b, digit in zip(top, bottom, upper)]
        lowest, highest = min(upper + lower), max(upper + lower)
        if lowest < 0 or highest > 10:
            continue
        breaks = {
            "lowest": lowest == 0,
            "highest": highest == 10,
            "across": len(set(upper)) < len(upper),
            "below": len(set(lower)) < width,
            "down": any(a == b for a, b in zip(upper, lower)),
        }
        broken = [rule for rule, is_broken in breaks.items() if is_broken]
        if len(broken) <= 1:
            counts["".join(broken)] += 1
    return counts
