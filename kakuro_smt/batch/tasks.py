"""The files of a batch, and the work on one of them."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..analysis.enumeration import check_puzzle
from ..analysis.grading import grade_puzzle
from ..errors import InputError, KakuroError, SolverError, as_kakuro_error, printable
from ..files import naming, read_bytes
from ..formats import read_puzzle
from ..formats.cautions import cautions
from ..job import Job
from ..pipeline import Method, solve_puzzle
from ..puzzle.model import Puzzle
from ..records import Record, exit_code, failure_record, record_of, to_line

COMMANDS: dict[str, Callable[[Puzzle, Method, Job], object]] = {
    "solve": solve_puzzle,
    "check": lambda puzzle, _, job: check_puzzle(puzzle, job),
    "grade": lambda puzzle, _, job: grade_puzzle(puzzle, job),
}
_COMPANIONS = (".md", ".tsv", ".jsonl", ".log", ".pdf", ".svg", ".png", ".smt2", ".cnf")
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
    method: Method
    format: str | None
    timeout: float | None
    memory: float | None

    def work(self, task: Task) -> Done:
        job = Job(self.timeout, self.memory)
        try:
            with job.enforced():
                if isinstance(task.content, InputError):
                    raise task.content
                with naming(task.file):
                    puzzle = read_puzzle(task.content, self.format)
                record = record_of(self.command, COMMANDS[self.command](puzzle, self.method, job))
                if warnings := cautions(puzzle):
                    record["warnings"] = warnings
        except Exception as error:
            record = failure_record(self.command, as_kakuro_error(error), job.seconds)
        return _done(task, record)

    def lost(self, task: Task) -> Done:
        error: KakuroError = SolverError("the worker died while it had this puzzle")
        return _done(task, failure_record(self.command, error))


def _done(task: Task, record: Record) -> Done:
    line = to_line({"schema": record["schema"], "file": task.file, **record})
    return Done(line, record["status"], exit_code(record))
