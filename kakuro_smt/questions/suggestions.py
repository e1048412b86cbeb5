"""This module suggests a few givens that leave an ambiguous puzzle with one solution.

Finding the fewest is hard in general. If a component has few solutions, they are all listed, and a
search picks a small set of givens that only one of them has. A larger component first gets, one at
a time, the givens that remove the most candidates, until it falls into such small ones.
"""

from collections import defaultdict
from itertools import islice

from ..core.errors import SolverError
from ..core.job import Job
from ..core.puzzle.domains import digits_of, singleton
from ..core.puzzle.model import Cell, Entry, Puzzle
from ..core.puzzle.problem import Digits, Problem
from ..core.puzzle.reduction import to_problem
from ..fast.presolve.components import components
from ..fast.presolve.narrowing import Narrower, narrowed
from ..solvers import PRESOLVING
from ..solvers.presolving import models
from .sampling import sample

Givens = dict[Cell, int]

_SMALL = 100
"""Only a component of up to this many cells is searched for all its solutions, or for a new one."""
_MOST_SOLUTIONS = 600
"""A component's solutions are all listed if there are at most this many."""
_MOST_NODES = 2000
"""The search that lists them stops after this many nodes."""
_BEAM = 300
"""The beam search extends this many sets of givens of each size."""


def _holding(problem: Problem, givens: Givens, job: Job) -> Problem | None:
    """Returns the problem with `givens`, narrowed, or None if that shows it has no solution."""
    pairs = zip(problem.places, problem.domains)
    domains = (singleton(givens[place]) if place in givens else domain for place, domain in pairs)
    return narrowed(problem.with_domains(domains), job.check)


def _all_solutions(part: Problem, job: Job) -> list[Digits] | None:
    """Returns all solutions of a component, or None if there are too many to list."""
    if len(part.places) > _SMALL:
        return None
    found, gave_up = sample(part, job, _MOST_SOLUTIONS + 1, _MOST_NODES)
    return None if gave_up or len(found) > _MOST_SOLUTIONS else found


def _singling_out(part: Problem, solutions: list[Digits], job: Job) -> Givens:
    """Returns a small set of givens that exactly one of `solutions` has.

    The search adds one given at a time, and goes on only from the sets that leave the fewest
    solutions. So the result is a smallest set, unless the beam dropped the way to one.
    """
    holders: dict[tuple[Cell, int], int] = defaultdict(int)  # each given's solutions, as bits
    for number, digits in enumerate(solutions):
        for given in zip(part.places, digits):
            holders[given] |= 1 << number
    beam: dict[int, Givens] = {(1 << len(solutions)) - 1: {}}  # keyed by the solutions left
    while (fewest := min(beam, key=int.bit_count)).bit_count() > 1:
        job.check()
        beam = {
            fewer: beam[left] | {place: digit}
            for left in sorted(beam, key=int.bit_count)[:_BEAM]
            for (place, digit), holding in holders.items()
            if (fewer := left & holding) not in (0, left)
        }
    return beam[fewest]


def _strongest(part: Problem, known: Givens, job: Job) -> Givens:
    """Returns the one given that leaves the fewest candidates, among those that some solution has.

    `known` is a solution, which is changed to one that has this given.
    """
    narrower, ranked = Narrower(part, job.check), []
    small = len(part.places) <= _SMALL
    for cell, place in enumerate(part.places[:_SMALL]):
        for digit in digits_of(part.domains[cell]) if small else [known[place]]:
            if domains := narrower.suppose(list(part.domains), cell, singleton(digit)):
                ranked.append((sum(map(int.bit_count, domains)), place, digit, domains))
    for _, place, digit, domains in sorted(ranked):
        if known[place] == digit:
            break
        if digits := next(models(part.with_domains(domains), job, PRESOLVING), None):
            known.update(zip(part.places, digits))
            break
    return {place: digit}


def _givens_for(problem: Problem, known: Givens, job: Job) -> Givens:
    """Returns givens that leave one solution, some of which may be redundant."""
    givens: Givens = {}
    waiting = [problem]
    while waiting:
        for part, _ in components(_holding(waiting.pop(), givens, job) or problem):
            if solutions := _all_solutions(part, job):
                chosen = _singling_out(part, solutions, job)
                givens |= chosen
                filled = (dict(zip(part.places, digits)) for digits in solutions)
                known.update(next(each for each in filled if chosen.items() <= each.items()))
            else:
                givens |= _strongest(part, known, job)
                waiting.append(part)
    return givens


def _is_unique(problem: Problem, givens: Givens, job: Job) -> bool:
    held = _holding(problem, givens, job)
    return held is not None and len(list(islice(models(held, job, PRESOLVING), 2))) == 1


def _without_redundant(part: Problem, givens: Givens, job: Job) -> Givens:
    """Drops each given that the others imply, as later ones often do for an early one."""
    for place in list(givens):
        fewer = {other: digit for other, digit in givens.items() if other != place}
        if _is_unique(part, fewer, job):
            givens = fewer
    return givens


def suggested_givens(puzzle: Puzzle, solution: tuple[Entry, ...], job: Job) -> tuple[Entry, ...]:
    """Returns givens with which the puzzle is proved to have exactly one solution.

    `solution` is any of its solutions. The one that remains may be another.
    """
    problem = to_problem(puzzle)
    known = {(x, y): digit for x, y, digit in solution}
    givens: Givens = {}
    for part, _ in components(_holding(problem, {}, job) or problem):
        givens |= _without_redundant(part, _givens_for(part, known, job), job)
    if not _is_unique(problem, givens, job):
        raise SolverError("Z3 does not find the puzzle unique with the suggested givens")
    return tuple((*place, givens[place]) for place in problem.places if place in givens)
