"""The clues to compare with the paper, likeliest first.

Two wrong clues cannot be told from the clues alone: many pairs of changes give a solution. So no
pair is chosen. Each adds its chance to its two clues, and the player's look at the likeliest clue
rules out many pairs at once (de Kleer and Williams, "Diagnosing multiple faults", 1987).
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from math import prod

from ..core.job import Job
from ..core.presolve.balance import sign
from ..core.presolve.graph import RuleGraph
from ..core.puzzle.combinations import combinations
from ..core.puzzle.model import Kakuro, Puzzle
from ..core.puzzle.reduction import to_problem
from ..core.puzzle.rules import DistinctSum
from .clues import ClueKey, Suspect, Target, clues_of
from .diagnoses import Diagnoser, corrections
from .effort import Effort, EffortError
from .omissions import forgotten_clues, lost_cells, with_cell_filled
from .screening import screened, separate_conflicts
from .slips import LINE_LOST, chance, neighbours, published, swaps
from .targets import balancing_values
from .variants import with_targets

_SECONDS = 1.0
_NEAREST = 10
"""How many clues are listed where nothing but nearness speaks against any."""
_STARTS = 30
"""With no conflict to go by, one clue of a pair is among so many nearest to the trouble."""
_BARE_RUN, _LOST_CELL_OF_BARE_RUN = 1.0, 1000.0
"""A run without a clue is a slip for certain. A lost cell that explains it still comes first."""


class Inquiry:
    """Gathers evidence with bounded effort. `ranking` may be asked for at any time."""

    def __init__(self, puzzle: Puzzle, job: Job, trust: Collection[ClueKey] = ()) -> None:
        self._puzzle, self._trust = puzzle, trust
        self._problem, self._effort = to_problem(puzzle), Effort(job, _SECONDS)
        self._diagnoser = Diagnoser(self._problem, self._effort)
        self._balancing = balancing_values(self._problem)
        rules = enumerate(self._problem.rules)
        self._sums = {i: rule.target for i, rule in rules if isinstance(rule, DistinctSum)}
        self._clues = {i: c for i, c in clues_of(puzzle).items() if c.place not in trust}
        """Those that are not trusted. Once the trouble is found, the nearest to it come first."""
        self._weights: dict[Suspect, float] = defaultdict(float)
        """The chances of all the diagnoses that hold a clue."""
        self._shares: dict[Suspect, float] = defaultdict(float)
        """A clue's share of the blame for a conflict."""
        self._explained = False
        """Whether one slip is known that would leave exactly one solution."""

    def run(self) -> None:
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
        """The totals tell what most clues of a Kakuro would have to be. Others are left open."""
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
        if total := sum(chances.values()):
            self._shares.update({self._clues[index]: chances[index] / total for index in chances})

    def _try_pairs(self) -> None:
        for pair in self._pairs():
            self._try_without(*pair)

    def _pairs(self) -> Iterator[tuple[int, int]]:
        """Each pair with a clue of the smallest conflict, those of two likely clues first."""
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
        """One slip: these clues should say `meant`."""
        if likelihood and self._balances(meant) and self._diagnoser.could_mend(meant):
            count = self._diagnoser.count(with_targets(self._problem, meant))
            if count != 0:
                clues = [self._clues[index] for index in meant]
                self._blame(clues, likelihood * published(count), explains=count == 1)

    def _balances(self, meant: Mapping[int, Target]) -> bool:
        """Whether these changes make across and down agree, or the totals cannot tell."""
        if not self._balancing.keys() >= meant.keys():
            return True
        rules, first = self._problem.rules, min(meant)
        needed = sign(rules[first]) * (self._balancing[first] - self._sums[first])
        return needed == sum(sign(rules[i]) * (meant[i].value - self._sums[i]) for i in meant)

    def _try_without(self, *indices: int) -> None:
        """A slip in each of these clues, whatever they should say."""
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
    """For a puzzle with no solution or with several. The clues in `trust` are known to be right."""
    inquiry = Inquiry(puzzle, job, trust)
    inquiry.run()
    return inquiry.ranking()
