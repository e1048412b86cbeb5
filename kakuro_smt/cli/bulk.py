"""batch and generate."""

import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from contextlib import ExitStack, closing

from ..batch import tasks
from ..batch.journal import Journal
from ..batch.series import series
from ..batch.workers import workers_for
from ..deduction.rules import LEVELS
from ..errors import InputError, KakuroError
from ..files import naming, same_file, write_atomically
from ..formats import FORMATS, check_holds, write_puzzle
from ..formats.patterns import read_pattern
from ..generator.recipe import KINDS, Recipe, generate_puzzle, recipe_for
from ..job import Job
from ..puzzle.model import Kakuro, KenKen
from ..records import YES
from .console import Ticker, counted, name_of, progress_bar, read_input, tell, to_stdout
from .frame import deliver, output_file
from .options import (
    Command,
    add_format,
    add_limits,
    add_method,
    add_workers,
    method_of,
    positive,
)
from .publishing import WRITABLE

_CHUNK = 16
"""Puzzles in one task of a cluster: most take less time than Dask needs to place a task."""


def _batch_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="+", help="puzzles, or folders of them")
    add("--do", choices=list(tasks.COMMANDS), default="solve", help="default: solve")
    add("-o", "--output", metavar="FILE", help="append the records that this file lacks")
    add("--json", action="store_true", help="changes nothing: the records are always JSON")
    add_workers(parser)
    add_format(parser)
    add_limits(parser, " on a puzzle")
    add_method(parser)


def _task(file: str) -> tasks.Task:
    try:
        return tasks.Task(file, read_input(file))
    except InputError as error:
        return tasks.Task(file, error)


def _batch(args: Namespace) -> int:
    assignment = tasks.Assignment(args.do, method_of(args), args.format, args.timeout, args.memory)
    output = output_file(args, args.paths)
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
        progress = stack.enter_context(progress_bar())
        progress(total - len(files), total)
        replies = workers.map(assignment.work, map(_task, files), assignment.lost)
        for number, done in enumerate(replies, total - len(files) + 1):
            if journal:
                journal.append(done.line)
            else:
                to_stdout([f"{done.line}\n".encode()])
            statuses[done.status] += 1
            code = max(code, done.code)
            progress(number, total)
    if code != YES:
        tell(", ".join(f"{number} {status}" for status, number in statuses.most_common()))
    return code


def _generate_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--size", metavar="WxH", help="with a Kakuro's clue row and column (default: 10, KenKen 6)")
    add("--difficulty", choices=LEVELS, default="medium", help="default: medium")
    add("--kind", choices=KINDS, help="default: kakuro")
    add("--seed", type=int, metavar="N", help="the same seed gives the same puzzles")
    add("--count", type=positive, metavar="N", help="write N distinct puzzles to the folder -o")
    add("--layout", metavar="FILE", help="fill this pattern: a puzzle, or rows of # and .")
    add("--to", "--format", choices=WRITABLE, help="default: clues, or cages")
    add("-o", "--output", metavar="PATH", help="the file, or with --count the folder")
    add_workers(parser)
    add_limits(parser)


def _generate_one(args: Namespace, recipe: Recipe, job: Job) -> None:
    output = output_file(args, [args.layout] if args.layout else [])
    if args.scheduler:
        with workers_for(1, args.scheduler, 1, None) as workers, job.enforced():
            (text,) = series(recipe, 1, args.to, job, workers)
    else:
        ticker = Ticker()
        try:
            ticker.start()
            with job.enforced():
                text = write_puzzle(generate_puzzle(recipe, job), args.to)
        finally:
            ticker.stop()
    deliver([text.encode()], output)


def _generate_many(args: Namespace, recipe: Recipe, job: Job) -> None:
    """The names hold the whole recipe, so that several runs can fill one folder."""
    count, made = args.count or 1, 0
    size = f"{recipe.width}x{recipe.height}" + (f"-{_stem(args.layout)}" if args.layout else "")
    stem = os.path.join(args.output, f"{recipe.kind}-{size}-{recipe.level}-seed{recipe.seed}")
    suffix = FORMATS[args.to].suffix if args.to else "txt"
    try:
        with (
            workers_for(args.jobs, args.scheduler, 1, args.memory) as workers,
            progress_bar() as progress,
            job.enforced(),
        ):
            progress(0, count)
            for text in series(recipe, count, args.to, job, workers):
                with naming(args.output):
                    os.makedirs(args.output, exist_ok=True)
                write_atomically(f"{stem}-{made + 1:04}.{suffix}", [text.encode()])
                progress(made := made + 1, count)
    except KakuroError:
        if made:
            tell(f"wrote {made} of {counted(count, 'puzzle')}")
        raise


def _stem(path: str) -> str:
    return (
        "".join(filter(str.isalnum, os.path.splitext(os.path.basename(path))[0]))[:40] or "layout"
    )


def _generate(args: Namespace) -> int:
    job, layout = Job(args.timeout, args.memory), None
    if args.layout:
        with naming(name_of(args.layout)), job.enforced():
            layout = read_pattern(read_input(args.layout))
    recipe = recipe_for(args.size, args.difficulty, args.seed, args.kind, layout)
    check_holds(args.to, KenKen if recipe.kind == "kenken" else Kakuro)
    to_file = args.output not in (None, "-")
    to_folder = to_file and (args.count or os.path.isdir(args.output) or args.output[-1:] == "/")
    if not to_folder and (args.count or 1) > 1:
        raise InputError("several puzzles need a folder; name one with -o")
    if to_folder and os.path.isfile(args.output):
        raise InputError("this is a file, but --count needs a folder", file=args.output)
    if args.seed is None:
        tell(f"using --seed {recipe.seed}")
    (_generate_many if to_folder else _generate_one)(args, recipe, job)
    return YES


COMMANDS = (
    Command(
        "generate",
        "make new puzzles with one solution",
        "--size 12x12 --difficulty hard --seed 7 --count 20 -o puzzles/",
        _generate_options,
        _generate,
    ),
    Command(
        "batch",
        "solve, check or grade many puzzles, one JSON line each",
        "puzzles/ --do check --jobs 4 -o results.jsonl",
        _batch_options,
        _batch,
    ),
)
