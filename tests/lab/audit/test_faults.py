"""Many failed traps become a few faults, each on a small puzzle and with its cause."""

from dataclasses import replace

import pytest

import kakuro_smt as ks
from kakuro_smt.lab.audit.boards import fitting, one_row, with_givens
from kakuro_smt.lab.audit.causes import Attempt
from kakuro_smt.lab.audit.faults import FaultFinder
from kakuro_smt.lab.audit.subjects import AnswerSubject, EncodingSubject
from kakuro_smt.lab.audit.traps import MANY_SOLUTIONS, trap_of
from kakuro_smt.lab.plugins.diagnosis import Finding
from kakuro_smt.lab.plugins.inputs import writer_for
from kakuro_smt.lab.plugins.mistakes import Cause
from kakuro_smt.lab.plugins.program import AnsweringProgram
from kakuro_smt.lab.plugins.running import Plugin
from kakuro_smt.lab.plugins.z3py import Z3pyEncoder

from .support import (
    FakeProgram,
    audit_on,
    cage,
    encoding,
    printed_answer,
    row,
    solve,
    solver,
    square,
)


def faults_of(*findings, rerun=None):
    """The faults of a solver that has these findings on one trap after another."""
    attempts = [Attempt(row(digit), finding) for digit, finding in enumerate(findings, 1)]
    known = {attempt.trap.puzzle: attempt for attempt in attempts}
    rerun = rerun or (lambda trap, subject, explain=False: known[trap.puzzle])
    return FaultFinder(solver(), attempts, rerun, lambda: None).faults()


def crash(line, cause=None):
    return Finding("crash", f"It crashed at {line}.\nMore words.", line=line, cause=cause)


def test_each_bug_is_reported_once_on_its_first_trap():
    faults = faults_of(None, crash(7), crash(8), crash(7), Finding("wrong answer", "Oh.", line=7))
    assert [fault.puzzle for fault in faults] == [fitting([[digit]]) for digit in (2, 3, 5)]
    assert (faults[0].cause, faults[0].is_cause_confirmed) == ("It crashed at 7.", False)


def test_a_crash_in_one_line_is_one_bug_in_whichever_topic():
    def rerun(trap, subject, explain=False):
        return Attempt(trap, crash(8))  # A part of the second trap would crash elsewhere.

    attempts = [Attempt(row(1), crash(7)), Attempt(row(1, 0, 2, topic="shapes"), crash(7))]
    assert len(FaultFinder(solver(), attempts, rerun, lambda: None).faults()) == 1


def test_at_most_five_faults_are_reported():
    assert [fault.line for fault in faults_of(*map(crash, range(1, 8)))] == [1, 2, 3, 4, 5]


def test_one_mistake_in_one_line_is_one_bug_whatever_it_leads_to():
    mistake = Cause("python logic", "Write And.", 3)
    findings = crash(7, mistake), Finding("too weak", "Oh.", cause=mistake)
    first, second = faults_of(*findings, crash(7, mistake._replace(line=4)))
    assert (first.cause, first.is_cause_confirmed) == ("Write And.", True)
    assert second.puzzle == fitting([[3]])


def test_two_broken_rules_are_two_faults_with_their_own_topics():
    subject = encoding("yield Distinct(digits)", "if len(digits) == 2: continue")
    wrong_sum = trap_of("sums", one_row([1, 2], 4))
    traps = [row(4, 4, topic="repeats"), row(5, 5, topic="repeats"), wrong_sum]
    repeat, total = audit_on(traps, subject).faults
    assert (repeat.topic, repeat.cause) == ("repeats", repeat.violations[0].text)
    assert (total.topic, total.violations[0].rule, total.input) == ("sums", "sum", "")
    assert repeat.digits == ((1, 1, 4), (2, 1, 4))


