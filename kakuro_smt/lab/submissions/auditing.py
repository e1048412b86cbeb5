"""This module audits a submission as a plug-in or as a program, whichever it turns out to be."""

import os
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from ...common.files import Path as AnyPath
from ...common.files import naming
from ...common.memory import JobAboveBaseline, resident_mb
from ...common.options import option
from ...core.errors import (
    InputError,
    KakuroError,
    OutOfMemoryError,
    SolverError,
    TimeLimitError,
    one_of,
    printable,
)
from ...core.job import Job
from ...solvers.options import Choice
from ..audit import Audit, AuditOptions, Fault, audit_with, program_subject
from ..audit.auditor import KINDS, Auditor, sample_for
from ..audit.subjects import AnswerSubject, EncodingSubject, Subject
from ..audit.traps import trap_of
from ..plugins import is_script
from ..plugins.program import AnsweringProgram
from ..plugins.running import Plugin
from ..plugins.scripts import ProgramEncoder
from ..plugins.solver import SolveFunction
from ..plugins.z3py import Z3pyEncoder
from .building import Builder, BuildOptions, Built
from .compiling import SubmissionError
from .copying import files_in, scratch_folder
from .entry import is_surely_a_plugin, plugin_functions
from .languages import PYTHON
from .sources import SourceFile

_SORTS = {"answer": "an answer", "formula": "a formula"}
_EXPECT = "what the assignment asks for; an encode function is a formula (default: either)"
_ASSIGNMENT = "the flags of audit and mark, as keys; a flag overrides its key"


class SubmissionOptions(BuildOptions, total=False):
    expect: Annotated[str | None, option(_EXPECT, choices=tuple(_SORTS))]
    assignment: Annotated[AnyPath | None, option(_ASSIGNMENT, metavar="FILE.toml", local=True)]


class AuditPathOptions(AuditOptions, SubmissionOptions):
    pass


def audit_path(path: Choice | None, kind: str, options: AuditPathOptions) -> Audit:
    """Audits a source file, a folder or an archive, or else whatever `audit_with` takes."""
    one_of("kind", kind, KINDS)
    expect = checked_sort(options["expect"])
    has_a_command = options["program"] is not None or options["encoding_cmd"] is not None
    if path is None or callable(path) or has_a_command or is_script(path):
        audit = audit_with(path, kind, options)
        _check_sort("it", audit.sort, expect)
        return audit
    name, path = os.fspath(path), Path(path)
    with naming(name):
        path.stat()
        in_place = None if options["run"] or options["build"] else _plugin_in_place(path, name)
    if in_place and not in_place.command:
        return _audit_built(in_place, kind, options)
    with scratch_folder() as scratch:
        with naming(name):
            builder = Builder(scratch, options, options["memory"], options.get("cancel"))
            built = in_place or builder.built(files_in(path))
        audit = _audit_built(built._replace(folder=scratch) if in_place else built, kind, options)
    shortened = builder.without_our_paths
    faults = [
        replace(each, message=shortened(each.message), cause=shortened(each.cause))
        for each in audit.faults
    ]
    return replace(audit, faults=tuple(faults))


def _plugin_in_place(path: Path, name: str) -> Built | None:
    """A file that may be a plug-in is not copied, so that it can import the files beside it."""
    if not path.is_file() or path.suffix != ".py":
        return None
    if 0 in path.read_bytes():  # Python cannot read UTF-16, and only a copy may be converted
        return None
    source = SourceFile(path, PYTHON, name)
    if not source.reads_input:
        return Built(printable(name), [], path.parent, path)
    command = [sys.executable, os.path.abspath(path)]
    return Built(printable(name), command, path.parent, path) if plugin_functions(source) else None


def _audit_built(built: Built, kind: str, options: AuditPathOptions) -> Audit:
    try:
        subject = subject_of(built, kind, options)
    except (TimeLimitError, OutOfMemoryError) as error:
        if not built.command:
            raise
        message = f"{built.name} gave no answer: {error}"
        fault = Fault("limit", message, sample_for(kind, options["sizes"]), None, message)
        return Audit((fault,), (), "After that, no trap was tried.")
    return auditor_for(subject, built, kind, options).audit(options["all_rules"], options["seed"])


def checked_sort(expect: str | None) -> str | None:
    return expect and one_of("sort", expect, _SORTS)


