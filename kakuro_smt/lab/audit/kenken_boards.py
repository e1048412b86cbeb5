"""This module makes the KenKen traps that have many cages.

Some hold every filling of a short cage between them, and the others are ordinary puzzles.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, permutations, product
from math import ceil, floor

from ...core.puzzle.arithmetic import result_of
from ...core.puzzle.model import Cage, Cell, KenKen
from ...core.puzzle.rules import Operation
from ...making.cages import CageCutter, CageRules, Square
from ...making.kenken import latin_square
from ...making.stable_random import StableRandom
from .boards import with_givens
from .sizes import Sizes, nearest
from .traps import ORDINARY, Trap, is_quick, trap_of, with_many_solutions

CageFilling = tuple[Operation, tuple[int, ...]]
"""This is a cage's operator and digits. Two digits keep their cells' order, and more are sorted."""

OPERATIONS: tuple[Operation, ...] = ("+", "-", "*", "/")
_EVERY_PAIR, _EVERY_TRIPLE = "every pair of digits", "every three digits"
_SHAPES: dict[int, list[tuple[Cell, ...]]] = {
    2: [((0, 0), (1, 0)), ((0, 0), (0, 1))],
    3: [
        ((0, 0), (1, 0), (2, 0)),
        ((0, 0), (0, 1), (0, 2)),
        ((0, 0), (1, 0), (0, 1)),
        ((0, 0), (1, 0), (1, 1)),
        ((0, 0), (0, 1), (1, 1)),
        ((1, 0), (0, 1), (1, 1)),
    ],
}
_USUAL_SIZE = 6
"""What is tried at one size only is tried at the one nearest to this."""
_SQUARES_TRIED = 8
_OPEN_CELLS_PER_ROW = 3
"""A program's boards have givens in all other cells, so that even plain backtracking is quick."""
_ORDINARY_PUZZLES = 14
_WHOLE_UP_TO = 5
"""Up to this size, an ordinary puzzle keeps all its cages."""


def pairs_at(size: int) -> set[CageFilling]:
    """Returns each operator with each ordered pair of digits for which it gives a whole number."""
    pairs = permutations(range(1, size + 1), 2)
    return {(op, pair) for pair, op in product(pairs, OPERATIONS) if result_of(op, pair)}


def _triples_at(size: int) -> set[CageFilling]:
    """Returns each sum and product of three digits. No cage can hold one digit three times."""
    triples = combinations_with_replacement(range(1, size + 1), 3)
    return {(op, each) for each in triples if len(set(each)) > 1 for op in OPERATIONS[::2]}


def every_filling(rng: StableRandom, sizes: Sizes, for_formula: bool) -> Iterator[Trap]:
    """Yields the fillings of two-cell cages at every size, and of three-cell cages at one size."""
    for size in sizes:
        yield from _holding(_EVERY_PAIR, pairs_at(size), size, rng, for_formula)
    size = nearest(sizes, _USUAL_SIZE)
    yield from _holding(_EVERY_TRIPLE, _triples_at(size), size, rng, for_formula)


def _holding(
    topic: str, fillings: set[CageFilling], size: int, rng: StableRandom, for_formula: bool
) -> Iterator[Trap]:
    """Yields boards whose solutions hold all these fillings between them.

    A formula is simply asked whether it allows our solution, so its boards are full of cages. A
    program would be free to give another solution, so its boards must have only one.
    """
    (length,) = {len(digits) for _, digits in fillings}
    most_cages = (size * size if for_formula else _OPEN_CELLS_PER_ROW * size) // length
    left = set(fillings)
    asked: set[str] = set()
    while left:
        squares = [latin_square(size, rng) for _ in range(_SQUARES_TRIED)]
        choices = [(square, _cages(square, left, length, rng)[:most_cages]) for square in squares]
        square, cages = max(choices, key=lambda choice: len(choice[1]))
        if not cages:
            continue
        if for_formula:
            puzzle = with_givens(square, cages)
            new = {cage.clue: cage for cage in puzzle.cages if cage.clue not in asked}
            asked.update(new)
            solution = [square[cell] for cell in puzzle.cells]
            trap = Trap(topic, puzzle, (solution,), may_have_more=True, groups=tuple(new.values()))
        else:
            trap, cages = _made_unique(topic, square, cages)
        left -= {(cage.op, digits_in(cage.cells, square)) for cage in cages}
        yield trap


