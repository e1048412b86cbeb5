"""bench: a race of encodings and solvers, the user's own among them."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path

from ..core.errors import InputError
from ..encoders import ENCODINGS
from ..files import naming
from ..lab.bench import plots
from ..lab.bench.cases import cases_in, seeded_cases
from ..lab.bench.contenders import CONTENDERS, Contender, contender_named
from ..lab.bench.isolation import Caps
from ..lab.bench.race import installed, race
from ..lab.bench.results import Measurement, write_csv
from ..lab.bench.tables import conditions, faults, ranking
from ..options import MEMORY, TIMEOUT, flag
from ..records import NO, YES
from ..saving import check_writable, write_atomically
from .arguments import add_options
from .console import deliver, tell
from .progress import ProgressBar

EXAMPLE = "puzzles/ --only tuned,dfs,mine.py,yours.py -o race"

_USUAL = (*ENCODINGS, "dfs", "cp-sat", "cp-sat:bool")
_CAP, _SEEDED_CAP = 10, 0.5
"""In seconds. The second keeps a run without arguments short, even if most contenders time out."""
_EXTRA = "pip install ortools matplotlib"
_REPORTS = ("runs.csv", "table.md", "cactus.png", "size.png")
_OPTIONS = (
    TIMEOUT._replace(help=f"for one run (default: {_CAP}; without PATH, {_SEEDED_CAP})"),
    MEMORY._replace(help="for one run (default: %(default)s)", default=2048),
    flag("reuse", "keep a contender's process from puzzle to puzzle"),
)


def add_arguments(
    parser: ArgumentParser,
    known: Mapping[str, Contender] = CONTENDERS,
    usual: Sequence[str] = _USUAL,
) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="*", help="puzzles or folders (default: nine seeded ones)")
    add(
        "--only",
        metavar="A,B",
        action="append",
        help="the contenders: .py files with encode(puzzle, cells) or solve(puzzle), and any of"
        f" {', '.join(known)} (default: {', '.join(usual)})",
    )
    folder = "the folder for the table, the CSV and the plots (default: %(default)s)"
    add("-o", "--output", type=Path, default=Path("benchmark-output"), metavar="DIR", help=folder)
    add_options(parser, _OPTIONS)
    parser.set_defaults(known=known, usual=usual)


def run(args: Namespace) -> int:
    if not hasattr(os, "fork"):
        raise InputError("bench needs Linux or macOS")
    contenders = _contenders(args)
    cases = list(cases_in(args.paths, tell) if args.paths else seeded_cases())
    if not cases:
        raise InputError("there is no puzzle in " + ", ".join(args.paths))
    with naming(args.output):
        args.output.mkdir(parents=True, exist_ok=True)
    for report in _REPORTS:
        check_writable(args.output / report, args.paths)
    caps = Caps(args.timeout or (_CAP if args.paths else _SEEDED_CAP), args.memory)
    tell(f"contenders: {len(contenders)}; puzzles: {len(cases)}; at most {caps.seconds:g} s a run")
    rows: list[Measurement] = []
    try:
        with ProgressBar() as progress:
            for row in race(cases, contenders, caps, args.reuse, progress):
                rows.append(row)
    finally:
        if rows:  # also after Ctrl-C, for the puzzles that all have finished
            _report(rows, caps, args.output)
    found = list(faults(rows))
    for fault in found:
        tell(fault)
    return NO if found else YES


def _contenders(args: Namespace) -> dict[str, Contender]:
    names = [name.strip() for name in ",".join(args.only or args.usual).split(",")]
    if stray := [path for path in args.paths if path.lower().endswith(".py")]:
        raise InputError("a contender is named after --only, with commas between", file=stray[0])
    wanted = {name: contender_named(name, args.known) for name in names if name}
    present = installed(wanted, tell)
    if any(name.startswith("cp-sat") for name in wanted.keys() - present.keys()):
        tell(f"CP-SAT needs the bench extra: {_EXTRA}")
    if not present:
        raise InputError("there is no contender to run")
    return present


def _report(rows: Sequence[Measurement], caps: Caps, folder: Path) -> None:
    runs, table, cactus, size = (folder / report for report in _REPORTS)
    write_csv(rows, runs)
    text = f"{ranking(rows)}\nCaps: {caps.seconds:g} s, {caps.memory_mb:g} MB. {conditions(rows)}"
    write_atomically(table, [text.encode()])
    deliver([text.encode()], None)
    if find_spec("matplotlib"):
        plots.cactus(rows, cactus)
        plots.time_against_size(rows, size)
    else:
        tell(f"no plots, as they need the bench extra: {_EXTRA}")
    tell(f"the results are in {folder}")
