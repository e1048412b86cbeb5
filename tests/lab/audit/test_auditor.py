"""How the outcomes of the traps become a verdict and counts. Most subjects here only pretend."""

import sys
import threading

import pytest

import kakuro_smt as ks
from kakuro_smt.core.errors import TimeLimitError
from kakuro_smt.lab.audit import decided
from kakuro_smt.lab.audit.auditor import Auditor, sample_for, samples_for, traps_for
from kakuro_smt.lab.audit.boards import fitting
from kakuro_smt.lab.audit.results import Form, Topic
from kakuro_smt.lab.audit.subjects import AnswerSubject, EncodingSubject, TooHardError
from kakuro_smt.lab.audit.traps import ORDINARY, trap_of
from kakuro_smt.lab.plugins.diagnosis import Finding
from kakuro_smt.lab.plugins.program import AnsweringProgram
from kakuro_smt.lab.plugins.running import PluginError
from kakuro_smt.lab.plugins.scripts import ProgramEncoder

from .support import FakeProgram, audit_on, cage, encoding, printed_answer, row, solver

TRAPS = [row(1, 2), row(3, 3, topic="repeats"), row(1, 2, 3), row(4, 5, 4, topic="repeats")]
WRONG, CRASH, SILENT = (Finding(fault, "oh") for fault in ("wrong answer", "crash", "no answer"))
GIVES_UP = TooHardError()


class Pretending(AnswerSubject):
    """On each trap, this subject has the outcome that it is told to: a finding or an exception."""

    def __init__(self, traps, *outcomes):
        self.outcomes = {trap.puzzle: outcome for trap, outcome in zip(traps, outcomes)}
        self.name, self.program, self.format_faults, self.jobs = "mine", None, [], []

    def swapped(self):
        return self

    def attempt(self, trap, job, explain=False):
        self.jobs.append(job)
        job.check()
        if isinstance(outcome := self.outcomes.get(trap.puzzle), BaseException):
            raise outcome
        self.format_faults += [] if outcome else [""]
        return outcome


def audit_of(*outcomes, traps=TRAPS, **options):
    return audit_on(traps, Pretending(traps, *outcomes), **options)


def count_tried(audit):
    passed = sum(topic.passed for topic in audit.topics)
    return passed + audit.failed.total() + audit.undecided.total()


def test_it_passes_if_every_trap_passes():
    audit = decided(audit_of())
    assert (audit.status, audit.faults, audit.sort, audit.form) == ("passed", (), "answer", None)
    assert audit.topics == (Topic("sums", 2, 2), Topic("repeats", 2, 2))
    assert (audit.failed, audit.undecided) == ({}, {})


def test_one_failed_trap_fails_the_audit_and_its_own_topic():
    audit = decided(audit_of(None, None, None, WRONG))
    assert (audit.status, [fault.topic for fault in audit.faults]) == ("failed", ["repeats"])
    assert audit.topics == (Topic("sums", 2, 2), Topic("repeats", 2, 1))
    assert (audit.failed, audit.undecided) == ({"repeats": 1}, {})


@pytest.mark.parametrize(
    ("outcomes", "undecided"),
    [([GIVES_UP], {"sums": 1}), ([None, *[GIVES_UP] * 3], {"sums": 1, "repeats": 2})],
)
def test_it_never_passes_if_z3_gave_up_on_one_trap_or_on_nearly_all(outcomes, undecided):
    audit = audit_of(*outcomes)
    assert (audit.status, audit.faults, audit.failed) == ("unknown", (), {})
    assert (audit.undecided, count_tried(audit)) == (undecided, 4)
    with pytest.raises(ks.UndecidedError, match=f"gave up on {sum(undecided.values())} of"):
        decided(audit)


def test_a_fault_counts_although_another_trap_is_undecided():
    audit = decided(audit_of(GIVES_UP, WRONG))
    assert (audit.status, audit.failed, audit.undecided) == ("failed", {"repeats": 1}, {"sums": 1})


@pytest.mark.parametrize(
    ("error", "fault", "line", "message"),
    [
        (TimeLimitError("too slow"), "limit", None, "mine gave no answer: too slow"),
        (MemoryError(), "limit", None, "mine ran out of memory"),
        (PluginError("mine.py", "KeyError", 7), "crash", 7, "mine.py, line 7: KeyError"),
        (ks.SolverError("it cannot start"), "crash", None, "it cannot start"),
    ],
)
def test_whatever_stops_the_code_is_a_fault(error, fault, line, message):
    (found,) = audit_of(None, error).faults
    assert (found.fault, found.line, found.message) == (fault, line, message)
    assert (found.topic, found.puzzle) == ("repeats", TRAPS[1].puzzle)


