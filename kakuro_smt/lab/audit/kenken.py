"""This module makes the KenKen traps that test one rule each.

Most have one cage under test, and a given in every other cell. Rows and columns then force the
cage's digits, so its target alone decides whether there is a solution. Each trap is made for
a small size, and takes the nearest one that `--sizes` allows.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from math import inf, log2, prod

from ...core.puzzle.arithmetic import result_of
from ...core.puzzle.model import Cage, Cell, KenKen, Operator
from ...core.puzzle.rules import Operation
from ...making.cages import Square
from ...making.kenken import latin_square
from ...making.stable_random import StableRandom
from .boards import moved, with_givens
from .kenken_boards import OPERATIONS, every_filling, many_solutions, ordinary_puzzles, pairs_at
from .sizes import Sizes, nearest
from .traps import BOUNDS, OUT_OF_REACH, Trap, trap_of

TopicAndKenKen = tuple[str, KenKen]

_LINES, _LONG_CAGES = "rows and columns", "long cages"
_TOPICS: dict[Operator, str] = {
    "+": "sums",
    "-": "differences",
    "*": "products",
    "/": "quotients",
    "?": "hidden operators",
}
_ANY_LENGTH: tuple[Operation, ...] = ("+", "*")
_STAIRS = ((0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (3, 2))
"""In a cyclic square, these cells hold two digits in turn."""

_RIGHT_PAIRS: dict[Operation, list[tuple[int, int]]] = {
    "+": [(1, 2), (4, 3)],
    "-": [(1, 3), (2, 3), (4, 1)],
    "*": [(1, 3), (4, 3)],
    "/": [(1, 3), (2, 4), (6, 2)],
}
"""These digits make their cage's target. Each pair has its own trap, so a cause can be told."""
_WRONG_PAIRS: dict[Operation, list[tuple[int, int]]] = {
    "+": [(2, 3), (4, 1)],
    "-": [(1, 3), (4, 1), (3, 2)],
    "*": [(2, 3), (4, 2)],
    "/": [(2, 4), (4, 1), (3, 2), (5, 2), (2, 5), (3, 5)],
}
"""These digits get targets that they just miss. Some of the quotients leave a remainder."""
_LONG = ((3, 3), (4, 4), (4, 6), (5, 4), (6, 5), (9, 5))
"""Each pair is the size of a board, and the number of cells in its long cage."""
_LARGEST_PRODUCT = (8, 6)
"""This size and number of cells give a product that overflows `_MOST_BITS`."""
_MOST_BITS = 16
_MOST_FILLINGS = 8**6
"""An encoding may list all the size ** cells fillings of a cage, so those must stay few."""


def kenken_traps(
    rng: StableRandom, sizes: Sizes, all_rules: bool, for_formula: bool
) -> Iterator[Trap]:
    """Yields all the traps for KenKen, on boards of these sizes."""
    makers = [digits_out_of_range, repeats_in_lines, right_pairs, wrong_pairs, long_cages]
    if all_rules:
        makers += hidden_operators, targets_out_of_reach
    if not for_formula:  # A formula is asked for every wrong filling instead.
        makers.append(every_target)
    for maker in makers:
        yield from (trap_of(topic, puzzle) for topic, puzzle in maker(rng, sizes))
    yield from ordinary_puzzles(rng, sizes)
    yield from every_filling(rng, sizes, for_formula)
    if for_formula:
        yield many_solutions(rng, sizes)


def sample_puzzle(sizes: Sizes) -> KenKen:
    """Returns a puzzle whose one solution is not symmetric, and in which (0,0) is not given."""
    return _one_cage(_cyclic(nearest(sizes, 4), (2, 3), StableRandom(0)), 5, "+", _STAIRS[:2])


def _cyclic(size: int, first: Sequence[int], rng: StableRandom) -> Square:
    """Returns a Latin square whose top row starts with `first`.

    Each further row is the one above it, moved one cell to the right.
    """
    row = [*first, *rng.shuffled(d for d in range(1, size + 1) if d not in first)]
    return {(x, y): row[(x - y) % size] for y in range(size) for x in range(size)}


def _one_cage(square: Square, target: int, op: Operator, cells: Sequence[Cell]) -> KenKen:
    return with_givens(square, [Cage(target, op, tuple(cells))])


def _transposed(puzzle: KenKen) -> KenKen:
    return moved(puzzle, lambda x, y: (y, x))


def _turned(puzzle: KenKen) -> KenKen:
    """Turns the board upside down, which also reverses the order of each cage's cells."""
    last = puzzle.size - 1
    return moved(puzzle, lambda x, y: (last - x, last - y))


def _across_or_down(puzzle: KenKen, rng: StableRandom) -> KenKen:
    return rng.pick([puzzle, _transposed(puzzle)])


