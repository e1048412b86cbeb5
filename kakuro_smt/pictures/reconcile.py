"""The solver as proof-reader: the likeliest reading of a picture that has a solution.

This is weighted MaxSAT, solved by implicit hitting sets (Davies and Bacchus, "Solving MAXSAT by
Solving a Sequence of Simpler SAT Instances", CP 2011). Z3's optimiser picks the cheapest readings
that are not yet ruled out. If their puzzle has no solution, a set of its clues is in conflict, and
one of the readings behind those must change. So the optimiser never sees a digit, and the puzzles
go to the solver that is quick at them.
"""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from ..core.job import Job
from ..core.presolve.reach import why_impossible
from ..core.puzzle.model import Cell, Puzzle
from ..core.puzzle.reduction import to_problem
from ..core.puzzle.rules import Clued
from ..core.solvers.z3.engine import ConflictLimitError
from ..core.solvers.z3.optimize import optimum
from ..formats.doubts import Value
from ..questions.sampling import decide
from ..typos.conflicts import first_conflict
from .draft import Draft, Options, Picked, Place

MOST_CORRECTIONS = 6
MOST_COST = 18
"""Of all corrections together. A cost of 7 is a reading a thousand times less likely."""
WORTH_OF_UNIQUE = 2.5
"""A unique puzzle is preferred to one with several solutions that is up to 12 times likelier,"""
WORTH_OF_ODDITY = 4
"""and more so for each missing or idle clue that it explains."""
MOST_ROUNDS = 30
MOST_CONFLICTS = 3000
"""For each puzzle that is tried: a misreading can be far harder than any printed puzzle."""

Verdict = Literal["unique", "multiple", "none", "unknown"]


class Outcome(NamedTuple):
    picked: Picked
    verdict: Verdict


def verdict_of(puzzle: Puzzle, job: Job) -> Verdict:
    try:
        found = decide(to_problem(puzzle), job, wanted=2, most_conflicts=MOST_CONFLICTS)
    except ConflictLimitError:
        return "unknown"
    if found is None:
        return "none"
    return "unique" if found.unique else "multiple"


def out_of_reach(puzzle: Puzzle) -> int:
    """How many clues no digits can meet, each taken alone."""
    problem = to_problem(puzzle)
    clued = [rule for rule in problem.rules if isinstance(rule, Clued)]
    return sum(bool(why_impossible(rule, problem.size)) for rule in clued)


def reconcile(draft: Draft, job: Job) -> Outcome:
    """The best readings; or the plain ones, if no few that the picture supports will do."""
    plain = draft.plain()
    oddities = len(draft.oddities(plain))
    best, budget = Outcome(plain, "none"), float(MOST_COST)
    chooser = Chooser(draft)
    for _ in range(MOST_ROUNDS):
        picked = chooser.cheapest(job)
        if picked is None or (cost := _cost(draft, picked)) > budget:
            break
        odd = len(draft.oddities(picked))
        if odd > oddities:  # leaving clues out would make any puzzle solvable
            chooser.rule_out(picked, draft.in_use(picked))
            continue
        puzzle = draft.puzzle(picked)
        verdict = verdict_of(puzzle, job)
        if verdict == "none":
            cells = _cells_in_conflict(puzzle, job)
            chooser.rule_out(picked, [place for place in picked if _bears_on(place, cells)])
            continue
        if verdict == "unknown":
            return Outcome(plain, verdict) if picked == plain else best
        if best.verdict == "none" or odd < oddities or verdict == "unique":
            best, oddities = Outcome(picked, verdict), odd
            budget = min(budget, cost + WORTH_OF_UNIQUE + WORTH_OF_ODDITY * odd)
        if verdict == "unique":
            break
        chooser.rule_out(picked, draft.in_use(picked))
    return best


def _cost(draft: Draft, picked: Picked) -> float:
    return sum(draft.options[place][value] for place, value in picked.items())


def _cells_in_conflict(puzzle: Puzzle, job: Job) -> set[Cell]:
    problem = to_problem(puzzle)
    groups = [problem.rules[index] for index in first_conflict(problem, job)] or problem.rules
    return {problem.places[cell] for group in groups for cell in group.cells}


def _bears_on(place: Place, cells: Collection[Cell]) -> bool:
    """Whether another reading of `place` may change a rule over these cells."""
    steps = {
        "h": [(1, 0)],
        "v": [(0, 1)],
        "cell": [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)],
        "cage": [(0, 0)],
        "right": [(0, 0), (1, 0)],
        "below": [(0, 0), (0, 1)],
    }
    return any((place.x + dx, place.y + dy) in cells for dx, dy in steps[place.subject])


class Chooser:
    """The MaxSAT problem: a Boolean for each reading, and a soft clause against each dear one."""

    def __init__(self, draft: Draft) -> None:
        self._plain = draft.plain()
        self._names: dict[tuple[Place, Value], str] = {}
        self._commands: list[str] = []
        corrections = []
        for place, options in draft.options.items():
            if len(options) > 1:
                corrections += self._declare(place, options)[1:]
        self._commands.append(
            f"(assert ((_ at-most {MOST_CORRECTIONS}) false {' '.join(corrections)}))"
        )

    def _declare(self, place: Place, options: Options) -> list[str]:
        names = []
        for rank, (value, cost) in enumerate(options.items()):
            name = f"{place.subject}_{place.x}_{place.y}_{rank}"
            self._names[place, value] = name
            self._commands.append(f"(declare-const {name} Bool)")
            if rank:  # weights are whole numbers
                self._commands.append(f"(assert-soft (not {name}) :weight {1 + round(10 * cost)})")
            names.append(name)
        listed = " ".join(names)
        self._commands.append(f"(assert (and (or {listed}) ((_ at-most 1) {listed})))")
        return names

    def cheapest(self, job: Job) -> Picked | None:
        if (model := optimum(job, self._commands)) is None:
            return None
        return self._plain | dict(pick for pick, name in self._names.items() if name in model)

    def rule_out(self, picked: Picked, places: Iterable[Place]) -> None:
        """One of `places` must be read otherwise than in `picked`."""
        same = [self._names.get((place, picked[place])) for place in places]
        self._commands.append(f"(assert (not (and true {' '.join(filter(None, same))})))")
