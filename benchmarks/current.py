"""Measures the documented figures anew: python -m benchmarks.current CORPUS [NAME...]

Each replaces the text between <!-- NAME --> and <!-- end --> in the docs.
"""

import pkgutil
import re
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from kakuro_smt.cli.console import tell

from . import figures, plots, tools
from .contenders import ABLATIONS
from .isolation import Caps
from .runs import Row, cases_in, installed, measure, read_csv, write_csv
from .tables import conditions, ranking
from .tools import ROOT

FIGURES = dict(tools.FIGURES)
for _module in pkgutil.iter_modules(figures.__path__):
    FIGURES |= import_module(f"{figures.__name__}.{_module.name}").FIGURES
RESULTS = ROOT / "benchmarks/results"


class Suite(NamedTuple):
    patterns: str
    contenders: str
    seconds: float
    reuse: bool = True
    hopeless: str = ""
    """Contenders that would use up any cap get a short one."""
    every: int = 1


SUITES = {
    "published": Suite("published/*.txt", "tuned dfs table int cp-sat gecode", 5),
    "cold": Suite("published/*.txt", "tuned dfs cp-sat", 5, reuse=False),
    "check": Suite("published/*.txt", "tuned check cp-sat-twice", 5),
    "assorted": Suite(
        "assorted/*.txt", "tuned dfs table int bv bool cadical:bool cvc5:tuned cp-sat gecode", 5
    ),
    "kenken": Suite("kenken/*.txt", "tuned dfs table cp-sat gecode", 5, hopeless="int"),
    "dense": Suite("dense/[23]0x*", "tuned cp-sat gecode", 20, False, "dfs table int"),
    "large": Suite("dense/40x*", "tuned cp-sat gecode", 60, False),
    "larger": Suite("dense/60x*", "tuned cp-sat gecode", 60, False),
    "baselines": Suite("published/*.txt", "dfs dfs:mrv dfs:fc dfs:plain bfs local", 1, every=25),
    "ablation": Suite("assorted/berthier* dense/[23]0x*", " ".join(["tuned", *ABLATIONS]), 5),
}
_HOPELESS_SECONDS = 2


def _run(suite: Suite, corpus: Path) -> list[Row]:
    files = [path for pattern in suite.patterns.split() for path in sorted(corpus.glob(pattern))]
    caps = {name: Caps(suite.seconds, 1024) for name in suite.contenders.split()}
    caps |= {name: Caps(_HOPELESS_SECONDS, 1024) for name in suite.hopeless.split()}
    return list(measure(cases_in(files[:: suite.every]), installed(caps), caps, suite.reuse))


def _publish(name: str, text: str) -> None:
    place = re.compile(f"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    pages = [page for page in (ROOT / "docs").glob("*.md") if place.search(page.read_text())]
    for page in pages:
        page.write_text(
            place.sub(lambda found: f"{found[1]}\n{text}\n{found[2]}", page.read_text())
        )
    print(f"{name}\n{text}", flush=True)


def main() -> None:
    names = [*SUITES, *FIGURES]
    parser = ArgumentParser("python -m benchmarks.current", epilog=f"names: {' '.join(names)}")
    parser.add_argument("corpus", type=Path, help="the folder of the puzzle collections")
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: all, about 40 minutes")
    args = parser.parse_args()
    if unknown := set(args.names) - set(names):
        parser.error(f"unknown name {min(unknown)!r}")
    if not (args.corpus / "published").is_dir():
        parser.error("the corpus needs the folders published, assorted, kenken, dense and formats")
    RESULTS.mkdir(exist_ok=True)
    for name in args.names or names:
        tell(f"measuring {name}")
        if name in FIGURES:
            _publish(name, FIGURES[name](args.corpus))
            continue
        write_csv(rows := _run(SUITES[name], args.corpus), RESULTS / f"{name}.csv")
        _publish(name, ranking(rows))
        if name == "assorted":
            plots.cactus(rows, ROOT / "docs/images/cactus.svg", "100 assorted Kakuro")
            _publish("conditions", conditions(rows))
    scaling = [RESULTS / f"{name}.csv" for name in ("dense", "large", "larger")]
    if rows := [row for path in scaling if path.exists() for row in read_csv(path)]:
        racing = [row for row in rows if row.cap_seconds > _HOPELESS_SECONDS]
        plots.time_against_size(racing, ROOT / "docs/images/size.svg", "Dense grids")


if __name__ == "__main__":
    main()
