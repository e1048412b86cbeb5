"""Screening: judge the clues of each conflict apart from the rest of the puzzle.

Slips that lie far apart make conflicts that share no clue. Their combinations are too many to try,
but each conflict can be mended alone. A clue is likely if a likely change of it ends the conflict.
"""

from collections.abc import Iterator, Mapping

from ..core.presolve.graph import RuleGraph
from ..core.presolve.narrowing import narrowed
from ..core.puzzle.problem import Problem
from .clues import Suspect
from .conflicts import small_refutation
from .effort import Effort
from .slips import chance
from .targets import targets_within
from .variants import clued, with_targets, without

_MOST_CONFLICTS = 6
_REACH = 1
"""In rules: how much of the puzzle around a conflict is looked at."""
_LIKELIEST_TARGETS = 6


def separate_conflicts(problem: Problem, first: set[int], effort: Effort) -> Iterator[set[int]]:
    """`first` and more small conflicts that share no clue, as far as narrowing finds them."""
    conflict: set[int] | None = first
    for _ in range(_MOST_CONFLICTS):
        if not conflict:
            return
        yield conflict
        clues = conflict & clued(problem)
        problem = without(problem, clues)
        conflict = small_refutation(problem, effort) if clues else None


def screened(
    problem: Problem,
    conflict: set[int],
    elsewhere: set[int],
    clues: Mapping[int, Suspect],
    effort: Effort,
) -> dict[int, float]:
    """For each clue of `conflict`, the chance of a slip that ends it. `elsewhere` is left out."""
    near = sorted(RuleGraph(problem).around(conflict, _REACH))
    rules = without(problem, elsewhere - conflict).rules
    window = problem.part([rules[index] for index in near], problem.domains).problem
    return {
        index: _chance_to_mend(window, position, clues[index], effort)
        for position, index in enumerate(near)
        if index in conflict and index in clues
    }


def _chance_to_mend(window: Problem, index: int, clue: Suspect, effort: Effort) -> float:
    effort.spend_on(window)
    if (free := narrowed(without(window, [index]), effort.job.check)) is None:
        return 0.0
    domains = free.domains_of(window.rules[index])
    targets = sorted(targets_within(domains, clue, effort.job), key=lambda t: (-chance(clue, t), t))
    total = 0.0
    for target in targets[:_LIKELIEST_TARGETS]:
        effort.spend_on(window)
        changed = with_targets(window.with_domains(free.domains), {index: target})
        if narrowed(changed, effort.job.check):
            total += chance(clue, target)
    return total
