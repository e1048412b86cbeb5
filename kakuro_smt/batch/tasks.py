"""The files of a batch, and the work on one of them."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ..commands import command_named
from ..errors import InputError, KakuroError, SolverError, as_kakuro_error, printable
from ..files import naming, read_bytes
from ..formats import picked, read_all, read_puzzle
from ..job import Job
from ..records import Record, exit_code, failure_record, to_line

BATCHED = ("solve", "check", "grade")
_COMPANIONS = (".md", ".tsv", ".jsonl", ".log", ".pdf", ".svg", ".png", ".smt2", ".cnf", ".py")
"""Files that often lie beside puzzles. In a folder, they count only if they hold one."""


def _natural(entry: os.DirEntry[str]) -> list[str]:
    """Sorts 9.txt before 10.txt."""
    return [re.sub("[0-9]+", lambda number: number[0].zfill(20), entry.name), entry.name]


def _in_folder(folder: str, note: Callable[[str], None]) -> Iterator[str]:
    try:
        entries = sorted(os.scandir(folder), key=_natural)
    except OSError:
        yield folder  # reading it gives the record that says what is wrong
        return
    for entry in entries:
        if entry.name.startswith("."):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _in_folder(entry.path, note)
        elif entry.is_file() or not os.path.exists(entry.path):
            try:
                if entry.name.lower().endswith(_COMPANIONS):
                    read_puzzle(read_bytes(entry.path))
                yield entry.path
            except InputError as error:
                note(f"passing over {printable(entry.path)}: {error.cause}")


def listed(paths: Iterable[str], note: Callable[[str], None]) -> list[str]:
    """The paths in order, each folder replaced by the files in it and below it."""
    return [
        f for path in paths for f in (_in_folder(path, note) if os.path.isdir(path) else [path])
    ]


class Task(NamedTuple):
    """The content travels, since a worker may not see the file."""

    file: str
    content: bytes | InputError


class Done(NamedTuple):
    line: str
    status: str
    code: int


class Assignment(NamedTuple):
    """What to do with each puzzle. The limits hold for each one anew."""

    command: str
    options: Mapping[str, Any]
    format: str | None
    timeout: float | None
    memory: float | None

    def work(self, task: Task) -> Done:
        job = Job(self.timeout, self.memory)
        try:
            return _done(task, job.watch(lambda: self._record(task, job)))
        except Exception as error:
            return self._failed(task, as_kakuro_error(error), job.seconds)

    def lost(self, task: Task) -> Done:
        return self._failed(task, SolverError("the worker died while it had this puzzle"), 0.0)

    def _record(self, task: Task, job: Job) -> Record:
        if isinstance(task.content, InputError):
            raise task.content
        with naming(task.file):
            reading = picked(read_all(task.content, self.format, job), None)
        return command_named(self.command).answer(reading, job, self.options).record or {}

    def _failed(self, task: Task, error: KakuroError, seconds: float) -> Done:
        return _done(task, failure_record(error, command_named(self.command).blank or {}, seconds))


def _done(task: Task, record: Record) -> Done:
    line = to_line({"schema": record["schema"], "file": task.file, **record})
    return Done(line, record["status"], exit_code(record))
