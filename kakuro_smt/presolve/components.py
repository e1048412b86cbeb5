"""What narrowing leaves: independent parts, and the totals that each must balance."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..puzzle.problem import Group, Problem, is_open
from ..puzzle.tables import sum_range
from .narrowing import narrowed
from .probing import LARGEST, probed


def remainder(group: Group, domains: tuple[int, ...]) -> Group:
    """A distinct group without its decided cells, whose digits narrowing took from the others."""
    if not group.distinct:
        return group
    cells = tuple(cell for cell in group.cells if is_open(domains[cell]))
    if len(cells) == len(group.cells):
        return group
    placed = sum(domains[c].bit_length() for c in group.cells if not is_open(domains[c]))
    return group._replace(cells=cells, target=group.target - placed if group.op else 0)


def open_part(problem: Problem) -> tuple[Problem, list[int]]:
    """The undecided part of a narrowed problem, and the index there of each of its cells."""
    domains = problem.domains
    groups = [g for g in problem.groups if any(is_open(domains[cell]) for cell in g.cells)]
    return problem.part([remainder(group, domains) for group in groups], domains)


def components(problem: Problem) -> Iterator[tuple[Problem, list[int]]]:
    """Like `open_part`, split into parts that share no undecided cell."""
    domains = problem.domains
    unseen = {cell for cell, domain in enumerate(domains) if domain & (domain - 1)}
    if not unseen:
        return
    groups_by_cell = problem.groups_by_cell()
    for first in sorted(unseen):
        if first not in unseen:
            continue
        unseen.remove(first)
        stack, found = [first], set()
        while stack:
            for index in groups_by_cell[stack.pop()]:
                if index not in found:
                    found.add(index)
                    reached = unseen.intersection(problem.groups[index].cells)
                    unseen -= reached
                    stack += reached
        groups = [remainder(problem.groups[index], domains) for index in sorted(found)]
        yield problem.part(groups, domains)


def totals_can_agree(component: Problem) -> bool:
    """False if the across runs and the down runs, which cover the same cells, differ in total.

    No search sees this in reasonable time on a large grid: the conflict involves every clue.
    """
    groups, groups_by_cell = component.groups, component.groups_by_cell()
    if any(len(pair) != 2 for pair in groups_by_cell) or not all(g.distinct for g in groups):
        return True
    side, stack = {0: 0}, [0]
    while stack:
        index = stack.pop()
        for cell in groups[index].cells:
            other = sum(groups_by_cell[cell]) - index
            if other not in side:
                side[other] = 1 - side[index]
                stack.append(other)
            elif side[other] == side[index]:
                return True
    low, high = [0, 0], [0, 0]
    for index, group in enumerate(groups):
        least, most = sum_range(len(group.cells), component.size)
        low[side[index]] += group.target if group.op else least
        high[side[index]] += group.target if group.op else most
    return max(low) <= min(high)


class Split(NamedTuple):
    """A narrowed problem and its components, each with the index there of each of its cells."""

    narrowed: Problem
    parts: list[tuple[Problem, list[int]]]

    def digits(self, solutions: Iterable[Sequence[int]]) -> list[int]:
        """The digits of the whole, from one solution of each component."""
        digits = [domain.bit_length() for domain in self.narrowed.domains]
        for (_, cells), solution in zip(self.parts, solutions):
            for cell, digit in zip(cells, solution):
                digits[cell] = digit
        return digits

    def solve(self, solve_part: Callable[[Problem], list[int] | None]) -> list[int] | None:
        solutions = []
        for part, _ in self.parts:
            if (solution := solve_part(part)) is None:
                return None
            solutions.append(solution)
        return self.digits(solutions)


def split(problem: Problem, tick: Callable[[], None], probing: bool = False) -> Split | None:
    """Narrows and splits. None if that much shows that there is no solution."""
    if (tight := narrowed(problem, tick)) is None:
        return None
    parts = list(components(tight))
    if probing and (small := [part for part in parts if len(part[1]) <= LARGEST]):
        domains = list(tight.domains)
        for part, cells in small:
            if (kept := probed(part, tick)) is None:
                return None
            for cell, domain in zip(cells, kept):
                domains[cell] = domain
        parts = list(components(tight := tight._replace(domains=tuple(domains))))
    if not all(totals_can_agree(part) for part, _ in parts):
        return None
    # Small parts first: they are the quickest to show that there is no solution.
    return Split(tight, sorted(parts, key=lambda part: len(part[1])))
