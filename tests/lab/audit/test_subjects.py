"""What passes one trap, and what fails it: for an encoding, for a solver and for a program."""

from dataclasses import replace

import pytest

import kakuro_smt as ks
from kakuro_smt.core.job import Job
from kakuro_smt.core.z3_solver import Session
from kakuro_smt.lab.audit import subjects
from kakuro_smt.lab.audit.boards import fitting
from kakuro_smt.lab.audit.subjects import AnswerSubject, EncodingSubject, TooHardError, with_lines
from kakuro_smt.lab.audit.traps import Trap, trap_of
from kakuro_smt.lab.plugins.program import AnsweringProgram
from kakuro_smt.lab.plugins.scripts import ProgramEncoder

from .support import FakeProgram, cage, encoding, printed_answer, row, solve, solver

NO_DISTINCT = "yield Distinct(digits)", "pass"
NO_NINE = "cell <= 9", "cell <= 8"
ZERO_FOR_NINE = "cell >= 1, cell <= 9", "cell >= 0, cell <= 8"
TWO_WAYS = trap_of("sums", ks.Kakuro(3, 1, frozenset(), (ks.Clue(0, 0, "h", 4),)))
"""Its solutions are 1 3 and 3 1."""
WITH_A_GIVEN = trap_of("givens", replace(fitting([[1, 2]]), givens=((1, 1, 1),)))


def digits_in(finding):
    return [digit for _, _, digit in finding.digits]


@pytest.fixture
def z3_gives_up(monkeypatch):
    """Makes Z3 give up on the checks with these numbers, counted from 1."""
    check, checks = Session.check, []

    def on(*numbers):
        def check_or_give_up(session, *arguments):
            checks.append(session)
            if len(checks) in numbers:
                raise ks.UndecidedError("z3 gave up")
            return check(session, *arguments)

        monkeypatch.setattr(Session, "check", check_or_give_up)

    return on


def test_a_right_encoding_passes_and_each_solvable_trap_is_a_right_answer():
    subject = encoding()
    assert [subject.attempt(trap, Job()) for trap in (row(4, 4), TWO_WAYS)] == [None, None]
    assert (subject.name, subject.format_faults) == ("encoding.py", [""])


@pytest.mark.parametrize(("trap", "model"), [(row(4, 4), [4, 4]), (TWO_WAYS, [2, 2])])
def test_one_wrong_model_is_too_weak_however_many_are_right(trap, model):
    subject = encoding(*NO_DISTINCT)
    finding = subject.attempt(trap, Job())
    assert (finding.fault, digits_in(finding), subject.format_faults) == ("too weak", model, [])


@pytest.mark.parametrize(("order", "missed"), [("<=", [3, 1]), (">=", [1, 3])])
def test_one_missed_solution_is_too_strong(order, missed):
    subject = encoding("Distinct(digits)", f"Distinct(digits), digits[0] {order} digits[-1]")
    finding = subject.attempt(TWO_WAYS, Job())
    assert (finding.fault, digits_in(finding), finding.constraints) == ("too strong", missed, ())
    assert "rules out a solution" in finding.message


def test_the_guilty_constraint_is_found_on_request():
    finding = encoding(*NO_NINE).attempt(row(9), Job(), explain=True)
    assert (finding.fault, finding.line, len(finding.constraints)) == ("too strong", 15, 1)


def test_an_encoding_with_both_faults_is_called_too_weak_as_by_check():
    subject = encoding("Distinct(digits)", "digits[0] == digits[-1]")
    assert subject.attempt(TWO_WAYS, Job()).fault == "too weak"


def test_a_model_that_a_trap_does_not_list_may_be_right():
    trap = Trap("sums", TWO_WAYS.puzzle, ([1, 3],), may_have_more=True)
    assert encoding().attempt(trap, Job()) is None
    assert encoding("cell >= 1", "cell >= 2").attempt(trap, Job()).fault == "too strong"


