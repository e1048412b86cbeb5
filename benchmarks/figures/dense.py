"""This module times the solving of large dense grids, with right and with mistyped clues."""

import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

import kakuro_smt as ks
from kakuro_smt.core.puzzle.combinations import combinations
from kakuro_smt.lab.bench.tables import markdown, three_digits
from kakuro_smt.making.filling import dense_kakuro
from kakuro_smt.making.stable_random import StableRandom

from ..peers import ROOT

_SOLVE = """
import resource, sys, time, z3, kakuro_smt
puzzle = kakuro_smt.loads(sys.stdin.read())
start = time.process_time()
assert kakuro_smt.solve(puzzle).status == "solved"
print(time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""
_CAP_SECONDS = 60


def _seconds_and_peak(puzzle: ks.Kakuro) -> list[float]:
    """Solves the puzzle in a new process, and returns the CPU seconds and the peak MB."""
    command = [sys.executable, "-c", _SOLVE]
    reply = subprocess.check_output(command, input=ks.dumps(puzzle), text=True, cwd=ROOT)
    return list(map(float, reply.split()))


def giants(_: Path) -> str:
    puzzles = (dense_kakuro(124, 90, 10 + (number + 1) // 2, 1000 + number) for number in range(20))
    seconds, peaks = zip(*map(_seconds_and_peak, puzzles))
    return (
        f"Twenty grids of 124x90 take a median of {three_digits(median(seconds))} s, and at most"
        f" {three_digits(max(seconds))} s and {max(peaks):.0f} MB.\n"
    )


def _spoiled(puzzle: ks.Kakuro, rng: StableRandom, slips: range) -> ks.Kakuro:
    """Removes one clue, and changes another by one of `slips` to a sum that its run can make."""
    while True:
        missing, run = rng.shuffled(puzzle.runs)[:2]
        assert run.clue
        value = run.clue.value + rng.pick([-1, 1]) * rng.pick(slips)
        if combinations(value, len(run.cells)):
            others = [clue for clue in puzzle.clues if clue not in (missing.clue, run.clue)]
            return replace(puzzle, clues=(*others, run.clue._replace(value=value)))


def spoiled(_: Path) -> str:
    seconds: dict[str, list[float]] = {}
    for seed in range(30):
        slips = range(1, 3) if seed % 2 else range(3, 10)
        puzzle = _spoiled(dense_kakuro(80, 80, 10 + seed % 11, seed), StableRandom(seed), slips)
        start = time.process_time()
        result = ks.solve(puzzle, timeout=_CAP_SECONDS)
        outcome = {"solved": "A solution", "none": "No solution", "unknown": "No answer"}
        stage = "the sweep" if "windows" in result.stats else "presolve"
        row = f"{outcome[result.status]}, from {stage}"
        seconds.setdefault(row, []).append(time.process_time() - start)
    body = [
        [row, len(times), three_digits(median(times)), three_digits(max(times))]
        for row, times in sorted(seconds.items())
    ]
    return markdown(["Thirty grids of 80x80", "Grids", "Median s", "Slowest s"], body)


FIGURES = {"giants": giants, "spoiled": spoiled}
