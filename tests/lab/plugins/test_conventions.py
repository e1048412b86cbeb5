"""Other courses' conventions: the input's format, a formula in a file, a model as the answer."""

import pytest

import kakuro_smt as ks
from kakuro_smt.lab.audit.auditor import sample_for

from ...support import KENKEN, SIX
from ..submissions import LOPSIDED, PRINTS_SMT, PROGRAM, changed, command

RECORDS = "import sys; open('given', 'w').write(sys.stdin.read() + '|' + open(sys.argv[1]).read())"
SOLUTION = "1 2 3\n3 1 2\n2 3 1\n"
LABELS = """\
#kenken www.kenkenpuzzle.com Puzzle 1 3x3 Medium
r1.2/,r1,r2.3
r3.3,r4.1,r5.1-
r6.5+,r6,r5
"""


def test_labels_are_written_as_the_course_gives_them(cli):
    assert cli("convert", "-", "--to", "labels", stdin=LOPSIDED).out == LABELS
    assert ks.loads(LABELS) == ks.loads(LABELS, "labels") == ks.loads(LOPSIDED)


@pytest.mark.parametrize("flag", ["--program", "--encoding-cmd"])
def test_a_program_gets_the_format_on_stdin_and_as_its_file(cli, tmp_path, flag):
    cli("-", flag, command(tmp_path, RECORDS), "--input=labels", stdin=LOPSIDED)
    assert (tmp_path / "given").read_text() == f"{LABELS}|{LABELS}"


def test_shuffled_lines_are_the_same_each_time(cli, tmp_path):
    def given(*words):
        cli(SIX, "--program", command(tmp_path, RECORDS), *words)
        return (tmp_path / "given").read_text().partition("|")[0].splitlines()

    plain, shuffled = given(), given("--input=shuffled")
    assert shuffled != plain and shuffled[0] == plain[0] and sorted(shuffled) == sorted(plain)
    assert given("--input=shuffled") == shuffled


def test_a_file_may_write_the_input(cli, tmp_path):
    (tmp_path / "theirs.py").write_text("def write(puzzle): return f'size {puzzle.size}'")
    cli("-", "--program", command(tmp_path, RECORDS), "--input=theirs.py", stdin=LOPSIDED)
    assert (tmp_path / "given").read_text() == "size 3|size 3"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def write(puzzle): return 1 / 0", "theirs.py, line 1: ZeroDivisionError"),
        ("def write(puzzle): return [1]", "must return a str"),
        ("x = 1", "def write(puzzle):"),
    ],
)
def test_a_bad_writer_is_no_fault_of_the_program(cli, tmp_path, source, cause):
    (tmp_path / "theirs.py").write_text(source)
    ran = cli("audit", "--kind=kenken", "--sizes=3", "--program=true", "--input=theirs.py")
    assert (ran.code, cause in ran.err) == (2, True), ran.err


@pytest.mark.parametrize(
    "words",
    [
        [SIX, "--input=grid"],
        [SIX, "--program=true", "--input=labels"],
        [SIX, "--program=true", "--input=regions"],
        ["audit", "--kind=kakuro", "--program=true", "--input=labels"],
        ["audit", "--kind=kakuro", "--program=true", "--sizes=6,7"],
        ["audit", "--kind=kakuro", "--program=true", "--sizes=4"],
        ["audit", "--kind=kenken", "--program=true", "--sizes=2"],
        ["audit", "--kind=kenken", "--program=true", "--sizes=17"],
    ],
)
def test_an_input_or_a_size_that_cannot_be(cli, words):
    assert cli(*words)[:2] == (2, "")


@pytest.mark.parametrize("path", ["'out.smt'", "sys.argv[1] + '.smt2'"])
def test_a_formula_may_go_to_a_file(cli, tmp_path, path):
    source = changed(PRINTS_SMT, "lines =", f"print('ok'); sys.stdout = open({path}, 'w')\nlines =")
    for _ in range(2):  # the second time, the file is there already
        ran = cli("-", "--encoding-cmd", command(tmp_path, source), stdin=LOPSIDED)
        assert ran[:2] == (0, SOLUTION)


