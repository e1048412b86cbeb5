"""This module ranks the clues that a player should compare with the paper, likeliest first.

When two clues are wrong, the puzzle cannot tell which two, because many pairs of changes give it a
solution. So no pair is chosen. Instead, each change that gives a solution adds its probability to
the weight of its clues. When the player checks the heaviest clue, that rules out many pairs at once
(de Kleer and Williams, "Diagnosing multiple faults", 1987).
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from math import prod

from ..core.job import Job
from ..core.puzzle.combinations import combinations
from ..core.puzzle.model import Kakuro, Puzzle
from ..core.puzzle.reduction import to_problem
from ..core.puzzle.rules import DistinctSum
from ..fast.presolve.balance import sign
from ..fast.presolve.graph import RuleGraph
from .clues import ClueKey, Suspect, Target, clues_of
from .diagnoses import Diagnoser, corrections
from .effort import Effort, EffortError
from .omissions import forgotten_clues, lost_cells, with_cell_filled
from .screening import screened, separate_conflicts
from .slips import LINE_LOST, chance, neighbours, published, swaps
from .targets import balancing_values
from .variants import with_targets

_SECONDS = 1.0
"""The ranking gets the effort of about this many seconds."""
_NEAREST = 10
"""If there is no evidence against any clue, this many clues nearest to the trouble are listed."""
_STARTS = 30
"""If no conflict is known, each pair that is tried has one of this many nearest clues."""
_BARE_RUN, _LOST_CELL_OF_BARE_RUN = 1.0, 1000.0
"""These weights put a run without a clue above any mistyped clue.

