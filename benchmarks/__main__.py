"""Compares encodings, solvers, baselines and peers: python -m benchmarks [PATH...]"""

import sys
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path

import kakuro_smt
from kakuro_smt.cli.console import tell
from kakuro_smt.commands.options import amount
from kakuro_smt.generator.filling import dense_kakuro

from . import plots
from .contenders import CONTENDERS, DEFAULT
from .isolation import Caps
from .runs import Case, cases_in, installed, measure, write_csv
from .tables import conditions, ranking

_QUICK_CAP = 0.5
"""With nine puzzles, the default run stays under two minutes even if most contenders time out."""


def seeded_cases() -> list[Case]:
    puzzles = {
        f"{kind}-{side}-{level}": kakuro_smt.generate(side, level, seed=1, kind=kind)
        for kind, side, level in (
            ("kakuro", 5, "easy"),
            ("kakuro", 8, "medium"),
            ("kakuro", 10, "expert"),
            ("kakuro", 14, "hard"),
            ("kenken", 4, "easy"),
            ("kenken", 7, "hard"),
        )
    }
    puzzles |= {f"dense-{side}": dense_kakuro(side, side, 15, seed=1) for side in (7, 10, 14)}
    return [Case(name, kakuro_smt.dumps(puzzle).encode()) for name, puzzle in puzzles.items()]


def main(argv: list[str] | None = None) -> int:
    parser = ArgumentParser("python -m benchmarks", epilog=f"contenders: {' '.join(CONTENDERS)}")
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="*", help="puzzles or folders (default: nine seeded ones)")
    add("--only", metavar="A,B", help="these contenders (default: all up to gecode)")
    add(
        "--timeout", type=amount, help=f"seconds for a run (default: 10; {_QUICK_CAP} without PATH)"
    )
    add("--memory", type=amount, default=2048, help="MB for a run (default: 2048)")
    add("--reuse", action="store_true", help="keep a contender's process from puzzle to puzzle")
    add("-o", "--output", type=Path, default=Path("benchmark-output"), metavar="DIR")
    args = parser.parse_args(argv)
    names = args.only.split(",") if args.only else DEFAULT
    if unknown := [name for name in names if name not in CONTENDERS]:
        parser.error(f"unknown contender {unknown[0]!r}")
    cases = cases_in(args.paths) if args.paths else seeded_cases()
    if not cases or not (versions := installed(names)):
        parser.error("there is nothing to run")
    args.output.mkdir(parents=True, exist_ok=True)
    caps = Caps(args.timeout or (10 if args.paths else _QUICK_CAP), args.memory)
    tell(f"{len(versions)} contenders, {len(cases)} puzzles, at most {caps.seconds:g} s a run")
    rows = list(measure(cases, versions, dict.fromkeys(names, caps), args.reuse))
    write_csv(rows, args.output / "runs.csv")
    report = f"{ranking(rows)}\nCaps: {caps.seconds:g} s, {caps.memory_mb:g} MB. {conditions(rows)}"
    (args.output / "table.md").write_text(report)
    print(report, end="")
    if find_spec("matplotlib"):
        plots.cactus(rows, args.output / "cactus.png")
        plots.time_against_size(rows, args.output / "size.png")
    else:
        tell("not installed, so no plots: matplotlib")
    tell(f"the results are in {args.output}")
    return int(any(row.status in ("wrong", "error") for row in rows))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(str(error))
