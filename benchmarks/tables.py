"""The headline table of the README and of summary.pdf, from the suites' results."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kakuro_smt.lab.bench.results import Measurement
from kakuro_smt.lab.bench.tables import (
    beats,
    by_contender,
    markdown,
    median_text,
    par2,
    short,
    total_text,
)

from .suites import results

__all__ = ["COLUMNS", "Score", "headline", "markdown", "scores", "short"]

_LINES = {
    "published": "{} published Kakuro",
    "assorted": "{} assorted Kakuro",
    "kenken": "{} KenKen",
    "dense": "{} dense grids, 20x20 and 30x30",
    "large": "{} dense grids, 40x40 and 60x60",
    "whole": "{} published Kakuro, a new process for each",
}
COLUMNS = {
    "kakuro-smt": ("tuned",),
    "CP-SAT, plain model": ("cp-sat",),
    "CP-SAT, best model": ("cp-sat", "cp-sat:bool"),
    "CP-SAT with our presolve": ("cp-sat+presolve", "cp-sat:bool+presolve"),
    "Gecode": ("gecode",),
}
"""Where a column names two contenders, it shows the better one."""


class Score(NamedTuple):
    total: str
    median: str
    wins: int | None
    """The puzzles on which it beat us. None for ourselves."""
    is_best: bool


def scores() -> Iterator[tuple[str, list[Score | None]]]:
    """Each line's title, and a score for each column that has raced there."""
    for suite, title in _LINES.items():
        groups = by_contender(results(suite))
        groups = {name.removeprefix("process:"): rows for name, rows in groups.items()}
        columns = [
            min((groups[name] for name in names if name in groups), key=par2, default=[])
            for names in COLUMNS.values()
        ]
        ours, best = groups["tuned"], min(filter(None, columns), key=par2)
        yield title.format(len(ours)), [_score(rows, ours, best) for rows in columns]


def _score(
    rows: Sequence[Measurement], ours: Sequence[Measurement], best: Sequence[Measurement]
) -> Score | None:
    if not rows:
        return None
    wins = None if rows is ours else sum(map(beats, rows, ours))
    return Score(f"{total_text(rows)} s", f"{median_text(rows)} ms", wins, rows is best)


def _cell(score: Score | None) -> str:
    if score is None:
        return "not run"
    total = f"**{score.total}**" if score.is_best else score.total
    wins = "" if score.wins is None else f", wins {score.wins}"
    return f"{total} ({score.median}{wins})"


def headline() -> str:
    body = [[title, *map(_cell, line)] for title, line in scores()]
    return markdown(["Puzzles", *COLUMNS], body) + (
        "\nEach cell has the total time on one core, the median for a puzzle, and on how many"
        " puzzles a peer\nbeat us. The best of a line is bold; `>` means that runs hit the cap.\n"
    )