def sort_of(subject: Subject) -> str:
    return "formula" if isinstance(subject, EncodingSubject) else "answer"


def _check_sort(name: str, sort: str, expect: str | None) -> None:
    if expect not in (None, sort):
        asked = _SORTS[str(expect)]
        raise SubmissionError(f"{name} gives {_SORTS[sort]}, but the assignment asks for {asked}")


def auditor_for(subject: Subject, built: Built, kind: str, options: Any) -> Auditor:
    """Makes the auditor. Here and below, `options` are those of `audit` or those of `mark`."""
    limits = options["timeout"], _memory_for(built, options), options.get("cancel")
    return Auditor(subject, kind, *limits, options.get("progress"), options["sizes"])


def _memory_for(built: Built, options: Any) -> float | None:
    return None if options["memory"] is None else float(options["memory"] + built.overhead_mb)


def subject_of(built: Built, kind: str, options: Any) -> Subject:
    """Tries the submission on one small puzzle, to learn what it is and what it gives."""
    memory = _memory_for(built, options) if built.command else None
    job = JobAboveBaseline(options["timeout"], memory, options.get("cancel"))
    job.baseline_mb = resident_mb()
    if built.plugin is None:
        subject = _program(built, kind, options, job)
    elif not built.command:
        subject = _plugin(built.plugin, built.name, options["expect"], job)
    else:
        subject = _plugin_or_program(built, built.plugin, kind, options, job)
    _check_sort(built.name, sort_of(subject), options["expect"])
    return subject


def _plugin(file: Path, name: str, expect: str | None, job: Job) -> Subject:
    entries = ("solve", "encode") if expect == "answer" else ("encode", "solve")
    try:
        plugin = Plugin(file, "")
        plugin.name = name
        plugin.entry, _ = plugin.first_defined(job, *entries)
    except InputError as error:
        raise SubmissionError(error.cause, error.line, error.file) from None
    if plugin.entry == "encode":
        return EncodingSubject(Z3pyEncoder(plugin))
    return AnswerSubject(SolveFunction(plugin))


def _program(built: Built, kind: str, options: Any, job: Job) -> Subject:
    """Decides whether a program gives an answer or a formula.

    If the assignment asks for a formula, the program is taken to give one, unless it prints a grid
    and no formula. A program that crashes is thus told of its crash, and not of its sort.
    """
    how = {key: options[key] for key in ("names", "input", "sizes")}
    subject = program_subject(built.command, kind, job, folder=built.folder, name=built.name, **how)
    if options["expect"] != "formula" or not (program := subject.program):
        return subject
    if isinstance(subject, AnswerSubject):
        with suppress(SolverError):
            execution = program.run(sample := sample_for(kind, how["sizes"]), job, with_files=True)
            reply = AnsweringProgram(program).reply_in(execution.ending, sample)
            if reply.entries and not execution.formula():
                return subject
    return EncodingSubject(ProgramEncoder(program, options["names"]))


def _plugin_or_program(built: Built, file: Path, kind: str, options: Any, job: Job) -> Subject:
    """Decides whether a Python file that could be either is a plug-in or a program.

    A program may have a function `solve` of its own, and a plug-in may have a `main`. The file is
    taken as whichever of the two solves a small puzzle. If neither does, it is a plug-in only if it
    defines `encode(puzzle, cells)`.
    """
    source, expect = SourceFile(file, PYTHON, built.name), options["expect"]
    sample = trap_of("", sample_for(kind, options["sizes"]))

    def works(subject: Subject) -> bool:
        return expect in (None, sort_of(subject)) and not subject.solve(sample, job)

    may_be_as_asked = expect != "answer" or "solve" in plugin_functions(source)
    looks_like_a_plugin = is_surely_a_plugin(source) and may_be_as_asked
    reads_as_it_loads = not source.has_main and "open(0" in source.code  # it would take our input
    plugin = None
    if looks_like_a_plugin or not reads_as_it_loads:
        with suppress(InputError, SolverError):
            if works(plugin := _plugin(file, built.name, expect, job)):
                return plugin
    if not looks_like_a_plugin:
        return _program(built, kind, options, job)
    with suppress(KakuroError):
        if works(program := _program(built, kind, options, job)):
            return program
    return plugin or _plugin(file, built.name, expect, job)
