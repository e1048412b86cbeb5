import json
import runpy
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import z3
from hypothesis import given, settings

import kakuro_smt as ks
from kakuro_smt.encoders import ENCODINGS

from ...support import (
    AMBIGUOUS,
    EXAMPLES,
    KENKEN,
    ROOT,
    SIX,
    SIX_DIGITS,
    TYPO,
    brute_force,
    digits,
    launch,
    program,
    puzzles,
    wait_for,
)

ENCODING, SOLVER = EXAMPLES / "encoding.py", EXAMPLES / "solver.py"
encode = runpy.run_path(str(ENCODING))["encode"]


@pytest.fixture
def mine(tmp_path):
    """The example encoding with one piece of text replaced, or a file of its own."""

    def write(old, new=None):
        text = old if new is None else ENCODING.read_text().replace(old, new)
        assert text != ENCODING.read_text()
        (tmp_path / "mine.py").write_text(text)
        return tmp_path / "mine.py"

    return write


@given(puzzles())
@settings(max_examples=25)
def test_the_examples_agree_with_brute_force(puzzle):
    count = min(2, len(list(brute_force(puzzle))))
    assert ks.check(puzzle, encoding=ENCODING).status == ("none", "unique", "multiple")[count]
    if isinstance(puzzle, ks.Kakuro):
        assert ks.count(puzzle, 2, encoding=EXAMPLES / "tables.py").count == count
    for presolve in (False, True):
        for how in ({"encoding": encode}, {"solver": SOLVER}):
            assert ks.solve(puzzle, presolve=presolve, **how).status == (
                "solved" if count else "none"
            )


def test_the_readme_shows_the_example():
    body = ENCODING.read_text().split("def kakuro(puzzle, cells):")[1].split("\n\n")[0]
    assert f"def encode(puzzle, cells):{body}" in (ROOT / "README.md").read_text()


@pytest.mark.parametrize("path", [SIX, KENKEN])
def test_files_on_the_command_line(cli, path):
    assert cli(path, "--encoding", ENCODING) == cli(path, "--solver", SOLVER) == cli(path)
    assert cli("count", path, "--encoding", ENCODING).out == "1 solution\n"


@pytest.mark.parametrize("solver", [["z3", "-in"], ["cvc5", "--lang=smt2"]])
def test_other_solvers_take_the_formula(cli, solver):
    command = [program(solver[0]), solver[1]]
    for puzzle in (ks.load(KENKEN), ks.loads("\\ 3\\\n\\3 _")):
        text = ks.to_smt2(puzzle, lambda *given: [*encode(*given), z3.And([]), z3.Not(z3.Or([]))])
        assert (
            subprocess.run(command, input=text, capture_output=True, text=True).stdout[:4]
            == "sat\n"
        )
    assert cli("check", SIX, "--encoding", ENCODING, "--solver-cmd", " ".join(command)).code == 0
    assert "; constraint 21, line 18\n" in cli(SIX, "--encoding", ENCODING, "--emit-smt2").out


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("yield Distinct(digits)", "pass", "repeated digit"),
        ("== run.clue.value", "<= run.clue.value + 9", "wrong sum"),
        ("And(cell >= 1, cell <= 9)", "True", "bad digit"),
    ],
)
def test_too_weak(cli, mine, old, new, cause):
    code, out, err = cli("check", SIX, "--encoding", mine(old, new))
    assert (code, out) == (4, "")
    assert "too weak" in err and cause in err and "cells: (" in err


def test_a_weak_encoding_is_caught_however_lucky():
    puzzle = ks.loads("5 1\n0 0 h 20")

    def one_wrong_model(puzzle, cells):
        return z3.Or(z3.And(*encode(puzzle, cells)), z3.And([c == 5 for c in cells.values()]))

    with pytest.raises(ks.SolverError, match="too weak"):
        ks.check(puzzle, encoding=one_wrong_model)


