"""Large dense grids, freshly made: against the last release, and with mistyped clues."""

import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

import kakuro_smt as ks
from kakuro_smt.core.puzzle.combinations import combinations
from kakuro_smt.lab.bench.tables import markdown, short
from kakuro_smt.making.dice import Dice
from kakuro_smt.making.filling import dense_kakuro

from ..peers import ROOT, release

_SOLVE = """
import resource, sys, time, z3, kakuro_smt
puzzle = kakuro_smt.loads(sys.stdin.read())
start = time.process_time()
assert kakuro_smt.solve(puzzle).status == "solved"
print(time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""
_CAP_SECONDS = 60


def _seconds_and_peak(code: Path, text: str) -> list[float]:
    """One solve in a process of its own, by the package in the folder `code`."""
    reply = subprocess.check_output([sys.executable, "-c", _SOLVE], input=text, text=True, cwd=code)
    return list(map(float, reply.split()))


def giants(_: Path) -> str:
    versions = {"This version": ROOT}
    if name := release.version():
        versions[name.capitalize()] = release.FOLDER
    runs: dict[str, list[list[float]]] = {version: [] for version in versions}
    for number in range(20):
        text = ks.dumps(dense_kakuro(124, 90, percent=10 + (number + 1) // 2, seed=300 + number))
        for version, code in versions.items():  # in turn, so that both meet the same load
            runs[version].append(_seconds_and_peak(code, text))
    body = []
    for version, measured in runs.items():
        seconds, peaks = zip(*measured)
        body.append([version, short(median(seconds)), short(max(seconds)), round(max(peaks))])
    return markdown(["Twenty grids of 124x90", "Median s", "Slowest s", "Peak MB"], body)


def _spoiled(puzzle: ks.Kakuro, dice: Dice, slips: range) -> ks.Kakuro:
    """One clue is missing. Another is off by one of `slips`, and still fits its run."""
    while True:
        missing, run = dice.shuffled(puzzle.runs)[:2]
        assert run.clue
        value = run.clue.value + dice.pick([-1, 1]) * dice.pick(slips)
        if combinations(value, len(run.cells)):
            others = [clue for clue in puzzle.clues if clue not in (missing.clue, run.clue)]
            return replace(puzzle, clues=(*others, run.clue._replace(value=value)))


def spoiled(_: Path) -> str:
    seconds: dict[str, list[float]] = {}
    for seed in range(30):
        slips = range(1, 3) if seed % 2 else range(3, 10)
        puzzle = _spoiled(dense_kakuro(80, 80, 10 + seed % 11, seed), Dice(seed), slips)
        start = time.process_time()
        result = ks.solve(puzzle, timeout=_CAP_SECONDS)
        outcome = {"solved": "A solution", "none": "No solution", "unknown": "No answer"}
        stage = "the sweep" if "windows" in result.stats else "presolve"
        row = f"{outcome[result.status]}, from {stage}"
        seconds.setdefault(row, []).append(time.process_time() - start)
    body = [
        [row, len(times), short(median(times)), short(max(times))]
        for row, times in sorted(seconds.items())
    ]
    return markdown(["Thirty grids of 80x80", "Grids", "Median s", "Slowest s"], body)


FIGURES = {"giants": giants, "spoiled": spoiled}
