"""How likely it is that a clue was meant one way and typed another.

This is the noisy channel of spelling correction (Kernighan, Church and Gale, "A spelling
correction program based on a noisy channel model", 1990): the chance of the slip, times the chance
that a setter would have written the other clue. The numbers are estimates, and only their ratios
matter.
"""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from ..core.puzzle.combinations import combinations
from ..core.puzzle.model import DIRECTIONS
from ..core.puzzle.rules import operations
from .clues import ClueOp, Suspect, Target, target_of

_SLIP = 0.01
"""That a clue is mistyped at all. The rest are the chances of one way to mistype it."""
_OFF_BY_ONE = 0.15
_DIGITS_SWAPPED = 0.15
_OFF_BY_TWO = 0.08
_CLUES_SWAPPED = 0.08
_WRONG_DIGIT = 0.04
_WRONG_OPERATOR = 0.04
_DIGIT_LOST_OR_ADDED = 0.02
_ANYTHING_ELSE = 0.01
_VALUE_AND_OPERATOR = 0.001

LINE_LOST = _SLIP * 0.1

_SEVERAL_SOLUTIONS = 0.003
"""That a setter publishes a puzzle with more than one solution."""
_UNDECIDED = 0.001
"""That a puzzle was published, where a short search finds no solution and does not end."""


def published(solutions: int | None) -> float:
    """That a setter would publish a puzzle with so many solutions. None is an unknown number."""
    if solutions is None:
        return _UNDECIDED
    return 1.0 if solutions == 1 else _SEVERAL_SOLUTIONS


def _slip_chance(typed: Target, meant: Target) -> float:
    if typed.op != meant.op:
        return _WRONG_OPERATOR if typed.value == meant.value else _VALUE_AND_OPERATOR
    distance = abs(typed.value - meant.value)
    wrong, right = str(typed.value), str(meant.value)
    if distance == 1:
        return _OFF_BY_ONE
    if sorted(wrong) == sorted(right):
        return _DIGITS_SWAPPED
    if distance == 2:
        return _OFF_BY_TWO
    if len(wrong) == len(right) and sum(a != b for a, b in zip(wrong, right)) == 1:
        return _WRONG_DIGIT
    if wrong in right or right in wrong:
        return _DIGIT_LOST_OR_ADDED
    return _ANYTHING_ELSE


def _setters_taste(clue: Suspect, meant: Target) -> float:
    """Setters favour sums that have few combinations."""
    if clue.direction not in DIRECTIONS:
        return 1.0
    typed_ways = len(combinations(target_of(clue).value, len(clue.cells)))
    meant_ways = len(combinations(meant.value, len(clue.cells)))
    return max(typed_ways, 1) / meant_ways if meant_ways else 0.0


def chance(clue: Suspect, meant: Target) -> float:
    """That the paper says `meant` where the puzzle has `clue`."""
    if meant == target_of(clue):
        return 0.0
    return _SLIP * _slip_chance(target_of(clue), meant) * _setters_taste(clue, meant)


def swaps(first: Suspect, second: Suspect) -> Iterator[tuple[tuple[Target, Target], float]]:
    """What two clues say if they were swapped, with or without their operators; and the chance."""
    one, other = target_of(first), target_of(second)
    ways = [(Target(other.value, one.op), Target(one.value, other.op))]
    if one.op != other.op and _suits(other.op, first) and _suits(one.op, second):
        ways.append((other, one))
    for meant in ways:
        taste = _setters_taste(first, meant[0]) * _setters_taste(second, meant[1])
        yield meant, _SLIP * _CLUES_SWAPPED * taste


def _suits(op: ClueOp, cage: Suspect) -> bool:
    if len(cage.cells) == 1:
        return not op
    return op == "?" or op in operations("?", len(cage.cells))


def _touching(clues: Mapping[int, Suspect]) -> Iterator[tuple[int, int]]:
    """Clues in one cell or in cells that touch, and cages that touch."""
    written_in: dict[tuple[int, int], list[int]] = {}
    for index, clue in clues.items():
        for cell in clue.cells if clue.direction == "cage" else [(clue.x, clue.y)]:
            written_in.setdefault(cell, []).append(index)
    for (x, y), own in written_in.items():
        for cell in (x, y), (x + 1, y), (x - 1, y + 1), (x, y + 1), (x + 1, y + 1):
            yield from ((one, other) for one in own for other in written_in.get(cell, ()))


def neighbours(clues: Mapping[int, Suspect]) -> list[tuple[int, int]]:
    """The pairs that a slip of the eye may swap: they touch, or one is typed after the other."""
    pairs = list(_touching(clues))
    by_rows = sorted(clues, key=lambda index: (clues[index].y, clues[index].x))
    pairs += pairwise(by_rows)
    for direction in DIRECTIONS:
        pairs += pairwise(index for index in by_rows if clues[index].direction == direction)
    different = [(min(a, b), max(a, b)) for a, b in pairs if clues[a].value != clues[b].value]
    return list(dict.fromkeys(different))
