"""A puzzle's formula as a file for other solvers."""

from collections.abc import Iterator

from .encoders import ENCODINGS, dimacs
from .errors import one_of
from .job import Job
from .presolve import presolved
from .puzzle.model import Puzzle
from .puzzle.problem import Problem
from .puzzle.reduction import to_problem


def _problem(puzzle: Puzzle, job: Job, presolve: bool) -> Problem:
    """Where presolve finds a contradiction the full domains stay, so the formula shows it too."""
    job.check()
    problem = to_problem(puzzle)
    return (presolved(problem, job.check) or problem) if presolve else problem


def _notes(puzzle: Puzzle, encoding: str, presolve: bool) -> Iterator[str]:
    if puzzle.title:
        yield puzzle.title
    kind = type(puzzle).__name__
    yield f"{kind}, {puzzle.width} x {puzzle.height}, in the encoding '{encoding}' of kakuro-smt"
    if presolve:
        yield "The cells have only the candidates that presolve leaves."
    yield "c_X_Y is the cell in column X and row Y, counted from 0."


def smt2_lines(
    puzzle: Puzzle, job: Job, encoding: str, presolve: bool | None = None, status: str = ""
) -> Iterator[str]:
    encode = ENCODINGS[one_of("encoding", encoding, ENCODINGS)]
    presolve = encoding == "tuned" if presolve is None else presolve
    formula = encode(_problem(puzzle, job, presolve))
    return formula.script(_notes(puzzle, encoding, presolve), status)


def dimacs_lines(
    puzzle: Puzzle, job: Job, presolve: bool | None = None, status: str = ""
) -> Iterator[str]:
    notes = list(_notes(puzzle, "bool", bool(presolve)))
    if status:
        notes.append(f":status {status}")
    return dimacs(_problem(puzzle, job, bool(presolve)), job.check, notes)
