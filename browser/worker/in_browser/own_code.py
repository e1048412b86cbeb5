"""This module runs the visitor's own encoding, to solve a board, to time it or to audit it.

Its three commands have the form of those in the command table. The server does not have them.
"""

from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

import z3

from kakuro_smt.commands.command import Answer, Command
from kakuro_smt.commands.records import Record
from kakuro_smt.common.options import Input, Option, flag
from kakuro_smt.core.errors import InputError, WrongAnswerError
from kakuro_smt.core.job import Job, Progress
from kakuro_smt.core.puzzle.model import Puzzle
from kakuro_smt.formats.reading import Reading
from kakuro_smt.lab.audit import KIND, audit_source, plugin_subject
from kakuro_smt.lab.audit.auditor import Auditor
from kakuro_smt.lab.audit.traps import trap_of
from kakuro_smt.lab.plugins import encoding_on, method_on
from kakuro_smt.lab.plugins.diagnosis import FindingError
from kakuro_smt.lab.plugins.running import Plugin, PluginError
from kakuro_smt.solvers import method_for
from kakuro_smt.solvers.solving import solutions
from kakuro_smt.web.views.opening import reading_record

from .printing import PRINTED

_FILE = Path("encoding.py")
"""This file is in the worker's memory. With it, the code runs just as it does with --encoding."""
_RULES_OUT = (
    "It finds no solution, but the board has one. “Solve this board” shows the lines at fault."
)


def _running(work: Callable[..., Record], *arguments: Any, code: Input, **options: Any) -> Answer:
    """Runs `work` on the code. A syntax error or a crash is a fault like any other."""
    _FILE.write_bytes(code.content)
    PRINTED.start_again()
    with redirect_stdout(PRINTED), redirect_stderr(PRINTED):
        try:
            record = work(*arguments, **options)
        except (InputError, PluginError) as error:
            fault = {"fault": "crash", "message": str(error), "line": error.line}
            record = {"status": "failed", "faults": [fault], "cause": str(error)}
        finally:
            _reset_z3()
    return Answer([], {"faults": [], **record})


def _reset_z3() -> None:
    """Takes back each `set_param` of the code, which would hold for all later work here."""
    z3.reset_params()
    z3.z3._main_ctx = None  # z3py's shared context keeps the parameters that it was made with


def _solve(reading: Reading, job: Job) -> Record:
    """Solves the board with the code. A wrong model or a missed solution is returned as a fault."""
    method = method_on(reading.puzzle, job, encoding=_FILE)
    try:
        found = solutions(reading.puzzle, job, method)
        solution = next(found, None)
        next(found, None)  # after a right model, the diagnosis looks for a wrong one
    except FindingError as error:
        cause = error.finding.cause and error.finding.cause.text
        return {"status": "failed", "faults": [vars(error.finding) | {"cause": cause}]}
    return {"status": "solved", "cells": solution.cells} if solution else {"status": "none"}


def _race(reading: Reading, job: Job) -> Record:
    """Measures the time to a verified answer, without looking for the cause of a wrong one."""
    method = method_for(encoding_on(reading.puzzle, job, _FILE))._replace(screened=False)
    try:
        solution = next(solutions(reading.puzzle, job, method), None)
    except WrongAnswerError as error:
        return {"status": "wrong", "seconds": job.seconds, "cause": str(error)}
    seconds = job.seconds
    if solution:
        return {"status": "solved", "seconds": seconds}
    _reset_z3()
    if _is_solvable(reading.puzzle, job):
        return {"status": "wrong", "seconds": seconds, "cause": _RULES_OUT}
    return {"status": "none", "seconds": seconds}


def _is_solvable(puzzle: Puzzle, job: Job) -> bool:
    return next(solutions(puzzle, job), None) is not None


def _audit(job: Job, kind: str, all_rules: bool) -> Record:
    """Audits the code for as long as that takes. The page applies the time limit to each trap."""

    def next_trap(now: Progress) -> None:
        job.report(*now)
        PRINTED.start_again()  # so after a limit, the page has the output of the trap that met it

    def printed_on(puzzle: Puzzle) -> str:
        """Runs the code once more, since the audit may have made the trap smaller."""
        auditor = Auditor(plugin_subject(Plugin(_FILE, ""), Job()), kind, progress=next_trap)
        list(auditor.attempts([trap_of("", puzzle)]))
        return PRINTED.getvalue()

    audit = audit_source(_FILE.read_text(encoding="utf-8"), kind, all_rules, progress=next_trap)
    faults = [
        vars(fault)
        | {
            "cause": fault.cause if fault.is_cause_confirmed else None,
            "puzzle": reading_record(Reading(fault.puzzle)),
            "printed": printed_on(fault.puzzle),
        }
        for fault in audit.faults
    ]
    if faults:
        PRINTED.start_again()  # each fault has its own output
    return audit.record() | {"faults": faults}


_CODE = Option("code", "the text of a plug-in", "file", required=True)
_TRAPS = (
    KIND,
    flag("all_rules", "also givens, runs without a clue and hidden operators"),
)
OWN_CODE = {
    "own-solve": Command(partial(_running, _solve), "", (_CODE,)),
    "own-race": Command(partial(_running, _race), "", (_CODE,)),
    "own-audit": Command(partial(_running, _audit), "", (_CODE, *_TRAPS), on_puzzle=False),
}
