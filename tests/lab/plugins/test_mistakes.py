"""A beginner's mistake gets its line and its cause."""

import pytest

from ...support import KENKEN, SIX, launch

RIGHT = """\
from z3 import *

def encode(puzzle, cells):
    for cell in cells.values():
        yield And(cell >= 1, cell <= 9)
    for run in puzzle.runs:
        digits = [cells[place] for place in run.cells]
        yield Distinct(digits)
        yield Sum(digits) == run.clue.value
"""
SUM, BOUNDS = "Sum(digits) == run.clue.value", "And(cell >= 1, cell <= 9)"
LOGIC, CLUE = "write And(a, b), Or(a, b)", "write run.clue.value"


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        (SUM, "Sum(digits) == 0 and True", 9, LOGIC),
        (BOUNDS, "cell == 1 or cell == 2", 5, LOGIC),
        (BOUNDS, "cell >= 1 and cell <= 9", 5, "use If, And, Or or Not"),
        (SUM, "Sum(digits) == run.clue", 9, CLUE),
        (f"yield {SUM}", "total = run.clue; yield Sum(digits) <= total", 9, CLUE),
        (SUM, "digits[0] == run.clue - Sum(digits[1:])", 9, CLUE),
        (SUM, "Or([Sum(digits) == n for n in range(46) if n == run.clue])", 9, CLUE),
        (
            "    for cell in",
            "    cells = {c: Int(str(c)) for c in cells}\n    for cell in",
            4,
            "never meet",
        ),
        (f"yield {SUM}", f"return {SUM}", 9, "write `yield`"),
        ("yield", "return", 5, "write `yield`"),
        (BOUNDS, "max(cell, 9) == 9", 5, "`max`, `min`"),
        (BOUNDS, "cell // 10 == 0", 5, "state a quotient as a product"),
        ("cells[place] for place", "cells[x][y] for x, y", 7, "write cells[x, y]"),
        ("run.clue.value", "run.total", 9, "a Run has no 'total', but direction, cells and clue"),
        ("puzzle.runs", "puzzle.cages", 6, "code for a KenKen, and the puzzle is a Kakuro"),
    ],
)
def test_the_line_and_the_cause(cli, tmp_path, old, new, line, cause):
    (tmp_path / "mine.py").write_text(RIGHT.replace(old, new))
    ran = cli("check", SIX, "--encoding", "mine.py")
    last = ran.err.splitlines()[-1]
    assert (ran.code, f"line {line}" in last, cause in last) == (4, True, True), ran.err


def test_kakuro_code_on_a_kenken(cli, tmp_path):
    (tmp_path / "mine.py").write_text(RIGHT)
    assert "line 6: this is code for a Kakuro" in cli(KENKEN, "--encoding", "mine.py").err


def test_a_return_that_loses_nothing_is_not_blamed(cli, tmp_path):
    helper = "    def same(term):\n        return term\n    for run in"
    source = RIGHT.replace("yield Distinct(digits)", "pass").replace("    for run in", helper)
    (tmp_path / "mine.py").write_text(source + "    return\n")
    ran = cli("check", SIX, "--encoding", "mine.py")
    assert "too weak" in ran.err and "Cause" not in ran.err


def test_a_search_in_a_list_is_not_blamed(cli, tmp_path):
    source = RIGHT.replace("yield Distinct(digits)", "assert digits[-1] in digits")
    (tmp_path / "mine.py").write_text(source)
    ran = cli("check", SIX, "--encoding", "mine.py")
    assert "too weak" in ran.err and "Cause" not in ran.err


@pytest.mark.parametrize("source", ["def encoding(p, c): pass", "def encode(puzzle): pass"])
def test_the_signature_is_shown(cli, tmp_path, source):
    (tmp_path / "mine.py").write_text(source)
    said = cli(SIX, "--encoding", "mine.py").err
    assert all(words in said for words in ("def encode(puzzle, cells)", "cells[x, y]", ".cages"))


@pytest.mark.slow
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_plugin_may_use_multiprocessing(tmp_path, method):
    source = RIGHT.replace("cell <= 9", "cell <= top").replace(
        "    for cell in",
        f"    with multiprocessing.get_context({method!r}).Pool(1) as pool:\n"
        "        top = pool.apply(nine)\n    for cell in",
    )
    (tmp_path / "pooled.py").write_text(f"import multiprocessing\ndef nine(): return 9\n{source}")
    ran = launch(SIX, "--encoding", tmp_path / "pooled.py", "--timeout=60")
    assert (ran.returncode, ran.stderr) == (0, "")


def test_a_process_that_a_plugin_forks_ends_quietly_when_it_is_terminated(tmp_path):
    forking = (
        "import multiprocessing, time\n"
        "context = multiprocessing.get_context('fork')\n"
        "started = context.Event()\n"
        "child = context.Process(target=lambda: (started.set(), time.sleep(60)))\n"
        "child.start(), started.wait(), child.terminate(), child.join()\n"
    )
    (tmp_path / "forking.py").write_text(forking + RIGHT)
    ran = launch(SIX, "--encoding", tmp_path / "forking.py")
    assert (ran.returncode, ran.stderr) == (0, "")
