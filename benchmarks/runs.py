"""Running contenders on puzzles, checking every answer, and the rows that record it."""

import csv
import os
import platform
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kakuro_smt.batch.tasks import listed
from kakuro_smt.cli.console import tell
from kakuro_smt.cli.progress import ProgressBar
from kakuro_smt.errors import InputError, printable
from kakuro_smt.files import naming, read_bytes
from kakuro_smt.formats import read_puzzle
from kakuro_smt.job import Progress
from kakuro_smt.puzzle.model import Puzzle
from kakuro_smt.puzzle.verifier import violations

from .contenders import CONTENDERS
from .isolation import Caps, Host, Outcome

ANSWERS = ("solved", "none", "unique", "multiple")
_LONGEST_TURN = 25


class Case(NamedTuple):
    name: str
    text: bytes


class Row(NamedTuple):
    puzzle: str
    cells: int
    contender: str
    status: str
    """One of ANSWERS, or else timeout, memout, gave-up, error or wrong."""
    seconds: float
    build_seconds: float
    solve_seconds: float
    peak_mb: int
    formula_bytes: int
    cap_seconds: float
    version: str
    machine: str

    @property
    def answered(self) -> bool:
        return self.status in ANSWERS

    @property
    def charged(self) -> float:
        """A run without an answer counts as its cap."""
        return self.seconds if self.answered else self.cap_seconds


@cache
def machine() -> str:
    processor = platform.processor() or platform.machine()
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            processor = found[1]
    python = platform.python_version()
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, Python {python}"


def cases_in(paths: Iterable[str | Path]) -> list[Case]:
    """Files that hold no puzzle are named and left out."""
    cases = []
    for file in listed(map(str, paths), lambda _: None):
        try:
            with naming(file):
                read_puzzle(text := read_bytes(file))
            cases.append(Case("/".join(Path(file).parts[-2:]), text))
        except InputError as error:
            tell(f"leaving out {error}")
    return cases


def installed(names: Iterable[str]) -> dict[str, str]:
    """The version of each contender that can run. The others are named on stderr."""
    versions = {name: CONTENDERS[name].version() for name in names}
    if missing := [name for name, version in versions.items() if version is None]:
        tell(f"not installed, so skipped: {', '.join(missing)}")
    return {name: version for name, version in versions.items() if version}


def judged(puzzle: Puzzle, outcomes: Mapping[str, Outcome]) -> dict[str, str]:
    """Each contender's status. Digits must pass the verifier, and nobody may refute a "none"."""
    statuses = {}
    for name, outcome in outcomes.items():
        entries = [(x, y, digit) for (x, y), digit in zip(puzzle.cells, outcome.digits)]
        claims_digits = outcome.status in ANSWERS and outcome.status != "none"
        broken = claims_digits and next(violations(puzzle, entries), None)
        statuses[name] = "wrong" if broken else outcome.status
    found = {tuple(outcomes[n].digits) for n, s in statuses.items() if s in ANSWERS and s != "none"}
    refuted = {"none": len(found) > 0, "unique": len(found) > 1}
    return {name: "wrong" if refuted.get(status) else status for name, status in statuses.items()}


def _rows(
    case: Case,
    outcomes: Mapping[str, Outcome],
    versions: Mapping[str, str],
    caps: Mapping[str, Caps],
) -> Iterator[Row]:
    puzzle = read_puzzle(case.text)
    for name, status in judged(puzzle, outcomes).items():
        outcome, stats = outcomes[name], outcomes[name].stats or {}
        yield Row(
            case.name,
            len(puzzle.cells),
            name,
            status,
            round(outcome.seconds, 5),
            round(stats.get("build_seconds", 0) + stats.get("presolve_seconds", 0), 5),
            round(stats.get("solve_seconds", 0), 5),
            round(outcome.peak_mb),
            int(stats.get("formula_bytes", 0)),
            caps[name].seconds,
            versions[name],
            machine(),
        )


def measure(
    cases: Sequence[Case],
    versions: Mapping[str, str],
    caps: Mapping[str, Caps],
    reuse: bool = False,
) -> Iterator[Row]:
    """The contenders take turns, so a slow spell of the machine hits them all."""
    with ExitStack() as stack:
        hosts = {name: stack.enter_context(closing(Host(name, reuse))) for name in versions}
        for host in hosts.values():  # all have started before the first run is timed
            host.wait_until_ready()
        progress = stack.enter_context(ProgressBar())
        done = 0
        for start in range(0, len(cases), turn := _LONGEST_TURN if reuse else 1):
            block = cases[start : start + turn]
            outcomes: list[dict[str, Outcome]] = [{} for _ in block]
            for name, host in hosts.items():
                for case, found in zip(block, outcomes):
                    found[name] = host.run(case.text, caps[name])
                    progress(Progress("race", done := done + 1, len(cases) * len(hosts)))
            for case, found in zip(block, outcomes):
                yield from _rows(case, found, versions, caps)


def write_csv(rows: Iterable[Row], path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(Row._fields)
        for row in rows:
            name = printable(row.puzzle)
            # A spreadsheet would run a name like =1+1 as a formula.
            writer.writerow(row._replace(puzzle=name if name[:1].isalnum() else f"'{name}"))


def read_csv(path: Path) -> list[Row]:
    kinds = Row.__annotations__
    with path.open(newline="", encoding="utf-8") as file:
        return [Row(*(kinds[key](row[key]) for key in kinds)) for row in csv.DictReader(file)]
