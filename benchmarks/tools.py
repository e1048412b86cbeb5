"""Figures for what is not a race of solvers. Each function returns Markdown."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import kakuro_smt as ks
from kakuro_smt.deduction.rules import LEVELS, WHAT_IF
from kakuro_smt.generator.dice import Dice
from kakuro_smt.generator.filling import dense_kakuro
from kakuro_smt.presolve.narrowing import narrowed
from kakuro_smt.puzzle.problem import is_open
from kakuro_smt.puzzle.reduction import to_problem
from kakuro_smt.puzzle.tables import combinations

from .tables import markdown, short

ROOT = Path(__file__).parent.parent
_LABELS = {
    "gecode": (r"assorted/gecode_.*-(\w+)\.txt", ("easy", "medium", "hard")),
    "berthier": (r"assorted/berthier_(?:.*?-)?([EMH])[0-9]", ("E", "M", "H")),
    "keen": (r"kenken/keen-[0-9]d(.)\.txt", ("e", "n", "h", "u")),
}
"""Where publishers put their levels in file names, and those levels from the easiest up."""


def _puzzles(folder: Path) -> list[ks.Puzzle]:
    return [ks.load(path) for path in sorted(folder.glob("*.txt"))]


def _process(*words: object) -> tuple[float, float]:
    """The seconds and the peak MB of a whole Python process, which must answer yes or no."""
    measured = "import sys, os; _, s, r = os.wait4(os.spawnv(1, sys.argv[1], sys.argv[1:]), 0)"
    report = "print(os.waitstatus_to_exitcode(s), r.ru_maxrss, time.perf_counter() - t)"
    # A small go-between starts it, because a child's peak includes what it was forked from.
    code = f"import time; t = time.perf_counter(); {measured}; {report}"
    command = [sys.executable, "-S", "-c", code, sys.executable, *map(str, words)]
    env = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    ran = subprocess.run(command, capture_output=True, text=True, env=env, check=True)
    exit_code, peak, seconds = ran.stdout.split()[-3:]
    if exit_code not in ("0", "1"):
        raise RuntimeError(ran.stderr)
    return float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def _command(*words: object) -> tuple[float, float]:
    return _process(ROOT / "kakuro_smt.py", *words)


def processes(corpus: Path) -> str:
    pairs = [
        (_command(ROOT / "examples/6x6.txt")[0], _process("-c", "import z3")[0]) for _ in range(31)
    ]
    ours, bare = map(median, zip(*pairs))
    files = [path for path in (corpus / "dense").glob("*.txt") if ks.load(path).width >= 40]
    files += [max((corpus / "formats").iterdir(), key=lambda path: path.stat().st_size)]
    body = []
    for path in sorted(files, key=lambda path: len(ks.load(path).cells)):
        seconds, peak = map(median, zip(*(_command(path) for _ in range(3))))
        body.append([f"`{path.name}`", len(ks.load(path).cells), short(seconds), round(peak)])
    return (
        f"The 6x6 example takes {ours * 1000:.0f} ms, which is {ours / bare:.2f} times the"
        f' {bare * 1000:.0f} ms of `python -c "import z3"` (medians of 31).\n\n'
    ) + markdown(["Puzzle", "Open cells", "Seconds (median of 3)", "Peak MB"], body)


def _mistyped(puzzle: ks.Kakuro, near: bool, dice: Dice) -> tuple[ks.Kakuro, ks.Clue]:
    run, clue = dice.pick([(run, run.clue) for run in puzzle.runs if run.clue])
    values = [v for v in range(1, 46) if combinations(v, len(run.cells)) and v != clue.value]
    if near or not values:
        values = [clue.value + by for by in (-2, -1, 1, 2) if clue.value + by > 0]
    wrong = clue._replace(value=dice.pick(values))
    return replace(puzzle, clues=(wrong, *(c for c in puzzle.clues if c != clue))), clue


def fresh_grids(_: Path) -> str:
    body = []
    for width, height, percent in ((40, 40, 20), (60, 60, 20), (124, 90, 20), (100, 100, 10)):
        grids = [dense_kakuro(width, height, percent, seed) for seed in range(100, 106)]
        solved = [ks.solve(grid) for grid in grids]
        refuted = [ks.solve(_mistyped(grid, True, Dice(1))[0]) for grid in grids]
        assert [r.status for r in solved + refuted] == ["solved"] * 6 + ["none"] * 6
        times = [result.seconds for result in solved]
        figures = median(times), max(times), max(result.seconds for result in refuted)
        body.append([f"{width}x{height}, {percent} % blocks", *map(short, figures)])
    return markdown(["Six seeds of", "Median s", "Slowest s", "With a wrong clue, slowest s"], body)


def narrowing(corpus: Path) -> str:
    body = []
    for name in ("published", "assorted", "kenken", "dense"):
        puzzles = _puzzles(corpus / name)
        tight = [narrowed(to_problem(puzzle)) for puzzle in puzzles]
        plain = sum(not (problem and any(map(is_open, problem.domains))) for problem in tight)
        probed = sum(not ks.solve(p, timeout=1).stats["cells_chosen_by_solver"] for p in puzzles)
        body.append([name, len(puzzles), plain, probed - plain, len(puzzles) - probed])
    return markdown(["Collection", "Puzzles", "Narrowing", "Probing", "Z3's search"], body)


def batches(corpus: Path) -> str:
    files = sorted((corpus / "published").resolve().glob("*.txt"))
    body = []
    with tempfile.TemporaryDirectory() as scratch:
        for count, command in (len(files), "solve"), (len(files), "check"), (10_000, "solve"):
            (folder := Path(scratch, f"{command}{count}")).mkdir()
            for number, path in enumerate(islice(cycle(files), count)):
                (folder / str(number)).symlink_to(path)
            seconds, peak = _command("batch", folder, "--do", command, "--jobs=1", "-o", os.devnull)
            body.append([f"`--do {command}`", count, short(seconds), round(peak)])
    return markdown(["`batch --jobs 1`", "Puzzles", "Seconds", "Peak MB"], body)


def repairs(corpus: Path) -> str:
    puzzles = [p for p in _puzzles(corpus / "published") if isinstance(p, ks.Kakuro)]
    puzzles = [puzzle for puzzle in puzzles if max(puzzle.width, puzzle.height) <= 20]
    body = []
    for near, slip in ((True, "off by 1 or 2"), (False, "any other sum that fits the run")):
        dice, ranks, times = Dice(slip), [], []
        for puzzle in puzzles:
            wrong, clue = _mistyped(puzzle, near, dice)
            start = time.perf_counter()
            found = [(r.x, r.y, r.direction, r.new_value) for r in ks.explain(wrong).repairs]
            times.append(time.perf_counter() - start)
            ranks.append(found.index(clue) if clue in found else sys.maxsize)
        shares = (sum(rank < n for rank in ranks) / len(ranks) for n in (sys.maxsize, 3, 1))
        speed = short(median(times)), short(max(times)), sum(t > 2 for t in times)
        body.append([slip, len(ranks), *(f"{100 * share:.1f} %" for share in shares), *speed])
    head = ["Slip", "Puzzles", "Listed", "In the first 3", "First"]
    return markdown([*head, "Median s", "Slowest s", "Over 2 s"], body)


def grades(corpus: Path) -> str:
    walks = [ks.steps(puzzle) for puzzle in _puzzles(corpus / "published")]
    plain = sum(w.status == "unique" and all(s.rule != WHAT_IF.name for s in w) for w in walks)
    text = f"`steps` finishes {plain} of the {len(walks)} published puzzles"
    text += f" ({100 * plain / len(walks):.1f} %) with no what-if.\n\n"
    body, agreement = [], []
    for publisher, (pattern, labels) in _LABELS.items():
        graded = [
            (labels.index(match[1]), ks.grade(ks.load(path)))
            for path in sorted(corpus.glob("*/*"))
            if (match := re.search(pattern, path.as_posix()))
        ]
        for rank, label in enumerate(labels):
            levels = Counter(grade.level for own, grade in graded if own == rank)
            body.append([f"{publisher} {label}", *(levels[level] or "" for level in LEVELS)])
        pairs = [(a.score or 0) < (b.score or 0) for i, a in graded for j, b in graded if i < j]
        agreement.append(f"{sum(pairs)} of {len(pairs)} for {publisher}")
    text += markdown(["Publisher's label", *LEVELS], body)
    return (
        text
        + f"\nPairs with different labels that the score orders alike: {', '.join(agreement)}.\n"
    )


def generator(_: Path) -> str:
    def cell(kind: str, side: int, level: str) -> str:
        times = []
        for seed in range(20):
            start = time.perf_counter()
            ks.generate(side, level, seed, kind=kind)
            times.append(time.perf_counter() - start)
        return f"{median(times):.2f} ({max(times):.1f})"

    orders = (("kakuro", 10), ("kakuro", 15), ("kakuro", 20), ("kenken", 6), ("kenken", 9))
    body = [[f"{kind} {n}x{n}", *(cell(kind, n, level) for level in LEVELS)] for kind, n in orders]
    return markdown(["Median (slowest) s", *LEVELS], body)


FIGURES = {
    function.__name__: function
    for function in (processes, fresh_grids, narrowing, batches, repairs, grades, generator)
}
