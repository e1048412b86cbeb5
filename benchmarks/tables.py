"""This module makes the tables of the docs, the README and summary.pdf from the suites' results."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kakuro_smt.lab.bench.results import Measurement
from kakuro_smt.lab.bench.tables import (
    baseline_of,
    beats,
    by_contender,
    markdown,
    median_text,
    par2,
    three_digits,
    total_text,
)

from .suites import results

__all__ = ["COLUMNS", "Timing", "headline", "markdown", "scores", "three_digits"]

COLUMNS = ("Z3 alone", "With presolve", "Our DFS", "Best peer")
LEGEND = (
    "Each cell has the total time and the median. The best of a line is bold, and > means that some"
    " runs reached the time limit."
)
_PEERS = {"gecode": "Gecode", "cp-sat": "plain CP-SAT", "cp-sat:bool": "Boolean CP-SAT"}
"""These are the other solvers that we compare with. They run without our presolve."""


class _HeadlineRow(NamedTuple):
    """A line of the headline table names its suite, and our two contenders in that suite."""

    suite: str
    title: str
    alone: str = "tuned"
    presolved: str = "tuned+presolve"


_LINES = (
    _HeadlineRow("published", "{} published Kakuro"),
    _HeadlineRow("assorted", "{} assorted Kakuro", alone="tuned-no-presolve"),
    _HeadlineRow("kenken", "{} KenKen"),
    _HeadlineRow("dense", "{} dense, 20x20 and 30x30", alone="tuned-no-presolve"),
    _HeadlineRow(
        "large", "{} dense, 40x40 and 60x60", alone="tuned-no-presolve", presolved="tuned"
    ),
    _HeadlineRow("whole", "{} published, a process each"),
)


def standings(rows: Sequence[Measurement]) -> str:
    """Returns a suite's table, with the columns of `bench` that tell a reader most."""
    groups, baseline = by_contender(rows), baseline_of(rows)
    head = ["Contender", "Solved", "Total s", "Median ms", f"Lost to `{baseline}`", "Peak MB"]
    body = [
        [
            f"`{name}`",
            f"{sum(row.answered for row in own)}/{len(own)}",
            total_text(own),
            median_text(own),
            "" if name == baseline else sum(map(beats, groups[baseline], own)),
            max(row.peak_mb for row in own),
        ]
        for name, own in groups.items()
    ]
    return markdown(head, body)


class Timing(NamedTuple):
    total: str
    median: str
    is_best: bool
    peer: str
    """This is the peer's name. It is empty if the score is one of ours."""


def scores() -> Iterator[tuple[str, list[Timing | None]]]:
    """Yields each line's title and its scores. A column that did not race there has None."""
    for line in _LINES:
        groups = by_contender(results(line.suite))
        groups = {name.removeprefix("process:"): rows for name, rows in groups.items()}
        peer = next(name for name in groups if name in _PEERS)  # The best comes first.
        names = (line.alone, line.presolved, "dfs", peer)
        best = min((name for name in names if name in groups), key=lambda name: par2(groups[name]))
        title = line.title.format(len(groups[peer]))
        yield title, [_score(name, groups.get(name), name == best) for name in names]


def _score(name: str, rows: Sequence[Measurement] | None, is_best: bool) -> Timing | None:
    if not rows:
        return None
    return Timing(f"{total_text(rows)} s", f"{median_text(rows)} ms", is_best, _PEERS.get(name, ""))


def against_plain_cp_sat() -> str:
    ratios = []
    for suite in ("published", "kenken"):
        groups = by_contender(results(suite))
        ours, theirs = (sum(row.charged for row in groups[name]) for name in ("tuned", "cp-sat"))
        ratios.append(theirs / ours)
    return (
        f"In total time, Z3 alone has {ratios[0]:.2f} times the speed of plain CP-SAT on the"
        f" published Kakuro, and {ratios[1]:.2f} times on the KenKen."
    )


def wins_over_gecode() -> str:
    wins = []
    for suite in ("dense", "large"):
        groups = by_contender(results(suite))
        ours = groups["tuned"]
        wins.append(f"{sum(map(beats, ours, groups['gecode']))} of the {len(ours)}")
    return (
        f"The default beats Gecode on {wins[0]} smaller dense grids, and on {wins[1]} larger ones."
    )


def _cell(score: Timing | None) -> str:
    if score is None:
        return "not run"
    total = f"**{score.total}**" if score.is_best else score.total
    return f"{total} ({score.median})" + (f", {score.peer}" if score.peer else "")


def headline() -> str:
    notes = [LEGEND, against_plain_cp_sat(), wins_over_gecode()]
    body = [[title, *map(_cell, line)] for title, line in scores()]
    return "\n".join([markdown(["Puzzles", *COLUMNS], body), *notes, ""])
