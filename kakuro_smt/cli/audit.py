"""The command `audit` tests a user's encoding or program on traps that are made from the rules."""

import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ..commands.records import SCHEMA, SOLVER_FAILED, UNDECIDED, YES, failure_record, to_line
from ..common.options import flag
from ..common.output_folder import OutputFolder
from ..core.errors import KakuroError, as_kakuro_error
from ..lab.audit import Audit
from ..lab.plugins.inputs import SHUFFLED, writer_for
from ..lab.submissions.auditing import AuditPathOptions, audit_path
from .arguments import add_options
from .assignment import add_options_with_keys, kind_and_options
from .console import deliver, prints_to_stderr
from .progress import ProgressBar

EXAMPLE = "mine.py --kind kenken -o failing"

_EXIT_CODES = {"passed": YES, "failed": SOLVER_FAILED, "unknown": UNDECIDED}


def add_arguments(parser: ArgumentParser) -> None:
    about = "a .py file with encode(puzzle, cells) or solve(puzzle); or a program, folder or zip"
    parser.add_argument("plugin", metavar="PATH", nargs="?", help=about)
    parser.add_argument("-o", "--output", type=Path, metavar="DIR", help="keep the failing puzzles")
    add_options_with_keys(parser, AuditPathOptions)
    add_options(parser, [flag("json", "print one JSON record")])


def run(args: Namespace) -> int:
    try:
        kind, options = kind_and_options(args, AuditPathOptions)
        vars(args).update(options)
        if args.output:
            OutputFolder(args.output).check(each.name for each in args.output.glob("fault-[0-9].*"))
        with ProgressBar() as bar, prints_to_stderr():
            audit = audit_path(args.plugin, kind, options | {"progress": bar})
    except (KakuroError, MemoryError) as error:
        if args.json:
            _print([to_line(failure_record(as_kakuro_error(error), {"faults": []}))])
        raise
    advice = list(_kept(audit, args)) if args.output else []
    if audit.faults and not args.output:
        advice = ["With -o DIR, the puzzles that show the faults are kept."]
    _print(
        [to_line({"schema": SCHEMA, **audit.record()})] if args.json else [*audit.lines(), *advice]
    )
    return _EXIT_CODES[audit.status]


def _print(lines: list[str]) -> None:
    deliver((f"{line}\n".encode(errors="replace") for line in lines), None)


def _kept(audit: Audit, args: Namespace) -> Iterator[str]:
    """Writes the puzzle of each fault, and gives the command that shows the fault again."""
    if args.program:
        words = ["solve", "--program", args.program]
    elif args.encoding_cmd:
        words = ["check", "--encoding-cmd", args.encoding_cmd]
    elif audit.is_of_an_encoding:
        words = ["check", "--encoding", args.plugin]
    else:
        words = ["solve", "--solver", args.plugin]
    words += ["--names", args.names] if args.names else []
    if args.program or args.encoding_cmd:
        is_shuffled = writer_for(args.input).shuffled().is_shuffled
        words += ["--input", SHUFFLED if is_shuffled else args.input]
    for number, fault in enumerate(audit.faults, 1):
        path = args.output / f"fault-{number}.{'json' if fault.puzzle.givens else 'txt'}"
        was_built = args.plugin and (fault.input or not args.plugin.endswith(".py"))
        text = fault.input if was_built and fault.input else fault.text
        OutputFolder(args.output).write_report(path.name, text.encode())
        if was_built:  # Its private copy is gone, so there is no command to give.
            yield f"The input that shows fault {number} is in {path}."
            continue
        limit = ["--timeout", f"{args.timeout:g}"] if fault.fault == "limit" else []
        yield f"To see fault {number} again: kakuro-smt {shlex.join([*words, *limit, str(path)])}"
