"""What-if: suppose a candidate, follow what it forces, and remove it if a group breaks."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from ..presolve.narrowing import Change, causes, undo
from ..puzzle.problem import digits_of
from .pencil_marks import Deduction, PencilMarks, either, listed, the

_NAMED_LINKS = 6
_COMPARED = 12
"""How many contradictions are compared for the shortest chain."""


def _suppose(marks: PencilMarks, cell: int, digit: int) -> tuple[int, list[Change]] | None:
    """The group that breaks and the changes that lead there, or None."""
    domains = marks.domains
    trail = [Change(cell, domains[cell], 1 << digit - 1, -1)]
    domains[cell] = trail[0].after
    marks.tick()
    failed = marks.narrower.narrow(domains, marks.groups_by_cell[cell], trail)
    found = None if failed is None else (failed, causes(trail[1:], marks.narrower.cells, failed))
    undo(domains, trail)
    return found


def _reason(
    marks: PencilMarks, cell: int, digit: int, failed: int, chain: list[Change]
) -> tuple[str, Sequence[int]]:
    group = marks.problem.groups[failed]
    latest = {change.cell: change.after for change in chain}
    links = [f"{marks.name(c)} would be {either(domain)}" for c, domain in latest.items()]
    if len(links) > _NAMED_LINKS:
        links[_NAMED_LINKS - 1 :] = [
            f"{len(links) - _NAMED_LINKS + 1} more cells would lose candidates"
        ]
    ending = f"{the(group.label)} could not be filled"
    return f"what if {marks.name(cell)} were {digit}: {listed([*links, ending])}", [
        cell,
        *latest,
        *group.cells,
    ]


def _contradictions(marks: PencilMarks, cells: list[int]) -> Iterator[tuple[int, Deduction]]:
    for cell in cells:
        for digit in digits_of(domain := marks.domains[cell]):
            if found := _suppose(marks, cell, digit):
                reason = partial(_reason, marks, cell, digit, *found)
                yield len(found[1]), Deduction({cell: domain & ~(1 << digit - 1)}, reason)


def every_what_if(marks: PencilMarks) -> Iterator[Deduction]:
    return (deduction for _, deduction in _contradictions(marks, marks.open_cells()))


def shortest_what_if(marks: PencilMarks, near: Sequence[int]) -> Deduction | None:
    """The shortest chain among the first few found, from the cells with the fewest candidates.

    The search goes on from the cells `near`, so that it does not try the same dead ends first.
    """
    start = near[0] if near else 0
    cells = sorted(marks.open_cells(), key=lambda c: (marks.domains[c].bit_count(), c < start))
    found = islice(_contradictions(marks, cells), _COMPARED)
    return min(found, key=lambda pair: pair[0], default=(0, None))[1]
