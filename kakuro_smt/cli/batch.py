"""batch: one command on many puzzles, with a record for each."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from contextlib import ExitStack, closing

from ..batch import tasks, workers_for
from ..batch.journal import Journal
from ..commands.options import BASELINES, FORMAT, LIMITS, METHOD
from ..errors import InputError
from ..files import same_file
from ..job import Progress
from ..plugins import checked_request
from ..records import YES
from .arguments import add_options, add_workers, values_of
from .console import output_file, read_input, tell, to_stdout
from .progress import ProgressBar

EXAMPLE = "puzzles/ --do check --jobs 4 -o results.jsonl"

_CHUNK = 16
"""Puzzles in one task of a cluster: most take less time than Dask needs to place a task."""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="+", help="puzzles, or folders of them")
    add("--do", choices=tasks.BATCHED, default="solve", help="default: solve")
    add("-o", "--output", metavar="FILE", help="append the records that this file lacks")
    add("--json", action="store_true", help="changes nothing: the records are always JSON")
    add_workers(parser)
    limits = [limit._replace(help="give up on a puzzle past this (exit 3)") for limit in LIMITS]
    add_options(parser, [FORMAT, *limits, *METHOD, *BASELINES])


def _task(file: str) -> tasks.Task:
    try:
        return tasks.Task(file, read_input(file))
    except InputError as error:
        return tasks.Task(file, error)


def run(args: Namespace) -> int:
    how = values_of(args, [*METHOD, *BASELINES])
    checked_request(**how)  # a bad request is refused once, not for each puzzle
    assignment = tasks.Assignment(args.do, how, args.format, args.timeout, args.memory)
    output = output_file(args.output, args.paths)
    files = [f for f in tasks.listed(args.paths, tell) if not (output and same_file(f, output))]
    if not files:
        raise InputError("there is no puzzle in " + ", ".join(args.paths))
    statuses: Counter[str] = Counter()
    code, total = YES, len(files)
    with ExitStack() as stack:
        workers = stack.enter_context(workers_for(args.jobs, args.scheduler, _CHUNK, args.memory))
        journal = stack.enter_context(closing(Journal(output, args.do))) if output else None
        if journal and len(files := journal.missing(files)) < total:
            statuses, code = journal.statuses, journal.code
            tell(f"resuming: {output} has {total - len(files)} of the {total} records")
        progress = stack.enter_context(ProgressBar())
        replies = workers.map(assignment.work, map(_task, files), assignment.lost)
        for number, done in enumerate(replies, total - len(files) + 1):
            if journal:
                journal.append(done.line)
            else:
                to_stdout([f"{done.line}\n".encode()])
            statuses[done.status] += 1
            code = max(code, done.code)
            progress(Progress(args.do, number, total))
    if code != YES:
        tell(", ".join(f"{number} {status}" for status, number in statuses.most_common()))
    return code
