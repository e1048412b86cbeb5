"""Solving, verifying and counting, and the formulas behind them."""

from threading import Event

from ..analysis.counting import Count, count_solutions
from ..analysis.uniqueness import Uniqueness, check_puzzle
from ..export import dimacs_lines, smt2_lines
from ..job import Job, Listener
from ..pipeline import Result, solve_puzzle
from ..puzzle.model import Puzzle
from ..puzzle.verifier import Verification, violations
from ..solvers import method_for
from .arguments import AnyDigits, as_puzzle, entries_of


def solve(
    puzzle: Puzzle,
    encoding: str | None = None,
    solver: str = "z3",
    *,
    solver_cmd: str | None = None,
    presolve: bool | None = None,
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
    """
    method = method_for(encoding, solver, solver_cmd, heuristics, seed, limit, presolve)
    return solve_puzzle(as_puzzle(puzzle), Job(timeout, memory, cancel, progress), method)


def verify(puzzle: Puzzle, solution: AnyDigits) -> Verification:
    """Names every rule that `solution` breaks."""
    return Verification(tuple(violations(as_puzzle(puzzle), entries_of(solution, puzzle))))


def to_smt2(
    puzzle: Puzzle,
    encoding: str = "table",
    *,
    presolve: bool | None = None,
    timeout: float | None = None,
    memory: float | None = None,
    cancel: Event | None = None,
    progress: Listener | None = None,
) -> str:
    """A whole SMT-LIB 2 script, which asks for the value of each cell."""
    job = Job(timeout, memory, cancel, progress)
    return "".join(job.chunks(smt2_lines(as_puzzle(puzzle), job, encoding, presolve)))


def to_dimacs(
    puzzle: Puzzle,
    *,
    presolve: bool | None = None,
    timeout: float | None = None,
    memory: float | None = None,
    cancel: Event | None = None,
    progress: Listener | None = None,
) -> str:
    """The encoding `bool` as DIMACS CNF, with the meaning of its variables in comments."""
    job = Job(timeout, memory, cancel, progress)
    return "".join(job.chunks(dimacs_lines(as_puzzle(puzzle), job, presolve)))


def check(
    puzzle: Puzzle,
    *,
    encoding: str | None = None,
    solver: str = "z3",
    solver_cmd: str | None = None,
    presolve: bool | None = None,
    timeout: float | None = None,
    memory: float | None = None,
    cancel: Event | None = None,
    progress: Listener | None = None,
) -> Uniqueness:
    """Whether there is one solution, several or none. The arguments are as for `solve`."""
    method = method_for(encoding, solver, solver_cmd, presolve=presolve)
    return check_puzzle(as_puzzle(puzzle), Job(timeout, memory, cancel, progress), method)


def count(
    puzzle: Puzzle,
    limit: int | None = None,
    *,
    all: bool = False,
    encoding: str | None = None,
    solver: str = "z3",
    solver_cmd: str | None = None,
    presolve: bool | None = None,
    timeout: float | None = None,
    memory: float | None = None,
    cancel: Event | None = None,
    progress: Listener | None = None,
) -> Count:
    """Counts solutions, up to `limit`. With `all`, the result lists them too."""
    method = method_for(encoding, solver, solver_cmd, presolve=presolve)
    return count_solutions(
        as_puzzle(puzzle), limit, all, Job(timeout, memory, cancel, progress), method
    )
