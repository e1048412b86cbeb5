"""solve: one solution, or the formula that would find it.

This is what most runs load, so what only an option or a rare outcome needs is imported there.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any

from ..core.job import Job
from ..core.pipeline import Result, solve_puzzle
from ..core.puzzle.model import KenKen, Puzzle, Solution
from ..core.puzzle.problem import Problem
from ..core.solvers import method_for
from ..core.solvers.method import Method
from ..formats.answers import write_solution
from ..formats.reading import Reading
from ..options import BASELINES, METHOD, PROGRAM, flag, is_plugin
from ..records import Record, record_of
from .command import Answer, Command, emit_options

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
    method = _method(puzzle, job, how)
    prepared: list[Problem] = []
    result = solve_puzzle(puzzle, job, method, prepared.append)
    record = record_of(result, _BLANK)
    find_note = partial(_note, puzzle, result, prepared, method, job)
    if solution := result.solution:
        lines = _drawn(solution) if show else write_solution(solution)
        return Answer(lines, record, figure=solution, find_note=find_note)
    if result.status == "unknown":
        return Answer([], record)
    lines = ["No solution"] if isinstance(puzzle, KenKen) else []
    return Answer(lines, record, failed=True, find_note=find_note)


def _method(puzzle: Puzzle, job: Job, how: dict[str, Any]) -> Method:
    how = {name: value for name, value in how.items() if value is not None}
    is_program = how.keys() & {"encoding_cmd", "names", "program"}
    if is_program or is_plugin(how.get("encoding")) or is_plugin(how.get("solver")):
        from ..lab.plugins import method_on

        return method_on(puzzle, job, **how)
    return method_for(**how)


def _drawn(solution: Solution) -> Iterable[str]:
    from ..drawing.figure import figure_of
    from ..drawing.text import to_text

    return to_text(figure_of(solution))


def _note(puzzle: Puzzle, result: Result, prepared: list[Problem], method: Method, job: Job) -> str:
    has_extra_rules = bool(method.constraints)
    if result.solution is None:
        from .notes import no_solution_note

        return no_solution_note(puzzle, result.message, job, has_extra_rules)
    if has_extra_rules or not result.stats["cells_chosen_by_solver"]:
        return ""
    from ..questions.uniqueness import another_in_sight

    presolved = prepared[0] if method.presolve else None
    return _SEVERAL if another_in_sight(result.solution, job, presolved) else ""


_OUTPUTS = (flag("show", "draw the grid", exclusive=True), *emit_options("the formula"))
_OPTIONS = (*_OUTPUTS, *METHOD, PROGRAM, *BASELINES)
COMMAND = Command(_solve, "puzzle.txt --show", _OPTIONS, _BLANK, draws=True)
