"""Builds summary.pdf from the current results: python -m benchmarks.summary"""

import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

import kakuro_smt
from kakuro_smt.rendering.drawing import Box, Drawing, Label, Shape, Stroke, fitted
from kakuro_smt.rendering.figure import figure_of
from kakuro_smt.rendering.grid import draw
from kakuro_smt.rendering.paper import PAPERS
from kakuro_smt.rendering.pdf import paint

from . import plots
from .current import RESULTS
from .runs import read_csv
from .tables import by_contender, total
from .tools import ROOT

_WIDTH, _HEIGHT = PAPERS["a4"]
_MARGIN, _SIZE, _LEADING = 44, 8.8, 12.4
_RIGHT = _WIDTH - _MARGIN

_ENCODING = (
    "Each open cell is an integer variable from 1 to 9. The cells of a run are distinct and add up"
    " to its clue. That is the encoding 'int', and it is slow: arithmetic cannot see that 16 in two"
    " cells must be 7 and 9.",
    "The encoding 'table' adds: for some combination of the run, each cell is one of its digits.",
    "The default, 'tuned', first narrows each cell to the digits that fit some filling of its runs."
    " It then states candidates, distinctness and combinations as clauses that Z3 can propagate,"
    " and solves large grids tile by tile. Narrowing alone finishes nearly all published puzzles;"
    " Z3 is what solves the hard and the dense ones.",
    "A KenKen's rows, columns and cages go through the same encoders. Every answer is decoded from"
    " the model and checked by an independent verifier.",
)
_COMMANDS = (
    ("pip install .", "in a checkout; needs Python 3.10 or newer"),
    ("python kakuro_smt.py examples/6x6.txt", "one 'x y digit' line per open cell"),
    ("python kakuro_smt.py examples/6x6.txt --show", "the solved grid"),
    ("python kakuro_smt.py examples/6x6.txt --emit-smt2", "the formula, for any SMT solver"),
    ("python kakuro_smt.py explain examples/typo.txt", "which clue is mistyped"),
    ("python -m benchmarks", "compares encodings, solvers and peers"),
)


def _speed() -> str:
    def ratio(suite: str, peer: str) -> str:
        rows = by_contender(read_csv(RESULTS / f"{suite}.csv"))
        bound = "" if all(row.answered for row in rows[peer]) else "over "
        return f"{bound}{total(rows[peer]) / total(rows['tuned']):.1f}"

    return (
        f"On one core, 'tuned' is {ratio('published', 'cp-sat')} times as fast as CP-SAT on 800"
        f" published Kakuro and {ratio('assorted', 'cp-sat')} times on the 100 assorted ones"
        f" below. On dense 60x60 grids it is {ratio('larger', 'cp-sat')} times as fast as CP-SAT"
        f" and {ratio('larger', 'gecode')} times as fast as Gecode. Our own depth-first search"
        " wins on easy puzzles and fails on dense ones. The method is in docs/benchmarks.md."
    )


def _paragraphs(texts: tuple[str, ...], y: float, letters: int) -> Iterator[Label]:
    for text in texts:
        for line in textwrap.wrap(text, letters):
            yield Label(_MARGIN, y := y + _LEADING, line, _SIZE, "start")
        y += _LEADING / 2


def _heading(text: str, y: float) -> Label:
    return Label(_MARGIN, y, text, 12, "start", True)


def _page() -> Drawing:
    solved = kakuro_smt.solve(puzzle := kakuro_smt.load(ROOT / "examples/6x6.txt"))
    shapes: list[Shape] = [
        Label(_MARGIN, 62, "kakuro-smt", 22, "start", True),
        Label(_RIGHT, 62, "Kakuro and KenKen, solved by an SMT solver", 10.5, "end"),
        Stroke([(_MARGIN, 72, _RIGHT, 72)], 0.8),
        _heading("How the encoding works", 98),
        *_paragraphs(_ENCODING, 104, 63),
        fitted(draw(figure_of(puzzle, solved.cells)), _RIGHT - 180, 108, 180, 180),
        Label(_RIGHT - 90, 302, "examples/6x6.txt, solved", 8),
        _heading("How to run it", 338),
        Box(_MARGIN, 346, _RIGHT - _MARGIN, 14 * len(_COMMANDS) + 9, 0.94),
    ]
    for line, (command, effect) in enumerate(_COMMANDS):
        shapes.append(Label(_MARGIN + 8, 360 + 14 * line, command, 8.4, "start", True))
        shapes.append(Label(_MARGIN + 290, 360 + 14 * line, effect, 8.4, "start"))
    shapes += [_heading("How fast it is", 466), *_paragraphs((_speed(),), 472, 106)]
    return Drawing(_WIDTH, _HEIGHT, shapes)


def build(path: Path) -> None:
    canvas = Canvas(str(path), (_WIDTH, _HEIGHT), invariant=True)
    canvas.setTitle("kakuro-smt")
    canvas.setAuthor("")
    paint(canvas, _page(), 0, _HEIGHT, 1)
    with tempfile.TemporaryDirectory() as scratch:
        plots.cactus(read_csv(RESULTS / "assorted.csv"), plot := Path(scratch, "cactus.png"))
        canvas.drawImage(
            str(plot), _MARGIN, _MARGIN, _RIGHT - _MARGIN, 260, preserveAspectRatio=True
        )
    canvas.save()


if __name__ == "__main__":
    build(ROOT / "summary.pdf")
