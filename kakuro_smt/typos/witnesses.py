"""Witnesses: digits that break one clue of a conflict and no other, so that it needs that clue.

A search for each would cost the most in making a conflict minimal, so one witness is turned into
the next. That is model rotation (Marques-Silva and Lynce, "On improving MUS extraction
algorithms", 2011).
"""

from collections.abc import Iterator

from ..core.presolve.graph import RuleGraph
from ..core.puzzle.fillings import within_reach
from ..core.puzzle.problem import Problem
from ..core.puzzle.rules import Distinct

Witness = dict[int, int]
"""Digits by cell."""

_MARGIN = 2
"""In rules: how far on each side of its way a witness may change when it is moved."""


class Witnesses:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self.graph = RuleGraph(problem)
        self.by_clue: dict[int, Witness] = {}

    def add(self, clue: int, witness: Witness, conflict: set[int]) -> None:
        """Also adds each witness that comes from it by changing one digit at a time."""
        waiting = [(clue, witness)]
        while waiting:
            clue, witness = waiting.pop()
            if clue not in self.by_clue:
                self.by_clue[clue] = witness
                waiting += self._rotations(clue, witness, conflict)

    def _rotations(
        self, clue: int, witness: Witness, conflict: set[int]
    ) -> Iterator[tuple[int, Witness]]:
        """Where another digit in one cell mends `clue` and breaks just one other clue."""
        for cell in self._problem.rules[clue].cells:
            crossing = conflict.intersection(self.graph.rules_by_cell[cell])
            for digit in self._free_digits(cell, witness):
                changed = witness | {cell: digit}
                if self._holds(clue, changed):
                    broken = [other for other in crossing if not self._holds(other, changed)]
                    if len(broken) == 1:
                        yield broken[0], changed

    def _free_digits(self, cell: int, witness: Witness) -> list[int]:
        rules = [self._problem.rules[index] for index in self.graph.rules_by_cell[cell]]
        distinct = [rule for rule in rules if isinstance(rule, Distinct)]
        taken = {witness.get(other) for rule in distinct for other in rule.cells}
        return [digit for digit in range(1, self._problem.size + 1) if digit not in taken]

    def _holds(self, clue: int, witness: Witness) -> bool:
        rule = self._problem.rules[clue]
        return within_reach(rule, [witness[cell] for cell in rule.cells], self._problem.size)

    def start_for(self, clue: int) -> Witness:
        """The nearest witness, without the digits on the way from its own clue to `clue`."""
        way = self.graph.way({clue}, set(self.by_clue), self.graph.everything)
        if not way:
            return {}
        freed = self.graph.cells(self.graph.around(set(way), _MARGIN))
        return {cell: digit for cell, digit in self.by_clue[way[0]].items() if cell not in freed}
