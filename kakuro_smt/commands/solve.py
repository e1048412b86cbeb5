"""solve: one solution, or the formula that would find it."""

from contextlib import suppress
from typing import Any

from ..core.errors import UndecidedError
from ..core.job import Job
from ..core.pipeline import Result, solve_puzzle
from ..core.puzzle.model import KenKen, Puzzle
from ..drawing.figure import figure_of
from ..drawing.text import to_text
from ..formats.answers import write_solution
from ..formats.reading import Reading
from ..lab.plugins import method_on
from ..options import BASELINES, METHOD, flag
from ..records import Record, record_of
from .command import TRY_EXPLAIN, Answer, Command
from .emitting import emit_options, formula_lines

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
        return Answer(formula_lines(puzzle, job, emit_dimacs, how))
    result = solve_puzzle(puzzle, job, method_on(puzzle, job, **how))
    record = record_of(result, _BLANK)
    if result.solution:
        figure = figure_of(puzzle, result.cells)
        lines = to_text(figure) if show else write_solution(result.solution)
        return Answer(lines, record, _solved_note(result, job, how), figure)
    if result.status == "unknown":
        return Answer([], record)
    lines = ["No solution"] if isinstance(puzzle, KenKen) else []
    return Answer(lines, record, no_solution_note(puzzle, result.message, job, how), failed=True)


def _solved_note(result: Result, job: Job, how: dict[str, Any]) -> str:
    if how["constraints"] or not result.stats["cells_chosen_by_solver"]:
        return ""
    from ..questions.uniqueness import another_in_sight  # late, as most puzzles need no analysis

    return _SEVERAL if result.solution and another_in_sight(result.solution, job) else ""


def no_solution_note(puzzle: Puzzle, reason: str, job: Job, how: dict[str, Any]) -> str:
    """`reason` is what `why_none` found, which may be nothing."""
    from ..typos.mistakes import blame_typed_digits

    if reason:
        return f"no solution: {reason}; {TRY_EXPLAIN}"
    if how["constraints"]:
        return "no solution with the extra rules"
    with suppress(UndecidedError):  # the answer stands without its reason
        if reason := blame_typed_digits(puzzle, job):
            return f"no solution: {reason}"
    return f"no solution; {TRY_EXPLAIN}"


_OUTPUTS = (flag("show", "draw the grid", exclusive=True), *emit_options("the formula"))
COMMAND = Command(_solve, "puzzle.txt --show", (*_OUTPUTS, *METHOD, *BASELINES), _BLANK, draws=True)
