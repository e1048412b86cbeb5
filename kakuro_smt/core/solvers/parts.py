"""The solutions of a whole problem, from those of its independent parts."""

from collections.abc import Callable, Iterator
from itertools import product

from ..presolve.components import Split
from ..puzzle.problem import Digits, Problem


def by_parts(pieces: Split, solve: Callable[[Problem], Iterator[Digits]]) -> Iterator[Digits]:
    """Only one part is in a solver at a time, so memory does not grow with their number."""
    firsts = []
    for part in pieces.parts:
        if (first := next(solve(part.problem), None)) is None:
            return
        firsts.append(first)
    yield pieces.digits(firsts)
    # Each further solution of a part goes with all that the parts before it have.
    found = [[first] for first in firsts]
    for index, part in enumerate(pieces.parts):
        for digits in solve(part.problem.without(firsts[index])):
            found[index].append(digits)
            for earlier in product(*found[:index]):
                yield pieces.digits([*earlier, digits, *firsts[index + 1 :]])
