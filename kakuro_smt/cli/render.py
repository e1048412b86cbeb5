"""`render` draws one puzzle as SVG, or the puzzles of many files as a PDF book."""

from argparse import ArgumentParser, Namespace

from ..commands.records import NO, YES
from ..commands.render import COMMAND, STYLE, style_of
from ..common.files import PICTURE_FORMATS, format_of, naming
from ..common.options import LIMITS
from ..common.words import how_many_solutions
from ..core.errors import InputError
from ..core.job import Job
from ..drawing.figure import Figure, figure_of
from ..drawing.printing import NoSolutionError, PictureOptions, check_style, picture
from ..formats import picked
from ..inputs.folders import ListedFile, list_files
from ..inputs.loading import DIGITS, FORMAT, PICK
from .answering import read_file
from .arguments import add_options, files_named, values_of
from .console import deliver, input_name, output_file, tell, warn
from .progress import ProgressBar

EXAMPLE = COMMAND.example


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+", help="puzzles, or folders of them")
    add("-o", "--output", metavar="OUT", help="OUT.svg or OUT.pdf (default: SVG on stdout)")
    add_options(parser, [*STYLE, FORMAT, PICK, DIGITS, *LIMITS])


def run(args: Namespace) -> int:
    files = list_files(args.files, tell)
    inputs = [file.path for file in files] + files_named(args, STYLE)
    output = output_file(args.output, inputs)
    if (format := format_of(output) if output else "svg") not in PICTURE_FORMATS:
        raise InputError("the name of the output must end in .svg or .pdf", file=output)
    style = style_of(values_of(args, STYLE))
    check_style(format, style, len(files))
    with ProgressBar() as bar:
        job = Job(args.timeout, args.memory, progress=bar)
        data = job.watch(lambda: _drawn(files, args, format, style, job), meanwhile=bar.refresh)
    if data is None:
        return NO
    deliver([data], output)
    return YES


def _drawn(
    files: list[ListedFile], args: Namespace, format: str, style: PictureOptions, job: Job
) -> bytes | None:
    names: list[str] = []
    figures: list[Figure] = []
    for file, readings in files:
        if args.format or args.digits or not readings:
            readings = read_file(file, args.format, job, args.digits)
        if args.pick:
            with naming(input_name(file)):
                readings = [picked(readings, args.pick)]
        for number, reading in enumerate(readings, 1):
            names.append(input_name(file) + (f", puzzle {number}" if len(readings) > 1 else ""))
            figures.append(figure_of(reading.puzzle))
            warn(reading.warnings, names[-1])

    def ungraded(index: int, status: str) -> None:
        warn([f"{names[index]} has {how_many_solutions(status)}, so it gets no level"])

    try:
        return picture(figures, format, style, job, ungraded, warn)
    except NoSolutionError as error:
        tell(f"{names[error.index]} has no solution to draw")
        return None