def test_each_topic_is_asked_which_constraint_is_too_strong():
    subject = encoding(
        "if run.clue:", "yield digits[0] != 4\n        yield digits[0] != 5\n        if 1:"
    )
    faults = audit_on([row(4), row(4, 2, topic="pairs"), row(5, topic="fives")], subject).faults
    assert [(fault.topic, fault.line) for fault in faults] == [("sums", 19), ("fives", 20)]
    assert faults[0].cause.startswith(f"{faults[0].constraints[0]}: ")


def test_a_bound_that_leaves_out_a_digit_is_named():
    subject = encoding("cell <= puzzle.size", "cell < puzzle.size")
    (fault,) = audit_on([cage(3, "+", (0, 0), (1, 0))], subject, sizes=3).faults
    assert fault.cause == "a bound is off by one: it leaves out the highest digit"
    assert (fault.fault, fault.line, fault.is_cause_confirmed) == ("too strong", 27, True)


def test_the_bounds_of_a_kakuro_encoding_are_asked_on_a_kakuro():
    subject = encoding("cell >= 1, cell <= 9", "cell > 1, cell < 9")
    (fault,) = audit_on([row(1), row(9)], subject).faults
    assert fault.cause.endswith("it leaves out the highest digit and the lowest digit")


def test_the_bounds_are_asked_at_a_size_that_the_audit_allows():
    subject = encoding("cell <= puzzle.size", "cell <= 4")
    (fault,) = audit_on([cage(3, "+", (0, 0), (1, 0), size=5)], subject, sizes=5).faults
    assert fault.cause.endswith("it leaves out the highest digit")


@pytest.mark.parametrize("error", [ValueError, ks.UndecidedError])
def test_a_fault_is_reported_although_the_bounds_cannot_be_asked(error):
    def encode(puzzle, cells):
        if puzzle.size != 3:
            raise error("It takes size 3 only.")
        return False

    subject = EncodingSubject(Z3pyEncoder(Plugin(encode, "encode")))
    (fault,) = audit_on([cage(3, "+", (0, 0), (1, 0))], subject).faults
    assert (fault.fault, fault.is_cause_confirmed) == ("too strong", False)


def without_fours(puzzle):
    grid = solve(puzzle)
    return None if 4 in grid.values() else grid


def test_a_kakuro_is_cut_down_to_the_region_that_shows_the_fault():
    (fault,) = audit_on([row(1, 2, 0, 3, 4)], solver(without_fours)).faults
    assert (fault.fault, fault.topic, fault.puzzle) == ("no answer", "sums", fitting([[3, 4]]))
    assert fault.digits == ((1, 1, 3), (2, 1, 4))


def test_a_kenken_is_cut_down_to_the_cage_that_shows_the_fault():
    def without_products(puzzle):
        return None if any(each.op == "*" for each in puzzle.cages) else solve(puzzle)

    total, product = ks.Cage(3, "+", ((0, 0), (1, 0))), ks.Cage(2, "*", ((1, 2), (2, 2)))
    trap = trap_of("cages", with_givens(square(3), [total, product]))
    (fault,) = audit_on([trap], solver(without_products)).faults
    assert (fault.topic, fault.puzzle) == ("cages", with_givens(square(3), [product]))


TWO_REGIONS = fitting([[1, 0, 4]])


@pytest.mark.parametrize(
    "trap",
    [
        trap_of(MANY_SOLUTIONS, TWO_REGIONS),
        trap_of("givens", replace(TWO_REGIONS, givens=((1, 1, 1),))),
        trap_of("no clue", replace(TWO_REGIONS, clues=TWO_REGIONS.clues[1:])),
        trap_of("margins", fitting([[0, 4, 0]])),
    ],
)
def test_a_puzzle_stays_whole_if_its_parts_would_test_something_else(trap):
    assert audit_on([trap], solver(without_fours)).faults[0].puzzle == trap.puzzle