def digits_in(cells: Sequence[Cell], square: Square) -> tuple[int, ...]:
    """Returns the digits of a cage, in the order that a `CageFilling` has them."""
    digits = [square[cell] for cell in cells]
    return tuple(digits if len(digits) == 2 else sorted(digits))


def _cages(square: Square, wanted: set[CageFilling], length: int, rng: StableRandom) -> list[Cage]:
    """Returns cages that do not overlap. Each holds a different one of the fillings `wanted`."""
    places: dict[CageFilling, list[tuple[Cell, ...]]] = {}
    for (x, y), shape in rng.shuffled(product(square, _SHAPES[length])):
        cells = tuple((x + dx, y + dy) for dx, dy in shape)
        if square.keys() >= set(cells):
            digits = digits_in(cells, square)
            for filling in [(op, digits) for op in OPERATIONS if (op, digits) in wanted]:
                places.setdefault(filling, []).append(cells)
    # Digits that several operators still need go first, or the last boards would be nearly empty.
    needs = Counter(digits for _, digits in places)
    free, cages = set(square), []
    for op, digits in sorted(rng.shuffled(places), key=lambda filling: -needs[filling[1]]):
        if found := next(filter(free.issuperset, places[op, digits]), None):
            cages.append(Cage(result_of(op, digits) or 0, op, found))
            free.difference_update(found)
    return cages


def _made_unique(topic: str, square: Square, cages: list[Cage]) -> tuple[Trap, list[Cage]]:
    """Puts givens in place of cages until one solution is left, and returns the cages kept."""
    while len((trap := trap_of(topic, with_givens(square, cages))).solutions) > 1:
        first, second, *_ = trap.solutions
        cell = next(cell for cell, a, b in zip(trap.puzzle.cells, first, second) if a != b)
        cages = [cage for cage in cages if cell not in cage.cells]
    return trap, cages


def ordinary_puzzles(rng: StableRandom, sizes: Sizes) -> Iterator[Trap]:
    """Yields random puzzles with one solution. On a large board, givens replace some cages."""
    for size in sizes * ceil(_ORDINARY_PUZZLES / len(sizes)):
        square = latin_square(size, rng)
        puzzle = CageCutter(square, CageRules(), rng).drawn(size)
        assert puzzle
        cages = rng.shuffled(puzzle.cages)
        most_cells = size * size if size <= _WHOLE_UP_TO else _OPEN_CELLS_PER_ROW * size
        while sum(len(cage.cells) for cage in cages) > most_cells:
            cages.pop()
        while size <= _WHOLE_UP_TO and not is_quick(with_givens(square, cages)):
            cages.pop()
        yield _made_unique(ORDINARY, square, cages)[0]


def many_solutions(rng: StableRandom, sizes: Sizes) -> Trap:
    """Returns a trap that has very many solutions.

    Each row is cut into cages of three to five cells, whose sums are as near the average as can be.
    """
    size = nearest(sizes, _USUAL_SIZE)
    pieces = size // 3
    cages = []
    for y in range(size):
        rounding = ceil if y % 2 else floor
        for piece in range(pieces):
            start, end = piece * size // pieces, (piece + 1) * size // pieces
            total = rounding(end * (size + 1) / 2) - rounding(start * (size + 1) / 2)
            cages.append(Cage(total, "+", tuple((x, y) for x in range(start, end))))
    return with_many_solutions(KenKen(size, tuple(cages)), rng)
