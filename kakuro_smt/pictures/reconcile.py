"""This module corrects misreadings, by finding the likeliest reading that has a solution.

This is weighted MaxSAT, solved by implicit hitting sets (Davies and Bacchus, "Solving MAXSAT by
Solving a Sequence of Simpler SAT Instances", CP 2011). Z3's optimiser picks the cheapest readings
that are not yet ruled out. If their puzzle has no solution, a set of its clues is in conflict, and
one of the readings behind those must change. So the optimiser never sees a digit, and the puzzles
go to the solver that is quick at them.
"""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from ..core.job import Job
from ..core.puzzle.model import Cell, Puzzle
from ..core.puzzle.reduction import to_problem
from ..core.puzzle.rules import Clued
from ..core.z3_solver import ConflictLimitError
from ..fast.presolve.reach import why_impossible
from ..formats.doubts import Value
from ..questions.sampling import decide
from ..typos.conflicts import first_conflict
from .maxsat import optimum
from .transcript import Alternatives, Picked, Site, Transcript

MOST_CORRECTIONS = 6
MOST_COST = 18
"""All corrections together may cost this much. A reading 1,000 times less likely costs 7."""
WORTH_OF_UNIQUE = 2.5
"""A unique puzzle beats an ambiguous one if it costs at most this much more, and so is at most 12
times less likely.
"""
WORTH_OF_ANOMALY = 4
"""It may cost this much more again for each clue that is missing or has no run in the other."""
WEIGHT_OF_COST = 10
"""Costs are multiplied by this and rounded, since the weights of soft clauses are whole numbers."""
MOST_ROUNDS = 30
MOST_CONFLICTS = 3000
"""Z3 gets this many conflicts for each puzzle. A misread one can be far harder than a printed one.
"""

Solvability = Literal["unique", "multiple", "none", "unknown"]


class Reconciled(NamedTuple):
    picked: Picked
    verdict: Solvability


def verdict_of(puzzle: Puzzle, job: Job) -> Solvability:
    try:
        found = decide(to_problem(puzzle), job, wanted=2, most_conflicts=MOST_CONFLICTS)
    except ConflictLimitError:
        return "unknown"
    if found is None:
        return "none"
    return "unique" if found.unique else "multiple"


def out_of_reach(puzzle: Puzzle) -> int:
    """Returns how many clues no digits can meet, each taken alone."""
    problem = to_problem(puzzle)
    clued = [rule for rule in problem.rules if isinstance(rule, Clued)]
    return sum(bool(why_impossible(rule, problem.size)) for rule in clued)


def reconcile(transcript: Transcript, job: Job) -> Reconciled:
    """Returns the best readings, or the plain ones if no small correction gives a solution."""
    plain = transcript.plain()
    anomalies = len(transcript.anomalies(plain))
    best, budget = Reconciled(plain, "none"), float(MOST_COST)
    maxsat = MaxSat(transcript)
    for _ in range(MOST_ROUNDS):
        picked = maxsat.cheapest(job)
        if picked is None:
            break
        cost = sum(transcript.options[site][value] for site, value in picked.items())
        if cost > budget:
            break
        odd = len(transcript.anomalies(picked))
        if odd > anomalies:  # leaving clues out would make any puzzle solvable
            maxsat.rule_out(picked, transcript.in_use(picked))
            continue
        puzzle = transcript.puzzle(picked)
        verdict = verdict_of(puzzle, job)
        if verdict == "none":
            cells = _cells_in_conflict(puzzle, job)
            maxsat.rule_out(picked, [site for site in picked if _bears_on(site, cells)])
            continue
        if verdict == "unknown":
            return Reconciled(plain, verdict) if picked == plain else best
        if best.verdict == "none" or odd < anomalies or verdict == "unique":
            best, anomalies = Reconciled(picked, verdict), odd
            budget = min(budget, cost + WORTH_OF_UNIQUE + WORTH_OF_ANOMALY * odd)
        if verdict == "unique":
            break
        maxsat.rule_out(picked, transcript.in_use(picked))
    return best


def _cells_in_conflict(puzzle: Puzzle, job: Job) -> set[Cell]:
    problem = to_problem(puzzle)
    groups = [problem.rules[index] for index in first_conflict(problem, job)] or problem.rules
    return {problem.places[cell] for group in groups for cell in group.cells}


def _bears_on(site: Site, cells: Collection[Cell]) -> bool:
    """Returns whether another reading of `site` may change a rule over these cells."""
    steps = {
        "h": [(1, 0)],
        "v": [(0, 1)],
        "cell": [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)],
        "cage": [(0, 0)],
        "right": [(0, 0), (1, 0)],
        "below": [(0, 0), (0, 1)],
    }
    return any((site.x + dx, site.y + dy) in cells for dx, dy in steps[site.subject])


class MaxSat:
    """This is the MaxSAT problem of a transcript.

    It has a Boolean for each reading, and a soft clause against each one that is not the likeliest.
    """

    def __init__(self, transcript: Transcript) -> None:
        self._plain = transcript.plain()
        self._names: dict[tuple[Site, Value], str] = {}
        self._commands: list[str] = []
        corrections = []
        for site, options in transcript.options.items():
            if len(options) > 1:
                corrections += self._declare(site, options)[1:]
        self._commands.append(
            f"(assert ((_ at-most {MOST_CORRECTIONS}) false {' '.join(corrections)}))"
        )

    def _declare(self, site: Site, options: Alternatives) -> list[str]:
        names = []
        for rank, (value, cost) in enumerate(options.items()):
            name = f"{site.subject}_{site.x}_{site.y}_{rank}"
            self._names[site, value] = name
            self._commands.append(f"(declare-const {name} Bool)")
            if rank:
                weight = 1 + round(WEIGHT_OF_COST * cost)
                self._commands.append(f"(assert-soft (not {name}) :weight {weight})")
            names.append(name)
        listed = " ".join(names)
        self._commands.append(f"(assert (and (or {listed}) ((_ at-most 1) {listed})))")
        return names

    def cheapest(self, job: Job) -> Picked | None:
        if (model := optimum(job, self._commands)) is None:
            return None
        return self._plain | dict(pick for pick, name in self._names.items() if name in model)

    def rule_out(self, picked: Picked, sites: Iterable[Site]) -> None:
        """Requires that at least one of `sites` be read otherwise than in `picked`."""
        same = [self._names.get((site, picked[site])) for site in sites]
        self._commands.append(f"(assert (not (and true {' '.join(filter(None, same))})))")
