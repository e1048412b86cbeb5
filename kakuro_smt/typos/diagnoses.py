"""Diagnoses: sets of clues without which the rest of a puzzle can be solved.

A diagnosis must hold a clue of every conflict (Reiter, "A theory of diagnosis from first
principles", 1987). So each set that fails leaves a conflict behind, which rules out most of the
other sets with no search. The solutions of a set that succeeds show what its clues should say.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import product

from ..core.presolve.narrowing import narrowed
from ..core.puzzle.arithmetic import result_of
from ..core.puzzle.problem import Digits, Problem
from ..core.puzzle.rules import operations
from ..questions.sampling import differences, sample_by_parts
from .clues import Suspect, Target, target_of
from .conflicts import refutation, small_refutation
from .effort import Effort
from .variants import clued, without

_MOST_NODES = 150
_MOST_SOLUTIONS = 20


class Diagnoser:
    """Tries one set of clues after another, and keeps the conflicts that it meets."""

    def __init__(self, problem: Problem, effort: Effort) -> None:
        self._problem, self._effort, self._job = problem, effort, effort.job
        self.conflicts: list[set[int]] = []

    def trouble(self) -> set[int]:
        """The rules of a conflict, or else the clues whose cells are not decided."""
        if conflict := small_refutation(self._problem, self._effort):
            self.conflicts.append(conflict)
            return conflict
        if solutions := self._some_solutions(self._problem, _MOST_SOLUTIONS):
            cells = set(differences(solutions))
        else:
            cells = set((narrowed(self._problem, self._job.check) or self._problem).open_cells())
        rules = self._problem.rules
        return {index for index in clued(self._problem) if cells.intersection(rules[index].cells)}

    def could_mend(self, rules: Collection[int]) -> bool:
        """Whether each known conflict has one of `rules`."""
        return not any(conflict.isdisjoint(rules) for conflict in self.conflicts)

    def count(self, variant: Problem) -> int | None:
        """A variant's solutions, up to two. None if the search was given up."""
        found = self._some_solutions(variant, 2)
        return None if found is None else len(found)

    def solutions_without(self, clues: Collection[int]) -> list[Digits]:
        """Those solutions of the puzzle without `clues` that a short search finds."""
        relaxed = without(self._problem, clues)
        found = self._some_solutions(relaxed, _MOST_SOLUTIONS)
        if found == []:
            self._effort.spend_on(relaxed)
            if conflict := refutation(relaxed, self._job):
                self.conflicts.append(conflict.difference(clues))
        return found or []

    def _some_solutions(self, variant: Problem, most: int) -> list[Digits] | None:
        """None if the search was given up before it found one."""
        self._effort.spend_on(variant)
        found, gave_up = sample_by_parts(variant, self._job, most, _MOST_NODES)
        return None if gave_up and not found else found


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
            made = targets_made(clue, [digits[cell] for cell in problem.rules[index].cells])
            choices.append(sorted(set(made) - {target_of(clue)}))
        found.update(product(*choices))
    return found
