"""Diagnoses: sets of clues without which the rest of a puzzle can be solved.

A diagnosis must hold a clue of every conflict (Reiter, "A theory of diagnosis from first
principles", 1987). So each set that fails leaves a conflict behind, which rules out most of the
other sets with no search. The solutions of a set that succeeds show what its clues should say.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice, product

from ..presolve.components import split
from ..puzzle.problem import Digits, Problem
from ..puzzle.tables import operations, result_of
from ..solvers.dfs import NodeLimitError, search_all
from ..solvers.parts import by_parts
from .clues import Suspect, Target, target_of
from .conflicts import refutation
from .effort import Effort
from .oracle import without

_MOST_NODES = 150
_MOST_SOLUTIONS = 20


class Diagnoser:
    """Tries one set of clues after another, and keeps the conflicts that it meets."""

    def __init__(self, problem: Problem, effort: Effort) -> None:
        self._problem, self._effort, self._job = problem, effort, effort.job
        self.conflicts: list[set[int]] = []

    def meets_every_conflict(self, groups: Collection[int]) -> bool:
        return not any(conflict.isdisjoint(groups) for conflict in self.conflicts)

    def solutions_without(self, clues: Collection[int]) -> list[Digits] | None:
        """Some solutions of the puzzle without `clues`. None if the search was given up."""
        relaxed = without(self._problem, clues)
        found = self.solutions_of(relaxed)
        if found == [] and (conflict := refutation(relaxed, self._job)):
            self.conflicts.append(conflict.difference(clues))
            self._effort.spend_on(relaxed)
        return found

    def solutions_of(self, variant: Problem) -> list[Digits] | None:
        """Some solutions of any variant of the puzzle. None if the search was given up."""
        self._effort.spend_on(variant)
        if (pieces := split(variant, self._job.check)) is None:
            return []
        found: list[Digits] = []
        everything = by_parts(pieces, lambda part: search_all(part, self._job, "ac", _MOST_NODES))
        try:
            for digits in islice(everything, _MOST_SOLUTIONS):
                found.append(digits)
        except NodeLimitError:
            return found or None
        return found


def targets_made(clue: Suspect, digits: list[int]) -> Iterator[Target]:
    """What a clue could say, given the digits of its cells."""
    if not clue.op:
        yield Target(sum(digits))
        return
    for op in operations("?", len(digits)):
        if (value := result_of(op, digits)) is not None:
            yield Target(value, "?" if clue.op == "?" and value != clue.value else op)


def corrections(
    problem: Problem, clues: dict[int, Suspect], solutions: list[Digits]
) -> Counter[tuple[Target, ...]]:
    """The ways to change every one of `clues`, and how many of `solutions` each way allows."""
    found: Counter[tuple[Target, ...]] = Counter()
    for digits in solutions:
        choices = []
        for index, clue in clues.items():
            made = targets_made(clue, [digits[cell] for cell in problem.groups[index].cells])
            choices.append(sorted(set(made) - {target_of(clue)}))
        found.update(product(*choices))
    return found
