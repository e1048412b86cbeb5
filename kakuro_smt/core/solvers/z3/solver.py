"""The default solver: a formula goes to Z3, and the digits come from its model."""

from collections.abc import Iterator

from ....encoders import encode_tuned
from ...job import Job
from ...puzzle.problem import Digits, Problem
from ..method import SMT_ENCODINGS, Method, Solver
from .decided import check_decided
from .engine import Session
from .restarts import search

ONE_FORMULA = 700
"""In cells. Past this, one formula costs more than its pieces do."""


def solve_z3(problem: Problem, method: Method, job: Job) -> Iterator[Digits]:
    assert method.encoding
    open_cells = len(problem.open_cells())
    is_linear = all(rule.is_linear() for rule in problem.extra)
    if method.encoding is not encode_tuned or not is_linear:
        yield from Session(method.encoding(problem), job).models()
    elif not open_cells:
        if (digits := check_decided(encode_tuned(problem), job)) is not None:
            yield digits
    elif open_cells > ONE_FORMULA and method.presolve and not problem.extra:
        from .sweep import swept_solutions

        yield from swept_solutions(problem, job)
    else:
        yield from search(problem, job)


Z3 = Solver(solve_z3, SMT_ENCODINGS)
