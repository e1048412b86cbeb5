"""The clues to compare with the paper, likeliest first.

Two wrong clues cannot be told from the clues alone: many pairs of changes give a solution. So no
pair is chosen. Each adds its chance to its two clues, and the player's look at the likeliest clue
rules out many pairs at once (de Kleer and Williams, "Diagnosing multiple faults", 1987).
"""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from math import prod

from ..job import Job
from ..presolve.graph import GroupGraph
from ..presolve.narrowing import narrowed
from ..puzzle.model import Kakuro, Puzzle
from ..puzzle.problem import Digits
from ..puzzle.reduction import to_problem
from .clues import Place, Suspect, Target, clues_of
from .diagnoses import Diagnoser, corrections
from .effort import Effort, EffortError
from .omissions import forgotten_clues, lost_cells, with_cell_filled
from .slips import SEVERAL_SOLUTIONS, chance, neighbours, swap_chance
from .targets import balancing_values

_SECONDS = 0.8
_NEAREST = 10
"""How many clues are listed where nothing but nearness speaks against any."""
_STARTS = 30
"""With no conflict to go by, one clue of a pair is among so many nearest to the trouble."""
_BARE_RUN, _LOST_CELL, _LOST_CELL_OF_BARE_RUN = 1.0, 0.001, 10.0
_UNDECIDED = 0.1
"""The chance of a solution where the search for one was given up."""


class Inquiry:
    """Gathers evidence with bounded effort. `ranking` may be asked for at any time."""

    def __init__(self, puzzle: Puzzle, job: Job, trust: Collection[Place] = ()) -> None:
        self._puzzle, self._job, self._trust = puzzle, job, trust
        self._problem = to_problem(puzzle)
        self._diagnoser = Diagnoser(self._problem, Effort(job, _SECONDS))
        self._clues = {i: c for i, c in clues_of(puzzle).items() if c.place not in trust}
        self._balancing = balancing_values(self._problem)
        self._neighbours = neighbours(self._clues)
        self._near_first = list(self._clues)
        self._weights: dict[Suspect, float] = defaultdict(float)
        self._explained = False
        """Whether one slip is known that would leave exactly one solution."""

    def run(self) -> None:
        with suppress(EffortError):
            self._gather()

    def _gather(self) -> None:
        solutions = self._diagnoser.solutions_without(())
        self._near_first = self._nearest_to(self._trouble(solutions))
        self._try_omissions()
        for index in self._by_balance(self._near_first):
            self._try(index)
        rank = {index: rank for rank, index in enumerate(self._near_first)}
        for pair in sorted(self._neighbours, key=lambda pair: rank[pair[0]] + rank[pair[1]]):
            self._try(*pair)
        if not self._explained:
            self._try_pairs()

    def ranking(self) -> tuple[Suspect, ...]:
        """By the weight of the diagnoses, then by the share in the conflicts, then by nearness."""
        shares: dict[Suspect, float] = defaultdict(float)
        for conflict in self._diagnoser.conflicts:
            members = [self._clues[index] for index in conflict if index in self._clues]
            for clue in members:
                shares[clue] += 1 / len(members) ** 2
        near = [self._clues[index] for index in self._near_first]
        blamed = set(self._weights) if self._explained else {*self._weights, *shares}
        listed = [clue for clue in near if clue in blamed]
        listed += [clue for clue in self._weights if clue.value is None]
        listed.sort(key=lambda clue: (-self._weights.get(clue, 0), -shares[clue]))
        return tuple(listed or near[:_NEAREST])

    def _trouble(self, solutions: list[Digits] | None) -> set[int]:
        """The groups of a conflict, or else those whose digits differ or are undecided."""
        if self._diagnoser.conflicts:
            return self._diagnoser.conflicts[0]
        if solutions:
            cells = {cell for cell, digits in enumerate(zip(*solutions)) if len(set(digits)) > 1}
        else:
            cells = set((narrowed(self._problem, self._job.check) or self._problem).open_cells())
        groups = enumerate(self._problem.groups)
        return {index for index, group in groups if group.op and cells.intersection(group.cells)}

    def _nearest_to(self, groups: set[int]) -> list[int]:
        graph = GroupGraph(self._problem)
        reached = [group for group, _, _ in graph.walk(groups, graph.everything)]
        return [index for index in dict.fromkeys([*reached, *self._clues]) if index in self._clues]

    def _by_balance(self, clues: list[int]) -> list[int]:
        """Those that could be the only wrong one, as far as the totals tell; likeliest first."""
        if not self._balancing:
            return clues
        chances = {index: self._balanced_chance(index) for index in clues}
        return sorted(filter(chances.__getitem__, clues), key=lambda index: -chances[index])

    def _balanced_chance(self, index: int) -> float:
        clue, value = self._clues[index], self._balancing.get(index)
        if value is None:
            return chance(clue, Target(clue.value or 0))
        return 0.0 if value == clue.value else chance(clue, Target(value))

    def _try_omissions(self) -> None:
        for clue in forgotten_clues(self._puzzle, self._trust):
            self._weights[clue] = _BARE_RUN
        for clue, runs in lost_cells(self._puzzle):
            assert isinstance(self._puzzle, Kakuro)
            if clue.place in self._trust or not self._diagnoser.meets_every_conflict(runs):
                continue
            variant = to_problem(with_cell_filled(self._puzzle, clue))
            if solutions := self._diagnoser.solutions_of(variant):
                clued = all(self._problem.groups[run].op for run in runs)
                weight = _LOST_CELL if clued else _LOST_CELL_OF_BARE_RUN
                self._weights[clue] = weight * (SEVERAL_SOLUTIONS if solutions[1:] else 1)
                self._explained |= len(solutions) == 1

    def _try_pairs(self) -> None:
        conflicts = self._diagnoser.conflicts
        smallest = min(conflicts, key=len, default=self._near_first[:_STARTS])
        firsts = [index for index in self._near_first if index in smallest]
        blamed = set[int]().union(*conflicts)
        tried = set(self._neighbours)
        for second in sorted(self._near_first, key=lambda index: index not in blamed):
            for first in firsts:
                pair = min(first, second), max(first, second)
                if first != second and pair not in tried:
                    tried.add(pair)
                    self._try(*pair)

    def _try(self, *indices: int) -> None:
        """Adds to each of these clues the chance that just they are wrong."""
        if not self._diagnoser.meets_every_conflict(indices):
            return
        clues = {index: self._clues[index] for index in indices}
        solutions = self._diagnoser.solutions_without(indices)
        weight = 0.0
        if solutions is None and len(indices) == 1:
            weight = _UNDECIDED * self._balanced_chance(*indices)
        for meant, count in corrections(self._problem, clues, solutions or []).items():
            swap = 0.0
            if indices in self._neighbours:
                swap = swap_chance(list(clues.values()), meant)
            slips = swap + prod(map(chance, clues.values(), meant))
            weight += slips if count == 1 else slips * SEVERAL_SOLUTIONS
            self._explained |= count == 1 and (swap > 0 or len(indices) == 1)
        if weight:
            for clue in clues.values():
                self._weights[clue] += weight


def ranked_suspects(puzzle: Puzzle, job: Job, trust: Collection[Place] = ()) -> tuple[Suspect, ...]:
    """For a puzzle with no solution or with several. The clues in `trust` are known to be right."""
    inquiry = Inquiry(puzzle, job, trust)
    inquiry.run()
    return inquiry.ranking()
