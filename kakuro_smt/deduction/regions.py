"""Region totals: an area's across and down clues differ by the cells that stick out of it.

Take the runs as nodes and the empty cells as edges; runs without a clue are one node, the ground.
Over a spanning tree, every cell is then a constant plus a signed sum of the cells outside the tree.
A cell whose sum is empty is fixed, and two cells with the same sum are tied to each other. Sums are
compared by giving each outside cell a random 128-bit weight.
"""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from ..puzzle.problem import digits_of, domain_of, is_open
from .pencil_marks import Deduction, PencilMarks, listed

_GROUND = -1


class _Graph:
    def __init__(self, marks: PencilMarks) -> None:
        self.marks = marks
        groups = marks.problem.groups
        self.edges: dict[int, list[tuple[int, int]]] = {_GROUND: []}
        """For each node, its cells and the node at the other end of each."""
        for cell in marks.open_cells():
            a, b = (g if groups[g].op else _GROUND for g in marks.groups_by_cell[cell])
            self.edges.setdefault(a, []).append((cell, b))
            self.edges.setdefault(b, []).append((cell, a))

    def reach(self, root: int, cut: Sequence[int] = ()) -> dict[int, int]:
        """The nodes that `root` reaches, in order, each with the cell that led there."""
        found, queue = {root: -1}, [root]
        for node in queue:
            for cell, other in self.edges[node]:
                if other not in found and cell not in cut:
                    found[other] = cell
                    queue.append(other)
        return found

    def forms(self) -> dict[int, tuple[int, int]]:
        """Each empty cell as its constant and the weight of its sum."""
        domains, weights = self.marks.domains, random.Random(0)
        forms: dict[int, tuple[int, int]] = {}
        seen: set[int] = set()
        for root in self.edges:
            tree = {} if root in seen else self.reach(root)
            seen.update(tree)
            for node, upward in list(tree.items())[:0:-1]:
                run = self.marks.problem.groups[node]
                constant, weight = run.target, 0
                for cell in run.cells:
                    if not is_open(domains[cell]):
                        constant -= domains[cell].bit_length()
                    elif cell != upward:
                        if cell not in forms:
                            forms[cell] = (0, weights.getrandbits(128))
                        constant, weight = constant - forms[cell][0], weight - forms[cell][1]
                forms[upward] = (constant, weight)
        return forms

    def reason(self, cut: Sequence[int], equation: str) -> tuple[str, Sequence[int]]:
        marks = self.marks
        ends = [g for g in marks.groups_by_cell[cut[0]] if g in self.edges]
        sides = [side for end in ends if _GROUND not in (side := self.reach(end, cut))]
        runs = min(sides, key=len, default={})
        cells = [cell for run in runs for cell, _ in self.edges[run]]
        area = f"the area of {len(runs)} runs" if len(runs) > 1 else "the run"
        text = f"only {listed(map(marks.name, cut))} can join {area} beside it to the rest"
        if len(cut) > 1:
            text = text.replace("beside it", "beside them")
        return f"{text}, and its across and down totals give {equation}", [*cut, *cells]


def region_totals(marks: PencilMarks) -> Iterator[Deduction]:
    if not all(group.distinct for group in marks.problem.groups):
        return
    graph, domains = _Graph(marks), marks.domains
    forms = graph.forms()
    tied: dict[int, list[int]] = {}
    for cell, (constant, weight) in sorted(forms.items()):
        if weight:
            tied.setdefault(abs(weight), []).append(cell)
        else:
            yield Deduction({cell: 1 << constant - 1}, partial(graph.reason, [cell], str(constant)))
    for a, b in (pair for cells in tied.values() for pair in combinations(cells, 2)):
        sign = -1 if forms[a][1] == forms[b][1] else 1
        total = forms[a][0] + sign * forms[b][0]
        pairs = [
            (x, y)
            for x in digits_of(domains[a])
            for y in digits_of(domains[b])
            if x + sign * y == total
        ]
        kept = zip((a, b), map(domain_of, zip(*pairs)))
        if keep := {cell: domain for cell, domain in kept if domain != domains[cell]}:
            equation = f"{marks.name(a)} {'+' if sign > 0 else '-'} {marks.name(b)} = {total}"
            yield Deduction(keep, partial(graph.reason, [a, b], equation))