def digits_out_of_range(rng: StableRandom, sizes: Sizes) -> Iterator[TopicAndKenKen]:
    """Yields sums that only a digit out of range could make, and one that needs 1 and the size."""

    def needing(size: int, outside: int) -> KenKen:
        beside = size if outside < 1 else 1
        return _one_cage(_cyclic(size, (2, beside), rng), outside + beside, "+", _STAIRS[:2])

    for size in sizes:
        yield BOUNDS, needing(size, size + 1)
    small = sizes[0]
    yield BOUNDS, needing(small, 0)
    yield BOUNDS, _turned(needing(small, 0))
    yield BOUNDS, _turned(needing(small, small + 1))
    yield BOUNDS, _one_cage(_cyclic(small, (1, small), rng), 1 + small, "+", _STAIRS[:2])
    if (size := nearest(sizes, 4)) >= 4:
        yield BOUNDS, needing(size, -1)
        yield BOUNDS, needing(size, size + 2)


def repeats_in_lines(rng: StableRandom, sizes: Sizes) -> Iterator[TopicAndKenKen]:
    """Yields grids that repeat a digit in rows alone, in columns alone, or in one corner."""
    puzzles = []
    for size in sorted({sizes[0], nearest(sizes, 4), sizes[-1]}):
        square, last = latin_square(size, rng), size - 1
        swaps = [((last, last - 1), (last, last)), ((0, 0), (0, last)), ((last, 0), (last, 1))]
        for a, b in swaps if size <= nearest(sizes, 4) else swaps[:1]:  # Large boards cost more.
            puzzles.append(with_givens(square | {a: square[b], b: square[a]}, []))
        corner = with_givens(square | {(0, 0): square[1, 0]}, [])
        yield from ((_LINES, puzzle) for puzzle in (corner, _turned(corner)))
    if 3 in sizes:
        rows = [tuple((x, y) for x in range(3)) for y in range(3)]
        puzzles += [KenKen(3, tuple(Cage(6, op, row) for row in rows)) for op in _ANY_LENGTH]
    for puzzle in puzzles:
        yield _LINES, puzzle
        yield _LINES, _transposed(puzzle)
    # Each row and column can add up as it should, and still repeat a digit.
    square = _cyclic(nearest(sizes, 4), (1, 3), rng)
    evened = square | {(0, 0): 2, (1, 0): 2, (1, 1): 2, (0, 1): square[0, 1] - 1}
    yield _LINES, with_givens(evened, [])


def right_pairs(rng: StableRandom, sizes: Sizes) -> Iterator[TopicAndKenKen]:
    """Yields two-cell cages that can be solved. A difference or a quotient comes in both orders."""
    for op in OPERATIONS:
        for pair in _RIGHT_PAIRS[op]:
            if (size := nearest(sizes, max(pair))) < max(pair):
                continue
            puzzle = _one_cage(_cyclic(size, pair, rng), result_of(op, pair) or 0, op, _STAIRS[:2])
            yield _TOPICS[op], puzzle
            if op in "-/":
                yield _TOPICS[op], _transposed(_turned(puzzle))


def wrong_pairs(rng: StableRandom, sizes: Sizes) -> Iterator[TopicAndKenKen]:
    """Yields two-cell cages whose forced digits just miss the target."""
    for op in OPERATIONS:
        for pair in _WRONG_PAIRS[op]:
            size = nearest(sizes, max(4, *pair))
            for target in _near_targets(op, size, *pair) if max(pair) <= size else ():
                puzzle = _one_cage(_cyclic(size, pair, rng), target, op, _STAIRS[:2])
                yield _TOPICS[op], _across_or_down(puzzle, rng)


def every_target(rng: StableRandom, sizes: Sizes) -> Iterator[TopicAndKenKen]:
    """Yields one near miss of each two-cell clue, at the smallest size that has the clue.

    It leaves out the clues that `wrong_pairs` has.
    """
    tried = {
        (op, target)
        for op in OPERATIONS
        for pair in _WRONG_PAIRS[op]
        for target in _near_targets(op, 4, *pair)
    }
    for size in sizes:
        clues = {(op, result_of(op, pair) or 0) for op, pair in pairs_at(size)}
        for op, target in sorted(clues - tried):
            pairs = rng.shuffled(permutations(range(1, size + 1), 2))
            pair = min(pairs, key=lambda pair: abs(_exactly(op, *pair) - target) or inf)
            puzzle = _one_cage(_cyclic(size, pair, rng), target, op, _STAIRS[:2])
            yield _TOPICS[op], _across_or_down(puzzle, rng)
        tried |= clues


def _exactly(op: Operation, a: int, b: int) -> float:
    """Returns what two digits make, even if that is no whole number."""
    return result_of(op, (a, b)) or max(a, b) / min(a, b)


