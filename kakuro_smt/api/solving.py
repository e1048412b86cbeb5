"""Solving, verifying and counting."""

from collections.abc import Iterable
from threading import Event

from ..core.job import Job, Listener
from ..core.pipeline import Result, solve_puzzle
from ..core.puzzle.model import Puzzle
from ..core.puzzle.verifier import Verification, violations
from ..lab.plugins import Choice, method_on
from ..questions.counting import Count, count_solutions
from ..questions.uniqueness import Uniqueness, check_puzzle
from .arguments import AnyDigits, as_puzzle, entries_of


def solve(
    puzzle: Puzzle,
    encoding: Choice | None = None,
    solver: Choice = "z3",
    *,
    solver_cmd: str | None = None,
    presolve: bool | None = None,
    constraints: Iterable[str] | None = None,
    heuristics: str = "ac",
    seed: int = 0,
    limit: int | None = None,
    timeout: float | None = None,
    memory: float | None = None,
    cancel: Event | None = None,
    progress: Listener | None = None,
) -> Result:
    """Finds one solution, and verifies it.

    `encoding` is int, table, tuned (the default), bv or bool. `solver` is z3, dfs, bfs, local,
    cvc5, yices or cadical; `solver_cmd` runs any SMT-LIB solver instead. `presolve` is on by
    default only for tuned. `heuristics` (plain, fc, mrv or ac) is for dfs, and `seed` for local.
    `limit` bounds bfs's frontier and local's steps.

    Your own encoding is a function `encode(puzzle, cells)` and your own solver a function
    `solve(puzzle)`, or a .py file that defines it. `constraints` are more rules, each an SMT-LIB
    term over the variables c_X_Y.
    """
    job = Job(timeout, memory, cancel, progress)
    method = method_on(
        as_puzzle(puzzle),
        job,
        encoding,
        solver,
        solver_cmd=solver_cmd,
        presolve=presolve,
        constraints=constraints,
        heuristics=heuristics,
        seed=seed,
        limit=limit,
    )
    return solve_puzzle(puzzle, job, method)


def verify(puzzle: Puzzle, solution: AnyDigits) -> Verification:
    """Names every rule that `solution` breaks."""
    return Verification(tuple(violations(as_puzzle(puzzle), entries_of(solution, puzzle))))


def check(
    puzzle: Puzzle,
    *,
    suggest: bool = False,
    encoding: Choice | None = None,
    solver: Choice = "z3",
    solver_cmd: str | None = None,
    presolve: bool | None = None,
    constraints: Iterable[str] | None = None,
    timeout: float | None = None,
    memory: float | None = None,
    cancel: Event | None = None,
    progress: Listener | None = None,
) -> Uniqueness:
    """Whether there is one solution, several or none.

    With `suggest`, the result has givens that leave only one. The rest is as for `solve`.
    """
    job = Job(timeout, memory, cancel, progress)
    method = method_on(
        as_puzzle(puzzle),
        job,
        encoding,
        solver,
        solver_cmd=solver_cmd,
        presolve=presolve,
        constraints=constraints,
    )
    return check_puzzle(puzzle, job, method, suggest)


def count(
    puzzle: Puzzle,
    limit: int | None = None,
    *,
    all: bool = False,
    encoding: Choice | None = None,
    solver: Choice = "z3",
    solver_cmd: str | None = None,
    presolve: bool | None = None,
    constraints: Iterable[str] | None = None,
    timeout: float | None = None,
    memory: float | None = None,
    cancel: Event | None = None,
    progress: Listener | None = None,
) -> Count:
    """Counts solutions, up to `limit`. With `all`, the result lists them too."""
    job = Job(timeout, memory, cancel, progress)
    method = method_on(
        as_puzzle(puzzle),
        job,
        encoding,
        solver,
        solver_cmd=solver_cmd,
        presolve=presolve,
        constraints=constraints,
    )
    return count_solutions(puzzle, limit, all, job, method)
