"""`python -m benchmarks.figures.sweep_picture` draws docs/images/sweep.svg from a real run."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kakuro_smt.core.job import Job
from kakuro_smt.core.puzzle.model import Cell
from kakuro_smt.core.puzzle.problem import Problem
from kakuro_smt.core.puzzle.reduction import to_problem
from kakuro_smt.fast.presolve import presolved
from kakuro_smt.fast.presolve.components import components
from kakuro_smt.fast.sweep.sweep import Sweep, Tiling
from kakuro_smt.fast.sweep.window import Window
from kakuro_smt.making.filling import dense_kakuro

from ..peers import ROOT

WIDTH, HEIGHT, PERCENT, SEED = 60, 50, 15, 1
SHOWN_TILE = 3
_CELL, _GAP, _TOP = 7, 24, 30
_FILLED, _ELSEWHERE = "#30343b", "#ffffff"
_KEY = {
    "digits kept": "#9fc5e8",
    "the tile": "#e8590c",
    "margin: all rules": "#ffb066",
    "horizon: sums only": "#ffe8a3",
    "unsolved": "#c5cbd1",
}
_TILES = ["#9fc5e8", "#b6d7a8", "#ffd966", "#d5a6bd", "#a2d9d2", "#f9b98a", "#b4a7d6"]


class Snapshot(NamedTuple):
    colours: dict[Cell, str]
    placed: list[Cell]


class _Recorder(Sweep):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem, Job(), Tiling())
        self.steps: list[Snapshot] = []

    def place(self, tile: set[int], balanced: bool = False) -> bool:
        frontier, (kept, *zones, unsolved) = self.frontier, _KEY.values()
        window = Window(frontier, tile, Tiling().margin, Tiling().horizon)
        places = frontier.problem.places
        colours = dict.fromkeys(places, unsolved)
        for groups, colour in zip((window.rules, window.exact, tile), reversed(zones)):
            colours |= {places[cell]: colour for cell in frontier.graph.cells(groups)}
        colours |= {places[cell]: kept for cell in frontier.digits}
        if placed := super().place(tile, balanced):
            self.steps.append(Snapshot(colours, [at for at in places if colours[at] == zones[0]]))
        return placed


def _panel(left: int, title: str, colours: dict[Cell, str]) -> Iterator[str]:
    yield f'<text x="{left}" y="{_TOP - 10}">{title}</text>'
    yield f'<g transform="translate({left} {_TOP}) scale({_CELL})" shape-rendering="crispEdges">'
    yield f'<rect width="{WIDTH}" height="{HEIGHT}" fill="{_FILLED}"/>'
    for colour in dict.fromkeys(colours.values()):
        squares = [f"M{x} {y}h1v1h-1z" for (x, y), own in colours.items() if own == colour]
        yield f'<path fill="{colour}" d="{"".join(squares)}"/>'
    yield "</g>"


def _number(left: int, number: int, places: list[Cell]) -> str:
    x, y = (sum(axis) / len(places) * _CELL for axis in zip(*places))
    return (
        f'<g transform="translate({left + x:.0f} {_TOP + y:.0f})">'
        f'<circle r="12" fill="white" stroke="{_FILLED}"/>'
        f'<text y="5" text-anchor="middle">{number}</text></g>'
    )


def _drawing(cells: tuple[Cell, ...], steps: list[Snapshot]) -> Iterator[str]:
    right, bottom = 2 * _GAP + WIDTH * _CELL, _TOP + HEIGHT * _CELL
    size = f'width="{right + WIDTH * _CELL + _GAP}" height="{bottom + 44}"'
    yield f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="14">'
    yield f'<rect {size} fill="white"/>'
    others, shown = dict.fromkeys(cells, _ELSEWHERE), SHOWN_TILE
    yield from _panel(_GAP, f"The window of tile {shown}", others | steps[shown - 1].colours)
    tiles = {at: _TILES[n % len(_TILES)] for n, step in enumerate(steps) for at in step.placed}
    yield from _panel(right, "All tiles, in the order in which they were solved", others | tiles)
    yield from (_number(right, n, step.placed) for n, step in enumerate(steps, 1))
    for n, (meaning, colour) in enumerate(_KEY.items()):
        yield f'<g transform="translate({_GAP + n * 176} {bottom + 14})">'
        yield f'<rect width="14" height="14" fill="{colour}" stroke="{_FILLED}"/>'
        yield f'<text x="20" y="12">{meaning}</text></g>'
    yield "</svg>\n"


def draw(path: Path) -> None:
    puzzle = dense_kakuro(WIDTH, HEIGHT, PERCENT, SEED)
    tight = presolved(to_problem(puzzle), Job().check)
    assert tight
    sweep = _Recorder(max(components(tight), key=lambda part: len(part.cells)).problem)
    sweep.run()
    path.write_text("\n".join(_drawing(puzzle.cells, sweep.steps)))


FIGURES: dict[str, object] = {}
"""This is empty, because the module draws a picture and fills no table."""

if __name__ == "__main__":
    draw(ROOT / "docs/images/sweep.svg")
