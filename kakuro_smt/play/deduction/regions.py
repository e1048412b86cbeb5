"""This module has the rule "region totals", which compares an area's across and down clues.

Say that the across clues of an area add up to 20 and its down clues to 17. If both cover the same
empty cells, except for one cell that only an across clue covers, then that cell is 3. If two cells
stick out, their sum or their difference is known.

Such areas are found in a graph whose nodes are the runs and whose edges are the empty cells. All
runs without a clue are one node, the ground. Take a spanning tree. The clues then give each cell of
the tree as a constant plus a signed sum of the cells outside it. A cell whose sum is empty has a
known digit, and two cells with the same sum are tied to each other. To compare sums quickly, each
outside cell gets a random 128-bit weight, and a sum is represented by that of its weights.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from ...common.coordinates import cell_name
from ...common.words import counted, listed
from ...core.puzzle.domains import decided_digit, digits_of, domain_of, is_undecided
from ...core.puzzle.model import DIRECTIONS, Run
from ...core.puzzle.rules import Arithmetic, DistinctSum
from .pencil_marks import Deduction, Keep, PencilMarks, Reason, changes
from .views import run_view

_GROUND = -1
"""This node stands for all the runs that have no clue."""


class _Graph:
    def __init__(self, marks: PencilMarks) -> None:
        self.marks = marks
        groups = marks.groups
        self.edges: dict[int, list[tuple[int, int]]] = {_GROUND: []}
        """This lists, for each node, its cells and the node at the other end of each."""
        for cell in marks.undecided_cells():
            a, b = (
                g if isinstance(groups[g], DistinctSum) else _GROUND
                for g in marks.groups_by_cell[cell]
            )
            self.edges.setdefault(a, []).append((cell, b))
            self.edges.setdefault(b, []).append((cell, a))

    def reach(self, root: int, cut: Sequence[int] = ()) -> dict[int, int]:
        """Searches breadth first from `root`, without crossing the cells `cut`.

        Returns the nodes in the order of their discovery, each with the cell that led to it.
        """
        found, queue = {root: -1}, [root]
        for node in queue:
            for cell, other in self.edges[node]:
                if other not in found and cell not in cut:
                    found[other] = cell
                    queue.append(other)
        return found

    def forms(self) -> dict[int, tuple[int, int]]:
        """Returns, for each empty cell, its constant and the weight that represents its sum."""
        domains, weights = self.marks.domains, random.Random(0)
        forms: dict[int, tuple[int, int]] = {}
        seen: set[int] = set()
        for root in self.edges:
            tree = {} if root in seen else self.reach(root)
            seen.update(tree)
            below_root = list(tree.items())[1:]
            for node, upward in reversed(below_root):
                run = self.marks.groups[node]
                assert isinstance(run, DistinctSum)
                constant, weight = run.target, 0
                for cell in run.cells:
                    if not is_undecided(domains[cell]):
                        constant -= decided_digit(domains[cell])
                    elif cell != upward:
                        if cell not in forms:
                            forms[cell] = (0, weights.getrandbits(128))
                        constant, weight = constant - forms[cell][0], weight - forms[cell][1]
                forms[upward] = (constant, weight)
        return forms

    def area(self, cut: Sequence[int]) -> list[int]:
        """Returns the runs on one side of the cells `cut`: the smaller side without the ground."""
        ends = [g for g in self.marks.groups_by_cell[cut[0]] if g in self.edges]
        sides = [side for end in ends if _GROUND not in (side := self.reach(end, cut))]
        smaller = min(sides, key=len)
        return sorted(smaller)


def region_totals(marks: PencilMarks) -> Iterator[Deduction]:
    for equation in equations(marks):
        if deduction := equation.deduce(marks):
            yield deduction


def equations(marks: PencilMarks) -> Iterator["RegionEquation"]:
    """Yields the equation of each area from which one or two cells stick out. A KenKen has none."""
    if any(isinstance(group, Arithmetic) for group in marks.groups):
        return
    graph = _Graph(marks)
    forms = graph.forms()
    tied: dict[int, list[int]] = {}
    for cell, (constant, weight) in sorted(forms.items()):
        if weight:
            tied.setdefault(abs(weight), []).append(cell)
        else:
            yield RegionEquation(graph, (cell,), 0, constant)
    for a, b in (pair for cells in tied.values() for pair in combinations(cells, 2)):
        sign = -1 if forms[a][1] == forms[b][1] else 1
        yield RegionEquation(graph, (a, b), sign, forms[a][0] + sign * forms[b][0])


class RegionEquation(NamedTuple):
    """The equation is `cells[0] + sign * cells[1] = total`. With one cell, `sign` is 0."""

    graph: _Graph
    cells: tuple[int, ...]
    sign: int
    total: int

    def area(self) -> list[int]:
        return self.graph.area(self.cells)

    def deduce(self, marks: PencilMarks) -> Deduction | None:
        before = tuple([marks.domains[cell] for cell in self.cells])
        choices = product(*map(digits_of, before))
        fitting = [row for row in choices if row[0] + self.sign * row[-1] == self.total]
        keep = changes(self.cells, before, tuple(map(domain_of, zip(*fitting))))
        return Deduction(keep, self._reason) if keep else None

    def _reason(self, keep: Keep) -> Reason:
        marks, area = self.graph.marks, self.area()
        cut = listed(map(marks.name, self.cells))
        halves = [half for d in DIRECTIONS if (half := _half(marks, area, d)).places]
        if len(halves) == 1:
            return Reason(f"{halves[0].by_place()} from {cut}", area)
        text = "; ".join(half.by_place() for half in halves)
        text += f"; both cover the same empty cells but for {cut}{self._equation()}"
        cells = {cell for index in area for cell in marks.groups[index].cells}
        inside = min(cell for cell in cells - {*self.cells} if is_undecided(marks.domains[cell]))
        terse = f"the area of empty cells around {marks.name(inside)} ends at {cut}; "
        terse += f"its {listed(half.by_number() for half in halves)}{self._equation()}"
        return Reason(text, area, terse)

    def _equation(self) -> str:
        names = list(map(self.graph.marks.name, self.cells))
        if self.sign > 0:
            return f", which makes {names[0]} + {names[1]} = {self.total}"
        if self.sign < 0:
            larger, smaller = names if self.total >= 0 else names[::-1]
            return f", which makes {larger} - {smaller} = {abs(self.total)}"
        return ""


class _Half(NamedTuple):
    """A half is an area's across clues or its down clues, with the sum that each still needs."""

    direction: str
    places: list[str]
    rests: list[int]

    def _needs(self) -> str:
        if len(self.rests) == 1:
            return f"still needs {self.rests[0]}"
        return f"still need {'+'.join(map(str, self.rests))} = {sum(self.rests)}"

    def by_place(self) -> str:
        clues = "clue" if len(self.places) == 1 else "clues"
        return f"the {self.direction} {clues} at {listed(self.places)} {self._needs()}"

    def by_number(self) -> str:
        return f"{counted(len(self.places), f'{self.direction} clue')} {self._needs()}"


def _half(marks: PencilMarks, area: list[int], direction: str) -> _Half:
    half = _Half(DIRECTIONS[direction], [], [])
    for run in (marks.groups[index] for index in area):
        clue = run.origin.clue if isinstance(run.origin, Run) else None
        if clue and clue.direction == direction:
            view = run_view(marks.problem.size, clue.value, marks.domains_of(run))
            half.places.append(cell_name((clue.x, clue.y), marks.coordinates))
            half.rests.append(view.needed)
    return half
