"""check: whether a puzzle has one solution, several or none."""

from typing import Any

from ..analysis.uniqueness import check_puzzle
from ..formats.reading import Reading
from ..job import Job
from ..pipeline import solutions, why_none
from ..plugins import method_on
from ..puzzle.model import Puzzle
from ..records import NO, Record, record_of
from ..rendering.figure import figure_of
from ..rendering.marks import marked
from ..rendering.text import to_text
from ..solvers import method_for
from .command import Answer, Command, counted
from .emitting import emit_options, formula_lines
from .options import METHOD
from .solve import no_solution_note

_BLANK: Record = {"cells": [], "differing": []}


def _check(reading: Reading, job: Job, emit_smt2: bool, emit_dimacs: bool, **how: Any) -> Answer:
    if emit_smt2 or emit_dimacs:
        return _question(reading.puzzle, job, emit_dimacs, how)
    result = check_puzzle(reading.puzzle, job, method_on(reading.puzzle, job, **how))
    figure = marked(figure_of(reading.puzzle), result)
    lines: list[str] = [result.status]
    note = ""
    if result.status == "multiple":
        cells = counted(len(result.differing), "cell")
        lines += [f"Two solutions differ in {cells}, shown as [one/other]:", *to_text(figure)]
    elif result.status == "none":
        note = no_solution_note(result.message, how)
    return Answer(lines, record_of(result, _BLANK), note, figure)


def _question(puzzle: Puzzle, job: Job, as_dimacs: bool, how: dict[str, Any]) -> Answer:
    """The formula for a second solution. Without a first, its `unsat` would mislead."""
    first = next(solutions(puzzle, job, method_for(constraints=how["constraints"])), None)
    if first is None:
        return Answer([], note=no_solution_note(why_none(puzzle), how), failed=True, code=NO)
    return Answer(formula_lines(puzzle, job, as_dimacs, how, [digit for _, _, digit in first]))


_OPTIONS = (*emit_options("the question 'is there another solution?'"), *METHOD)
COMMAND = Command(_check, "puzzle.txt -o differences.svg", _OPTIONS, _BLANK, draws=True)