def test_a_limit_ends_the_audit_and_the_rest_do_not_pass():
    audit = audit_of(None, TimeLimitError("too slow"))
    assert audit.topics == (Topic("sums", 2, 1), Topic("repeats", 2, 0))
    assert (audit.failed, audit.undecided) == ({"repeats": 1}, {})
    assert "Tried 2 traps of up to 3 x 2 cells, 1 of them with no solution. 2 more" in audit.message


@pytest.mark.parametrize("all_rules", [False, True])
def test_the_report_says_what_was_tried(all_rules):
    tried, covered = audit_of(traps=TRAPS[:3], all_rules=all_rules, sizes=5).message.splitlines()
    optional = "runs without a clue, givens and impossible clues"
    advice = "" if all_rules else f" Add --all-rules to try {optional} too."
    assert tried == f"Tried 3 traps of up to 4 x 2 cells, 1 of them with no solution.{advice}"
    assert "5 of the 64 clues" in covered


def test_each_trap_has_the_limits_anew_without_our_own_memory():
    subject = Pretending(TRAPS)
    assert audit_on(TRAPS, subject, timeout=500, memory=15).status == "passed"
    assert [(job.timeout, job.memory) for job in set(subject.jobs)] == [(500, 15)] * 4


@pytest.mark.parametrize("outcome", [None, GIVES_UP])
def test_to_cancel_an_audit_is_no_fault_of_the_code(outcome):
    cancel, subject = threading.Event(), Pretending(TRAPS)

    def attempt(trap, job, explain=False):
        cancel.set()
        if outcome:
            raise outcome
        job.check()

    subject.attempt = attempt
    with pytest.raises(ks.UndecidedError, match="cancelled"):
        audit_on(TRAPS, subject, cancel=cancel)


def test_without_a_memory_limit_it_needs_no_psutil_which_a_browser_lacks(monkeypatch):
    monkeypatch.setitem(sys.modules, "psutil", None)
    assert audit_of().status == "passed"


def test_a_swap_is_not_blamed_if_z3_gives_up_on_it():
    subject = Pretending(TRAPS, WRONG)
    subject.swapped = lambda: Pretending(TRAPS, GIVES_UP)
    assert not audit_on(TRAPS, subject).faults[0].is_cause_confirmed


def test_progress_counts_the_traps():
    seen = []
    audit_of(WRONG, traps=TRAPS[:2], progress=seen.append)
    assert seen[:3] == [("prepare", 0, 0), ("audit", 0, 2), ("audit", 1, 2)]
    assert {each.stage for each in seen[3:]} == {"looking for the cause"}


TINY = [row(digit) for digit in range(1, 8)]
ORDINARY_OF_THREE_SHAPES = [
    trap_of(ORDINARY, fitting(rows)) for rows in ([[1, 2]], [[1, 2, 3]], [[1, 2], [3, 4]])
]


@pytest.mark.parametrize(
    ("tiny", "ordinary", "tried"),
    [
        ([CRASH, SILENT, CRASH, SILENT, CRASH], [CRASH, SILENT, CRASH], 5),
        ([CRASH] * 4, [CRASH] * 3, 10),
        ([None, *[CRASH] * 6], [CRASH] * 3, 10),
        ([WRONG, *[CRASH] * 6], [CRASH] * 3, 10),
        ([CRASH] * 7, [None, CRASH, CRASH], 10),
        ([CRASH] * 7, [CRASH, WRONG, CRASH], 10),
        ([CRASH] * 7, [CRASH, CRASH, GIVES_UP], 10),
    ],
)
def test_it_stops_only_if_five_traps_and_every_ordinary_shape_give_nothing(tiny, ordinary, tried):
    outcomes = [*tiny, *[None] * (len(TINY) - len(tiny)), *ordinary]
    audit = audit_of(*outcomes, traps=TINY + ORDINARY_OF_THREE_SHAPES)
    assert (audit.status, count_tried(audit)) == ("failed", tried)


@pytest.mark.parametrize(("outcome", "tried"), [(None, 6), (CRASH, 5)])
def test_to_say_nothing_where_there_is_no_solution_does_not_show_that_it_works(outcome, tried):
    traps = [row(4, 4), *TINY, *ORDINARY_OF_THREE_SHAPES]
    assert count_tried(audit_of(outcome, *[SILENT] * 10, traps=traps)) == tried


