"""`python -m benchmarks.summary` builds summary.pdf from the encoders and the current results."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from reportlab.platypus import Flowable

import kakuro_smt
from kakuro_smt.core.puzzle.cage_tables import table_of
from kakuro_smt.core.puzzle.combinations import combinations
from kakuro_smt.core.puzzle.domains import digits_of
from kakuro_smt.core.puzzle.model import Cell
from kakuro_smt.core.puzzle.reduction import to_problem
from kakuro_smt.core.puzzle.rules import Arithmetic, Clued
from kakuro_smt.drawing.figure import figure_of
from kakuro_smt.drawing.grid import draw
from kakuro_smt.encoders import ENCODINGS
from kakuro_smt.fast.parts import part_of
from kakuro_smt.lab.bench.tables import by_contender, total_text

from . import typesetting as page
from .suites import results
from .tables import COLUMNS, LEGEND, Timing, scores, wins_over_gecode
from .tools import ROOT
from .typesetting import CAPTION, FIGURE, HEADING, SMALL, code, table, text

_A, _B = "<i>a</i>", "<i>b</i>"
_COLUMNS = (180, 230)
_SPEED_COLUMNS = (74, 72, 86, 152)
_RULED = ("LINEBELOW", (0, 0), (-1, -1), 0.5, page.RULE)
_TINTED = ("BACKGROUND", (-1, 0), (-1, -1), page.TINT)
_COMMANDS = {
    "pip install .": "in a checkout; needs Python 3.10 or newer",
    "python kakuro_smt.py examples/6x6.txt --show": "solve it, and draw the grid",
    "python kakuro_smt.py examples/6x6.txt --emit-smt2": "the whole formula, for any SMT solver",
    "python kakuro_smt.py examples/6x6.txt --encoding mine.py": "check your z3py encoding",
    "python kakuro_smt.py bench examples --only tuned,mine.py": "race it: a table, a CSV and plots",
}


class _Example:
    """An example is one run or cage of a puzzle in examples/, with its picture and its formulas."""

    def __init__(self, file: str, *cells: Cell) -> None:
        self._puzzle, self._cells = kakuro_smt.load(ROOT / "examples" / file), cells
        whole = to_problem(self._puzzle)
        indices = tuple(map(whole.places.index, cells))
        (rule,) = [rule for rule in whole.rules if rule.cells == indices]
        assert isinstance(rule, Clued)
        self.rule = rule
        self.problem = part_of(whole, [self.rule], whole.domains).problem

    def picture(self) -> Flowable:
        figure = figure_of(self._puzzle, kakuro_smt.solve(self._puzzle).cells)
        return page.GridFlowable(draw(figure._replace(cells=frozenset(self._cells))), 98)

    def smt2(self, encoding: str) -> list[str]:
        rules = ENCODINGS[encoding](self.problem).own_commands
        return [rule for rule in rules if not rule.startswith(";")]

    def plain(self) -> list[str]:
        """Returns the rule in the encoding `int`, with a line for each order of a cage's cells."""
        return [rule.replace(")) (= ", "))\n            (= ") for rule in self.smt2("int")]

    def table(self) -> list[str]:
        """Returns what the encoding `table` adds to `int`, with a line for each case."""
        (added,) = [rule for rule in self.smt2("table") if rule not in self.smt2("int")]
        cases = added.replace(" (and", "\n  (and").replace(")) (or", "))\n       (or")
        return cases.splitlines()


def _formula(run: _Example, cage: _Example) -> Iterator[Flowable]:
    size, clue, quotient = cage.problem.size, run.rule.target, cage.rule.target
    yield text("The formula", HEADING)
    yield text(
        "The cell in column X and row Y is the integer `c_X_Y`. State these rules for every cell,"
        " run and cage, and ask `(check-sat)`: the model is the solution. That is the encoding"
        f" `int`. Below, {_A} and {_B} are the two marked cells."
    )
    of_run = (
        "<b>Kakuro.</b> A cell holds a digit. The cells of a run, across or down, all differ and"
        " add up to its clue.",
        f"1 ≤ {_A} ≤ 9, &nbsp; 1 ≤ {_B} ≤ 9<br/>{_A} ≠ {_B}, &nbsp; {_A} + {_B} = {clue}",
    )
    of_cage = (
        "<b>KenKen.</b> Each row and column is `distinct`; a cage need not be. It makes its target"
        " by + or &times; of all its cells, or by &minus; or ÷ of two in either order."
        " Integer division rounds, so multiply.",
        f"1 ≤ {_A} ≤ {size}, &nbsp; 1 ≤ {_B} ≤ {size}<br/>"
        f"{_A} = {quotient}{_B} &nbsp;&or;&nbsp; {_B} = {quotient}{_A}",
    )
    lines = [
        [each.picture(), [text(words, SMALL), text(maths, page.MATHS)], code(each.plain())]
        for each, (words, maths) in ((run, of_run), (cage, of_cage))
    ]
    yield table(lines, _COLUMNS, _RULED, _TINTED)