def test_a_part_with_another_fault_does_not_stand_for_the_whole():
    def solve_wrongly(puzzle):
        return {} if len(puzzle.cells) == 1 else None

    (fault,) = audit_on([row(1, 0, 4)], solver(solve_wrongly)).faults
    assert (fault.fault, fault.puzzle) == ("no answer", TWO_REGIONS)


def test_code_that_has_reached_a_limit_is_not_run_again():
    def rerun(trap, subject, explain=False):
        pytest.fail("That would take as long again.")

    attempts = [Attempt(row(1, 0, 4), Finding("limit", "Too slow."))]
    (fault,) = FaultFinder(solver(), attempts, rerun, lambda: None).faults()
    assert (fault.fault, fault.puzzle) == ("limit", TWO_REGIONS)


@pytest.mark.parametrize("second_time", [None, crash(7)])
def test_a_fault_stands_if_it_does_not_show_again(second_time):
    def rerun(trap, subject, explain=False):
        return Attempt(trap, second_time, is_decided=bool(second_time))

    (fault,) = faults_of(Finding("too strong", "Oh."), rerun=rerun)
    assert (fault.fault, "swapped" in fault.cause) == ("too strong", False)


def solve_swapped(puzzle):
    return {(y, x): digit for (x, y), digit in solve(puzzle).items()}


def test_swapped_coordinates_are_one_fault():
    (fault,) = audit_on([row(1), row(1, 2), row(3, 4, 5)], solver(solve_swapped)).faults
    assert (fault.cause.startswith("x and y are swapped"), fault.puzzle) == (
        True,
        fitting([[1, 2]]),
    )


def test_an_encoding_may_have_swapped_coordinates_too():
    subject = encoding("cells[place] for place in run", "cells[place[::-1]] for place in run")
    (fault,) = audit_on([row(1, 2)], subject).faults
    assert fault.cause.startswith("x and y are swapped")


def test_a_swap_is_not_blamed_if_it_would_spoil_a_trap_that_passed():
    subject = solver(lambda puzzle: (solve_swapped if len(puzzle.cells) == 3 else solve)(puzzle))
    (fault,) = audit_on([row(1, 2), row(3, 4, 5)], subject).faults
    assert not fault.is_cause_confirmed


@pytest.mark.parametrize(("spoilt", "is_blamed"), [(40, False), (41, True)])
def test_a_swap_is_confirmed_on_the_first_forty_traps(spoilt, is_blamed):
    traps = [row(1)._replace(topic=number) for number in range(1, 42)]
    attempts = [Attempt(trap, crash(7) if trap.topic == 1 else None) for trap in traps]

    def rerun(trap, subject, explain=False):
        return Attempt(trap, crash(7) if trap.topic == spoilt else None)

    (fault,) = FaultFinder(solver(), attempts, rerun, lambda: None).faults()
    assert fault.is_cause_confirmed == is_blamed


def program(respond):
    return AnswerSubject(AnsweringProgram(FakeProgram(respond)))


def test_a_program_that_needs_its_lines_in_order_is_told_so_with_its_input():
    def in_order_only(text):
        return printed_answer(ks.loads(text)) if text == ks.dumps(ks.loads(text)) else "Lost."

    subject = program(in_order_only)
    (fault,) = audit_on([row(1, 2, 3, 4)], subject).faults
    assert fault.cause.startswith("the order of the lines")
    assert (fault.input, fault.output) == (subject.program.inputs[0], "Lost.")


def test_only_the_start_of_a_long_output_is_kept():
    (fault,) = audit_on([row(2, 3)], program(lambda text: "x" * 5000)).faults
    assert (fault.output, fault.is_cause_confirmed) == ("x" * 4000, False)


def test_the_input_of_a_fault_is_what_the_users_own_writer_made():
    own = FakeProgram(lambda text: "Lost.", writer_for(lambda puzzle: f"{puzzle.width} wide"))
    assert audit_on([row(2, 3)], AnswerSubject(AnsweringProgram(own))).faults[0].input == "3 wide"
