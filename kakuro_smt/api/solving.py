"""Solving, verifying and counting."""

from ..core.pipeline import Result, solve_puzzle
from ..core.puzzle.model import Puzzle
from ..core.puzzle.verifier import Verification, violations
from ..formats.answers.verifying import entries_to_verify
from ..lab.plugins import method_on
from ..options import (
    Z3,
    BaselineOptions,
    Choice,
    ChoiceOptions,
    LimitOptions,
    MethodOptions,
    ProgramOptions,
)
from ..questions.counting import Count, count_solutions
from ..questions.uniqueness import Uniqueness, check_puzzle
from .arguments import AnyDigits, as_puzzle, entries_of
from .keywords import Unpack, job_and_rest, with_keywords


class _SolveOptions(MethodOptions, ProgramOptions, BaselineOptions, LimitOptions):
    pass


class _QuestionOptions(ChoiceOptions, MethodOptions, LimitOptions):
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
    cvc5, yices or cadical; `solver_cmd` runs any SMT-LIB solver instead. `presolve` is on by
    default only for tuned. `heuristics` (plain, fc, mrv or ac) is for dfs, and `seed` for local.
    `limit` bounds bfs's frontier and local's steps.

    Your own encoding is a function `encode(puzzle, cells)` and your own solver a function
    `solve(puzzle)`, or a .py file that defines it. `constraints` are more rules, each an SMT-LIB
    term over the variables c_X_Y. `encoding` may be a .smt2 file, and `encoding_cmd` a program that
    prints one; `names` says which variables are the cells. `program` prints the answer itself.
    """
    job, how = job_and_rest(options)
    return solve_puzzle(puzzle, job, method_on(as_puzzle(puzzle), job, encoding, solver, **how))


def verify(
    puzzle: Puzzle, solution: AnyDigits, *, names: str | None = None, strict: bool = False
) -> Verification:
    """Names every rule that `solution` breaks.

    For a text: `names` are the cells' variables in a model, and `strict` takes only our own form.
    """
    if isinstance(solution, str | bytes):
        solution = entries_to_verify(solution, as_puzzle(puzzle), names, strict)
    return Verification(tuple(violations(as_puzzle(puzzle), entries_of(solution, puzzle))))


@with_keywords
def check(
    puzzle: Puzzle, *, suggest: bool = False, **options: Unpack[_QuestionOptions]
) -> Uniqueness:
    """Whether there is one solution, several or none.

    With `suggest`, the result has givens that leave only one. The rest is as for `solve`.
    """
    job, how = job_and_rest(options)
    return check_puzzle(puzzle, job, method_on(as_puzzle(puzzle), job, **how), suggest)


@with_keywords
def count(
    puzzle: Puzzle,
    limit: int | None = None,
    *,
    all: bool = False,
    **options: Unpack[_QuestionOptions],
) -> Count:
    """Counts solutions, up to `limit`. With `all`, the result lists them too.

    Unless a solver or an encoding is named, the DFS counts the small parts, as it does that faster.
    """
    job, how = job_and_rest(options)
    return count_solutions(puzzle, limit, all, job, method_on(as_puzzle(puzzle), job, **how))
