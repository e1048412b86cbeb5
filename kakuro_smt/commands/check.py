"""check: whether a puzzle has one solution, several or none."""

from typing import Any

from ..analysis.uniqueness import check_puzzle
from ..formats.reading import Reading
from ..job import Job
from ..records import Record, record_of
from ..rendering.figure import figure_of
from ..rendering.marks import marked
from ..rendering.text import to_text
from ..solvers import method_for
from .command import TRY_EXPLAIN, Answer, Command, counted
from .options import METHOD

_BLANK: Record = {"cells": [], "differing": []}


def _check(reading: Reading, job: Job, **how: Any) -> Answer:
    result = check_puzzle(reading.puzzle, job, method_for(**how))
    figure = marked(figure_of(reading.puzzle), result)
    lines: list[str] = [result.status]
    note = ""
    if result.status == "multiple":
        cells = counted(len(result.differing), "cell")
        lines += [f"Two solutions differ in {cells}, shown as [one/other]:", *to_text(figure)]
    elif result.status == "none":
        note = f"{result.message or 'no solution'}; {TRY_EXPLAIN}"
    return Answer(lines, record_of(result, _BLANK), note, figure)


COMMAND = Command(_check, "puzzle.txt -o differences.svg", METHOD, _BLANK, draws=True)
