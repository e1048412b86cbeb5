"""`bench` races encodings and solvers, which may include the user's own."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..commands.records import NO, YES
from ..common.options import MEMORY, TIMEOUT, Option, flag, positive
from ..common.output_folder import OutputFolder
from ..core.errors import InputError
from ..encoders import ENCODINGS
from ..lab.bench import plots
from ..lab.bench.cases import KINDS, PUZZLE, Case, FormulaCase, cases_in, seeded_cases
from ..lab.bench.contenders import CONTENDERS, Contender
from ..lab.bench.entrants import ContenderOptions, entrants_of
from ..lab.bench.formulas import SOLVERS
from ..lab.bench.isolation import Caps
from ..lab.bench.race import installed, race
from ..lab.bench.results import Measurement, csv_text
from ..lab.bench.tables import conditions, faults, ranking, typical
from ..solvers.options import ENCODING_CMD, INPUT, NAMES, PROGRAM
from .arguments import add_options
from .console import deliver, tell
from .progress import ProgressBar

EXAMPLE = "puzzles/ --only tuned,dfs,mine.py,yours.py -o race"

_USUAL = (*ENCODINGS, "dfs", "cp-sat", "cp-sat:bool", *SOLVERS)
_CAP, _SEEDED_CAP = 10, 0.5
"""These are the default time limits of one run, in seconds.

