"""convert and render."""

from argparse import ArgumentParser, Namespace

from ..batch.tasks import listed
from ..errors import InputError
from ..files import naming
from ..formats import FORMATS, write_puzzle
from ..job import Job
from ..puzzle.model import Puzzle
from ..records import NO, YES
from ..rendering.book import PAPERS, PER_PAGE
from ..rendering.figure import PICTURE_FORMATS, figure_of, format_of
from ..rendering.printing import NoSolutionError, Style, picture
from .console import name_of, progress_bar, tell
from .frame import Answer, deliver, load_puzzle, on_one_puzzle, output_file
from .options import Command, add_format, add_limits, add_puzzle

WRITABLE = [name for name, format in FORMATS.items() if format.write]


def _convert_options(parser: ArgumentParser) -> None:
    add_puzzle(parser, json=False)
    parser.add_argument("--to", required=True, choices=WRITABLE, help="the format to write")


@on_one_puzzle
def _convert(args: Namespace, puzzle: Puzzle, job: Job) -> Answer:
    with naming(name_of(args.file)):
        return Answer([write_puzzle(puzzle, args.to).removesuffix("\n")])


def _render_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+", help="puzzles, or folders of them")
    add("-o", "--output", metavar="OUT", help="OUT.svg or OUT.pdf (default: SVG on stdout)")
    add("--solutions", action="store_true", help="fill the SVG, or end the book with solutions")
    add("--title", help="the heading")
    add("--paper", type=str.lower, choices=list(PAPERS), default="a4", help="default: a4")
    add("--per-page", type=int, choices=list(PER_PAGE), help="default: as many as suit the size")
    add("--by-level", action="store_true", help="put the easiest puzzles first")
    add_format(parser)
    add_limits(parser)


def _render(args: Namespace) -> int:
    files = listed(args.files, tell)
    output = output_file(args, files)
    if (format := format_of(output) if output else "svg") not in PICTURE_FORMATS:
        raise InputError("the name of the output must end in .svg or .pdf", file=output)
    style = Style(format, args.solutions, args.title, args.paper, args.per_page, args.by_level)
    style.check(len(files))

    def ungraded(index: int, status: str) -> None:
        solutions = "several solutions" if status == "multiple" else "no solution"
        tell(f"warning: {name_of(files[index])} has {solutions}, so it gets no level")

    with progress_bar() as progress, (job := Job(args.timeout, args.memory, progress)).enforced():
        figures = [figure_of(load_puzzle(file, args.format)) for file in files]
        try:
            data = picture(figures, style, job, ungraded)
        except NoSolutionError as error:
            tell(f"{name_of(files[error.index])} has no solution to draw")
            return NO
    deliver([data], output)
    return YES


COMMANDS = (
    Command(
        "convert",
        "write a puzzle in another format",
        "puzzle.txt --to url",
        _convert_options,
        _convert,
    ),
    Command(
        "render",
        "draw a puzzle as SVG, or many as a PDF book",
        "puzzles/ -o book.pdf --solutions --per-page 4 --title 'Rainy days'",
        _render_options,
        _render,
    ),
)
