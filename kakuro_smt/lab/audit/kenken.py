"""Traps for KenKen.

Most have one cage under test, and a given in every other cell. Rows and columns then force the
cage's digits, so its target alone decides whether there is a solution.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import permutations, product, starmap
from math import log2, prod

from ...core.puzzle.arithmetic import result_of
from ...core.puzzle.model import Cage, Cell, KenKen, Operator
from ...core.puzzle.rules import Operation
from ...making.cages import CageCutter, CageRules, Square
from ...making.dice import Dice
from ...making.kenken import latin_square

Draft = tuple[str, KenKen]

SIZES = range(3, 10)
PROBE_SIZE = 4
_TOPICS: dict[Operator, str] = {
    "+": "sums",
    "-": "differences",
    "*": "products",
    "/": "quotients",
    "?": "hidden operators",
}
_OPERATIONS: tuple[Operation, ...] = ("+", "-", "*", "/")
_ANY_LENGTH: tuple[Operation, ...] = ("+", "*")
_STAIRS = ((0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (3, 2))
"""In a cyclic square, these cells hold two digits in turn."""

_PAIRS: dict[Operation, list[tuple[int, int, int]]] = {
    "+": [(3, 1, 2), (4, 4, 3)],
    "-": [(3, 1, 3), (3, 2, 3), (4, 4, 1)],
    "*": [(3, 1, 3), (4, 4, 3)],
    "/": [(3, 1, 3), (4, 2, 4), (4, 4, 1), (6, 6, 2)],
}
"""(size, digit, digit) of cages that are kept: the least and the greatest target, and between."""
_NEAR_PAIRS: dict[Operation, list[tuple[int, int, int]]] = {
    "+": [(4, 2, 3), (4, 4, 1)],
    "-": [(4, 1, 3), (4, 4, 1), (4, 3, 2)],
    "*": [(4, 2, 3), (4, 4, 2)],
    "/": [(4, 2, 4), (4, 4, 1), (5, 5, 2), (5, 2, 5), (5, 3, 5)],
}
"""The same for cages that are just missed. Some quotients leave a remainder."""
_LONG = ((3, 3), (4, 4), (4, 6), (5, 4), (6, 5), (9, 5))
"""(size, cells). An encoding may list all size ** cells fillings of a cage, so those stay few."""
_LARGEST_PRODUCT = (8, 6)
"""The same, for a product that overflows `_MOST_BITS`."""
_MOST_BITS = 16


def kenken_drafts(dice: Dice, all_rules: bool) -> Iterator[Draft]:
    yield from _bounds(dice)
    yield from _lines(dice)
    yield from _pairs(dice)
    yield from _long_cages(dice)
    yield from _mixed(dice)
    if all_rules:
        yield from _hidden_operators(dice)


def probe() -> KenKen:
    """A puzzle in which the cell (0,0) is not given, and whose solution is not symmetric."""
    return _one_cage(_cyclic(PROBE_SIZE, (2, 3), Dice(0)), 5, "+", _STAIRS[:2])


def _cyclic(size: int, first: Sequence[int], dice: Dice) -> Square:
    """A Latin square whose top row starts with `first`, and moves one to the right in each row."""
    row = [*first, *dice.shuffled(d for d in range(1, size + 1) if d not in first)]
    return {(x, y): row[(x - y) % size] for y in range(size) for x in range(size)}


def with_givens(square: Square, cages: Iterable[Cage]) -> KenKen:
    kept = list(cages)
    caged = {cell for cage in kept for cell in cage.cells}
    givens = [Cage(digit, "g", (cell,)) for cell, digit in square.items() if cell not in caged]
    return KenKen(1 + max(x for x, _ in square), (*kept, *givens))


def _one_cage(square: Square, target: int, op: Operator, cells: Sequence[Cell]) -> KenKen:
    return with_givens(square, [Cage(target, op, tuple(cells))])


def _moved(puzzle: KenKen, move: Callable[[int, int], Cell]) -> KenKen:
    cages = (cage._replace(cells=tuple(starmap(move, cage.cells))) for cage in puzzle.cages)
    return KenKen(puzzle.size, tuple(cages))


def _transposed(puzzle: KenKen) -> KenKen:
    return _moved(puzzle, lambda x, y: (y, x))


def _turned(puzzle: KenKen) -> KenKen:
    """By half a turn, which also reverses the cells of each cage."""
    last = puzzle.size - 1
    return _moved(puzzle, lambda x, y: (last - x, last - y))


def _anywhere(puzzle: KenKen, dice: Dice) -> KenKen:
    """With its cage across or down."""
    return dice.pick([puzzle, _transposed(puzzle)])


def _bounds(dice: Dice) -> Iterator[Draft]:
    """A sum that only a digit out of range could make, in the first cell and in the last."""
    for size, outside, beside in (3, 0, 3), (4, -1, 4), (3, 4, 1), (4, 6, 1), (4, 5, 1), (6, 7, 1):
        puzzle = _one_cage(_cyclic(size, (2, beside), dice), outside + beside, "+", _STAIRS[:2])
        yield "lowest and highest digit", puzzle
        if size == min(SIZES):
            yield "lowest and highest digit", _turned(puzzle)
    yield "lowest and highest digit", _one_cage(_cyclic(3, (1, 3), dice), 4, "+", _STAIRS[:2])


def _lines(dice: Dice) -> Iterator[Draft]:
    """Grids that repeat a digit in rows alone, in columns alone, or in one corner."""
    drafts = []
    for size in (3, 4):
        square, last = latin_square(size, dice), size - 1
        for a, b in ((0, 0), (0, last)), ((last, 0), (last, 1)), ((last, last - 1), (last, last)):
            drafts.append(with_givens(square | {a: square[b], b: square[a]}, []))
    rows = [tuple((x, y) for x in range(3)) for y in range(3)]
    drafts += [KenKen(3, tuple(Cage(6, op, row) for row in rows)) for op in _ANY_LENGTH]
    for puzzle in drafts:
        yield "rows and columns", puzzle
        yield "rows and columns", _transposed(puzzle)
    square = latin_square(3, dice)
    corner = with_givens(square | {(0, 0): square[1, 0]}, [])
    yield "rows and columns", corner
    yield "rows and columns", _turned(corner)
    # A row can add up as it should, and still repeat a digit.
    square = _cyclic(4, (1, 2, 4, 3), dice)
    evened = square | {(0, 0): 2, (2, 0): 3, (0, 2): 3, (2, 2): 2}
    yield "rows and columns", with_givens(evened, [])


def _pairs(dice: Dice) -> Iterator[Draft]:
    for op in _OPERATIONS:
        for size, a, b in _PAIRS[op]:
            target = result_of(op, (a, b)) or 0
            puzzle = _one_cage(_cyclic(size, (a, b), dice), target, op, _STAIRS[:2])
            yield _TOPICS[op], puzzle
            if op in "-/" and size == min(SIZES):
                yield _TOPICS[op], _turned(puzzle)
                yield _TOPICS[op], _transposed(puzzle)
            yield _TOPICS[op], _transposed(_turned(puzzle))
        for size, a, b in _NEAR_PAIRS[op]:
            for target in _near_misses(op, size, a, b):
                puzzle = _one_cage(_cyclic(size, (a, b), dice), target, op, _STAIRS[:2])
                yield _TOPICS[op], _anywhere(puzzle, dice)


def _near_misses(op: Operation, size: int, a: int, b: int) -> list[int]:
    """Targets that other digits make: the next below and above, and what a and b make otherwise."""
    targets = {result_of(op, pair) or 0 for pair in permutations(range(1, size + 1), 2)} - {0}
    exact = result_of(op, (a, b)) or max(a, b) / min(a, b)
    below = sorted(target for target in targets if target < exact)
    above = sorted(target for target in targets if target > exact)
    mistaken = {result_of(other, (a, b)) for other in _OPERATIONS} | {max(a, b), size - abs(a - b)}
    wrong = [target for target in targets if target in mistaken and target != exact]
    return sorted({*below[-1:], *above[:1], *wrong})


def _long_cages(dice: Dice) -> Iterator[Draft]:
    """The two highest digits in turn, so that they repeat and make much."""
    for (size, length), op in [*product(_LONG, _ANY_LENGTH), (_LARGEST_PRODUCT, _ANY_LENGTH[1])]:
        square, cells = _cyclic(size, (size, size - 1), dice), _STAIRS[:length]
        digits = [square[cell] for cell in cells]
        made = sum(digits) if op == "+" else prod(digits)
        yield "long cages", _anywhere(_one_cage(square, made, op, cells), dice)
        # Arithmetic in any number of bits up to that of this power cannot tell the two apart.
        power = 2 ** min(int(log2(made - 2 * length + 1)), _MOST_BITS)
        yield "long cages", _anywhere(_one_cage(square, made - power, op, cells), dice)
    for length, op in product((3, 4), _ANY_LENGTH):
        square, cells = _cyclic(4, (2, 3), dice), _STAIRS[:length]
        digits = [square[cell] for cell in cells]
        made = sum(digits) if op == "+" else prod(digits)
        targets = (made - 1, made + 1) if op == "+" else (made // 2, made * 2)
        for target in (made, *targets):
            yield _TOPICS[op], _anywhere(_one_cage(square, target, op, cells), dice)
    for power in 16, 32:
        square = _cyclic(4, (4, 3), dice)
        yield "long cages", _one_cage(square, 4 * 3 * 4 - power, "*", _STAIRS[:3])
    square = _cyclic(3, (1, 2), dice)
    seven = [cell for cell in square if cell not in ((0, 0), (2, 2))]
    for op in _ANY_LENGTH:
        for filling in (1, 2, 2, 2, 3, 3, 3), (1, 2, 2, 3, 3, 3, 3):
            yield "long cages", _one_cage(square, result_of(op, filling) or 0, op, seven)
    for op in _ANY_LENGTH:  # the lowest digit, twice
        square = _cyclic(3, (1, 2), dice)
        yield "long cages", _one_cage(square, 4 if op == "+" else 2, op, _STAIRS[:3])


def _mixed(dice: Dice) -> Iterator[Draft]:
    """Random cages at each size. Givens fill the rest, so that the plainest search is quick."""
    for size in SIZES:
        square = latin_square(size, dice)
        puzzle = CageCutter(square, CageRules(), dice).drawn(size)
        assert puzzle
        cages = dice.shuffled(puzzle.cages)
        while sum(len(cage.cells) for cage in cages) > max(2 * size, 12):
            cages.pop()
        yield "boards of each size", with_givens(square, cages)


def _hidden_operators(dice: Dice) -> Iterator[Draft]:
    for size, a, b, targets in (6, 6, 2, (8, 4, 12, 3, 5)), (6, 2, 6, (4, 3)), (5, 5, 2, (2, 4)):
        for target in targets:
            yield _TOPICS["?"], _one_cage(_cyclic(size, (a, b), dice), target, "?", _STAIRS[:2])
    for target in (9, 16, 3, 4, 8):
        yield _TOPICS["?"], _one_cage(_cyclic(4, (4, 1), dice), target, "?", _STAIRS[:3])
