"""A whole audit finds a bug in a single clue, and says no more than it has counted."""

import pytest

import kakuro_smt as ks
from kakuro_smt.lab.audit.auditor import traps_for
from kakuro_smt.lab.audit.traps import OUT_OF_REACH, trap_of

from ..submissions import TEXTBOOK, changed

pytestmark = pytest.mark.slow  # Each test is a whole audit.

SUM = "yield Sum(digits) == run.clue.value"


def audited(tmp_path, source, kind, **options):
    (tmp_path / "mine.py").write_text(source)
    return ks.audit(tmp_path / "mine.py", kind, timeout=None, **options)


def test_a_pass_says_what_was_counted(tmp_path):
    audit = audited(tmp_path, TEXTBOOK, "kenken", sizes=3)
    assert (audit.status, audit.sort, audit.form) == ("passed", "formula", None)
    assert "22 of the 22 two-cell fillings" in audit.message
    assert all(topic.passed == topic.traps for topic in audit.topics)


def test_what_failed_is_not_counted_as_covered(tmp_path):
    source = changed(TEXTBOOK, "Or(a == target * b, b == target * a)", "a == target * b")
    audit = audited(tmp_path, source, "kenken", sizes=3)
    (fault,) = audit.faults
    assert "one order only" in fault.cause and "22 of the 22" not in audit.message
    assert all(passed + audit.failed[name] == traps for name, traps, passed in audit.topics)


def test_one_wrong_filling_of_a_cage_is_found(tmp_path):
    extra = "And(target == 3, len(digits) == 2, digits[0] == 4, digits[-1] == 3)"
    source = changed(
        TEXTBOOK, "Product(digits) == target", f"Or(Product(digits) == target, {extra})"
    )
    (fault,) = audited(tmp_path, source, "kenken", sizes=4).faults
    assert (fault.fault, fault.violations[0].text[-10:]) == ("too weak", "holds 4, 3")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            SUM,
            "yield Or(Sum(digits) == run.clue.value, And(run.clue.value == 20, len(digits) == 3,"
            " digits[0] == 4, digits[-1] == 9, Sum(digits) == 21))",
            "4 + 8 + 9 = 21",
        ),
        ("yield Distinct(digits)", "yield run.clue.value == 29 or Distinct(digits)", "repeated"),
        (SUM, f"{SUM}, Not(And(len(digits) == 3, Product(digits) == 2 * 5 * 7))", "line 20"),
        ("in puzzle.runs", "in {run.clue[:2]: run for run in puzzle.runs}.values()", "wrong sum"),
    ],
)
def test_a_bug_in_one_clue_is_found(tmp_path, old, new, cause):
    faults = audited(tmp_path, changed(TEXTBOOK, old, new), "kakuro", sizes=6).faults
    assert any(cause in each.cause and len(each.puzzle.cells) <= 10 for each in faults), faults


def test_listing_the_solutions_is_no_encoding(tmp_path):
    source = """\
import kakuro_smt as ks
from z3 import And, Or

def encode(puzzle, cells):
    found = ks.count(puzzle, 60, all=True).solutions
    yield Or([And([cells[cell] == each[cell] for cell in cells]) for each in found])
"""
    (fault,) = audited(tmp_path, source, "kenken", sizes=4).faults
    assert fault.fault == "too strong" and "as if it listed them" in fault.cause


def test_only_all_rules_has_clues_out_of_reach(tmp_path):
    source = changed(
        TEXTBOOK, "    a, b = digits\n", "    a, b = digits\n    assert op == '-' or target > 1\n"
    )
    (fault,) = audited(tmp_path, source, "kenken", sizes=3, all_rules=True).faults
    assert (fault.fault, fault.topic) == ("crash", OUT_OF_REACH)


def test_every_trap_of_a_default_audit_has_the_solutions_that_it_lists():
    for trap in *traps_for("kakuro", False, 0), *traps_for("kenken", False, 0):
        assert set(map(tuple, trap_of("", trap.puzzle).solutions)) == set(
            map(tuple, trap.solutions)
        )