def test_each_right_answer_counts_once_for_the_form():
    traps = TINY + ORDINARY_OF_THREE_SHAPES
    subject = Pretending(traps, *[CRASH] * 7)
    subject.format_faults.append("from an earlier run")
    assert len(list(Auditor(subject, "kakuro").attempts(traps))) == 10
    assert subject.format_faults == [""] * 3


def program_with(respond):
    return AnswerSubject(AnsweringProgram(FakeProgram(lambda text: respond(ks.loads(text)))))


def test_right_answers_in_another_form_pass_and_are_counted():
    def respond(puzzle):
        return printed_answer(puzzle, "," if len(puzzle.cells) == 2 else " ")

    audit = audit_on([row(1), row(1, 2), row(1, 2, 3)], program_with(respond))
    assert (audit.status, audit.form[:2], bool(audit.form.fault)) == ("passed", (3, 2), True)


def test_the_search_for_a_cause_does_not_count_for_the_form():
    subject = program_with(lambda puzzle: printed_answer(puzzle) * (len(puzzle.cells) == 1))
    assert audit_on([row(1), row(1, 2)], subject).form == Form(answers=1, in_form=1, fault="")


def test_only_a_program_with_a_right_answer_has_a_form():
    assert audit_on([row(1, 2)], program_with(lambda puzzle: "")).form is None
    assert audit_on([row(1, 2)], solver()).form is None


def test_a_program_gets_the_lines_in_another_order():
    subject, trap = program_with(printed_answer), row(1, 2, 3, 4)
    audit_on([trap], subject)
    (given,) = subject.program.inputs
    assert (ks.loads(given), given != ks.dumps(trap.puzzle)) == (trap.puzzle, True)


def kenken_formula(text):
    """It takes size 3 only, and names a cell by its column first."""
    puzzle = ks.loads(text)
    return ks.to_smt2(puzzle, "int").replace("c_", "v") if puzzle.size == 3 else "sorry"


def test_the_names_are_learnt_on_a_puzzle_that_tells_rows_from_columns():
    """The first trap is its own mirror image, so rows would fit it as well as columns."""
    program = FakeProgram(kenken_formula)
    traps = [cage(3, "+", (0, 0), (1, 0)), trap_of("cages", sample_for("kenken", 3))]
    audit = audit_on(traps, EncodingSubject(ProgramEncoder(program, None)), sizes=(3, 4, 5))
    assert (audit.status, audit.sort, audit.form) == ("passed", "formula", None)
    assert [ks.loads(text).size for text in program.inputs] == [4, 3, 3, 3]


@pytest.mark.parametrize(
    ("trap", "sizes", "sample"),
    [(row(1), 5, sample_for("kakuro")), (cage(3, "+", (0, 0), (1, 0)), 3, sample_for("kenken", 3))],
)
def test_the_names_are_learnt_on_a_puzzle_of_the_kind_and_size_asked_for(trap, sizes, sample):
    program = FakeProgram(lambda text: ks.to_smt2(ks.loads(text), "int"))
    audit_on([trap], EncodingSubject(ProgramEncoder(program, None)), sizes=sizes)
    assert list(map(ks.loads, program.inputs)) == [sample, trap.puzzle]


def test_there_is_a_sample_of_each_size():
    assert [puzzle.size for puzzle in samples_for("kenken")] == [4, 3, 5, 6, 7, 8, 9]
    assert samples_for("kakuro", 24) == [sample_for("kakuro")]
    assert isinstance(sample_for("kakuro"), ks.Kakuro)


def test_the_traps_depend_on_the_subject_and_the_options():
    of_a_formula = Auditor(encoding(), "kenken", sizes=3).traps()
    assert of_a_formula == list(traps_for("kenken", False, 0, (3,), for_formula=True))
    of_a_solver = Auditor(solver(), "kenken", sizes=3).traps(all_rules=True, seed=1)
    assert of_a_solver == list(traps_for("kenken", True, 1, (3,)))


def test_a_kakuro_cannot_be_as_small_as_a_kenken():
    with pytest.raises(ks.InputError, match="from 5 up"):
        traps_for("kakuro", False, 0, (4,))


def test_another_kind_of_puzzle_is_refused():
    with pytest.raises(ks.InputError, match="kind 'sudoku'"):
        Auditor(solver(), "sudoku")


def test_code_for_one_size_is_told_of_the_option():
    traps = [cage(3, "+", (0, 0), (1, 0), size=size) for size in (3, 4, 5)]
    assert audit_of(CRASH, None, CRASH, traps=traps).message.endswith("with --sizes 4.")