@pytest.mark.parametrize(
    ("allowed", "shown"),
    [("0", 0), ("10", 10), ("0, -1", -1), ("10, 11", 11), ("0, 10, 11", 11), ("-1, 0, 10", -1)],
)
def test_the_digit_that_is_furthest_out_of_range_is_shown(allowed, shown):
    """So a missing bound is not taken for one that is off by one."""
    free_cell = trap_of("bounds", ks.Kakuro(2, 1, frozenset({(0, 0)}), ()))
    bounds = "And(cell >= 1, cell <= 9)"
    subject = encoding(bounds, f"Or({bounds}, *[cell == digit for digit in [{allowed}]])")
    assert digits_in(subject.attempt(free_cell, Job())) == [shown]


@pytest.mark.parametrize(
    ("bug", "trap", "fault"),
    [
        ((), row(1, 9), None),
        (NO_DISTINCT, row(4, 4), "too weak"),
        (("cell >= 1", "cell >= 0"), trap_of("bounds", ks.loads("2 1\n0 0 h 0\n")), "too weak"),
        (("cell <= 9", "cell <= 10"), trap_of("bounds", ks.loads("2 1\n0 0 h 10\n")), "too weak"),
        (NO_NINE, row(1, 9), "too strong"),
    ],
)
def test_the_second_try_gives_the_same_verdict(z3_gives_up, bug, trap, fault):
    z3_gives_up(1)
    finding = encoding(*bug).attempt(trap, Job())
    assert (finding and finding.fault) == fault


def test_the_second_try_has_more_effort_and_then_the_trap_is_undecided(monkeypatch):
    monkeypatch.setattr(subjects, "_EFFORT", 1)
    assert encoding().attempt(TWO_WAYS, Job()) is None
    monkeypatch.setattr(subjects, "_SECOND_EFFORT", 1)
    with pytest.raises(TooHardError):
        encoding().attempt(TWO_WAYS, Job())


def test_z3_is_limited_in_steps_so_that_every_machine_gives_the_same_verdict(efforts_in_vain):
    with pytest.raises(TooHardError):
        encoding().attempt(row(5), Job())
    assert efforts_in_vain == [500_000, 20 * 500_000]


def test_the_second_try_offers_z3_each_digit_as_a_case(z3_gives_up, monkeypatch):
    add, added = Session.add, []

    def add_and_note(session, commands):
        added.extend(commands := list(commands))
        add(session, commands)

    monkeypatch.setattr(Session, "add", add_and_note)
    z3_gives_up(1)
    encoding().attempt(row(5), Job())
    digits = " ".join(f"(= c_1_1 {digit})" for digit in range(1, 10))
    assert f"(assert (or (< c_1_1 1) {digits} (> c_1_1 9)))" in added


def test_the_first_try_is_enough_for_an_easy_trap(monkeypatch):
    monkeypatch.setattr(subjects, "_SECOND_EFFORT", 1)
    assert encoding().attempt(TWO_WAYS, Job()) is None


@pytest.mark.parametrize("digit", [1, 9])
def test_a_wrong_model_within_range_is_not_replaced_by_one_outside(monkeypatch, digit):
    """So a missing bound does not hide another bug."""
    models = iter([[digit, digit], [-5, 20]])
    monkeypatch.setattr(Session, "check", lambda session: next(models))
    assert digits_in(encoding().attempt(row(digit, digit), Job())) == [digit, digit]


def test_it_is_no_pass_if_z3_gives_up_on_the_wrong_models(z3_gives_up):
    z3_gives_up(2, 4)  # The checks 1 and 3 accept the solution.
    with pytest.raises(TooHardError):
        encoding().attempt(row(1, 2), Job())


def test_a_missed_solution_stands_if_z3_then_gives_up(z3_gives_up):
    z3_gives_up(2, 3, 4)
    assert encoding(*NO_NINE).attempt(row(9), Job()).fault == "too strong"


def test_a_wrong_model_stands_if_z3_then_gives_up(z3_gives_up):
    z3_gives_up(2, 3, 4)
    finding = encoding(*ZERO_FOR_NINE).attempt(trap_of("", ks.loads("2 1\n0 0 h 0\n")), Job())
    assert digits_in(finding) == [0]


