"""How many premises a hint has, and how long it takes."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

import kakuro_smt as ks
from kakuro_smt.core.job import Job
from kakuro_smt.core.puzzle.model import Entry
from kakuro_smt.core.puzzle.reduction import to_problem
from kakuro_smt.play.walkthrough import steps_from
from kakuro_smt.questions.uniqueness import Uniqueness
from kakuro_smt.typos.mistakes import claims_of, holding

from ..tables import markdown

_SAMPLES = {"Kakuro": ("published/*.txt", 20), "KenKen": ("kenken/*.txt", 12)}
"""The files, and the stride through them."""
_MOST_CELLS = 200


def positions(puzzle: ks.Puzzle) -> Iterator[list[Entry]]:
    """The digits before each placement of the puzzle's walkthrough."""
    digits: list[Entry] = []
    for step in ks.steps(puzzle):
        if step.placed:
            yield list(digits)
            digits += step.placed


def _untrimmed(puzzle: ks.Puzzle, digits: list[Entry], checked: Uniqueness) -> int:
    """The steps before the walkthrough's next digit that touch its cells, or those steps' cells."""
    steps: list[ks.Step] = []
    for step in steps_from(holding(to_problem(puzzle), claims_of(digits)), checked, Job()):
        steps.append(step)
        if step.placed:
            break
    count, relevant = 0, set(steps.pop().cells)
    for step in reversed(steps):
        if any((x, y) in relevant for x, y, _ in step.removed):
            count += 1
            relevant.update(step.cells)
    return count


def sample(corpus: Path, kind: str) -> Iterator[ks.Puzzle]:
    pattern, stride = _SAMPLES[kind]
    for puzzle in map(ks.load, sorted(corpus.glob(pattern))[::stride]):
        if len(puzzle.cells) <= _MOST_CELLS and ks.check(puzzle).status == "unique":
            yield puzzle


def _row(kind: str, puzzles: Sequence[ks.Puzzle]) -> list[object]:
    ours, untrimmed, times = [], [], []
    for puzzle in puzzles:
        checked = ks.check(puzzle)
        for digits in positions(puzzle):
            start = time.process_time()
            ours.append(len(ks.hint(puzzle, digits).premises))
            times.append(1000 * (time.process_time() - start))
            untrimmed.append(_untrimmed(puzzle, digits, checked))
    counts = [f"{sum(each):,} ({max(each)})" for each in (ours, untrimmed)]
    share = f"{100 * sum(ours) / sum(untrimmed):.0f} %"
    speed = f"{median(times):.0f}", f"{max(times):.0f}"
    return [kind, len(puzzles), f"{len(ours):,}", *counts, share, *speed]


def premises(corpus: Path) -> str:
    head = ["Kind", "Puzzles", "Positions", "Premises (most)", "Untrimmed (most)", "Share"]
    body = [_row(kind, list(sample(corpus, kind))) for kind in _SAMPLES]
    return markdown([*head, "Median ms", "Slowest ms"], body)


FIGURES = {"premises": premises}
