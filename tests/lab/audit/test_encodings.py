import builtins
import subprocess
import threading

import pytest

import kakuro_smt as ks
from kakuro_smt.core.job import Job
from kakuro_smt.lab.audit import audit_source, plugin_subject
from kakuro_smt.lab.audit.auditor import KINDS, Auditor, traps_for
from kakuro_smt.lab.plugins.running import Plugin, Text

from ...support import EXAMPLES, brute_force
from ..submissions import BITS, TEXTBOOK, changed

QUOTIENT = "Or(a == target * b, b == target * a)"
DIFFERENCE = "Or(a - b == target, b - a == target)"
WEAK, STRONG = "too weak", "too strong"
ROUNDED, ORDER, BOUND = "a rounded quotient", "one order only", "a bound is off by one"

KENKEN_BUGS = [
    (QUOTIENT, "Or(-(-a / b) == target, -(-b / a) == target)", WEAK, ROUNDED),
    (QUOTIENT, "Or(a % b == 0, b % a == 0)", WEAK, "wrong cage"),
    (DIFFERENCE, "b - a == target", STRONG, ORDER),
    ("cell >= 1, cell <= puzzle", "cell > 1, cell <= puzzle", STRONG, BOUND),
    ("cell <= puzzle.size", "cell <= min(8, puzzle.size)", STRONG, "line 27"),
    ("for i in range(puzzle.size)", "for i in range(puzzle.size - 1)", WEAK, "repeated"),
    ("Product(digits) == target", "Product(digits[:4]) == target", STRONG, "line 32"),
    ("Sum(digits) == target", "And(Sum(digits) == target, Distinct(digits))", STRONG, "line 32"),
    ("[cells[place] for place in cage", "[cells[place[::-1]] for place in cage", WEAK, "swapped"),
]
KAKURO_BUGS = [
    ("cell >= 1, cell <= 9", "cell >= 0, cell <= 9", WEAK, BOUND),
    ("cell <= 9", "cell < 9", STRONG, BOUND),
    ("yield Distinct(digits)", "yield len(digits) == 9 or Distinct(digits)", WEAK, "repeated"),
    ("yield Distinct(digits)", "yield [a != b for a, b in zip(digits, digits[1:])]", WEAK, "rep"),
    ("if run.clue:", "if len(digits) > 1:", WEAK, "wrong sum"),
    ("== run.clue.value", "% 16 == run.clue.value % 16", WEAK, "overflow"),
    (
        "yield Distinct(digits)",
        "yield Distinct(digits), Distinct([cells[c] for c in cells if c[1] == run.cells[0][1]])",
        STRONG,
        "line 18",
    ),
]
SIZES_NEEDED = {"yield len(digits) == 9 or Distinct(digits)": 10, "cell <= min(8, puzzle.size)": 9}


def audited(source, kind, sizes, **options):
    """Small boards keep these tests quick."""
    subject = plugin_subject(Plugin(Text(source), ""), Job())
    return Auditor(subject, kind, sizes=sizes).audit(**options)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "old", "new", "fault", "cause"),
    [*(("kenken", *bug) for bug in KENKEN_BUGS), *(("kakuro", *bug) for bug in KAKURO_BUGS)],
)
def test_a_bug_is_found_and_check_shows_it_again(tmp_path, kind, old, new, fault, cause):
    source = changed(TEXTBOOK, old, new)
    (tmp_path / "mine.py").write_text(source)
    sizes = SIZES_NEEDED.get(new, 5)
    faults = audited(source, kind, sizes).faults
    assert any(cause in found.cause for found in faults), faults
    assert fault in [found.fault for found in faults]
    for found in faults:
        with pytest.raises(ks.SolverError, match=found.fault):
            ks.check(ks.loads(found.text), encoding=tmp_path / "mine.py")


@pytest.mark.slow
def test_a_product_that_overflows_sixteen_bits():
    (fault,) = audited(changed(BITS, "Solver(), 32", "Solver(), 16"), "kenken", (3, 8)).faults
    assert "overflow" in fault.cause and "65536" in fault.cause
    assert fault.line == 24


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_a_right_encoding_passes_with_no_thread_process_or_file(monkeypatch, kind):
    audited(TEXTBOOK, "kenken", 3)  # it imports what it needs
    with monkeypatch.context() as patch:
        patch.setattr("kakuro_smt.core.job.has_threads", lambda: False)
        for owner, name in (threading.Thread, "start"), (subprocess, "Popen"), (builtins, "open"):
            patch.delattr(owner, name)
        audit = audit_source(TEXTBOOK, kind, all_rules=True, seed=3)
    assert (audit.status, audit.faults) == ("passed", ())
    assert "no proof" in list(audit.lines())[-1]


@pytest.mark.slow
def test_a_redundant_constraint_may_be_left_out():
    last_row = changed(
        TEXTBOOK, "yield Distinct([cells[x, i]", "yield i == 0 or Distinct([cells[x, i]"
    )
    assert audited(last_row, "kenken", 4).status == "passed"
    nine_cells = changed(TEXTBOOK, "if run.clue:", "if len(digits) < 9:")
    assert audited(nine_cells, "kakuro", 10).status == "passed"


@pytest.mark.slow
def test_only_all_rules_asks_for_givens():
    source = changed(TEXTBOOK, "in puzzle.givens", "in ()")
    assert audited(source, "kakuro", 5).status == "passed"
    (fault,) = audited(source, "kakuro", 5, all_rules=True).faults
    assert "changed given" in fault.cause and ks.loads(fault.text) == fault.puzzle


@pytest.mark.slow
def test_a_solver_is_audited_too():
    source = changed((EXAMPLES / "solver.py").read_text(), "return 9, rules", "return 10, rules")
    (fault,) = audited(source, "kakuro", 5).faults
    assert (fault.fault, BOUND in fault.cause) == ("wrong answer", True)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_the_traps_list_all_their_solutions_and_can_be_read(kind):
    for trap in traps_for(kind, True, 1, (5,)):
        assert (
            ks.loads(ks.dumps(trap.puzzle, "json" if trap.puzzle.givens else None)) == trap.puzzle
        )
        if len(trap.puzzle.cells) <= (3 if kind == "kakuro" else 9):
            assert len(list(brute_force(trap.puzzle))) == len(trap.solutions)


@pytest.mark.slow
def test_the_samples(corpus):
    folder = corpus.parent / "submissions"
    for row in (folder / "expected.tsv").read_text().splitlines()[1:]:
        name, kind, verdict, *_ = row.split("\t")
        if "def encode" in (source := (folder / name).read_text()):
            faults = audit_source(source, kind).faults
            assert bool(faults) == (verdict != "right"), name
            if verdict.startswith("too"):
                assert any(verdict.startswith(fault.fault) for fault in faults), name


@pytest.mark.slow
def test_a_missing_bound_is_not_off_by_one():
    faults = ks.audit(lambda puzzle, cells: cells[puzzle.cells[0]] != 77, "kenken", sizes=4).faults
    assert faults and not any(BOUND in fault.cause for fault in faults)