A lost cell that would explain the bare run ranks higher still.
"""


class Inquiry:
    """An inquiry gathers evidence against the clues, within a fixed budget of effort.

    `ranking` may be called at any time, also after a limit has interrupted `run`.
    """

    def __init__(self, puzzle: Puzzle, job: Job, trust: Collection[ClueKey] = ()) -> None:
        self._puzzle, self._trust = puzzle, trust
        self._problem, self._effort = to_problem(puzzle), Effort(job, _SECONDS)
        self._diagnoser = Diagnoser(self._problem, self._effort)
        self._balancing = balancing_values(self._problem)
        rules = enumerate(self._problem.rules)
        self._sums = {i: rule.target for i, rule in rules if isinstance(rule, DistinctSum)}
        self._clues = {i: c for i, c in clues_of(puzzle).items() if c.place not in trust}
        """These are the untrusted clues. `run` sorts them by their distance from the trouble."""
        self._weights: dict[Suspect, float] = defaultdict(float)
        """A clue's weight is the summed probability of all the diagnoses that contain it."""
        self._shares: dict[Suspect, float] = defaultdict(float)
        """A clue's share of the blame for its conflict breaks ties between equal weights."""
        self._explained = False
        """This is true once a single slip is known whose correction leaves exactly one solution."""

    def run(self) -> None:
        """Tries every single slip, and then pairs of slips if no single one explains the puzzle."""
        with suppress(EffortError):
            self._sort_by_distance(self._diagnoser.trouble())
            self._try_omissions()
            self._try_single_clues()
            self._try_swaps()
            if not self._explained:
                self._screen()
                self._try_pairs()

    def ranking(self) -> tuple[Suspect, ...]:
        clues = [*self._clues.values(), *(clue for clue in self._weights if clue.value is None)]
        weights, shares = self._weights, self._shares
        blamed = [clue for clue in clues if clue in weights or clue in shares]
        blamed.sort(key=lambda clue: (-weights.get(clue, 0), -shares.get(clue, 0)))
        return tuple(blamed or clues[:_NEAREST])

    def _sort_by_distance(self, trouble: set[int]) -> None:
        graph = RuleGraph(self._problem)
        reached = [rule for rule, _, _ in graph.walk(trouble, graph.everything)]
        self._clues = {i: self._clues[i] for i in [*reached, *self._clues] if i in self._clues}

    def _try_omissions(self) -> None:
        """Weighs the clues that may have been left out."""
        for clue in forgotten_clues(self._puzzle, self._trust):
            self._weights[clue] = _BARE_RUN
        sums = self._sums
        for clue, (run, crossing) in lost_cells(self._puzzle):
            assert isinstance(self._puzzle, Kakuro)
            if clue.place in self._trust or not self._diagnoser.could_mend([run, crossing]):
                continue
            if not sums.keys() >= {run, crossing}:
                likelihood = _LOST_CELL_OF_BARE_RUN
            elif combinations(self._balancing.get(run, 0) - sums[run], len(clue.cells)):
                likelihood = LINE_LOST
            else:
                continue
            count = self._diagnoser.count(to_problem(with_cell_filled(self._puzzle, clue)))
            if count:
                self._blame([clue], likelihood * published(count), explains=count == 1)

    def _try_single_clues(self) -> None:
        """Weighs each clue as the only wrong one.

        A Kakuro's across and down totals must agree, which tells what most clues would have to say.
        Any other clue is left out, and the solutions of the rest show what it could say.
        """
        meant = {i: Target(self._balancing[i]) for i in self._clues if i in self._balancing}
        chances = {index: chance(self._clues[index], meant[index]) for index in meant}
        for index in sorted(chances, key=lambda index: -chances[index]):
            self._try_change({index: meant[index]}, chances[index])
        for index in self._clues:
            if index not in meant:
                self._try_without(index)

    def _try_swaps(self) -> None:
        for first, second in neighbours(self._clues):
            for meant, likelihood in swaps(self._clues[first], self._clues[second]):
                self._try_change(dict(zip((first, second), meant)), likelihood)

    def _screen(self) -> None:
        """Finds conflicts that share no clue, and divides the blame for each among its clues.

        The shares start out equal, so that they are of use even if the effort runs out here.
        """
        if not self._diagnoser.conflicts:
            return
        conflicts = []
        first = self._diagnoser.conflicts[0]
        for conflict in separate_conflicts(self._problem, first, self._effort):
            conflicts.append(conflict)
            self._share({index: 1.0 for index in conflict if index in self._clues})
        self._diagnoser.conflicts += conflicts[1:]
        everywhere = set[int]().union(*conflicts)
        for conflict in sorted(conflicts, key=len):
            self._share(screened(self._problem, conflict, everywhere, self._clues, self._effort))

    def _share(self, chances: Mapping[int, float]) -> None:
        """Gives the clues of one conflict shares that add up to 1, in proportion to `chances`."""
        if total := sum(chances.values()):
            self._shares.update({self._clues[index]: chances[index] / total for index in chances})

    def _try_pairs(self) -> None:
        for pair in self._pairs():
            self._try_without(*pair)

    def _pairs(self) -> Iterator[tuple[int, int]]:
        """Yields each pair that has a clue of the smallest conflict, the likeliest pairs first."""
        order = sorted(self._clues, key=lambda index: -self._shares.get(self._clues[index], -1))
        smallest = min(self._diagnoser.conflicts, key=len, default=order[:_STARTS])
        starts: list[int] = []
        for rank, second in enumerate(order):
            if second in smallest:
                yield from ((first, second) for first in order[:rank])
                starts.append(second)
            else:
                yield from ((first, second) for first in starts)

    def _try_change(self, meant: Mapping[int, Target], likelihood: float) -> None:
        """Weighs one slip, after whose correction the clues would say `meant`."""
        if likelihood and self._balances(meant) and self._diagnoser.could_mend(meant):
            count = self._diagnoser.count(with_targets(self._problem, meant))
            if count != 0:
                clues = [self._clues[index] for index in meant]
                self._blame(clues, likelihood * published(count), explains=count == 1)

    def _balances(self, meant: Mapping[int, Target]) -> bool:
        """Returns False if the across and down totals would still differ after these changes."""
        if not self._balancing.keys() >= meant.keys():
            return True
        rules, first = self._problem.rules, min(meant)
        needed = sign(rules[first]) * (self._balancing[first] - self._sums[first])
        return needed == sum(sign(rules[i]) * (meant[i].value - self._sums[i]) for i in meant)

    def _try_without(self, *indices: int) -> None:
        """Weighs a slip in each of these clues, by solving the puzzle without them."""
        if self._diagnoser.could_mend(indices):
            clues = {index: self._clues[index] for index in indices}
            solutions = self._diagnoser.solutions_without(indices)
            for meant, count in corrections(self._problem, clues, solutions).items():
                weight = prod(map(chance, clues.values(), meant)) * published(count)
                self._blame(clues.values(), weight, explains=count == len(clues) == 1)

    def _blame(self, clues: Collection[Suspect], weight: float, explains: bool) -> None:
        for clue in clues:
            self._weights[clue] += weight
        self._explained |= explains


def ranked_suspects(
    puzzle: Puzzle, job: Job, trust: Collection[ClueKey] = ()
) -> tuple[Suspect, ...]:
    """Ranks the clues of a puzzle with no solution or several, except for those in `trust`."""
    inquiry = Inquiry(puzzle, job, trust)
    inquiry.run()
    return inquiry.ranking()
