"""`generate` makes one puzzle or a series of files, on this machine or on a cluster."""

import os
import re
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Iterator

from ..batch import workers_for
from ..batch.series import series
from ..commands.generate import COMMAND, RECIPE, recipe_of
from ..commands.records import UNDECIDED, YES
from ..common.options import LIMITS, Option, positive
from ..common.output_folder import OutputFolder
from ..common.words import counted
from ..core.errors import InputError, KakuroError
from ..core.job import Job, Progress
from ..formats import FORMATS
from ..formats.writing import WRITABLE, write_puzzle, writing_cautions
from ..making.cages import ALL_OPERATORS
from ..making.recipe import Recipe, layout_warnings
from ..making.setting import NotFoundError, generate_puzzle
from .arguments import add_options, add_workers, files_named, text_format_of, values_of
from .console import deliver, output_file, tell, warn
from .progress import ProgressBar

EXAMPLE = COMMAND.example
_OPERATOR_NAMES = {"+": "add", "-": "sub", "*": "mul", "/": "div"}
_LONGEST_STEM = 40
_COUNT = Option("count", "write N distinct puzzles to the folder -o", metavar="N", convert=positive)


def add_arguments(parser: ArgumentParser) -> None:
    add_options(parser, [*RECIPE, _COUNT, *LIMITS])
    parser.add_argument("--format", dest="to", choices=WRITABLE, help=SUPPRESS)
    parser.add_argument(
        "-o", "--output", metavar="PATH", help="the file, or with --count the folder"
    )
    add_workers(parser)
    # argparse has no public way to take the value in `--operators -/` for anything but a flag.
    parser._negative_number_matcher = re.compile(r"-[0-9.+*/x]+$")


def run(args: Namespace) -> int:
    to_folder = _to_folder(args)
    if not to_folder:
        args.to = args.to or text_format_of(args.output or "")
    with ProgressBar() as bar:
        job = Job(args.timeout, args.memory, progress=bar)
        recipe = job.watch(lambda: recipe_of(**values_of(args, RECIPE)))
        warn(layout_warnings(recipe), args.layout)
        warn(writing_cautions(recipe.width, args.to))
        if args.seed is None:
            tell(f"using --seed {recipe.seed}")
        try:
            generate = _generate_many if to_folder else _generate_one
            generate(args, recipe, job, bar)
        except NotFoundError as error:
            tell(str(error))
            return UNDECIDED
    return YES


def _to_folder(args: Namespace) -> bool:
    is_named = args.output not in (None, "-")
    to_folder = is_named and (args.count or os.path.isdir(args.output) or args.output.endswith("/"))
    if not to_folder and (args.count or 1) > 1:
        raise InputError("several puzzles need a folder; name one with -o")
    if to_folder and os.path.isfile(args.output):
        raise InputError("this is a file, but --count needs a folder", file=args.output)
    return bool(to_folder)


def _generate_one(args: Namespace, recipe: Recipe, job: Job, bar: ProgressBar) -> None:
    output = output_file(args.output, files_named(args, RECIPE))
    if args.scheduler:
        with workers_for(1, args.scheduler, 1, None) as workers:
            (text,) = job.watch(lambda: list(series(recipe, 1, args.to, job, workers)))
    else:
        puzzle = job.watch(lambda: generate_puzzle(recipe, job), meanwhile=bar.refresh)
        text = write_puzzle(puzzle, args.to)
    deliver([text.encode()], output)


def _generate_many(args: Namespace, recipe: Recipe, job: Job, bar: ProgressBar) -> None:
    count, made = args.count or 1, 0
    stem = "-".join(_name_parts(recipe, args.layout))
    suffix = FORMATS[args.to].suffix if args.to else "txt"
    try:
        with workers_for(args.jobs, args.scheduler, 1, args.memory) as workers:
            for text in series(recipe, count, args.to, job, workers):
                folder = OutputFolder(args.output)  # It is made only once there is a puzzle.
                folder.write(f"{stem}-{made + 1:04}.{suffix}", text.encode())
                made += 1
                bar(Progress("generate", made, count))
    except KakuroError:
        if made:
            tell(f"wrote {made} of {counted(count, 'puzzle')}")
        raise


def _name_parts(recipe: Recipe, layout: str | None) -> Iterator[str]:
    """Yields the parts of a file's name. They state the recipe, so runs can share a folder."""
    yield f"{recipe.kind}-{recipe.width}x{recipe.height}"
    if layout:
        yield _stem(layout)
    if recipe.style != "classic":
        yield recipe.style
    if recipe.operators != ALL_OPERATORS:
        yield from (_OPERATOR_NAMES[op] for op in recipe.operators)
    if recipe.max_givens is not None:
        yield f"givens{recipe.max_givens}"
    if recipe.keep:
        yield "kept"
    if not recipe.any_level:
        yield recipe.level
    if recipe.min_score:
        yield f"score{recipe.min_score:g}"
    yield f"seed{recipe.seed}"


def _stem(path: str) -> str:
    stem, _ = os.path.splitext(os.path.basename(path))
    return "".join(filter(str.isalnum, stem))[:_LONGEST_STEM] or "layout"
