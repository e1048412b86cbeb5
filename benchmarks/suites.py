"""The races whose tables are in the docs, and the results that they left."""

from pathlib import Path
from typing import NamedTuple

from kakuro_smt.cli.console import tell
from kakuro_smt.cli.progress import ProgressBar
from kakuro_smt.lab.bench.cases import cases_in
from kakuro_smt.lab.bench.isolation import Caps
from kakuro_smt.lab.bench.race import installed, race
from kakuro_smt.lab.bench.results import Measurement, read_csv, write_csv

from .contenders import ABLATIONS, CONTENDERS, PROCESSES

RESULTS = Path(__file__).parent / "results"
_MEMORY_MB = 1024


class Suite(NamedTuple):
    patterns: str
    contenders: str
    seconds: float
    """The cap, which is the same for everyone in a table."""
    every: int = 1
    """A suite with slow contenders takes only every Nth puzzle."""


_PEERS = "cp-sat cp-sat:bool cp-sat:bool+presolve gecode"
_ALL = f"tuned release dfs {_PEERS} cp-sat+presolve"
_PRESOLVE = "tuned tuned-no-presolve int int+presolve table table+presolve"
_PUBLISHED, _KENKEN, _DENSE = "published/*.txt", "kenken/*.txt", "dense/[23]0x*"

SUITES = {
    "published": Suite(_PUBLISHED, _ALL, 5),
    "whole": Suite(_PUBLISHED, " ".join(PROCESSES), 5, every=32),
    "check": Suite(_PUBLISHED, "tuned check cp-sat-twice cp-sat:bool-twice", 5, every=4),
    "assorted": Suite(
        "assorted/*.txt",
        f"tuned dfs table int bv bool cadical:bool cvc5:tuned {_PEERS} cp-sat+presolve",
        3,
    ),
    "kenken": Suite(_KENKEN, _ALL, 5),
    "dense": Suite(_DENSE, f"tuned release {_PEERS}", 20),
    "large": Suite("dense/[46]0x*", f"tuned release {_PEERS}", 15),
    "dense_slow": Suite(_DENSE, "tuned dfs table int", 2, every=3),
    "presolve_kakuro": Suite(_PUBLISHED, _PRESOLVE, 2, every=16),
    "presolve_kenken": Suite(_KENKEN, _PRESOLVE, 2, every=10),
    "baselines": Suite(_PUBLISHED, "dfs dfs:mrv dfs:fc dfs:plain bfs local", 1, every=50),
    "ablation": Suite(f"assorted/berthier* {_DENSE}", " ".join(["tuned", *ABLATIONS]), 5),
}


def measure(name: str, corpus: Path, every: int = 1) -> None:
    suite = SUITES[name]
    files = [path for pattern in suite.patterns.split() for path in sorted(corpus.glob(pattern))]
    cases = list(cases_in(files[:: suite.every * every], tell))
    contenders = installed({each: CONTENDERS[each] for each in suite.contenders.split()}, tell)
    with ProgressBar() as progress:
        rows = list(race(cases, contenders, Caps(suite.seconds, _MEMORY_MB), True, progress))
    write_csv(rows, RESULTS / f"{name}.csv")


def results(name: str) -> list[Measurement]:
    return read_csv(RESULTS / f"{name}.csv")
