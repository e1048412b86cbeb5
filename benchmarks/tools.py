"""These functions time processes and batches, and count what presolve decides, as Markdown."""

import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import kakuro_smt as ks
from kakuro_smt.core.job import nothing
from kakuro_smt.core.puzzle.problem import Problem
from kakuro_smt.core.puzzle.reduction import to_problem
from kakuro_smt.fast.presolve import presolved
from kakuro_smt.fast.presolve.narrowing import narrowed
from kakuro_smt.lab.bench.contenders import CONTENDERS, TimedJob
from kakuro_smt.lab.bench.tables import markdown, three_digits
from kakuro_smt.making.filling import random_digits, with_clues
from kakuro_smt.making.stable_random import StableRandom

from .peers import USUAL_ENVIRONMENT

ROOT = Path(__file__).parent.parent
_STARTS = 31


def _puzzles(folder: Path) -> list[ks.Puzzle]:
    return [ks.load(path) for path in sorted(folder.glob("*.txt"))]


def _process(*words: object) -> tuple[float, float]:
    """Returns the seconds and the peak MB of a Python process, which must exit with 0 or 1."""
    measured = "import sys, os; _, s, r = os.wait4(os.spawnv(1, sys.argv[1], sys.argv[1:]), 0)"
    report = "print(os.waitstatus_to_exitcode(s), r.ru_maxrss, time.perf_counter() - t)"
    # A small process starts it, because a child's peak includes the memory of its parent.
    code = f"import time; t = time.perf_counter(); {measured}; {report}"
    command = [sys.executable, "-S", "-c", code, sys.executable, *map(str, words)]
    ran = subprocess.run(command, capture_output=True, text=True, env=USUAL_ENVIRONMENT, check=True)
    exit_code, peak, seconds = ran.stdout.split()[-3:]
    if exit_code not in ("0", "1"):
        raise RuntimeError(ran.stderr)
    return float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def _command(*words: object) -> tuple[float, float]:
    return _process(ROOT / "kakuro_smt.py", *words)


def processes(corpus: Path) -> str:
    example = ROOT / "examples/6x6.txt"
    pairs = [(_command(example)[0], _process("-c", "import z3")[0]) for _ in range(_STARTS)]
    ours, bare = map(median, zip(*pairs))
    giants = [
        path
        for pattern in ("dense/1??x*", "formats/*150_150*")
        for path in sorted(corpus.glob(pattern))
    ]
    body = []
    for path in giants:
        seconds, peak = _command(path)
        body.append(
            [f"`{path.name}`", len(ks.load(path).cells), three_digits(seconds), round(peak)]
        )
    return (
        f"The 6x6 example takes {ours * 1000:.0f} ms, which is {ours / bare:.2f} times the"
        f' {bare * 1000:.0f} ms of `python -c "import z3"` (medians of {_STARTS}).\n\n'
    ) + markdown(["Puzzle", "Open cells", "Seconds", "Peak MB"], body)


def many_parts(_: Path) -> str:
    """Times `check` and `count` on a grid of many independent parts.

    Every third row and column is filled, so each 3x3 block holds a part of four cells.
    """
    side = 99
    filled = frozenset((x, y) for x in range(side) for y in range(side) if not (x % 3 and y % 3))
    layout = ks.Kakuro(side, side, filled, ())
    puzzle = with_clues(layout, random_digits(layout, StableRandom(1)))
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, "parts.txt")).write_text(ks.dumps(puzzle))
        checking, counting = (
            three_digits(_command(command, path)[0]) for command in ("check", "count")
        )
    return (
        f"On a {side}x{side} grid of {(side // 3) ** 2} independent parts, `check` takes"
        f" {checking} s and `count` {counting} s.\n"
    )


def narrowing(corpus: Path) -> str:
    body = []
    for name in ("published", "assorted", "kenken", "dense"):
        problems = [to_problem(puzzle) for puzzle in _puzzles(corpus / name)]
        plain = sum(_is_decided(narrowed(problem)) for problem in problems)
        probed = sum(_is_decided(presolved(problem, nothing)) for problem in problems)
        body.append([name, len(problems), plain, probed - plain, len(problems) - probed])
    return markdown(["Collection", "Puzzles", "Narrowing", "Probing", "Z3's search"], body)


def _is_decided(problem: Problem | None) -> bool:
    return problem is None or not problem.undecided_cells()


def _plain_cp_sat_seconds(files: list[Path]) -> float:
    """Times the peer in this process, from text to answer, after its imports."""
    run = CONTENDERS["cp-sat"].start()
    run(files[0].read_bytes(), TimedJob())
    began = time.perf_counter()
    for path in files:
        run(path.read_bytes(), TimedJob())
    return time.perf_counter() - began


def batches(corpus: Path) -> str:
    files = sorted((corpus / "published").resolve().glob("*.txt"))
    peer_seconds = _plain_cp_sat_seconds(files)
    runs = []
    with tempfile.TemporaryDirectory() as scratch:
        for count, command in (len(files), "solve"), (len(files), "check"), (10_000, "solve"):
            (folder := Path(scratch, f"{command}{count}")).mkdir()
            for number, path in enumerate(islice(cycle(files), count)):
                (folder / str(number)).symlink_to(path)
            seconds, peak = _command("batch", folder, "--do", command, "--jobs=1", "-o", os.devnull)
            runs.append((command, count, seconds, peak))
    body = [
        [f"`--do {command}`", count, three_digits(seconds), round(peak)]
        for command, count, seconds, peak in runs
    ]
    first_seconds = runs[0][2]
    return markdown(["`batch --jobs 1`", "Puzzles", "Seconds", "Peak MB"], body) + (
        f"\nIn the same run, plain CP-SAT solved the {len(files)} puzzles in"
        f" {three_digits(peer_seconds)} s, without its start-up."
        " So `batch`, with its own start-up, is"
        f" {peer_seconds / first_seconds:.1f} times as quick.\n"
    )


FIGURES = {function.__name__: function for function in (processes, many_parts, narrowing, batches)}