def _tables(run: _Example, cage: _Example) -> Iterator[Flowable]:
    yield text("What the tables add", HEADING)
    yield text(
        "Arithmetic cannot see which digits a clue allows, so `int` is slow. The encoding `table`"
        " also lists the ways to make it."
    )
    sets = [", ".join(map(str, digits_of(each))) for each in combinations(run.rule.target, 2)]
    of_run = " &nbsp;&or;&nbsp; ".join(f"{_A}, {_B} ∈ {{{digits}}}" for digits in sets)
    assert isinstance(cage.rule, Arithmetic)
    tuples = table_of(cage.rule, cage.problem.size)
    assert tuples
    of_cage = f"({_A}, {_B}) ∈ {{{', '.join(map(str, tuples.tuples))}}}"
    lines = [
        [text(words, SMALL), text(maths, page.MATHS), code(each.table())]
        for words, maths, each in (
            ("<b>A run</b> takes its digits from one set with the right sum.", of_run, run),
            ("<b>A cage</b> may repeat a digit, so it lists whole tuples.", of_cage, cage),
        )
    ]
    yield table(lines, _COLUMNS, _RULED, _TINTED)
    sample = by_contender(results("presolve_kakuro"))
    plain, tabled, tuned = (
        total_text(sample[name]).replace(">", "over") for name in ("int", "table", "tuned")
    )
    yield text(
        "The default, `tuned`, restates distinctness and the tables as clauses that Z3 can"
        f" propagate. On {len(sample['tuned'])} published Kakuro, Z3 takes {plain} s with `int`,"
        f" {tabled} s with `table`, and {tuned} s with `tuned`. Our presolve, which strikes out"
        " digits before any search, joins only on a giant grid or after a long search. An"
        " independent verifier checks every model."
    )


def _commands() -> Iterator[Flowable]:
    yield text("How to run it", HEADING)
    lines = [[code([command]), text(effect, SMALL)] for command, effect in _COMMANDS.items()]
    yield table(lines, [_COLUMNS[1]], ("BACKGROUND", (0, 0), (0, -1), page.TINT), padding=0.8)


def _cell(score: Timing | None) -> Sequence[Flowable]:
    if score is None:
        return [text("not run", CAPTION)]
    seconds = f"<b>{score.total}</b>" if score.is_best else score.total
    peer = f", {score.peer}" if score.peer else ""
    return [
        text(f'{seconds} <font color="{page.GREY.hexval()}">({score.median})</font>{peer}', FIGURE)
    ]


def _speed() -> Iterator[Flowable]:
    yield text("How fast it is", HEADING)
    figures = list(scores())
    head = [text("<b>Puzzles</b>", SMALL), *(text(f"<b>{name}</b>", FIGURE) for name in COLUMNS)]
    body = [[text(title, SMALL), *map(_cell, line)] for title, line in figures]
    best = [
        ("BACKGROUND", (x, y), (x, y), page.TINT)
        for y, (_, line) in enumerate(figures, 1)
        for x, score in enumerate(line, 1)
        if score and score.is_best
    ]
    yield table([head, *body], _SPEED_COLUMNS, _RULED, *best, padding=2.5)
    yield text(
        f"{LEGEND} Times are on one core, from text to answer. The best peer is the quicker of"
        f" Gecode and CP-SAT, in the best model that we found. {wins_over_gecode()}"
        " The method is in `docs/benchmarks.md`.",
        page.NOTE,
    )


def build(path: Path) -> None:
    run, cage = _Example("6x6.txt", (4, 1), (5, 1)), _Example("kenken.txt", (2, 1), (2, 2))
    subtitle = (
        '<font name="serif" size="12">&nbsp; Kakuro and KenKen, solved by an SMT solver</font>'
    )
    parts = [*_formula(run, cage), *_tables(run, cage), *_commands(), *_speed()]
    page.write_page(path, "kakuro-smt", [text(f"kakuro-smt {subtitle}", page.TITLE), *parts])


if __name__ == "__main__":
    build(ROOT / "summary.pdf")
