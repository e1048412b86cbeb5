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


def _part(problem: Problem, rules: Iterable[int]) -> Part:
    """Rules are numbered through the groups, and on through the extra rules."""
    count, numbers = len(problem.groups), sorted(rules)
    groups = [_remainder(problem.groups[n], problem.domains) for n in numbers if n < count]
    extra = [problem.extra[n - count] for n in numbers if n >= count]
    return problem.part(groups, problem.domains, extra)


def _connected(problem: Problem) -> Iterator[tuple[set[int], int]]:
    """The rules of each component, and the number of its open cells."""
    open_cells = problem.open_cells()
    if not (open_cells or problem.extra):
        return
    unseen, rules_by_cell = set(open_cells), problem.groups_by_cell()
    members: list[Sequence[int]] = [group.cells for group in problem.groups]
    for number, rule in enumerate(problem.extra, len(members)):
        members.append(problem.cells_of(rule))
        for cell in members[number]:
            rules_by_cell[cell].append(number)
        if unseen.isdisjoint(members[number]):  # presolve has not looked at it
            yield {number}, 0
    for first in open_cells:
        if first in unseen:
            unseen.remove(first)
            cells, rules = [first], set[int]()
            for cell in cells:  # the list grows as it is read
                for number in rules_by_cell[cell]:
                    if number not in rules:
                        rules.add(number)
                        reached = unseen.intersection(members[number])
                        unseen -= reached
                        cells += reached
            yield rules, len(cells)


def open_part(problem: Problem) -> Part:
    """All that is undecided in a narrowed problem."""
    return _part(problem, [rule for rules, _ in _connected(problem) for rule in rules])


def components(problem: Problem) -> Iterator[Part]:
    """The components of a narrowed problem."""
    return (_part(problem, rules) for rules, _ in _connected(problem))


def bundles(problem: Problem, most_cells: int) -> Iterator[Part]:
    """Like `components`, smallest first, and small ones together up to `most_cells` open cells."""
    bundle: set[int] = set()
    held = 0
    for rules, cells in sorted(_connected(problem), key=lambda component: component[1]):
        if bundle and held + cells > most_cells:
            yield _part(problem, bundle)
            bundle, held = set(), 0
        bundle |= rules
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
