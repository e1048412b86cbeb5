"""What the commands on one puzzle share: reading it, the limits, and where the answer goes."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import wraps
from typing import NamedTuple

from ..errors import InputError, KakuroError, as_kakuro_error
from ..files import check_writable, naming, write_atomically
from ..formats import read_puzzle
from ..formats.cautions import cautions
from ..job import Job, peak_mb
from ..puzzle.model import Puzzle
from ..records import (
    UNDECIDED,
    YES,
    exit_code,
    failure_record,
    record_of,
    to_line,
)
from ..rendering.figure import PICTURE_FORMATS, Figure, format_of
from .console import Ticker, name_of, read_input, tell, to_stderr, to_stdout


class Answer(NamedTuple):
    lines: Iterable[str]
    outcome: object = None
    """Gives the JSON record and the exit code."""
    note: str = ""
    """For stderr."""
    figure: Figure | None = None
    """For an output file that is a picture."""
    failed: bool = False
    """The lines are not what was asked for, so they must not replace an output file."""
    code: int | None = None
    """In place of the outcome's exit code."""


Respond = Callable[[Namespace, Puzzle, Job], Answer]


def load_puzzle(path: str, format: str | None) -> Puzzle:
    with naming(name_of(path)):
        puzzle = read_puzzle(read_input(path), format)
    for caution in cautions(puzzle):
        tell(f"warning: {name_of(path)[:300]}: {caution}")
    return puzzle


def output_file(args: Namespace, inputs: Sequence[str]) -> str | None:
    """The checked name of the output file, or None for stdout."""
    if args.output in (None, "-"):
        return None
    check_writable(args.output, ["/dev/stdin" if path == "-" else path for path in inputs])
    return str(args.output)


def deliver(chunks: Iterable[bytes], output: str | None) -> None:
    if output:
        write_atomically(output, chunks)
    else:
        with suppress(BrokenPipeError):  # the exit code still gives the answer
            to_stdout(chunks)


def _print_stats(job: Job) -> None:
    stats = {**job.stats, "total_seconds": job.seconds, "peak_mb": peak_mb()}
    for name, value in stats.items():
        to_stderr(f"{name}: {value:.4f}\n" if "seconds" in name else f"{name}: {value:.0f}\n")


def _picture(figure: Figure, output: str, job: Job) -> bytes:
    from ..rendering.printing import Style, picture

    return picture([figure], Style(format_of(output)), job)


def _answered(args: Namespace, respond: Respond, job: Job, ticker: Ticker) -> int:
    inputs = [path for key in ("file", "solution", "state") if (path := getattr(args, key, None))]
    if inputs.count("-") > 1:
        raise InputError("only one of the files can be standard input")
    output = output_file(args, inputs)
    with job.enforced():
        with job.timing("read_seconds"):
            puzzle = load_puzzle(args.file, args.format)
        ticker.start()
        answer = respond(args, puzzle, job)
        record = record_of(args.command, answer.outcome) if answer.outcome is not None else None
        code = answer.code if answer.code is not None else exit_code(record) if record else YES
        if limited := code == UNDECIDED:
            job.lift_limits()
        lines = [to_line(record)] if args.json and record else answer.lines
        chunks: Iterable[bytes] = (chunk.encode() for chunk in job.chunks(lines))
        if job.timeout is not None or job.memory is not None:
            chunks = list(chunks)  # or a limit could cut the output in half
        drawing = None
        if output and format_of(output) in PICTURE_FORMATS and args.pictures:
            if answer.figure and not limited:
                drawing = output, _picture(answer.figure, output, job)
            output = None
    ticker.stop()
    if drawing:
        write_atomically(drawing[0], [drawing[1]])
    deliver(chunks, None if limited or answer.failed else output)
    if limited and record:
        tell(f"undecided: {record.get('message')}")
    elif answer.note:
        tell(answer.note)
    return code


def on_one_puzzle(respond: Respond) -> Callable[[Namespace], int]:
    @wraps(respond)
    def run(args: Namespace) -> int:
        ticker = Ticker()
        job = Job(args.timeout, args.memory, ticker.progress)
        try:
            return _answered(args, respond, job, ticker)
        except (KakuroError, MemoryError) as error:
            if args.json:
                record = failure_record(args.command, as_kakuro_error(error), job.seconds)
                deliver([f"{to_line(record)}\n".encode()], None)
            raise
        finally:
            ticker.stop()
            if args.stats:
                _print_stats(job)

    return run