def test_a_time_limit_is_the_fault_of_the_encoding_and_not_of_z3():
    with pytest.raises(ks.UndecidedError, match="time limit"):
        encoding().attempt(row(1, 2), Job(timeout=0))


@pytest.mark.parametrize(
    ("bug", "trap", "fault"),
    [
        ((), row(1, 9), None),
        ((), row(4, 4), None),
        (NO_DISTINCT, row(4, 4), "too weak"),
        (NO_NINE, row(1, 9), "too strong"),
    ],
)
def test_a_large_puzzle_is_judged_by_one_model(bug, trap, fault):
    finding = encoding(*bug).solve(trap, Job())
    assert (finding and finding.fault) == fault


@pytest.mark.parametrize(
    ("bounds", "digits"),
    [
        ("cell >= 1, cell <= 8", range(1, 9)),
        ("cell == cell", range(-1, 12)),
        ("cell >= 1, cells[1, 1] <= 5", range(1, 6)),
    ],
)
def test_the_digits_allowed_are_those_of_the_first_cells_bounds_alone(bounds, digits):
    subject = encoding("cell >= 1, cell <= 9", bounds)
    assert subject.digits_allowed(fitting([[1, 2], [3, 4]]), Job()) == set(digits)


@pytest.mark.parametrize(
    ("function", "trap", "fault"),
    [
        (solve, row(1, 2), None),
        (solve, row(4, 4), None),
        (lambda puzzle: {(1, 0): 1, (2, 0): 3}, TWO_WAYS, None),
        (lambda puzzle: {(1, 0): 3, (2, 0): 1}, TWO_WAYS, None),
        (lambda puzzle: None, row(1, 2), "no answer"),
        (lambda puzzle: {(1, 1): 2, (2, 1): 1}, row(1, 2), "wrong answer"),
        (lambda puzzle: {(1, 1): 4, (2, 1): 4}, row(4, 4), "wrong answer"),
    ],
)
def test_a_solver_must_give_any_solution_or_none_if_there_is_none(function, trap, fault):
    subject = solver(function)
    finding = subject.attempt(trap, Job())
    assert (finding and finding.fault) == fault
    assert subject.format_faults == ([""] if trap.solutions and not fault else [])
    assert subject.name == f"{function.__name__}()"


@pytest.mark.parametrize("output", ["sorry\n", "1 1 2\n2 1 1\n"])
def test_a_finding_keeps_what_the_program_printed(output):
    subject = AnswerSubject(AnsweringProgram(FakeProgram(lambda text: output)))
    assert subject.attempt(row(1, 2), Job()).output == output


@pytest.mark.parametrize(
    ("trap", "by_a_solver_program", "by_a_formula_program"),
    [
        (row(1, 2), True, True),
        (row(4, 4), False, True),
        (cage(4, "+", (0, 0), (1, 0)), True, True),  # A KenKen may have no solution.
        (TWO_WAYS, False, True),
        (WITH_A_GIVEN, False, False),  # A clue list cannot hold it.
    ],
)
def test_a_program_gets_only_what_its_assignment_promises(
    trap, by_a_solver_program, by_a_formula_program
):
    program = FakeProgram(str)
    assert AnswerSubject(AnsweringProgram(program)).takes(trap) == by_a_solver_program
    assert EncodingSubject(ProgramEncoder(program, None)).takes(trap) == by_a_formula_program
    assert solver().takes(trap) and encoding().takes(trap)


def test_the_lines_can_be_shuffled_and_put_in_order_again():
    program, trap = FakeProgram(lambda text: printed_answer(ks.loads(text))), row(1, 2, 3, 4)
    subject = AnswerSubject(AnsweringProgram(program))
    shuffled = with_lines(subject, shuffled=True)
    for each in subject, shuffled, with_lines(shuffled, shuffled=False):
        each.attempt(trap, Job())
    assert [text == ks.dumps(trap.puzzle) for text in program.inputs] == [True, False, True]
    assert subject.format_faults == [""] * 3
