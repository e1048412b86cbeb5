"""An audit's report and its JSON record say the same as its fields."""

import json
from collections import Counter
from dataclasses import replace

import pytest

import kakuro_smt as ks
from kakuro_smt.core.puzzle.verifier import violations
from kakuro_smt.lab.audit.boards import fitting
from kakuro_smt.lab.audit.results import Audit, Fault, Form, Topic
from kakuro_smt.lab.plugins.encoding import Constraint

PUZZLE, DIGITS = fitting([[4, 4, 1]]), ((1, 1, 4), (2, 1, 4), (3, 1, 1))
CRASH = Fault("crash", "KeyError", PUZZLE, None, "It crashed.\nKeyError")
REPEAT = replace(CRASH, digits=DIGITS, violations=tuple(violations(PUZZLE, DIGITS)))
PASSED = Audit((), (Topic("sums", 3, 3),), "Tried 3 traps.")
UNKNOWN = Audit((), (Topic("sums", 3, 1),), "Tried 3 traps.", undecided=Counter(sums=2))
FAILED = replace(UNKNOWN, faults=(CRASH,), failed=Counter(sums=1), undecided=Counter(sums=1))


def test_a_pass_says_that_it_is_no_proof():
    assert list(PASSED.lines()) == [
        "passed",
        "",
        "Tried 3 traps.",
        "    3 of 3   sums",
        "That is a test, and no proof: other puzzles may still show a fault.",
    ]


def test_undecided_traps_are_counted_in_the_verdict_and_in_their_topic():
    verdict, *_, topic = UNKNOWN.lines()
    assert verdict == "unknown: z3 gave up on 2 of the traps"
    assert topic == "    1 of 3   sums (2 undecided)"


def test_each_fault_is_told_after_the_verdict():
    assert list(FAILED.lines())[:-3] == ["failed: 1 fault", "", *CRASH.lines()]


@pytest.mark.parametrize(
    ("form", "remarks"),
    [
        (Form(3, 3, ""), []),
        (
            Form(3, 1, "commas"),
            ["", "The output is not in the assignment's form, in 2 of 3 right answers: commas"],
        ),
    ],
)
def test_another_form_is_remarked_on_but_passes(form, remarks):
    assert list(replace(PASSED, form=form).lines())[:-4] == ["passed", *remarks]


@pytest.mark.parametrize(
    ("fault", "lines"),
    [
        (CRASH, ["The smallest puzzle found that shows it:"]),
        (REPEAT, ["The smallest puzzle found that shows it, with the wrong digits:"]),
        (
            replace(CRASH, digits=DIGITS, cause="a bound", is_cause_confirmed=True),
            ["Cause: a bound.", "The smallest puzzle found that shows it, with its solution:"],
        ),
        (
            replace(CRASH, cause="a bound", is_cause_confirmed=True, line=7),
            ["Cause (line 7): a bound.", "The smallest puzzle found that shows it:"],
        ),
    ],
)
def test_a_fault_has_its_message_its_confirmed_cause_and_its_board(fault, lines):
    assert list(fault.lines())[: 2 + len(lines)] == ["It crashed.", "KeyError", *lines]


def test_the_board_shows_the_digits_of_open_cells_and_marks_the_broken_rule():
    with_a_stray_cell = replace(REPEAT, digits=(*DIGITS, (9, 9, 5)))
    assert with_a_stray_cell.figure == REPEAT.figure
    assert (REPEAT.figure.cells, CRASH.figure.cells) == ({(1, 1), (2, 1)}, set())
    assert REPEAT.figure._replace(cells=frozenset()) != CRASH.figure


def test_the_puzzle_of_a_fault_can_be_read_again_even_with_givens():
    with_a_given = replace(PUZZLE, givens=((3, 1, 1),))
    assert ks.loads(replace(CRASH, puzzle=with_a_given).text) == with_a_given
    assert CRASH.text == ks.dumps(PUZZLE, "clues")


def test_the_record_has_the_counts_of_each_topic():
    assert replace(FAILED, is_of_an_encoding=True, form=Form(3, 1, "commas")).record() == {
        "status": "failed",
        "faults": [CRASH.record()],
        "topics": [{"name": "sums", "traps": 3, "passed": 1, "failed": 1, "undecided": 1}],
        "message": "Tried 3 traps.",
        "sort": "formula",
        "form": {"answers": 3, "in_form": 1, "fault": "commas"},
    }
    assert (PASSED.record()["sort"], PASSED.record()["form"]) == ("answer", None)


def test_the_record_of_a_fault_is_plain_json():
    fault = replace(REPEAT, constraints=(Constraint(2, "false", 7),))
    record = json.loads(json.dumps(fault.record()))
    assert (record["fault"], record["puzzle"]) == ("crash", fault.text)
    assert (record["violations"][0]["rule"], record["constraints"][0]["line"]) == ("repeat", 7)
