"""This module builds and runs one submission, so that whatever it does can cost only its own mark.

The submission runs in a private copy and in a worker process. Other submissions run at the same
time and may slow it down, so whatever has reached a limit is tried again by `examine_alone`.
"""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from threading import Event
from typing import Any

from ...common.workers import Worker, WorkerDiedError
from ...core.errors import InputError, KakuroError, SolverError, TimeLimitError, UndecidedError
from ...core.job import Job
from ..plugins.diagnosis import Finding
from ..submissions.building import Builder
from ..submissions.compiling import SubmissionError
from ..submissions.copying import check_room, scratch_folder
from .exports import Submission
from .findings import Exam, Findings, Outcome
from .runner import Runner

_SPARE_SECONDS, _SPARE_MB = 5, 512
"""The worker enforces the limits itself. It is killed only if it goes past them by this much."""
_START_SECONDS = 60
_STOPS_THE_WORKER = (UndecidedError, WorkerDiedError)
"""These errors mean that the submission's code has hung, filled the memory or ended the worker."""


class Examiner:
    """An examiner collects the `findings` about one submission, and `notes` for the teacher.

    Its methods raise KakuroError or OSError only for a failure that is not the student's.
    """

    def __init__(self, submission: Submission, exam: Exam, stop: Event) -> None:
        self._submission, self._exam, self._stop = submission, exam, stop
        self._cleanup = ExitStack()
        self._has_started = False
        self.notes: list[str] = []
        self.without_our_paths: Callable[[str], str] = str
        self.findings = Findings([Outcome(task) for task in exam.tasks])
        self.findings.prints_answers = exam.options["expect"] != "formula"

    def examine(self) -> None:
        """Builds the submission, and runs it on the traps and then on the tasks."""
        options = self._exam.options
        self._scratch = self._cleanup.enter_context(scratch_folder())
        builder = Builder(self._scratch, options, options["memory"], self._stop)
        self.without_our_paths = builder.without_our_paths
        try:
            self._built = builder.built(self._submission.files(), self._submission.is_folder)
        except SubmissionError as error:
            self._refuse(error)
            return
        self.notes.append(self._built.note)
        temporary = self._scratch / "temporary"
        temporary.mkdir()
        start = partial(Runner, self._built, self._exam, temporary)
        self._worker: Worker[tuple[Any, ...], Any] = Worker(
            start, isolated=True, private_folder=self._scratch
        )
        self._with_worker(self._run_all)

    @property
    def has_reached_a_limit(self) -> bool:
        return self._audit_reached_a_limit or any(o.is_at_a_limit for o in self.findings.outcomes)

    def examine_alone(self) -> None:
        """Tries once more what has reached a limit, and then what that limit had cut short."""
        self._with_worker(self._run_again if self._has_started else self._run_all)

    def close(self) -> None:
        self._cleanup.close()

    def _with_worker(self, work: Callable[[], None]) -> None:
        """Does the work, and then raises an error if this machine may be why it went badly."""
        try:
            with closing(self._worker):
                work()
        except SubmissionError as error:
            self._refuse(error)
        Job(cancel=self._stop).check()  # a run that the teacher has stopped must not be scored
        findings = self.findings
        is_flawless = findings.audit and not findings.audit.faults
        if not (is_flawless and all(outcome.is_right for outcome in findings.outcomes)):
            check_room(self._scratch)
        if self._built.missing_library and not (
            findings.has_a_right_answer or self.has_reached_a_limit
        ):
            raise InputError(self._built.missing_library)

    def _refuse(self, error: SubmissionError) -> None:
        self.findings.refusal, self.findings.stopped = str(error), None
        self.notes.append(str(error).partition("\n")[0].removesuffix(":"))

    def _run_all(self) -> None:
        findings = self.findings
        try:
            findings.sort, is_program, tasks = self._ask(Runner.start)
        except _STOPS_THE_WORKER as error:
            findings.stopped = self._finding(error, "on a first, small puzzle")
            return
        self._has_started = True
        findings.prints_answers = is_program and findings.sort == "answer"
        findings.outcomes = [Outcome(task) for task in tasks]
        if left_out := len(self._exam.tasks) - len(tasks):
            self.notes.append(f"a program need not solve {left_out} of the puzzles")
        self._audit()
        self._solve_tasks()

    def _run_again(self) -> None:
        if self._audit_reached_a_limit and not self._trap_reaches_a_limit_again():
            self._audit()
        self._solve_tasks()

    def _audit(self) -> None:
        findings = self.findings
        findings.audit, findings.trap_format_faults, findings.stopped = None, [], None
        try:
            findings.audit, findings.trap_format_faults = self._ask(Runner.audit)
        except _STOPS_THE_WORKER as error:
            findings.stopped = self._finding(error, "during the traps")

    @property
    def _audit_reached_a_limit(self) -> bool:
        audit, stopped = self.findings.audit, self.findings.stopped
        faults = [stopped] if stopped else audit.faults if audit else []
        return any(fault.fault == "limit" for fault in faults)

    def _trap_reaches_a_limit_again(self) -> bool:
        faults = self.findings.audit.faults if self.findings.audit else ()
        puzzles = [fault.puzzle for fault in faults if fault.fault == "limit"]
        try:
            return any(self._ask(Runner.reaches_a_limit, puzzle) for puzzle in puzzles)
        except _STOPS_THE_WORKER:
            return True

    def _solve_tasks(self) -> None:
        """Runs each task that has not been run yet, or that has reached a limit."""
        outcomes = self.findings.outcomes
        for index, outcome in enumerate(outcomes):
            if outcome.seconds is not None and not outcome.is_at_a_limit:
                continue
            try:
                outcomes[index], format_faults = self._ask(Runner.solve, outcome.task)
                self.findings.task_format_faults += format_faults
            except _STOPS_THE_WORKER as error:
                outcomes[index] = Outcome(outcome.task, self._finding(error, "on this puzzle"), 0)
            if outcomes[index].is_at_a_limit and self._exam.stops_at_a_limit:
                return

    def _finding(self, error: KakuroError, when: str) -> Finding:
        Job(cancel=self._stop).check()
        if isinstance(error, WorkerDiedError):
            return Finding("crash", f"{self._built.name} ended its process {when}")
        return Finding("limit", f"{self._built.name} was stopped {when}: {error}")

    def _ask(self, *request: Any) -> Any:
        """Has the worker call a method of `Runner`, and returns its result."""
        options = self._exam.options
        try:
            self._worker.wait_until_ready(_START_SECONDS)
        except KakuroError as error:  # none of the submission has run yet
            raise SolverError(f"could not start a process ({error})") from None
        # Between two reports of progress, the auditor may run the submission twice.
        watchdog = _Watchdog(2 * options["timeout"] + _SPARE_SECONDS, self._stop)
        memory = options["memory"] + self._built.overhead_mb + _SPARE_MB
        try:
            return self._worker.run(request, memory=memory, cancel=watchdog, progress=watchdog.feed)
        except UndecidedError:
            if watchdog.is_set():
                raise TimeLimitError("the time limit was reached") from None
            raise


class _Watchdog(Event):
    """This event is set when `stop` is, or when `feed` has not been called for `seconds`."""

    def __init__(self, seconds: float, stop: Event) -> None:
        super().__init__()
        self._seconds, self._stop = seconds, stop
        self.feed()

    def feed(self, *_: object) -> None:
        self._deadline = time.monotonic() + self._seconds

    def is_set(self) -> bool:
        return self._stop.is_set() or time.monotonic() > self._deadline
