"""`solve` prints one solution, or the formula that would find it.

Most runs load this module, so it must load quickly. Whatever only an option or a rare outcome needs
is imported inside the function that uses it.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any

from ..api.solving import solve
from ..common.options import flag
from ..core.job import Job
from ..core.pipeline import Result
from ..core.puzzle.model import KenKen, Puzzle, Solution
from ..formats.answers import write_solution
from ..formats.reading import Reading
from ..solvers.options import BASELINES, METHOD, PROGRAM, Choice
from .command import Answer, Command, emit_options
from .records import Record, record_of

_BLANK: Record = {"cells": [], "seconds": 0.0}
_SEVERAL = (
    "this is one of several solutions; in a published puzzle that means a typo, "
    "which 'kakuro-smt explain' helps to find"
)


def _solve(
    reading: Reading, job: Job, show: bool, emit_smt2: bool, emit_dimacs: bool, **how: Any
) -> Answer:
    puzzle = reading.puzzle
    if emit_smt2 or emit_dimacs:
        from .emitting import formula_lines

        return Answer(formula_lines(puzzle, job, emit_dimacs, how))
    result = solve(puzzle, job=job, **how)
    record = record_of(result, _BLANK)
    find_note = partial(_note, puzzle, result, how, job)
    if solution := result.solution:
        lines = _drawn(solution) if show else write_solution(solution)
        return Answer(lines, record, figure=solution, find_note=find_note)
    if result.status == "unknown":
        return Answer([], record)
    lines = ["No solution"] if isinstance(puzzle, KenKen) else []
    return Answer(lines, record, failed=True, find_note=find_note)


def _drawn(solution: Solution) -> Iterable[str]:
    from ..drawing.figure import figure_of
    from ..drawing.text import to_text

    return to_text(figure_of(solution))


def _note(puzzle: Puzzle, result: Result, how: dict[str, Any], job: Job) -> str:
    """Returns a note on why there is no solution, or that there are several, or else ""."""
    has_extra_rules = bool(how["constraints"])
    if result.solution is None:
        from .notes import no_solution_note

        return no_solution_note(puzzle, result.message, job, has_extra_rules)
    if has_extra_rules or _was_forced(result, how["encoding"]):
        return ""
    from ..questions.uniqueness import finds_another_quickly

    stats_of_the_solve = dict(job.stats)
    has_another = finds_another_quickly(result.solution, job)
    job.stats = stats_of_the_solve
    return _SEVERAL if has_another else ""


def _was_forced(result: Result, encoding: Choice | None) -> bool:
    """Tells whether the solution was found without a guess, in which case it is the only one.

    In `tuned` each candidate is an atom, so Z3 cannot choose a digit without a decision.
    """
    is_propagated = encoding in (None, "tuned") and result.stats.get("z3_decisions") == 0
    return is_propagated or not result.stats["cells_chosen_by_solver"]


_OUTPUTS = (flag("show", "draw the grid", exclusive=True), *emit_options("the formula"))
_OPTIONS = (*_OUTPUTS, *METHOD, PROGRAM, *BASELINES)
COMMAND = Command(_solve, "puzzle.txt --show", _OPTIONS, _BLANK, draws=True)
