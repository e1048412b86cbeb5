"""Conflicts: sets of clues that cannot all hold.

A conflict is made minimal by deletion (Chinneck and Dravnieks, "Locating minimal infeasible
constraint sets in linear programs", 1991): leave a clue out, and if the others still cannot hold,
it was spare. If they can, their solution is a witness that the conflict needs the clue.
examples/conflict.py is the plain version, with Z3's unsat cores.
"""

from collections.abc import Iterator, Mapping

from ..core.job import Job
from ..core.presolve.components import components
from ..core.presolve.narrowing import Change, Narrower, causes
from ..core.presolve.reach import why_impossible
from ..core.puzzle.domains import singleton
from ..core.puzzle.problem import Digits, Problem
from ..core.puzzle.rules import Distinct
from ..questions.sampling import decide
from .effort import Effort
from .variants import clued, with_only, without_easy_cells
from .witnesses import Witness, Witnesses

_MOST_BATCHES = 16
_MOST_CONFLICTS = 20_000
"""Z3's own, for one question. Only a large conflict asks such hard ones."""


def refutation(problem: Problem, job: Job) -> set[int] | None:
    """The rules that narrowing needs for a contradiction, or None if it finds none."""
    narrower = Narrower(problem, job.check)
    trail: list[Change] = []
    if (failed := narrower.narrow(list(problem.domains), trail=trail)) is None:
        return None
    return {failed, *(change.rule for change in causes(trail, narrower.cells, failed))}


def small_refutation(problem: Problem, effort: Effort) -> set[int] | None:
    """A refutation without the rules that it can spare. They go in ever smaller batches."""
    effort.spend_on(problem)
    if not (conflict := refutation(problem, effort.job)):
        return None
    size = len(conflict) // 2
    while size >= max(1, len(conflict) // _MOST_BATCHES):
        order = sorted(conflict, key=lambda index: problem.rules[index].cells[:1])
        for start in range(0, len(order), size):
            others = sorted(conflict.difference(order[start : start + size]))
            if len(others) < len(conflict):
                rest = problem.part([problem.rules[i] for i in others], problem.domains).problem
                effort.spend_on(rest)
                if fewer := refutation(rest, effort.job):
                    conflict = {others[index] for index in fewer}
        size //= 2
    return conflict


def first_conflict(problem: Problem, job: Job) -> set[int]:
    """Clues of an unsolvable problem that cannot all hold, found with little search."""
    # A clue that is out of reach is a conflict by itself, and the plainest one.
    for index, rule in enumerate(problem.rules):
        if why_impossible(rule, problem.size):
            is_too_long = isinstance(rule, Distinct) and len(rule.cells) > problem.size
            return set() if is_too_long else {index}
    return clued(problem) & (refutation(problem, job) or _unsolvable_region(problem, job))


def _unsolvable_region(problem: Problem, job: Job) -> set[int]:
    """If the smaller regions can be solved, it is the largest, which then needs no search."""
    *smaller, largest = sorted(components(problem), key=lambda region: len(region.cells))
    region = next((region for region in smaller if not decide(region.problem, job)), largest)
    origins = {rule.origin for rule in region.problem.rules}
    return {index for index, rule in enumerate(problem.rules) if rule.origin in origins}


def shrinking(
    problem: Problem, conflict: set[int], repaired: Mapping[int, Digits], effort: Effort
) -> Iterator[set[int]]:
    """Ever smaller conflicts, down to a minimal one. `repaired` has the repairs' solutions."""
    witnesses = Witnesses(problem)
    for clue, digits in repaired.items():
        witnesses.add(clue, dict(enumerate(digits)), conflict)
    order = _far_first(conflict, witnesses)
    at_once = 1  # doubles as long as the clues prove spare
    while untried := [c for c in order if c in conflict and c not in witnesses.by_clue]:
        effort.spend_on(problem)
        dropped = untried[:at_once]
        others = conflict.difference(dropped)
        rest = with_only(problem, others)
        if fewer := refutation(rest, effort.job):
            others &= fewer
        elif witness := _solution(rest, dropped[0], witnesses, effort.job):
            if len(dropped) == 1:
                witnesses.add(dropped[0], witness, conflict)
            at_once = 1
            continue
        conflict, at_once = others, 2 * at_once
        yield conflict


def _far_first(conflict: set[int], witnesses: Witnesses) -> list[int]:
    """The clues far from those that are needed are the likeliest to be spare."""
    graph = witnesses.graph
    near_first = [rule for rule, _, _ in graph.walk(witnesses.by_clue, graph.everything)]
    return list(dict.fromkeys([*near_first, *sorted(conflict)]))[::-1]


def _solution(rest: Problem, clue: int, witnesses: Witnesses, job: Job) -> Witness | None:
    """Digits for `rest`, which lacks `clue`. It tries first to keep most of a known witness."""
    core, cells = without_easy_cells(rest, keep=witnesses.graph.cells([clue]))
    found = None
    if start := witnesses.start_for(clue):
        pairs = zip(cells, core.domains)
        domains = [singleton(start[c]) if c in start else domain for c, domain in pairs]
        found = decide(core.with_domains(domains), job, most_conflicts=_MOST_CONFLICTS)
    found = found or decide(core, job, most_conflicts=_MOST_CONFLICTS)
    return dict(zip(cells, found.digits)) if found else None
