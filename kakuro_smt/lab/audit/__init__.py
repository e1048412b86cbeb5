"""This package tests a user's encoding or solver on traps, which are puzzles made to show bugs.

The code under test is called the subject. An audit has four steps:

1. `kakuro.py` and `kenken.py` make the traps from the rules.
2. `auditor.py` runs the subject on each, and `subjects.py` and `fillings.py` judge what it gives.
3. `faults.py` makes a few faults of the many traps that fail, and `causes.py` names their causes.
4. `results.py` holds the verdict, and `coverage.py` says what the traps that passed have covered.

This module makes the subject from a command's options.
"""

from collections.abc import Sequence
from contextlib import suppress
from inspect import signature
from pathlib import Path
from threading import Event
from typing import Annotated

from ...common.options import Option, amount, option, whole
from ...core.errors import InputError, SolverError, UndecidedError, one_of
from ...core.job import Job, Listener
from ...solvers.external.programs import split_command
from ...solvers.options import Choice, ProgramOptions, ScriptOptions
from ..plugins import is_script
from ..plugins.inputs import writer_for
from ..plugins.program import AnsweringProgram, Program
from ..plugins.running import Plugin, Text
from ..plugins.scripts import ProgramEncoder
from ..plugins.solver import SolveFunction
from ..plugins.z3py import Z3pyEncoder
from .auditor import KINDS, Auditor, samples_for
from .results import Audit as Audit
from .results import Fault as Fault
from .sizes import AnySizes as AnySizes
from .sizes import sizes_for as sizes_for
from .sizes import sizes_in
from .subjects import AnswerSubject, EncodingSubject, Subject

KIND = Option("kind", "the puzzle that is solved", choices=KINDS, required=True)
TIMEOUT = option("for each puzzle (default: 20)", metavar="SECONDS", convert=amount, default=20)
MEMORY = option("for each puzzle (default: 1024)", metavar="MB", convert=amount, default=1024)
ALL_RULES = option("also clues out of reach, runs without a clue, Kakuro givens and '?' cages")
SIZES = option(
    "the only sizes of a KenKen, or the largest side of a Kakuro", metavar="N,N", convert=sizes_in
)


class AuditOptions(ScriptOptions, ProgramOptions, total=False):
    all_rules: Annotated[bool, ALL_RULES]
    sizes: Annotated[AnySizes, SIZES]
    seed: Annotated[int, option("for other traps", metavar="N", convert=whole, default=0)]
    timeout: Annotated[float | None, TIMEOUT]
    memory: Annotated[float | None, MEMORY]
    cancel: Event | None
    progress: Listener | None


def audit_source(
    source: str, kind: str, all_rules: bool = False, seed: int = 0, progress: Listener | None = None
) -> Audit:
    """Audits the text of a plug-in. It needs no file, no other process and no threads."""
    subject = plugin_subject(Plugin(Text(source), ""), Job())
    return decided(Auditor(subject, kind, progress=progress).audit(all_rules, seed))


def decided(audit: Audit) -> Audit:
    """Raises UndecidedError for an undecided audit, which a caller could mistake for a pass."""
    if audit.status == "unknown":
        raise UndecidedError(f"z3 gave up on {audit.undecided.total()} of the traps")
    return audit


def audit_with(plugin: Choice | None, kind: str, options: AuditOptions) -> Audit:
    """Audits the plug-in, or else the program that the options name."""
    limits = options["timeout"], options["memory"], options.get("cancel")
    subject = _subject_for(plugin, one_of("kind", kind, KINDS), options)
    auditor = Auditor(subject, kind, *limits, options.get("progress"), options["sizes"])
    return auditor.audit(options["all_rules"], options["seed"])


def _subject_for(plugin: Choice | None, kind: str, options: AuditOptions) -> Subject:
    program, command = options["program"], options["encoding_cmd"]
    names, input = options["names"], options["input"]
    if [plugin, program, command].count(None) != 2:
        raise InputError("name just one of FILE.py, --program CMD and --encoding-cmd CMD")
    if is_script(plugin):
        raise InputError("an SMT-LIB file is for one puzzle; audit its maker, with --encoding-cmd")
    if plugin is None:
        runnable = Program(split_command(program or command or ""), writer_for(input, kind))
        if command:
            return EncodingSubject(ProgramEncoder(runnable, names))
        return AnswerSubject(AnsweringProgram(runnable, names))
    if names is not None or input is not None:
        raise InputError("--names and --input are for programs, not for a plug-in")
    is_solver = callable(plugin) and len(signature(plugin).parameters) == 1
    loading = Job(options["timeout"], cancel=options.get("cancel"))
    return plugin_subject(Plugin(plugin, "solve" if is_solver else "encode"), loading)


def program_subject(
    command: Sequence[str],
    kind: str,
    job: Job,
    names: str | None = None,
    input: Choice | None = None,
    sizes: AnySizes = None,
    folder: Path | None = None,
    name: str | None = None,
) -> Subject:
    """Runs a program on a sample puzzle, to see whether it prints an answer or gives a formula.

    A program that does both, or neither, is taken for a solver. It runs in `folder`. If it reaches
    a limit, we cannot tell what it is, and this function raises UndecidedError.
    """
    program = Program(command, writer_for(input, kind), folder, name)
    answerer = AnsweringProgram(program, names)
    for sample in samples_for(kind, sizes):
        with suppress(SolverError):
            execution = program.run(sample, job, with_files=True)
            if answerer.reply_in(execution.ending, sample).entries is not None:
                break
            if execution.formula():
                return EncodingSubject(ProgramEncoder(program, names))
    return AnswerSubject(answerer)


def plugin_subject(plugin: Plugin, job: Job) -> Subject:
    """Returns an encoding if the plug-in defines `encode`, and else a solver, with its `solve`."""
    plugin.entry, _ = plugin.first_defined(job, "encode", "solve")
    if plugin.entry == "encode":
        return EncodingSubject(Z3pyEncoder(plugin))
    return AnswerSubject(SolveFunction(plugin))
