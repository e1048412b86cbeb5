"""The ways to put some digits into a group's cells. Equal digits may not be in cells `apart`."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, permutations

from ..core.puzzle.rules import Pairs

Filling = tuple[int, ...]


@lru_cache(maxsize=1 << 14)
def _room_for(repeats: Filling, free: frozenset[int], apart: Pairs) -> bool:
    """Whether digits that come so many times each fit the cells `free`. The largest come first."""
    if not repeats or repeats[0] == 1:
        return True
    return any(
        _room_for(repeats[1:], free.difference(cells), apart)
        for cells in combinations(sorted(free), repeats[0])
        if not any(pair in apart for pair in combinations(cells, 2))
    )


def has_an_order(digits: Filling, apart: Pairs) -> bool:
    """It depends only on how often each digit comes, so a few searches serve a whole list."""
    repeats = tuple(sorted(Counter(digits).values(), reverse=True))
    return _room_for(repeats, frozenset(range(len(digits))), apart)


def orders(
    digits: Filling, placed: Sequence[int], apart: Pairs, tick: Callable[[], None]
) -> Iterator[Filling]:
    """The different orders of `digits` that match `placed`: some of them, and 0 for a blank."""
    row = list(placed)
    blanks = [position for position, digit in enumerate(placed) if not digit]
    left = Counter(digits) - Counter(placed)
    rivals = {i: [a if b == i else b for a, b in apart if i in (a, b)] for i in blanks}

    def filling(blanks: list[int]) -> Iterator[Filling]:
        tick()
        if not blanks:
            yield tuple(row)
            return
        position = blanks[0]
        for digit in left:
            if left[digit] and all(row[other] != digit for other in rivals[position]):
                row[position] = digit
                left[digit] -= 1
                yield from filling(blanks[1:])
                left[digit] += 1
        row[position] = 0

    if len(set(digits)) == len(digits):  # nothing can clash, so no search is needed
        for order in map(iter, permutations(left)):
            tick()
            yield tuple([digit or next(order) for digit in placed])
    elif not any(row[a] == row[b] != 0 for a, b in apart):
        yield from filling(blanks)
