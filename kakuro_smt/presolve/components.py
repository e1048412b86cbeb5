"""Splitting: what narrowing leaves falls into components that share no open cell.

Each can be solved alone, so their costs add up where those of one search would multiply.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..puzzle.problem import Digits, Domains, Group, Part, Problem, is_open
from .balance import totals_can_agree
from .narrowing import narrowed


def _remainder(group: Group, domains: Domains) -> Group:
    """A distinct group without its decided cells, whose digits narrowing took from the others."""
    if not group.distinct:
        return group
    cells = tuple(cell for cell in group.cells if is_open(domains[cell]))
    if len(cells) == len(group.cells):
        return group
    placed = sum(domains[c].bit_length() for c in group.cells if not is_open(domains[c]))
    return group._replace(cells=cells, target=group.target - placed if group.op else 0)


def _part(problem: Problem, indices: Iterable[int]) -> Part:
    groups = [_remainder(problem.groups[index], problem.domains) for index in sorted(indices)]
    return problem.part(groups, problem.domains)


def _connected(problem: Problem) -> Iterator[tuple[set[int], int]]:
    """The groups of each component, and the number of its open cells."""
    open_cells = problem.open_cells()
    unseen = set(open_cells)
    groups_by_cell = problem.groups_by_cell() if unseen else []
    for first in open_cells:
        if first in unseen:
            unseen.remove(first)
            cells, groups = [first], set[int]()
            for cell in cells:  # the list grows as it is read
                for index in groups_by_cell[cell]:
                    if index not in groups:
                        groups.add(index)
                        reached = unseen.intersection(problem.groups[index].cells)
                        unseen -= reached
                        cells += reached
            yield groups, len(cells)


def open_part(problem: Problem) -> Part:
    """All that is undecided in a narrowed problem."""
    is_undecided = set(problem.open_cells()).intersection
    return _part(
        problem, [i for i, group in enumerate(problem.groups) if is_undecided(group.cells)]
    )


def components(problem: Problem) -> Iterator[Part]:
    """The components of a narrowed problem."""
    return (_part(problem, groups) for groups, _ in _connected(problem))


def bundles(problem: Problem, most_cells: int) -> Iterator[Part]:
    """Like `components`, smallest first, and small ones together up to `most_cells` open cells."""
    bundle: set[int] = set()
    held = 0
    for groups, cells in sorted(_connected(problem), key=lambda component: component[1]):
        if bundle and held + cells > most_cells:
            yield _part(problem, bundle)
            bundle, held = set(), 0
        bundle |= groups
        held += cells
    if bundle:
        yield _part(problem, bundle)


class Split(NamedTuple):
    """A narrowed problem, and parts that hold all its open cells and share none."""

    narrowed: Problem
    parts: list[Part]

    def digits(self, solutions: Iterable[Sequence[int]]) -> Digits:
        """The digits of the whole, from one solution of each part."""
        digits = [domain.bit_length() for domain in self.narrowed.domains]
        for part, solution in zip(self.parts, solutions):
            for cell, digit in zip(part.cells, solution):
                digits[cell] = digit
        return digits


def split(problem: Problem, tick: Callable[[], None]) -> Split | None:
    """Narrows and splits. None if that much shows that there is no solution."""
    if (tight := narrowed(problem, tick)) is None:
        return None
    # Small parts first: they are the quickest to show that there is no solution.
    parts = sorted(components(tight), key=lambda part: len(part.cells))
    return Split(tight, parts) if all(totals_can_agree(part.problem) for part in parts) else None
