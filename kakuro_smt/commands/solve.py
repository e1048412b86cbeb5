"""solve: one solution, or the formula that would find it."""

from typing import Any

from ..errors import InputError
from ..export import dimacs_lines, smt2_lines
from ..formats.answers import write_solution
from ..formats.reading import Reading
from ..job import Job
from ..pipeline import solve_puzzle
from ..puzzle.model import KenKen
from ..records import Record, record_of
from ..rendering.figure import figure_of
from ..rendering.text import to_text
from ..solvers import method_for
from .command import TRY_EXPLAIN, Answer, Command
from .options import BASELINES, METHOD, flag

_BLANK: Record = {"cells": [], "seconds": 0.0}


def _solve(
    reading: Reading, job: Job, show: bool, emit_smt2: bool, emit_dimacs: bool, **how: Any
) -> Answer:
    puzzle = reading.puzzle
    if emit_smt2:
        return Answer(smt2_lines(puzzle, job, how["encoding"] or "table", how["presolve"]))
    if emit_dimacs:
        if how["encoding"] not in (None, "bool"):
            raise InputError("--emit-dimacs writes only the encoding bool")
        return Answer(dimacs_lines(puzzle, job, how["presolve"]))
    result = solve_puzzle(puzzle, job, method_for(**how))
    record = record_of(result, _BLANK)
    if result.solution:
        figure = figure_of(puzzle, result.cells)
        lines = to_text(figure) if show else write_solution(result.solution)
        return Answer(lines, record, figure=figure)
    lines = ["No solution"] if result.status == "none" and isinstance(puzzle, KenKen) else []
    reason = f": {result.message}" if result.message else ""
    return Answer(lines, record, f"no solution{reason}; {TRY_EXPLAIN}", failed=True)


_OUTPUTS = (
    flag("show", "draw the grid", exclusive=True),
    flag("emit_smt2", "print the formula (default encoding: table); do not solve", exclusive=True),
    flag("emit_dimacs", "print the encoding bool as DIMACS CNF; do not solve", exclusive=True),
)
COMMAND = Command(_solve, "puzzle.txt --show", (*_OUTPUTS, *METHOD, *BASELINES), _BLANK, draws=True)
