"""This module runs a user's solver. The verifier checks its digits, and Z3 its "no solution"."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from numbers import Integral
from typing import NamedTuple, Protocol

from ...core.errors import UndecidedError
from ...core.job import Job
from ...core.puzzle.domains import all_digits, decided_digit, is_undecided
from ...core.puzzle.model import Cage, Entry, Kakuro, Puzzle
from ...core.puzzle.problem import Digits, Problem
from ...core.puzzle.verifier import violations
from ...solvers.method import Method, Solve
from ...solvers.solving import solutions
from .diagnosis import Finding, refuse
from .running import Plugin, PluginError, described


class OwnAnswer(NamedTuple):
    """This is what a user's solver gave for one puzzle."""

    entries: list[Entry] | None
    """This is None if the solver gave anything but a grid."""
    otherwise: str = "returned None"
    """This says what it did in place of giving a grid."""
    format_fault: str = ""
    """This says how a printed grid differs from the form that the assignment asks for."""
    output: str = ""
    """This is all that a program printed."""
    details: str = ""
    """These lines say more of what it did in place of giving a grid. Each starts with a newline."""


class Answerer(Protocol):
    """An answerer is a function or a program that gives a puzzle's digits."""

    @property
    def name(self) -> str: ...

    def needs_a_solution(self, puzzle: Puzzle) -> bool:
        """Says whether this solver may be given the puzzle only if it has a solution."""

    def answer(self, puzzle: Puzzle, job: Job) -> OwnAnswer: ...


class SolveFunction(NamedTuple):
    """This answerer is a plug-in's function `solve(puzzle)`."""

    plugin: Plugin

    @property
    def name(self) -> str:
        return self.plugin.name

    def needs_a_solution(self, puzzle: Puzzle) -> bool:
        return False

    def answer(self, puzzle: Puzzle, job: Job) -> OwnAnswer:
        answer = self.plugin.call(job, lambda function: function(puzzle))
        return OwnAnswer(None if answer is None else _entries(answer, self.plugin))


def own_solver(answerer: Answerer, puzzle: Puzzle) -> Solve:
    def solve(problem: Problem, method: Method, job: Job) -> Iterator[Digits]:
        if answerer.needs_a_solution(puzzle) and not next(solutions(puzzle, job), None):
            return
        is_narrowed = set(problem.domains) != {all_digits(problem.size)}
        asked = _with_givens(puzzle, problem) if is_narrowed else puzzle
        if digits := checked_answer(answerer, asked, puzzle, job):
            yield digits
            raise UndecidedError("your own solver finds one solution, and cannot look for another")

    return solve


def checked_answer(answerer: Answerer, asked: Puzzle, puzzle: Puzzle, job: Job) -> Digits | None:
    """Gives the solver `asked`, a copy of `puzzle`, and checks its answer against the original.

    The copy may have more givens. A wrong answer raises an error, and None means no solution.
    """
    with job.timing("solve_seconds"):
        reply = answerer.answer(asked, job)
    if reply.entries is None:
        if next(solutions(puzzle, job), None):
            refuse(no_answer(answerer, reply))
        return None
    refuse(wrong_answer(answerer, puzzle, reply.entries))
    digits = {(x, y): digit for x, y, digit in reply.entries}
    return [digits[cell] for cell in puzzle.cells]


def no_answer(answerer: Answerer, reply: OwnAnswer) -> Finding:
    message = f"{answerer.name} {reply.otherwise}, but there is a solution{reply.details}"
    return Finding("no answer", message)


def wrong_answer(answerer: Answerer, puzzle: Puzzle, entries: list[Entry]) -> Finding | None:
    if not (broken := tuple(violations(puzzle, entries))):
        return None
    message = f"{answerer.name} gave a wrong answer: {broken[0].text}"
    return Finding("wrong answer", message, tuple(entries), broken)


def _entries(answer: object, plugin: Plugin) -> list[Entry]:
    def refusal(wrong: object) -> PluginError:
        wanted = "solve must return {(x, y): digit} in Python's own int, or None"
        return PluginError(plugin.name, f"{wanted}, not {described(wrong)}")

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
    """Adds the digits that presolve has fixed as givens. A cage becomes givens only as a whole."""
    domains = zip(presolved.places, presolved.domains)
    fixed = {cell: decided_digit(domain) for cell, domain in domains if not is_undecided(domain)}
    if isinstance(puzzle, Kakuro):
        return replace(puzzle, givens=tuple((x, y, digit) for (x, y), digit in fixed.items()))
    kept = [cage for cage in puzzle.cages if not fixed.keys() >= set(cage.cells)]
    done = [cell for cage in puzzle.cages if cage not in kept for cell in cage.cells]
    return replace(puzzle, cages=(*kept, *(Cage(fixed[cell], "g", (cell,)) for cell in done)))
