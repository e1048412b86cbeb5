"""These functions give a puzzle's formula: as SMT-LIB, as DIMACS, or as z3py objects."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ..common.options import LimitOptions
from ..core.errors import InputError, one_of
from ..core.job import Job
from ..core.puzzle.model import Cell, Puzzle, Solution
from ..core.puzzle.problem import Digits
from ..core.puzzle.verifier import certified, first_violation
from ..core.z3_solver import z3py
from ..encoders import ENCODINGS
from ..lab.plugins import encoding_on
from ..solvers import terms_of
from ..solvers.export import dimacs_lines, exported_problem, smt2_lines
from ..solvers.options import Choice
from .arguments import Unpack, as_puzzle, job_of, with_keywords
from .digits import AnyDigits, entries_of


class Z3Formula(NamedTuple):
    constraints: list[Any]
    cells: dict[Cell, Any]
    """This has each cell's Int variable or, in the encodings bv and bool, an Int term for it."""
    decode: Callable[[Any], Solution]
    """This turns a model of Z3 into a verified solution."""


@with_keywords
def to_smt2(
    puzzle: Puzzle,
    encoding: Choice = "table",
    *,
    presolve: bool | None = None,
    constraints: Iterable[str] | None = None,
    other_than: AnyDigits | None = None,
    **limits: Unpack[LimitOptions],
) -> str:
    """Returns a whole SMT-LIB 2 script, which asks for the value of each cell.

    If `other_than` is a solution, the script asks for another, so `unsat` means that it is unique.
    `presolve=True` narrows the candidates first. `constraints` are more rules, as for `solve`.
    """
    job = job_of(limits)
    known = _known(as_puzzle(puzzle), other_than)
    encode = encoding_on(puzzle, job, encoding)
    lines = smt2_lines(puzzle, job, encode, presolve, "", known, terms_of(constraints))
    return "".join(job.chunks(lines))


@with_keywords
def to_dimacs(
    puzzle: Puzzle,
    *,
    presolve: bool | None = None,
    other_than: AnyDigits | None = None,
    **limits: Unpack[LimitOptions],
) -> str:
    """Returns the encoding `bool` as DIMACS CNF, with the meaning of its variables in comments.

    `other_than` and `presolve` are as for `to_smt2`.
    """
    job = job_of(limits)
    known = _known(as_puzzle(puzzle), other_than)
    return "".join(job.chunks(dimacs_lines(puzzle, job, presolve, excluded=known)))


def to_z3(
    puzzle: Puzzle,
    encoding: str = "table",
    *,
    presolve: bool | None = None,
    constraints: Iterable[str] | None = None,
) -> Z3Formula:
    """Returns a built-in encoding as z3py objects.

    They belong to z3py's main context, which only one thread may use at a time.
    """
    encode = ENCODINGS[one_of("encoding", encoding, ENCODINGS)]
    problem = exported_problem(
        as_puzzle(puzzle), Job(), bool(presolve), None, terms_of(constraints)
    )
    formula = encode(problem)
    # Z3's parser returns only assertions, so we wrap each cell's term in one and take it out again.
    terms = [formula.as_integer(name) for name in problem.names()]
    text = "\n".join([*formula.commands(), *(f"(assert (= {term} {term}))" for term in terms)])
    parsed = list(z3py().parse_smt2_string(text))
    rules, carriers = parsed[: -len(terms)], parsed[-len(terms) :]
    cells = {cell: carrier.arg(0) for cell, carrier in zip(puzzle.cells, carriers)}

    def decode(model: Any) -> Solution:
        # The printed model would also hold what other formulas have defined in the shared context.
        values = [model.eval(term, model_completion=True) for term in cells.values()]
        return certified(puzzle, [value.as_long() for value in values])

    return Z3Formula(rules, cells, decode)


def _known(puzzle: Puzzle, solution: AnyDigits | None) -> Digits | None:
    if solution is None:
        return None
    entries = entries_of(solution, puzzle)
    if violation := first_violation(puzzle, entries):
        raise InputError(f"other_than must be a solution: {violation.text}")
    digits = {(x, y): digit for x, y, digit in entries}
    return [digits[cell] for cell in puzzle.cells]
