"""This script measures the figures in the docs anew.

    python -m benchmarks.current CORPUS [NAME...]

Each figure replaces the text between <!-- NAME --> and <!-- end --> in the docs and the README.
"""

import fcntl
import pkgutil
import re
import sys
import time
import traceback
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from kakuro_smt.cli.console import tell
from kakuro_smt.common.saving import write_atomically
from kakuro_smt.core.errors import SolverError
from kakuro_smt.lab.bench import plots
from kakuro_smt.lab.bench.tables import conditions, faults

from . import figures, tools
from .suites import SUITES, measure, results
from .tables import headline, standings
from .tools import ROOT

Measure = Callable[[Path], str]


def _figures() -> dict[str, Measure]:
    found: dict[str, Measure] = dict(tools.FIGURES)
    for module in pkgutil.iter_modules(figures.__path__):
        found |= import_module(f"{figures.__name__}.{module.name}").FIGURES
    return found


@contextmanager
def _alone() -> Iterator[None]:
    """Holds a lock, so that two runs side by side never write a page at the same time."""
    with open(__file__) as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def publish(name: str, text: str, root: Path = ROOT) -> None:
    place = re.compile(f"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    with _alone():
        pages = [root / "README.md", *root.glob("docs/*.md")]
        pages = [page for page in pages if place.search(page.read_text())]
        for page in pages:
            new = place.sub(lambda found: f"{found[1]}\n{text}\n{found[2]}", page.read_text())
            write_atomically(page, [new.encode()])
    if not pages:
        tell(f"no page has a place for {name}")
    print(f"{name}\n{text}", flush=True)


def _renew_race(name: str, corpus: Path, every: int) -> None:
    measure(name, corpus, every)
    publish(name, standings(rows := results(name)))
    if found := list(faults(rows)):
        raise SolverError("; ".join(found))


def _renew_overview() -> None:
    """Rebuilds the headline table, the conditions and the plots from the races' stored results.

    The name `headline` on the command line does only this.
    """
    publish("headline", headline())
    publish("conditions", conditions([*results("assorted"), *results("published")]))
    images = ROOT / "docs/images"
    with _alone():
        plots.cactus(results("assorted"), images / "cactus.svg", "Assorted Kakuro")
        dense = [*results("dense"), *results("large")]
        plots.time_against_size(dense, images / "size.svg", "Dense grids")


def main() -> int:
    others = _figures()
    groups = {"races": list(SUITES), "figures": list(others), "headline": []}
    known = [*groups, *SUITES, *others]
    parser = ArgumentParser("python -m benchmarks.current", epilog=f"names: {' '.join(known)}")
    add = parser.add_argument
    add("corpus", type=Path, help="the folder of the puzzle collections")
    add("names", nargs="*", metavar="NAME", default=["races", "figures"], help="default: all")
    add("--every", type=int, default=1, metavar="N", help="a trial: race on every Nth puzzle")
    args = parser.parse_args()
    if unknown := set(args.names) - set(known):
        parser.error(f"unknown name {min(unknown)!r}")
    if not (args.corpus / "published").is_dir():
        parser.error("the corpus needs the folders published, assorted, kenken, dense and formats")
    failed = []
    for name in [each for given in args.names for each in groups.get(given, [given])]:
        began = time.perf_counter()
        try:
            if name in SUITES:
                _renew_race(name, args.corpus, args.every)
            else:
                publish(name, others[name](args.corpus))
        except Exception:  # The other figures are still worth measuring.
            traceback.print_exc()
            failed.append(name)
        tell(f"{name} took {time.perf_counter() - began:.0f} s")
    if not set(args.names) <= {"figures", *others}:
        _renew_overview()
    if failed:
        tell(f"these failed: {' '.join(failed)}")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
