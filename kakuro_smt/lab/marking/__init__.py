"""This package marks a class. It is no sandbox: each submission runs with the teacher's rights.

`exports` finds the submissions, and `exam` the puzzles. For each submission, a `marker` has
`examining` build and run it, `scoring` turn the findings into points, and `reports` and `results`
write them down. `table` writes marks.csv.
"""

import shutil
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import Event
from typing import NamedTuple

from ...common.files import naming
from ...common.words import first_few
from ...common.workers import usable_cores
from ...core.errors import InputError, printable
from ...core.job import Job
from .exam import exam_for
from .exports import Submission, submission_at, submissions_in
from .marker import Marker
from .options import MarkOptions
from .results import Mark, folder_for
from .table import TABLE, prepare_table, write_table

__all__ = ["Mark", "MarkOptions", "Marking", "mark_path"]

_UNPACKED = ".export"
_POLL_SECONDS = 0.2
_SHOWN_NAMES = 5


class Marking(NamedTuple):
    """This is the result of one run of `mark`."""

    marks: list[Mark]
    edited: dict[str, str]
    """This maps a submission's name to the mark that the teacher has typed in place of ours."""


def mark_path(
    path: Path, kind: str, output: Path, options: MarkOptions, tell: Callable[[str], object]
) -> Marking:
    """Marks the submissions at `path`, and writes the reports and the table into `output`.

    A submission that has a mark in `output`, for the same files and exam, is not run again.
    """
    job = Job(cancel=options.get("cancel"), progress=options.get("progress"))
    is_single, stop = options["single"], Event()
    with _submissions(path, output, is_single, tell) as submissions, ExitStack() as stack:
        if not is_single:
            prepare_table(output)
        exam = exam_for(kind, output, options, job)
        folders = [output] if is_single else _folders_for(submissions, output)
        markers = [
            stack.enter_context(closing(Marker(submission, exam, folder, stop)))
            for submission, folder in zip(submissions, folders)
        ]
        jobs = options["jobs"] or usable_cores()
        _run_all([each.mark_with_others for each in markers], jobs, "mark", job, stop)
        again = [each.mark_alone for each in markers if each.mark is None]
        _run_all(again, 1, "trying time-outs again", job, stop)
    marks = [each.mark for each in markers if each.mark]
    if is_single:
        return Marking(marks, {})
    edited, absent = write_table(marks, output)
    if absent:
        names = first_few(list(map(printable, absent)), _SHOWN_NAMES)
        tell(f"{TABLE} keeps its rows for {names}, whose work is not in this export")
    return Marking(marks, edited)


@contextmanager
def _submissions(
    path: Path, output: Path, is_single: bool, tell: Callable[[str], object]
) -> Iterator[list[Submission]]:
    """Lists the submissions. A zip is unpacked in `output`, to spare the temporary disk."""
    with naming(path):
        path.stat()
        if path.resolve() == output.resolve():
            raise InputError("the output must be another folder than that of the submissions")
    with naming(output):
        output.mkdir(parents=True, exist_ok=True)
    unpacked = output / _UNPACKED
    shutil.rmtree(unpacked, ignore_errors=True)  # a run that was killed may have left it
    try:
        with naming(path):
            found = (
                [submission_at(path)] if is_single else submissions_in(path, unpacked, output, tell)
            )
        yield found
    finally:
        shutil.rmtree(unpacked, ignore_errors=True)


def _folders_for(submissions: Sequence[Submission], output: Path) -> list[Path]:
    """Gives each submission a folder of its own, even if two names become the same file name."""
    folders: list[Path] = []
    for submission in submissions:
        folder = folder_for(submission.name, output)
        while folder in folders:
            folder = folder_for(f"_{folder.name}", output)
        folders.append(folder)
    return folders


def _run_all(
    steps: Sequence[Callable[[], None]], jobs: int, stage: str, job: Job, stop: Event
) -> None:
    """Runs the steps on `jobs` threads. An error or a cancel sets `stop`, which ends the rest."""
    with ThreadPoolExecutor(jobs) as threads:
        waiting = {threads.submit(step) for step in steps}
        try:
            while waiting:
                job.check()
                job.report(stage, len(steps) - len(waiting), len(steps))
                done, waiting = wait(waiting, _POLL_SECONDS, FIRST_EXCEPTION)
                for future in done:
                    future.result()
        except BaseException:
            stop.set()
            raise