def test_too_strong_names_the_constraint(cli, mine):
    code, _, err = cli(SIX, "--encoding", mine("cell <= 9", "cell < 9"))
    assert (code, "too strong" in err, err.count("constraint ")) == (4, True, 1)
    assert "line 15: (and (>= c_" in err and " = 9" in err


def test_a_core_through_other_variables_is_minimal():
    def strong(puzzle, cells):
        helper = z3.Int("my helper")
        return [*encode(puzzle, cells), helper == cells[1, 1], helper < 50, helper > 1]

    with pytest.raises(ks.SolverError) as caught:
        ks.solve(ks.load(SIX), strong)
    assert [line.split(",")[0] for line in str(caught.value).splitlines()[1:]] == [
        "  constraint 51",
        "  constraint 53",
    ]


@pytest.mark.parametrize("ask", [ks.check, ks.count])
def test_an_encoding_that_hides_a_second_solution(ask):
    with pytest.raises(ks.SolverError, match="too strong"):
        ask(ks.load(AMBIGUOUS), encoding=lambda p, cells: [*encode(p, cells), cells[1, 1] == 9])


@pytest.mark.parametrize(
    ("flag", "text", "code", "cause"),
    [
        ("--encoding", "def encode(p, c):\n    yield c[0, 0]", 4, "mine.py, line 2: KeyError"),
        ("--encoding", "def encode(p, c):\n    yield c[1, 1]", 4, "line 2: encode must return"),
        ("--encoding", "def encode(p, c): pass", 4, "not the NoneType"),
        ("--encoding", "def encode(p, c):\n    yield 1 <= c[1, 1] <= 9", 4, "line 2: Python's"),
        ("--encoding", "\nimport absent", 4, "line 2: ModuleNotFoundError"),
        ("--encoding", "\n\ndef encode(:", 2, "line 3: SyntaxError"),
        ("--encoding", "x = 1", 2, "no function 'encode'"),
        ("--solver", "def solve(p): raise SystemExit(0)", 4, "line 1: SystemExit"),
        ("--solver", "def solve(p): return None", 4, "there is a solution"),
        ("--solver", "def solve(p): return [1]", 4, "must return {(x, y): digit}"),
        ("--solver", "def solve(p): return dict.fromkeys(p.cells, 1)", 4, "repeated digit"),
        ("--solver", "def solve(p): return {(1, 1): '1'}", 4, "not the str"),
        (
            "--encoding",
            "import z3\ndef encode(p, c): yield z3.BitVec('c_1_1', 4) == 1",
            4,
            "belongs to a cell",
        ),
        ("--solver", "def solve(p): return {}", 4, "missing cell"),
    ],
)
def test_a_fault_has_its_file_and_line(cli, mine, flag, text, code, cause):
    ran = cli(SIX, flag, mine(text))
    assert (ran.code, ran.out, cause in ran.err) == (code, "", True), ran.err


def test_a_true_none_and_prints(cli, mine):
    ran = cli(TYPO, "--solver", mine("def solve(p): print('thinking')"))
    assert (ran.code, ran.out, "thinking" in ran.err) == (1, "", True)


def test_a_limit_stops_a_function():
    before = threading.active_count()

    def spin(*_):
        while True:
            pass

    for how in ("encoding", "solver"):
        assert ks.solve(ks.load(SIX), timeout=0.1, **{how: spin}).status == "unknown"
    wait_for(lambda: threading.active_count() <= before, 10)
    assert digits(ks.solve(ks.load(SIX), encode)) == SIX_DIGITS


@pytest.mark.parametrize(
    ("body", "limit"),
    [("time.sleep(99)", "--timeout=0.3"), ("hoard.append(b'x' * 10**6)", "--memory=150")],
)
def test_a_limit_stops_a_file(mine, body, limit):
    path = mine(f"import time\nhoard = []\nwhile len(hoard) < 2000: {body}")
    assert launch(SIX, "--solver", path, limit).returncode == 3


