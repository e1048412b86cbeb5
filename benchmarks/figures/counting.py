"""This module measures how hard the family `counting` is for clause learning, and for us."""

import re
import subprocess
import time
from pathlib import Path
from statistics import median

import kakuro_smt as ks
from kakuro_smt.core.job import Job
from kakuro_smt.lab.bench.plots import save
from kakuro_smt.lab.bench.tables import markdown, three_digits
from kakuro_smt.lab.families.counting import counting_kakuro
from kakuro_smt.solvers.export import dimacs_lines

from ..peers import ROOT

_SEEDS = range(1, 6)
_CADICAL_SIDES = range(10, 29, 3)
_OUR_SIDES = (10, 20, 28, 40, 60)
_CONFLICT_LIMIT = 500_000
_HARD = 200_000


def _conflicts(side: int, seed: int) -> int:
    formula = "\n".join(dimacs_lines(counting_kakuro(side, seed), Job(), presolve=False))
    command = ["cadical", "-c", str(_CONFLICT_LIMIT)]
    reply = subprocess.run(command, input=formula, capture_output=True, text=True).stdout
    found = re.search(r"^c conflicts: +(\d+)", reply, re.MULTILINE)
    count = min(int(found[1]), _CONFLICT_LIMIT) if found else 0  # For 0 it prints no line.
    assert "s UNSATISFIABLE" in reply or count == _CONFLICT_LIMIT, reply
    return count


def _plot(counts: dict[int, list[int]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.5, 3.4), layout="constrained")
    axes = figure.subplots()
    points = [(side, count) for side, each in counts.items() for count in each]
    axes.plot(*zip(*points), "o", markersize=4, alpha=0.6, label="one grid")
    axes.plot(list(counts), [median(each) for each in counts.values()], label="median")
    axes.axhline(_CONFLICT_LIMIT, color="grey", linestyle=":", label="limit")
    axes.set(yscale="log", ylabel="CaDiCaL's conflicts", xlabel="side", xticks=list(counts))
    axes.set_title("Refuting counting grids")
    axes.grid(alpha=0.25)
    figure.legend(loc="outside right upper", fontsize=8, frameon=False)
    save(figure, path)


def conflicts(_: Path) -> str:
    """Counts and plots CaDiCaL's conflicts, which do not depend on the machine or its load."""
    counts = {side: [_conflicts(side, seed) for seed in _SEEDS] for side in _CADICAL_SIDES}
    _plot(counts, ROOT / "docs/images/conflicts.svg")
    first, last = min(counts), max(counts)
    hard = sum(count > _HARD for count in counts[last])
    return (
        f"At side {first}, CaDiCaL needs at most {max(counts[first])} conflicts. At side {last},"
        f" {hard} of {len(_SEEDS)} grids take it over {_HARD:,}.\n"
    )


def _milliseconds_to_refute(puzzle: ks.Kakuro, presolve: bool | None) -> float:
    start = time.process_time()
    assert ks.solve(puzzle, presolve=presolve, timeout=10).status == "none"
    return 1000 * (time.process_time() - start)


def counting(_: Path) -> str:
    grids = [[counting_kakuro(side, seed) for seed in _SEEDS] for side in _OUR_SIDES]
    body = []
    for name, presolve in ("By default", None), ("With `--presolve`", True):
        times = [[_milliseconds_to_refute(grid, presolve) for grid in each] for each in grids]
        body.append([name, *(three_digits(max(each)) for each in times)])
    head = [f"Slowest of {len(_SEEDS)} in ms, at the side", *map(str, _OUR_SIDES)]
    return markdown(head, body)


FIGURES = {"conflicts": conflicts, "counting": counting}
