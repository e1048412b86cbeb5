"""This module runs a command of `commands/`: it reads the files and prints the answer."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeVar

from ..commands import command_named
from ..commands.command import Answer, Command
from ..commands.records import UNDECIDED, failure_record, to_line
from ..common.files import PHOTO_FORMATS, PICTURE_FORMATS, format_of, naming
from ..common.options import LIMITS, flag
from ..core.errors import InputError, KakuroError, as_kakuro_error
from ..core.job import Job
from ..formats import picked
from ..formats.reading import Reading
from ..inputs.loading import DIGITS, FORMAT, PICK, read_all
from .arguments import add_options, files_named, text_format_of, values_of
from .console import (
    deliver,
    input_name,
    on_terminal,
    output_file,
    prints_to_stderr,
    read_input,
    tell,
    warn,
)

if TYPE_CHECKING:
    from .progress import ProgressBar

T = TypeVar("T")
_JSON = flag("json", "print one JSON record", exclusive=True)
_STATS = flag("stats", "print times and counts on stderr")


def add_arguments(parser: ArgumentParser, command: Command) -> None:
    parser.set_defaults(file=None, output=None, json=False, stats=False, timeout=None, memory=None)
    if command.on_puzzle:
        parser.add_argument("file", metavar="FILE", help="a file, a puzz.link URL, or - for stdin")
        pictures = "; a name ending in .svg or .pdf gets a picture" if command.draws else ""
        parser.add_argument("-o", "--output", metavar="FILE", help=f"write to this file{pictures}")
        add_options(parser, [FORMAT, PICK, DIGITS, _STATS, *LIMITS])
    add_options(parser, command.options if command.blank is None else [_JSON, *command.options])


def run(args: Namespace) -> int:
    command = command_named(args.command)
    bar = _progress_bar()
    job = Job(args.timeout, args.memory, progress=bar)
    try:
        output = _checked_output(command, args)
        with prints_to_stderr():
            reading, answer = _watched(lambda: _ask(command, args, job), job, bar)
        if command.draws and output and format_of(output) in (*PICTURE_FORMATS, *PHOTO_FORMATS):
            from .drawn import draw_answer

            output = draw_answer(answer, reading, output, job)
        _present(answer, args.json, output, job)
        return answer.exit_code()
    except (KakuroError, MemoryError, ImportError) as error:
        if args.json and command.on_puzzle:
            record = failure_record(as_kakuro_error(error), command.blank or {}, job.seconds)
            deliver([f"{to_line(record)}\n".encode()], None)
        raise
    finally:
        if args.stats:
            from .stats import print_stats

            print_stats(job)


def _progress_bar() -> "ProgressBar | None":
    if not on_terminal():
        return None
    from .progress import ProgressBar

    return ProgressBar()


def _watched(work: Callable[[], T], job: Job, bar: "ProgressBar | None") -> T:
    """Returns the result of `work`, and meanwhile enforces the job's limits and redraws the bar.

    That takes a second thread, so with no bar and no limit `work` is simply called.
    """
    if bar:
        with bar:
            return job.watch(work, meanwhile=bar.refresh)
    return job.watch(work) if job.has_limit else work()


def read_file(path: str, format: str | None, job: Job, digits: str | None = None) -> list[Reading]:
    with naming(input_name(path)), job.timing("read_seconds"):
        return read_all(read_input(path), format, job, digits)


def read_picked(args: Namespace, job: Job) -> Reading:
    """Reads the one puzzle that FILE, --format and --pick name, and prints its warnings."""
    with naming(input_name(args.file)):
        reading = picked(read_file(args.file, args.format, job, args.digits), args.pick)
    warn(reading.warnings, args.file)
    return reading


def _checked_output(command: Command, args: Namespace) -> str | None:
    inputs = [path for path in (args.file, *files_named(args, command.options)) if path]
    if inputs.count("-") > 1:
        raise InputError("only one of the files can be standard input")
    return output_file(args.output, inputs)


def _ask(command: Command, args: Namespace, job: Job) -> tuple[Reading | None, Answer]:
    reading = read_picked(args, job) if command.on_puzzle else None
    job.report(args.command)
    ending = format_of(args.output or "")
    to_screen = args.output in (None, "-") or (command.draws and ending in PICTURE_FORMATS)
    show = _show if to_screen and not args.json else None
    values = values_of(args, command.options)
    if "to" in values:
        values["to"] = values["to"] or text_format_of(args.output or "")
    answer = command.answer(reading, job, values, show)
    if answer.find_note:
        answer = answer._replace(note=answer.find_note())
    return reading, answer


def _show(lines: Iterable[str]) -> None:
    deliver(_encoded(lines, Job()), None)


def _present(answer: Answer, as_json: bool, output: str | None, job: Job) -> None:
    lines = [to_line(answer.record)] if as_json and answer.record else answer.lines
    if answer.record and answer.exit_code() == UNDECIDED:  # It may hold a partial result.
        deliver(_encoded(lines, Job()), None)
        tell(f"undecided: {answer.record.get('message')}")
        return
    deliver(_encoded(lines, job), None if answer.failed else output)
    warn(answer.warnings)
    if answer.note:
        tell(answer.note)


def _encoded(lines: Iterable[str], job: Job) -> Iterable[bytes]:
    """Returns the lines as chunks of bytes.

    Under a limit, all the chunks are made before any is written, so that reaching the limit never
    cuts the output short.
    """
    chunks = (chunk.encode() for chunk in job.chunks(lines))
    return list(chunks) if job.has_limit else chunks