def test_a_file_runs_only_when_it_is_named(cli, tmp_path):
    for name in ("tuned.py", "encoding.py", "z3.py"):
        (tmp_path / name).write_text("open('ran', 'w')")
    (tmp_path / "puzzle.txt").write_bytes(SIX.read_bytes())
    assert launch("batch", ".", "--encoding=tuned", cwd=tmp_path).returncode == 0
    assert cli("tuned.py").code == cli(SIX, "--encoding=absent.py").code == 2
    assert not (tmp_path / "ran").exists()


def test_threads_may_share_an_encoding():
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda puzzle: ks.solve(puzzle, encode), [ks.load(SIX)] * 8)
    assert set(map(digits, results)) == {SIX_DIGITS}


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_to_z3(encoding):
    constraints, cells, decode = ks.to_z3(ks.load(AMBIGUOUS), encoding)
    solver = z3.Solver()
    solver.add(*constraints, cells[1, 1] < 7)
    assert solver.check() == z3.sat
    assert decode(solver.model())[1, 2] == 7
    solver.add(cells[1, 2] != 7)
    assert solver.check() == z3.unsat


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_to_z3_decodes_only_its_own_terms(encoding):
    puzzle = ks.load(AMBIGUOUS)
    another_formula = "".join(f"(define-const c_{x}_{y} Int 99)" for x, y in puzzle.cells)
    z3.Solver().from_string(another_formula)
    constraints, _, decode = ks.to_z3(puzzle, encoding)
    solver = z3.Solver()
    solver.add(*constraints)
    assert solver.check() == z3.sat
    assert decode(solver.model()) in ks.count(puzzle, all=True).solutions


def test_to_z3_verifies_what_it_decodes():
    _, cells, decode = ks.to_z3(ks.load(AMBIGUOUS))
    solver = z3.Solver()
    solver.add(*(cell == 1 for cell in cells.values()))
    assert solver.check() == z3.sat
    with pytest.raises(ks.SolverError, match="wrong model"):
        decode(solver.model())


@pytest.mark.parametrize("solver", ["z3", "cvc5"])
def test_helpers_of_any_name_and_sort(solver):
    def with_helpers(puzzle, cells):
        given = z3.Solver()
        given.add(*encode(puzzle, cells))
        given.add(z3.Bool("1_1_1") == (cells[1, 1] == 1), z3.Int("x'1") == cells[1, 1])
        given.add(z3.BV2Int(z3.BitVec("-1", 4)) == cells[2, 1])
        return given

    program(solver)
    assert digits(ks.solve(ks.load(SIX), with_helpers, solver)) == SIX_DIGITS


def test_presolve_hides_no_weakness():
    with pytest.raises(ks.SolverError, match="too weak"):
        ks.check(ks.load(SIX), encoding=lambda *_: [], presolve=True)


def test_a_too_strong_encoding_gets_no_uniqueness_question(cli, mine):
    path = mine("cell <= 9)\n    for run", "cell <= 9, cells[1, 1] != 6)\n    for run")
    assert cli("check", AMBIGUOUS, "--encoding", path, "--emit-smt2")[:2] == (4, "")


def test_the_output_never_replaces_a_plug_in(cli, mine):
    path = mine(text := SOLVER.read_text())
    assert (cli(SIX, "--solver", path, "-o", path).code, path.read_text()) == (2, text)


@pytest.mark.parametrize(
    "body",
    [
        "s = Solver()\n    s.add(cells[1, 1] != cells[1, 1])\n    return s",
        "s = Solver()\n    s.add(cells[1, 1] != cells[1, 1])\n    return s.assertions()",
        "rules = [cells[2, 1] > 0]\n    rules.append(cells[1, 1] != cells[1, 1])\n    return rules",
        "rules = [cell > 0 for cell in cells.values()]\n"
        "    wrong = cells[1, 1] != cells[1, 1]\n    return And(*rules, wrong)",
    ],
)
def test_a_solver_or_a_list_has_lines_too(cli, mine, body):
    path = mine(f"from z3 import *\ndef encode(puzzle, cells):\n    {body}")
    assert ", line 4: (distinct c_1_1 c_1_1)" in cli(SIX, "--encoding", path).err


