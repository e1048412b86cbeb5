"""This is the part of the marking that runs in the worker process, beside the student's code."""

import os
import tempfile
import time
from functools import cached_property, partial
from pathlib import Path
from threading import Event
from typing import Any

from ...core.errors import InputError
from ...core.job import Listener
from ...core.puzzle.model import Puzzle
from ..audit.auditor import Auditor
from ..audit.results import Audit
from ..audit.subjects import Subject, with_lines
from ..audit.traps import Trap
from ..plugins.running import PluginError
from ..submissions.auditing import auditor_for, sort_of, subject_of
from ..submissions.building import Built
from ..submissions.compiling import SubmissionError
from .findings import Exam, Outcome


class Runner:
    """This is a worker's handler. A request is one of its methods, with that method's arguments."""

    def __init__(self, built: Built, exam: Exam, temporary: Path) -> None:
        self._built, self._exam = built, exam
        self._options: dict[str, Any] = dict(exam.options)
        os.chdir(built.folder)
        tempfile.tempdir = os.environ["TMPDIR"] = str(temporary)

    def __call__(self, request: tuple[Any, ...], cancel: Event, progress: Listener) -> Any:
        method, *arguments = request
        self._options |= {"cancel": cancel, "progress": progress}
        try:
            return method(self, *arguments)
        except OSError as error:
            raise InputError(f"this machine has failed: {error.strerror or error}") from None

    @cached_property
    def _subject(self) -> Subject:
        subject = subject_of(self._built, self._exam.kind, self._options)
        return with_lines(subject, shuffled=True)

    def _auditor(self) -> Auditor:
        return auditor_for(self._subject, self._built, self._exam.kind, self._options)

    def start(self) -> tuple[str, bool, list[Trap]]:
        """Returns the submission's sort, whether it is a program, and the tasks that it takes."""
        try:
            subject = self._subject
        except PluginError as error:  # the file has failed as it was loaded
            raise SubmissionError(str(error)) from None
        tasks = list(filter(subject.takes, self._exam.tasks))
        return sort_of(subject), subject.program is not None, tasks

    def audit(self) -> tuple[Audit, list[str]]:
        """Returns the audit, and the format fault of each right answer in it."""
        audit = self._auditor().audit(self._options["all_rules"], self._options["seed"])
        if audit.form is None:
            return audit, self._subject.format_faults
        answers, in_form, fault = audit.form  # these leave out the runs that looked for a cause
        return audit, [""] * in_form + [fault] * (answers - in_form)

    def solve(self, task: Trap) -> tuple[Outcome, list[str]]:
        """Returns the outcome of one task, and the format fault of its answer if that is right."""
        subject, auditor = self._subject, self._auditor()
        subject.format_faults.clear()
        began = time.perf_counter()
        finding = auditor.judged(partial(subject.solve, task))
        return Outcome(task, finding, time.perf_counter() - began), subject.format_faults

    def reaches_a_limit(self, puzzle: Puzzle) -> bool:
        """Tries the trap that has this puzzle once more."""
        auditor = self._auditor()
        traps = auditor.traps(self._options["all_rules"], self._options["seed"])
        attempts = auditor.attempts([trap for trap in traps if trap.puzzle == puzzle])
        return any(each.finding and each.finding.fault == "limit" for each in attempts)
