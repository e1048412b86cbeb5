"""`batch` runs one command on many puzzles, and writes a record for each."""

import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import cache

from ..batch import tasks, workers_for
from ..batch.journal import Journal
from ..batch.provenance import provenance
from ..commands import command_named
from ..commands.records import YES, Record
from ..common.options import LIMITS
from ..common.saving import same_file
from ..common.words import counted
from ..core.errors import InputError
from ..core.job import Progress
from ..inputs.folders import ListedFile, list_files
from ..inputs.loading import DIGITS, FORMAT
from ..lab.plugins import check_request
from ..solvers.method import Presolve
from ..solvers.options import BASELINES, METHOD, PROGRAM, is_plugin
from .arguments import add_options, add_workers, files_named, values_of
from .console import output_file, read_input, tell, to_stdout
from .progress import ProgressBar

EXAMPLE = "puzzles/ --do check --jobs 4 -o results.jsonl"

_CHUNK = 16
"""A cluster gets this many puzzles at once, since most take less time to solve than to send."""


_HOW = (*METHOD, PROGRAM, *BASELINES)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="+", help="puzzles, or folders of them")
    add("--do", choices=tasks.BATCHED, default="solve", help="default: solve")
    add("-o", "--output", metavar="FILE", help="append the records that this file lacks")
    add("--json", action="store_true", help="changes nothing: the records are always JSON")
    add_workers(parser)
    limits = [limit._replace(help="give up on a puzzle past this (exit 3)") for limit in LIMITS]
    add_options(parser, [FORMAT, DIGITS, *limits, *_HOW])


def _tasks(
    files: Iterable[ListedFile],
    args: Namespace,
    read: Callable[[str], bytes],
    journal: Journal | None,
) -> Iterator[tasks.Task]:
    read_anew = args.format or args.digits
    for file, readings in files:
        path = journal.path_of(file) if journal else None
        try:
            content = read(file)
        except InputError as error:
            yield tasks.Task(file, None, error, path=path)
            continue
        task = tasks.Task(file, tasks.digest_of(content), content, path=path)
        if read_anew or not readings:
            yield task
            continue
        for number, reading in enumerate(readings, 1):
            yield task._replace(content=reading, pick=number if len(readings) > 1 else None)


def _reader() -> Callable[[str], bytes]:
    """The journal reads a file before its task does, and a pipe gives its content only once."""
    read_once = cache(read_input)

    def read(file: str) -> bytes:
        return read_input(file) if file != "-" and os.path.isfile(file) else read_once(file)

    return read


def _made_with(args: Namespace) -> Record:
    """Only the options that the command takes can change its records."""
    taken = {option.name for option in command_named(args.do).options}
    options = [FORMAT, DIGITS, *(option for option in _HOW if option.name in taken)]
    return provenance(options, vars(args), files_named(args, options))


def run(args: Namespace) -> int:
    how = values_of(args, _HOW)
    method = check_request(**how)  # a bad request is refused once, not for each puzzle
    if method.presolve is Presolve.IF_NEEDED:  # a batch asks many questions, so it presolves first
        how["presolve"] = True
    plugins = is_plugin(args.encoding) or is_plugin(args.solver)
    if args.do == "grade" and (args.constraints or args.encoding_cmd or plugins):
        raise InputError("a grade takes no --assert and no plug-in")
    if args.do != "solve" and args.program:
        raise InputError("a program gives one solution, so it is only for --do solve")
    limits = args.timeout, args.memory
    made_with = _made_with(args)
    request = tasks.BatchRequest(args.do, how, args.format, *limits, args.digits, made_with)
    output = output_file(args.output, [*args.paths, *files_named(args, _HOW)])
    files = list_files(args.paths, tell)
    if output:
        files = [file for file in files if not same_file(file.path, output)]
    if not files:
        raise InputError("there is no puzzle in " + ", ".join(args.paths))
    with workers_for(args.jobs, args.scheduler, _CHUNK, args.memory) as workers:
        if not output:
            records = request.records(
                _tasks(files, args, read_input, None), workers, lambda _: True
            )
            return _write(records, _print, len(files), Counter(), YES)
        names, read = [file.path for file in files], _reader()
        with closing(Journal(output, args.do, made_with, names, read)) as journal:
            _tell_what_is_kept(journal, output)
            records = request.records(_tasks(files, args, read, journal), workers, journal.lacks)
            return _write(records, journal.append, len(files), journal.statuses, journal.code)


def _tell_what_is_kept(journal: Journal, output: str) -> None:
    if journal.statuses:
        tell(f"resuming: {output} has {counted(journal.statuses.total(), 'record')}")
    for reason, number in journal.outdated.items():
        tell(f"replacing {counted(number, 'record')} {reason.value}")
    if journal.namesakes:
        kept = counted(journal.namesakes, "older record")
        tell(f"keeping {kept} with the same file name but other content, perhaps of another folder")


def _print(line: str) -> None:
    to_stdout([f"{line}\n".encode()])


def _write(
    records: Iterable[tasks.RecordLine],
    write: Callable[[str], None],
    files: int,
    statuses: Counter[str],
    code: int,
) -> int:
    """Returns the highest exit code. `statuses` and `code` start as those of earlier records."""
    with ProgressBar() as bar:
        for record in records:
            write(record.line)
            statuses[record.status] += 1
            code = max(code, record.code)
            bar(Progress("batch", statuses.total(), max(files, statuses.total())))
    if code != YES:
        tell(", ".join(f"{number} {status}" for status, number in statuses.most_common()))
    return code