@pytest.mark.parametrize("give", ["yield {}", "s.add({})"])
def test_a_false_constraint_names_its_cage(cli, mine, give):
    path = mine(
        "from z3 import *\ndef encode(puzzle, cells):\n    s = Solver()\n"
        "    for target, op, places in puzzle.cages:\n"
        f"        {give.format('Or([True] * (places != puzzle.cages[2].cells))')}\n    return s"
    )
    cage = ks.load(KENKEN).cages[2]
    assert f"line 5, for the {cage}: false" in cli(KENKEN, "--encoding", path).err


def test_each_plug_in_imports_the_file_beside_it(tmp_path):
    for name, rules in ("right", ENCODING.read_text()), ("wrong", "encode = lambda *_: []"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "my_rules.py").write_text(rules)
        (tmp_path / name / "mine.py").write_text("from my_rules import encode")
    assert ks.solve(ks.load(SIX), tmp_path / "right/mine.py").status == "solved"
    with pytest.raises(ks.SolverError, match="too weak"):
        ks.solve(ks.load(SIX), tmp_path / "wrong/mine.py")


@pytest.mark.parametrize(
    "script",
    [
        "import sys\nopen(sys.argv[1])",
        "size = int(input())",
        "import sys\nfrom z3 import *\nif __name__ == '__main__': open(sys.argv[1])",
    ],
)
def test_a_script_is_told_of_program(cli, mine, script):
    ran = cli(SIX, "--solver", mine(script))
    assert (ran.code, "--program" in ran.err) == (2, True)


def test_presolve_hides_no_weakness_where_there_is_no_solution():
    with pytest.raises(ks.SolverError, match="too weak"):
        ks.solve(ks.load(TYPO), encoding=lambda *_: [], presolve=True)


def test_a_plug_in_cannot_set_our_exit_code(mine):
    ran = launch(SIX, "--solver", mine("import os\ndef solve(puzzle): os._exit(0)"))
    assert (ran.returncode, "line 2" in ran.stderr) == (4, True)


@pytest.mark.parametrize("name", ["solve", "batch"])
def test_what_the_child_of_a_plug_in_prints_is_no_record(mine, name):
    path = mine(f"import os\nos.system('echo noise')\n{SOLVER.read_text()}")
    ran = launch(name, SIX, "--solver", path, "--json")
    assert (json.loads(ran.stdout)["status"], ran.stderr) == ("solved", "noise\n")


def test_tracked_constraints_hold():
    def tracked(puzzle, cells):
        solver = z3.Solver()
        for number, constraint in enumerate(encode(puzzle, cells)):
            solver.assert_and_track(constraint, f"rule {number}")
        return solver

    assert ks.check(ks.load(SIX), encoding=tracked).status == "unique"


def test_variables_that_are_not_tied_to_the_cells():
    def untied(puzzle, cells):
        return encode(puzzle, {cell: z3.Int(f"x{cell}") for cell in cells})

    with pytest.raises(ks.SolverError, match="your own variables never meet"):
        ks.solve(ks.load(SIX), encoding=untied)


def test_a_bare_false_in_a_list_is_explained():
    with pytest.raises(ks.SolverError, match="Python's own False; yield it"):
        ks.solve(ks.load(SIX), encoding=lambda puzzle, cells: [False])


def test_a_type_error_in_a_plug_in_with_a_main_block_is_just_that(cli, mine):
    source = "def encode(puzzle, cells): len(1)\nif __name__ == '__main__': input()"
    code, _, err = cli(SIX, "--encoding", mine(source))
    assert (code, "line 1: TypeError" in err, "whole program" in err) == (4, True, False)
