"""A user's solver. Its digits go to the verifier, and its "no solution" to Z3."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from numbers import Integral

from ...core.errors import SolverError, UndecidedError, WrongAnswerError
from ...core.job import Job
from ...core.pipeline import solutions
from ...core.puzzle.domains import decided_digit, is_open
from ...core.puzzle.model import Cage, Entry, Kakuro, Puzzle
from ...core.puzzle.problem import Digits, Problem
from ...core.puzzle.verifier import first_violation
from ...core.solvers.method import Method, Solve
from .running import Plugin, described


def own_solver(plugin: Plugin, puzzle: Puzzle) -> Solve:
    def solve(problem: Problem, method: Method, job: Job) -> Iterator[Digits]:
        asked = _with_givens(puzzle, problem) if method.presolve else puzzle
        with job.timing("solve_seconds"):
            answer = plugin.call(job, lambda function: function(asked))
        if answer is None:
            if next(solutions(puzzle, job), None):
                raise WrongAnswerError(f"{plugin.name} returned None, but there is a solution")
            return
        entries = _entries(answer, plugin)
        if violation := first_violation(puzzle, entries):
            raise WrongAnswerError(f"{plugin.name} gave a wrong answer: {violation.text}")
        digits = {(x, y): digit for x, y, digit in entries}
        yield [digits[cell] for cell in puzzle.cells]
        raise UndecidedError("your own solver finds one solution, and cannot look for another")

    return solve


def _entries(answer: object, plugin: Plugin) -> list[Entry]:
    def refusal(wrong: object) -> SolverError:
        wanted = "solve must return {(x, y): digit} in Python's own int, or None"
        return SolverError(f"{plugin.name}: {wanted}, not {described(wrong)}")

    if not isinstance(answer, Mapping):
        raise refusal(answer)
    entries = []
    for cell, digit in answer.items():
        if not (isinstance(cell, tuple) and len(cell) == 2):
            raise refusal(cell)
        for number in (*cell, digit):
            if not isinstance(number, Integral):
                raise refusal(number)
        entries.append((int(cell[0]), int(cell[1]), int(digit)))
    return entries


def _with_givens(puzzle: Puzzle, presolved: Problem) -> Puzzle:
    """What presolve has fixed, as far as a puzzle can hold it."""
    domains = zip(presolved.places, presolved.domains)
    fixed = {cell: decided_digit(domain) for cell, domain in domains if not is_open(domain)}
    if isinstance(puzzle, Kakuro):
        return replace(puzzle, givens=tuple((x, y, digit) for (x, y), digit in fixed.items()))
    kept = [cage for cage in puzzle.cages if not fixed.keys() >= set(cage.cells)]
    done = [cell for cage in puzzle.cages if cage not in kept for cell in cage.cells]
    return replace(puzzle, cages=(*kept, *(Cage(fixed[cell], "g", (cell,)) for cell in done)))
