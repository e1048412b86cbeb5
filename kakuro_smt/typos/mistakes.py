"""Which of a player's digits and pencil marks no solution agrees with.

Digits that are typed into a Kakuro's own grid are read as givens, but may be a player's too.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from ..core.job import Job
from ..core.puzzle.domains import singleton
from ..core.puzzle.model import Cell, Entry, Kakuro, Puzzle, at
from ..core.puzzle.problem import Problem
from ..core.puzzle.reduction import to_problem
from ..questions.sampling import decide
from ..words import first_few
from .conflicts import refutation

Claims = Mapping[Cell, int]
"""The candidates that a player leaves to some cells, each as a domain. A digit is one candidate."""

_NAMED_DIGITS = 5


def claims_of(entries: Iterable[Entry]) -> dict[Cell, int]:
    return {(x, y): singleton(digit) for x, y, digit in entries}


def holding(problem: Problem, claims: Claims) -> Problem:
    return problem.with_domains(map(claims.get, problem.places, problem.domains))


def _lone_culprit(problem: Problem, claims: Claims, job: Job) -> Cell | None:
    """A claim without which all the others can be completed. It is part of every contradiction."""
    rules = refutation(holding(problem, claims), job) or ()
    involved = {problem.places[cell] for index in rules for cell in problem.rules[index].cells}
    for cell in sorted(involved.intersection(claims)):
        others = {other: domain for other, domain in claims.items() if other != cell}
        if decide(holding(problem, others), job):
            return cell
    return None


def wrong_claims(problem: Problem, claims: Claims, job: Job) -> Iterator[Cell]:
    """Claims to take back, so that the others can be completed. `problem` has a solution.

    With one solution these are the claims that it breaks. With several, a claim is wrong if no
    solution has it together with the claims that are kept.
    """
    if decide(holding(problem, claims), job):
        return
    solution, unique = decide(problem, job, wanted=2) or ([], True)
    digits = dict(zip(problem.places, solution))
    kept = {cell: domain for cell, domain in claims.items() if domain & singleton(digits[cell])}
    doubtful = [cell for cell in claims if cell not in kept]
    hopeless = [c for c in doubtful if unique or not decide(holding(problem, {c: claims[c]}), job)]
    if not hopeless and (culprit := _lone_culprit(problem, claims, job)):
        yield culprit
        return
    yield from hopeless
    for cell in doubtful:
        if cell in hopeless:
            continue
        if decide(holding(problem, {**kept, cell: claims[cell]}), job):
            kept[cell] = claims[cell]
        else:
            yield cell


def clues_alone(puzzle: Puzzle) -> Puzzle:
    return replace(puzzle, givens=()) if isinstance(puzzle, Kakuro) else puzzle


def wrong_typed_digits(puzzle: Puzzle, job: Job) -> list[Entry]:
    """The digits in the grid that leave it with no solution. None if the clues alone have none."""
    typed = puzzle.givens
    if not typed:
        return []
    problem = to_problem(clues_alone(puzzle))
    if not decide(problem, job):
        return []
    wrong = set(wrong_claims(problem, claims_of(typed), job))
    return [entry for entry in typed if entry[:2] in wrong]


def blame_typed_digits(puzzle: Puzzle, job: Job) -> str:
    """Why a puzzle has no solution, if the digits in its grid are the reason; or else nothing."""
    wrong = wrong_typed_digits(puzzle, job)
    return blame(wrong) if wrong else ""


def blame(wrong: list[Entry]) -> str:
    names = [f"the {digit} at {at((x, y))}" for x, y, digit in wrong]
    verb = "is" if len(wrong) == 1 else "are"
    digits = first_few(names, _NAMED_DIGITS)
    return f"the clues have a solution, but not with {digits} that {verb} typed into the grid"
