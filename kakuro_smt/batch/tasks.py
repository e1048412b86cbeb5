"""This module turns the content of a batch's files into one record for each puzzle in them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from ..commands import command_named
from ..commands.records import SCHEMA, Record, exit_code, failure_record, to_line
from ..common.files import naming
from ..core.errors import InputError, KakuroError, SolverError, as_kakuro_error
from ..core.job import Job
from ..formats.reading import Reading
from ..inputs.loading import read_all
from .pool import Executor

BATCHED = ("solve", "check", "grade")


def digest_of(content: bytes) -> str:
    return sha256(content).hexdigest()


class Task(NamedTuple):
    """A task is one file or puzzle. It carries the content, since a worker may not see the file."""

    file: str
    digest: str | None
    content: bytes | Reading | InputError
    pick: int | None = None
    """This is the puzzle's number, if its file has several."""
    path: str | None = None
    """This is the file's path from the output's folder, if `file` does not say that."""


class RecordLine(NamedTuple):
    """This is one puzzle's record as a line of JSON, with its status and its exit code."""

    line: str
    status: str
    code: int


class BatchRequest(NamedTuple):
    """A request says what to do with each puzzle. The limits hold for each one anew."""

    command: str
    options: Mapping[str, Any]
    format: str | None
    timeout: float | None
    memory: float | None
    digits: str | None = None
    made_with: Mapping[str, Any] = {}
    """Each record ends with these keys, which name the options and the code that made it."""

    def records(
        self, tasks: Iterable[Task], workers: Executor, is_wanted: Callable[[Task], bool]
    ) -> Iterator[RecordLine]:
        """Yields the record of each wanted task, in the order of the tasks."""
        for outcome in workers.map(self._work, filter(is_wanted, tasks), self._lost):
            if isinstance(outcome, RecordLine):
                yield outcome
            else:
                yield from self.records(outcome, workers, is_wanted)

    def _work(self, task: Task) -> RecordLine | list[Task]:
        job = Job(self.timeout, self.memory)
        try:
            if job.has_limit:  # A second thread is needed only to enforce a limit.
                return job.watch(lambda: self._outcome(task, job))
            return self._outcome(task, job)
        except Exception as error:
            return self._failed(task, as_kakuro_error(error), job.seconds)

    def _outcome(self, task: Task, job: Job) -> RecordLine | list[Task]:
        """Returns the task's record or, if its file has several puzzles, a task for each."""
        if isinstance(task.content, InputError):
            raise task.content
        if isinstance(task.content, Reading):
            readings = [task.content]
        else:
            with naming(task.file):
                readings = read_all(task.content, self.format, job, self.digits)
        if len(readings) > 1:
            return [
                task._replace(content=reading._replace(picture=None), pick=number)
                for number, reading in enumerate(readings, 1)
            ]
        answer = command_named(self.command).answer(readings[0], job, self.options)
        return self._record_line(task, answer.record or {})

    def _lost(self, task: Task) -> RecordLine:
        return self._failed(task, SolverError("the worker died while it had this puzzle"), 0.0)

    def _failed(self, task: Task, error: KakuroError, seconds: float) -> RecordLine:
        blank = command_named(self.command).blank or {}
        return self._record_line(task, failure_record(error, blank, seconds))

    def _record_line(self, task: Task, record: Record) -> RecordLine:
        source = {"file": task.file, "path": task.path, "pick": task.pick}
        head = {key: value for key, value in source.items() if value is not None}
        line = to_line(
            {"schema": SCHEMA, **head, **record, "sha256": task.digest, **self.made_with}
        )
        return RecordLine(line, record["status"], exit_code(record))