def _near_targets(op: Operation, size: int, a: int, b: int) -> list[int]:
    """Returns targets that other digits can make with `op`, but that a and b just miss.

    They are the next target below and above, and those that a and b would make by a mistake, such
    as the wrong operator. At size 4, the sum of 2 and 3 gets the targets 3, 4 and 6.
    """
    targets = {result_of(op, pair) or 0 for pair in permutations(range(1, size + 1), 2)} - {0}
    exact = _exactly(op, a, b)
    below = sorted(target for target in targets if target < exact)
    above = sorted(target for target in targets if target > exact)
    mistaken = {result_of(other, (a, b)) for other in OPERATIONS} | {max(a, b), size - abs(a - b)}
    wrong = [target for target in targets if target in mistaken and target != exact]
    return sorted({*below[-1:], *above[:1], *wrong})


def long_cages(rng: StableRandom, sizes: Sizes) -> Iterator[TopicAndKenKen]:
    """Yields cages of three cells or more, with right and wrong targets.

    The first ones hold the two highest digits in turn, so digits repeat and the result is large.
    """
    for (size, length), op in [*product(_LONG, _ANY_LENGTH), (_LARGEST_PRODUCT, _ANY_LENGTH[1])]:
        size = nearest(sizes, size)
        while size**length > _MOST_FILLINGS or length >= 2 * size:
            length -= 1
        square, cells = _cyclic(size, (size, size - 1), rng), _STAIRS[:length]
        digits = [square[cell] for cell in cells]
        made = sum(digits) if op == "+" else prod(digits)
        yield _LONG_CAGES, _across_or_down(_one_cage(square, made, op, cells), rng)
        # Arithmetic that overflows at this power of two, or at a lower one, accepts this target.
        power = 2 ** min(int(log2(made - 2 * length + 1)), _MOST_BITS)
        yield _LONG_CAGES, _across_or_down(_one_cage(square, made - power, op, cells), rng)
    size = nearest(sizes, 4)
    for length, op in product((3, 4), _ANY_LENGTH):
        square, cells = _cyclic(size, (2, 3), rng), _STAIRS[:length]
        digits = [square[cell] for cell in cells]
        made = sum(digits) if op == "+" else prod(digits)
        targets = (made - 1, made + 1) if op == "+" else (made // 2, made * 2)
        for target in (made, *targets):
            yield _TOPICS[op], _across_or_down(_one_cage(square, target, op, cells), rng)
    for power in (16, 32) if size >= 4 else ():
        square = _cyclic(size, (4, 3), rng)
        yield _LONG_CAGES, _one_cage(square, 4 * 3 * 4 - power, "*", _STAIRS[:3])
    square = _cyclic(sizes[0], (1, 2), rng)
    for op in _ANY_LENGTH:  # This cage holds the lowest digit twice.
        yield _LONG_CAGES, _one_cage(square, 4 if op == "+" else 2, op, _STAIRS[:3])
    if 3 in sizes:
        seven = [cell for cell in square if cell not in ((0, 0), (2, 2))]
        for op, digits in product(_ANY_LENGTH, ([1, 2, 2, 2, 3, 3, 3], [1, 2, 2, 3, 3, 3, 3])):
            yield _LONG_CAGES, _one_cage(square, result_of(op, digits) or 0, op, seven)


def hidden_operators(rng: StableRandom, sizes: Sizes) -> Iterator[TopicAndKenKen]:
    """Yields `?` cages whose target one of the operators makes, and some that none makes."""
    cases = {(6, 2): (8, 4, 12, 3, 5), (2, 6): (4, 3), (5, 2): (2, 4), (3, 1): (2, 3, 4, 5)}
    for pair, targets in cases.items():
        size = nearest(sizes, max(pair))
        for target in targets if max(pair) <= size else ():
            yield _TOPICS["?"], _one_cage(_cyclic(size, pair, rng), target, "?", _STAIRS[:2])
    size = nearest(sizes, 4)
    for target in (9, 16, 3, 4, 8) if size >= 4 else ():
        yield _TOPICS["?"], _one_cage(_cyclic(size, (4, 1), rng), target, "?", _STAIRS[:3])


def targets_out_of_reach(rng: StableRandom, sizes: Sizes) -> Iterator[TopicAndKenKen]:
    """Yields targets that no digits make, for which a table of fillings has no entry."""
    for size in sorted({sizes[0], sizes[-1]}):
        square = _cyclic(size, (1, size), rng)
        clues: list[tuple[int, Operator]] = [(2, "+"), (2 * size + 1, "+"), (size, "-")]
        clues += (1, "*"), (size**2 + 1, "*"), (1, "/"), (size + 1, "/")
        for target, op in clues:
            yield OUT_OF_REACH, _one_cage(square, target, op, _STAIRS[:2])
        yield OUT_OF_REACH, _one_cage(square, size + 1, "g", _STAIRS[:1])