def test_an_old_file_is_not_taken_for_the_formula(cli, tmp_path):
    (tmp_path / "old.smt2").write_text(ks.to_smt2(ks.load(KENKEN)))
    ran = cli(KENKEN, "--encoding-cmd", "true")
    assert (ran.code, "neither printed nor wrote" in ran.err) == (4, True)


@pytest.mark.parametrize(("ending", "code"), [("print('(check-sat)')\n", 0), ("", 4)])
def test_a_crash_spoils_only_a_formula_that_is_not_whole(cli, tmp_path, ending, code):
    crashing = command(tmp_path, f"{PRINTS_SMT}{ending}exit('no mathsat')")
    assert cli("-", "--encoding-cmd", crashing, stdin=LOPSIDED).code == code


@pytest.mark.parametrize("flag", ["--program", "--encoding-cmd"])
def test_dimacs_is_refused_with_the_reason(cli, tmp_path, flag):
    ran = cli(KENKEN, flag, command(tmp_path, "print('c mine\\np cnf 2 1\\n1 -2 0')"))
    assert (ran.code, "cannot know which cell" in ran.err) == (2, True)


def test_a_formula_given_as_a_program_is_pointed_to_its_flag(cli, tmp_path):
    assert "needs --encoding-cmd" in cli(KENKEN, "--program", command(tmp_path, PRINTS_SMT)).err


def test_a_printed_model_is_an_answer(cli, tmp_path):
    cells = ks.solve(ks.loads(LOPSIDED)).cells
    model = "sat\n[" + ",\n ".join(f"x_{y}_{x} = {d}" for x, y, d in cells[::-1]) + "]\n0.1 s"
    words = ["-", "--program", command(tmp_path, f"print({model!r})")]
    assert cli(*words, stdin=LOPSIDED)[:2] == (0, SOLUTION)
    assert cli(*words, "--names=x_{col}_{row}", stdin=LOPSIDED).code == 4


def test_a_program_that_prints_every_solution_is_right(cli, tmp_path):
    source = changed(
        PROGRAM, "for x, y in cells:\n        print", "for x, y in cells * 2:\n        print"
    )
    assert cli(SIX, "--program", command(tmp_path, source)) == cli(SIX)


def model_of(values):
    return "[" + ",\n ".join(f"{name} = {value}" for name, value in values.items()) + "]"


@pytest.mark.parametrize("first", [0, 1])
def test_a_model_may_mean_rows_and_columns_by_names_like_ours(cli, tmp_path, first):
    cells = ks.solve(ks.loads(LOPSIDED)).cells
    model = model_of({f"c_{y + first}_{x + first}": digit for x, y, digit in cells})
    program = command(tmp_path, f"print({model!r})")
    assert cli("-", "--program", program, stdin=LOPSIDED)[:2] == (0, SOLUTION)


@pytest.mark.parametrize(
    "name", ["b_{index}_{digit}", "b_{digit}_{row}_{col}", "b{row}{col}_{digit}"]
)
def test_booleans_with_other_names(cli, tmp_path, name):
    puzzle = sample_for("kenken")
    values = {
        name.format(index=4 * y + x, row=y + 1, col=x + 1, digit=digit): digit == right
        for x, y, right in ks.solve(puzzle).cells
        for digit in range(1, 5)
    }
    formula = [f"(declare-const {n} Bool)" for n in values]
    formula += [f"(assert {n})" if v else f"(assert (not {n}))" for n, v in values.items()]
    (tmp_path / "f.smt2").write_text("\n".join(formula))
    assert ks.check(puzzle, encoding=tmp_path / "f.smt2").status == "unique"
    program = command(tmp_path, f"print({model_of(values)!r})")
    assert cli("-", "--program", program, stdin=ks.dumps(puzzle)).code == 0


def test_a_kakuro_may_number_its_filled_cells_too(tmp_path):
    puzzle = sample_for("kakuro")
    formula = [f"(declare-const v{position} Int)" for position in range(12)]
    formula += [f"(assert (= v{4 * y + x} {digit}))" for x, y, digit in ks.solve(puzzle).cells]
    (tmp_path / "f.smt2").write_text("\n".join(formula))
    assert ks.check(puzzle, encoding=tmp_path / "f.smt2").status == "unique"
