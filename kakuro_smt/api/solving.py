"""This module has the function `solve`."""

from typing import Any

from ..common.options import LimitOptions, chosen
from ..core.job import Job
from ..core.pipeline import Result
from ..core.puzzle.model import Puzzle
from ..solvers import method_for
from ..solvers.method import Method
from ..solvers.options import (
    Z3,
    BaselineOptions,
    Choice,
    MethodOptions,
    ProgramOptions,
    ScriptOptions,
    is_plugin,
)
from ..solvers.solving import solve_puzzle
from .arguments import Unpack, as_puzzle, job_and_rest, with_keywords

_FOR_PROGRAMS = {*ScriptOptions.__annotations__, *ProgramOptions.__annotations__}
"""These options are about a program of the user's, which only `lab` can run."""


class _SolveOptions(MethodOptions, ProgramOptions, BaselineOptions, LimitOptions):
    pass


@with_keywords
def solve(
    puzzle: Puzzle,
    encoding: Choice | None = None,
    solver: Choice = Z3,
    **options: Unpack[_SolveOptions],
) -> Result:
    """Finds one solution, and verifies it.

    `encoding` is int, table, tuned (the default), bv or bool. `solver` is z3, dfs, bfs, local,
    cvc5, yices or cadical; `solver_cmd` runs any SMT-LIB solver instead. `heuristics` (plain, fc,
    mrv or ac) is for dfs, and `seed` for local. `limit` bounds bfs's frontier and local's steps.

    By default Z3 solves the formula alone, and presolve joins only on a giant grid or after a long
    search. `presolve=True` runs it first, and `presolve=False` never.

    Your own encoding is a function `encode(puzzle, cells)` and your own solver a function
    `solve(puzzle)`, or a .py file that defines it. `constraints` are more rules, each an SMT-LIB
    term over the variables c_X_Y. `encoding` may be a .smt2 file, and `encoding_cmd` a program that
    prints one; `names` says which variables are the cells. `program` prints the answer itself.
    """
    job, how = job_and_rest(options)
    method = method_of(puzzle, job, encoding=encoding, solver=solver, **how)
    return solve_puzzle(puzzle, job, method)


def method_of(puzzle: Puzzle, job: Job, **how: Any) -> Method:
    """Returns the Method that the user's choices describe. It imports `lab` only for their code."""
    puzzle = as_puzzle(puzzle)
    how = {name: value for name, value in how.items() if chosen(value) is not None}
    is_own = is_plugin(how.get("encoding")) or is_plugin(how.get("solver"))
    if is_own or how.keys() & _FOR_PROGRAMS:
        from ..lab.plugins import method_on

        return method_on(puzzle, job, **how)
    return method_for(**how)
