"""These tests call the worker's handler in this process, on one-line programs and two traps."""

import os
import tempfile
from threading import Event

import pytest

import kakuro_smt as ks
from kakuro_smt.core.errors import InputError, UndecidedError
from kakuro_smt.lab.audit.auditor import Auditor
from kakuro_smt.lab.audit.traps import Trap
from kakuro_smt.lab.marking.findings import Exam
from kakuro_smt.lab.marking.runner import Runner
from kakuro_smt.lab.submissions.building import Built
from kakuro_smt.lab.submissions.compiling import SubmissionError

from ...support import AMBIGUOUS, SIX
from .support import PUZZLE, SOLUTIONS, options_with, write

TASK = Trap("easy", PUZZLE, SOLUTIONS)
TWO_SOLUTIONS = Trap("easy", ks.load(AMBIGUOUS), ([1], [2]))
ANSWER = dict(zip(PUZZLE.cells, SOLUTIONS[0]))
LINES = "".join(f"{x} {y} {digit}\n" for (x, y), digit in ANSWER.items())
SOLVES = f"def solve(puzzle): return {ANSWER}"


@pytest.fixture
def runner(tmp_path, monkeypatch):
    """Returns a function that sends requests about a shell script, or about a plug-in."""

    def traps(_, all_rules, seed):
        make.asked = all_rules, seed
        return make.traps

    def make(script=None, plugin=None, **options):
        folder = write(tmp_path / "work", {"a.py": plugin or "", "answer": LINES})
        command = ["sh", "-c", script] if script else []
        built = Built("it", command, folder, folder / "a.py" if plugin else None)
        exam = Exam("kakuro", options_with(seed=5, **options), [TASK, TWO_SOLUTIONS], True)
        handler = Runner(built, exam, tmp_path)
        return lambda *request: handler(request, make.cancel, make.progress.append)

    make.traps, make.cancel, make.progress = [TASK, TASK], Event(), []
    monkeypatch.setattr(Auditor, "traps", traps)
    monkeypatch.chdir(tmp_path)  # The runner changes these three, and they must be put back.
    monkeypatch.setattr(tempfile, "tempdir", None)
    monkeypatch.setenv("TMPDIR", "")
    return make


def test_a_program_is_not_given_a_puzzle_with_several_solutions(runner):
    assert runner("cat answer")(Runner.start) == ("answer", True, [TASK])
    assert runner(plugin=SOLVES)(Runner.start) == ("answer", False, [TASK, TWO_SOLUTIONS])


def test_a_program_that_prints_a_formula_for_a_kakuro_has_that_sort(runner):
    sort, is_program, _ = runner("grep -q ' h ' && echo '(declare-const x Int) (assert (> x 0))'")(
        Runner.start
    )
    assert (sort, is_program) == ("formula", True)


def test_a_plug_in_that_fails_as_it_loads_is_the_students_fault(runner):
    with pytest.raises(SubmissionError, match="ZeroDivisionError"):
        runner(plugin="1 / 0")(Runner.start)


def test_a_submission_keeps_its_files_in_its_own_folders(runner, tmp_path):
    runner(plugin=SOLVES)
    assert os.path.samefile(".", tmp_path / "work")
    assert tempfile.gettempdir() == os.environ["TMPDIR"] == str(tmp_path)


def test_each_right_answer_to_a_task_counts_once_for_the_format(runner):
    ask = runner("cat answer")
    for _ in range(2):
        outcome, format_faults = ask(Runner.solve, TASK)
        assert (outcome.task, outcome.is_right, format_faults) == (TASK, True, [""])
        assert 0 < outcome.seconds < 60


def test_a_wrong_answer_does_not_count_for_the_format(runner):
    outcome, format_faults = runner("sed 's/.$/1/' answer")(Runner.solve, TASK)
    assert (outcome.finding.fault, format_faults) == ("wrong answer", [])


def test_a_program_cannot_rely_on_the_order_of_the_clues(runner, tmp_path):
    runner("cat >given")(Runner.solve, TASK)
    given, in_order = (tmp_path / "work/given").read_text(), ks.dumps(ks.load(SIX))
    assert given != in_order
    assert sorted(given.splitlines()) == sorted(in_order.splitlines())


def test_each_right_answer_to_a_trap_counts_once_for_the_format(runner):
    runner.traps = [TASK] * 3
    ask = runner("if [ -e tidy ]; then cat answer; else tr ' ' , <answer; fi; touch tidy")
    ask(Runner.start)
    os.remove("tidy")
    audit, format_faults = ask(Runner.audit)
    assert audit.status == "passed"
    assert [fault == "" for fault in format_faults] == [True, True, False]


def test_the_audit_has_the_exams_seed_and_rules_and_reports_its_progress(runner):
    audit, format_faults = runner(plugin=SOLVES, all_rules=True)(Runner.audit)
    assert (audit.status, format_faults, runner.asked) == ("passed", ["", ""], (True, 5))
    assert runner.progress


@pytest.mark.parametrize(
    ("body", "puzzle", "reaches_it"),
    [
        ("raise MemoryError", PUZZLE, True),
        ("raise MemoryError", TWO_SOLUTIONS.puzzle, False),
        ("raise ValueError", PUZZLE, False),
        (f"return {ANSWER}", PUZZLE, False),
    ],
    ids=["a limit", "another trap", "a crash", "right"],
)
def test_one_trap_can_be_tried_again(runner, body, puzzle, reaches_it):
    ask = runner(plugin=f"def solve(puzzle): {body}", all_rules=True)
    assert (ask(Runner.reaches_a_limit, puzzle), runner.asked) == (reaches_it, (True, 5))


def test_a_cancel_is_no_finding(runner):
    ask = runner(plugin=SOLVES)
    ask(Runner.start)
    runner.cancel.set()
    with pytest.raises(UndecidedError):
        ask(Runner.solve, TASK)


def test_a_failure_of_this_machine_is_not_the_students(runner):
    def fills_the_disk(_):
        raise OSError(28, "No space left")

    with pytest.raises(InputError, match="this machine has failed: No space left") as caught:
        runner(plugin=SOLVES)(fills_the_disk)
    assert not isinstance(caught.value, SubmissionError)
