"""What-if: suppose a candidate, follow what it forces, and remove it if a group breaks."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from ..encoders import Change, causes, digits_of
from .board import Board, Deduction, either, listed, the

_NAMED_LINKS = 6
_COMPARED = 12
"""How many contradictions are compared for the shortest chain."""


def _suppose(board: Board, cell: int, digit: int) -> tuple[int, list[Change]] | None:
    """The group that breaks and the changes that lead there, or None."""
    domains = board.domains
    trail = [Change(cell, domains[cell], 1 << digit - 1, -1)]
    domains[cell] = trail[0].after
    try:
        board.tick()
        failed = board.narrower.narrow(domains, board.groups_by_cell[cell], trail)
    finally:
        for change in reversed(trail):
            domains[change.cell] = change.before
    return None if failed is None else (failed, causes(trail[1:], board.narrower.cells, failed))


def _reason(
    board: Board, cell: int, digit: int, failed: int, chain: list[Change]
) -> tuple[str, Sequence[int]]:
    group = board.problem.groups[failed]
    latest = {change.cell: change.after for change in chain}
    links = [f"{board.name(c)} would be {either(domain)}" for c, domain in latest.items()]
    if len(links) > _NAMED_LINKS:
        links[_NAMED_LINKS - 1 :] = [
            f"{len(links) - _NAMED_LINKS + 1} more cells would lose candidates"
        ]
    ending = f"{the(group.label)} could not be filled"
    return f"what if {board.name(cell)} were {digit}: {listed([*links, ending])}", [
        cell,
        *latest,
        *group.cells,
    ]


def _contradictions(board: Board, cells: list[int]) -> Iterator[tuple[int, Deduction]]:
    for cell in cells:
        for digit in digits_of(domain := board.domains[cell]):
            if found := _suppose(board, cell, digit):
                reason = partial(_reason, board, cell, digit, *found)
                yield len(found[1]), Deduction({cell: domain & ~(1 << digit - 1)}, reason)


def every_what_if(board: Board) -> Iterator[Deduction]:
    return (deduction for _, deduction in _contradictions(board, board.open_cells()))


def shortest_what_if(board: Board, near: Sequence[int]) -> Deduction | None:
    """The shortest chain among the first few found, from the cells with the fewest candidates.

    The search goes on from the cells `near`, so that it does not try the same dead ends first.
    """
    start = near[0] if near else 0
    cells = sorted(board.open_cells(), key=lambda c: (board.domains[c].bit_count(), c < start))
    found = islice(_contradictions(board, cells), _COMPARED)
    return min(found, key=lambda pair: pair[0], default=(0, None))[1]