The second is for the seeded puzzles. It keeps `bench` without arguments short, even if most
contenders time out.
"""
_EXTRA = "pip install ortools matplotlib"
_RUNS, _TABLE = "runs.csv", "table.md"
_PLOTS = {"cactus": plots.cactus, "size": plots.time_against_size}
_PLOT_FORMATS = ("png", "svg")
_REPEAT = "race N times; show the medians and the spread (default: 1)"
_OPTIONS = (
    TIMEOUT._replace(help=f"for one run (default: {_CAP}; without PATH, {_SEEDED_CAP})"),
    MEMORY._replace(help="for one run (default: %(default)s)", default=2048),
    flag("reuse", "keep a contender's process from puzzle to puzzle"),
    Option("repeat", _REPEAT, metavar="N", convert=positive, default=1),
    PROGRAM._replace(repeated=True, metavar="[NAME=]CMD"),
    ENCODING_CMD._replace(repeated=True, metavar="[NAME=]CMD"),
    NAMES,
    INPUT,
)

Measurements = dict[str, list[Measurement]]
"""The measurements are grouped by the kind of case: puzzles, .smt2 files or .cnf files."""


class _Race(NamedTuple):
    cases: list[Case | FormulaCase]
    contenders: dict[str, Contender]


def add_arguments(
    parser: ArgumentParser,
    known: Mapping[str, Contender] = CONTENDERS,
    usual: Sequence[str] = _USUAL,
) -> None:
    add = parser.add_argument
    cases = "puzzles, .smt2 and .cnf files, or folders (default: nine seeded puzzles)"
    add("paths", metavar="PATH", nargs="*", help=cases)
    add(
        "--only",
        metavar="A,B",
        action="append",
        help="the contenders. On puzzles: .py files with encode(puzzle, cells) or solve(puzzle),"
        f" and any of {', '.join(known)}. On formulas: {', '.join(SOLVERS)}, and NAME=CMD for any"
        " solver's command line, which is given the file. If there is no formula, NAME=CMD is a"
        f" --program (default: {', '.join(usual)})",
    )
    folder = "the folder for the table, the CSV and the plots (default: %(default)s)"
    add("-o", "--output", type=Path, default=Path("benchmark-output"), metavar="DIR", help=folder)
    add_options(parser, _OPTIONS)
    parser.set_defaults(known=known, usual=usual)


def run(args: Namespace) -> int:
    if not hasattr(os, "fork"):
        raise InputError("bench needs Linux or macOS")
    races = _races(args)
    folder = OutputFolder(args.output, args.paths)
    folder.check([_RUNS, _TABLE, *(name for name, _, _ in _plot_files(races))])
    caps = Caps(args.timeout or (_CAP if args.paths else _SEEDED_CAP), args.memory)
    rows: Measurements = {}
    try:
        for kind, each in races.items():
            sizes = f"contenders: {len(each.contenders)}; {_plural(kind)}: {len(each.cases)}"
            tell(f"{sizes}; at most {caps.seconds:g} s a run")
            for row in _rounds(each, caps, args):
                rows.setdefault(kind, []).append(row)
    finally:
        if rows:  # Even after Ctrl-C, we report the cases and rounds that everyone has finished.
            rows = _without_misfits(rows)
            _report(rows, caps, folder)
    found = [fault for of_kind in rows.values() for fault in faults(of_kind)]
    for fault in found:
        tell(fault)
    return NO if found else YES


def _plural(kind: str) -> str:
    return "puzzles" if kind == PUZZLE else f"{kind} files"


def _races(args: Namespace) -> dict[str, _Race]:
    """Returns a race for each kind of case that was given and that some contender takes."""
    if stray := [path for path in args.paths if path.lower().endswith(".py")]:
        raise InputError("a contender is named after --only, with commas between", file=stray[0])
    cases = list(cases_in(args.paths, tell) if args.paths else seeded_cases())
    if not cases:
        raise InputError("there is no puzzle in " + ", ".join(args.paths) + ", and no formula")
    kinds = {case.kind for case in cases}
    only = args.only or args.usual
    request = ContenderOptions(
        only, args.program or (), args.encoding_cmd or (), args.names, args.input
    )
    entrants = entrants_of(request, args.known, has_formulas=kinds != {PUZZLE})
    races = {}
    for kind in KINDS:
        if of_kind := [case for case in cases if case.kind == kind]:
            wanted = {name: entrant[kind] for name, entrant in entrants.items() if kind in entrant}
            if present := _installed(wanted):
                races[kind] = _Race(of_kind, present)
            else:
                tell(f"leaving out the {_plural(kind)}, which none of the contenders takes")
    if not races:
        raise InputError("there is no contender to run")
    if args.only and (
        idle := [name for name, entrant in entrants.items() if kinds.isdisjoint(entrant)]
    ):
        tell(f"no case is of a kind that they take, so skipped: {', '.join(idle)}")
    return races


def _installed(wanted: Mapping[str, Contender]) -> dict[str, Contender]:
    present = installed(wanted, tell)
    if any(name.startswith("cp-sat") for name in wanted.keys() - present.keys()):
        tell(f"CP-SAT needs the bench extra: {_EXTRA}")
    return present


def _rounds(each: _Race, caps: Caps, args: Namespace) -> Iterator[Measurement]:
    """Yields the measurements of each round that --repeat asks for.

    Every round has new processes, so none gains from the caches of the one before.
    """
    with ProgressBar() as progress:
        yield from race(*each, caps, args.reuse, progress)
        for number in range(2, args.repeat + 1):
            whole_round = list(race(*each, caps, args.reuse, progress))
            yield from (row._replace(repeat=number) for row in whole_round)


def _without_misfits(rows: Measurements) -> Measurements:
    """Drops a contender's measurements on each kind of file that it cannot read.

    A solver's command line does not say which kinds of file it reads, so it is tried on them all.
    If it gives an error on every file of one kind, but not on every file of another, we conclude
    that it does not read the first kind.
    """
    reading = {
        kind: {row.contender for row in of_kind if row.status != "error"}
        for kind, of_kind in rows.items()
    }
    reading_any = set[str]().union(*reading.values())
    kept: Measurements = {}
    for kind, of_kind in rows.items():
        misfits = reading_any - reading[kind]
        for fault in faults(row for row in of_kind if row.contender in misfits):
            tell(f"left out of the {_plural(kind)}, as it fails on them all: {fault}")
        if fitting := [row for row in of_kind if row.contender not in misfits]:
            kept[kind] = fitting
    return kept


def _report(rows: Measurements, caps: Caps, folder: OutputFolder) -> None:
    every_row = [row for of_kind in rows.values() for row in of_kind]
    folder.write_report(_RUNS, csv_text(every_row).encode())
    text = ""
    for kind, of_kind in rows.items():
        heading = f"On the {_plural(kind)}:\n\n" if len(rows) > 1 else ""
        text += f"{heading}{ranking(of_kind)}\n"
    text += f"Caps: {caps.seconds:g} s, {caps.memory_mb:g} MB. {conditions(every_row)}"
    folder.write_report(_TABLE, text.encode())
    deliver([text.encode()], None)
    for plot in _PLOTS:  # The plots of an earlier race would not fit the new table.
        folder.remove_reports(f"{plot}*")
    if find_spec("matplotlib"):
        _draw(rows, folder)
    else:
        tell(f"no plots, as they need the bench extra: {_EXTRA}")
    tell(f"the results are in {folder.path}")


def _plot_files(kinds: Iterable[str]) -> Iterator[tuple[str, str, Callable[..., None]]]:
    """Yields each plot's file name, the kind of case that it shows, and the function that draws it.

    The plots of any kind but the first have the kind in their names, as in cactus-cnf.svg.
    """
    for number, kind in enumerate(kinds):
        suffix = kind.replace(".", "-") if number else ""
        for name, draw in _PLOTS.items():
            for end in _PLOT_FORMATS:
                yield f"{name}{suffix}.{end}", kind, draw


def _draw(rows: Measurements, folder: OutputFolder) -> None:
    with TemporaryDirectory() as scratch:
        for name, kind, draw in _plot_files(rows):
            draw(typical(rows[kind]), path := Path(scratch, name))
            folder.write_report(name, path.read_bytes())
