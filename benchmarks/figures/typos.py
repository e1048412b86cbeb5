"""This module measures `explain`. Its ranking was tuned on half the puzzles; we use the others."""

import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from statistics import mean, median, quantiles

import kakuro_smt as ks
from kakuro_smt.core.job import Job
from kakuro_smt.making.stable_random import StableRandom
from kakuro_smt.typos.clues import ClueKey
from kakuro_smt.typos.explanation import explain_puzzle

from ..mistyping import across_and_down_swapped, hunt, line_lost, neighbours_swapped, typos
from ..tables import markdown, three_digits

_SMALL, _LARGE = 150, 200
"""These sizes are numbers of open cells."""


def _sample(folder: Path, count: int, fits: Callable[[int], bool]) -> list[ks.Puzzle]:
    paths = StableRandom("sample").shuffled(sorted(folder.glob("*.txt"))[1::2])
    return list(islice((p for p in map(ks.load, paths) if fits(len(p.cells))), count))


def _suspects(puzzle: ks.Puzzle, trust: list[ClueKey]) -> tuple[ks.Suspect, ...]:
    return ks.explain(puzzle, trust=trust, quick=True).suspects


def looks(corpus: Path) -> str:
    kakuros = _sample(corpus / "published", 100, lambda cells: cells <= _SMALL)
    large = _sample(corpus / "published", 10, lambda cells: cells > _LARGE)
    kenkens = _sample(corpus / "kenken", 50, lambda cells: cells <= _SMALL)
    cases = (
        ("Kakuro", "one typo", typos(1), kakuros),
        ("Kakuro", "two typos", typos(2), kakuros),
        ("Kakuro", "three typos", typos(3), kakuros[:50]),
        ("Kakuro", "across and down swapped", across_and_down_swapped, kakuros),
        ("Kakuro", "neighbours swapped", neighbours_swapped, kakuros),
        ("Kakuro", "a line of a clue list lost", line_lost, kakuros),
        ("Large Kakuro", "two typos", typos(2), large),
        ("KenKen", "one typo", typos(1), kenkens),
        ("KenKen", "two typos", typos(2), kenkens),
        ("KenKen", "neighbours swapped", neighbours_swapped, kenkens),
    )
    body = []
    for kind, name, slip, puzzles in cases:
        rng = StableRandom(f"{kind} {name}")
        hunts = [hunt(slip(puzzle, rng), puzzle, _suspects) for puzzle in puzzles]
        counts = [each.looks for each in hunts if each.looks]
        ninth_decile = quantiles(counts, n=10, method="inclusive")[-1]
        figures = f"{median(counts):g}", f"{mean(counts):.1f}", f"{ninth_decile:.0f}", max(counts)
        body.append([kind, name, len(hunts), *figures, sum(not each.restored for each in hunts)])
    head = ["Kind", "Slip", "Puzzles", "Median looks", "Mean", "9 in 10", "Most", "Unnoticed"]
    return markdown(head, body)


def repairs(corpus: Path) -> str:
    puzzles = _sample(corpus / "published", 150, lambda cells: cells <= _LARGE)
    rng, ranks = StableRandom("repairs"), []
    for puzzle in puzzles:
        typed = typos(1)(puzzle, rng)
        mended = [repair.applied_to(typed) for repair in ks.explain(typed).repairs]
        if puzzle in mended:
            ranks.append(mended.index(puzzle))
    counts = len(ranks), sum(rank < 3 for rank in ranks), ranks.count(0)
    shares = [f"{100 * count / len(puzzles):.0f} %" for count in counts]
    return markdown(["Puzzles", "Listed", "In the first 3", "First"], [[len(puzzles), *shares]])


def _timed(puzzle: ks.Puzzle) -> tuple[float, float, bool]:
    """Returns the CPU seconds until the suspects and until the end, and whether it is complete."""
    times = [time.process_time()]
    result = explain_puzzle(puzzle, Job(), on_suspects=lambda _: times.append(time.process_time()))
    return times[1] - times[0], time.process_time() - times[0], result.complete


def explain_times(corpus: Path) -> str:
    samples = {
        f"Published, up to {_SMALL} cells": _sample(
            corpus / "published", 20, lambda n: n <= _SMALL
        ),
        f"Published, over {_LARGE} cells": _sample(corpus / "published", 10, lambda n: n > _LARGE),
        "Dense 20x20": [ks.load(path) for path in sorted(corpus.glob("dense/20x20-*-2.txt"))],
    }
    body = []
    for name, puzzles in samples.items():
        rng = StableRandom(name)
        runs = [_timed(typos(count)(puzzle, rng)) for puzzle in puzzles for count in (1, 2)]
        first, whole, complete = zip(*runs)
        seconds = median(first), max(first), median(whole), max(whole)
        body.append([name, len(runs), *map(three_digits, seconds), sum(complete)])
    head = ["One typo and two", "Runs", "Suspects, median s", "Slowest s"]
    return markdown([*head, "All, median s", "Slowest s", "Complete"], body)


FIGURES = {"looks": looks, "repairs": repairs, "explain_times": explain_times}
