"""A cause is named only if all the traps bear it out."""

import pytest

import kakuro_smt as ks
from kakuro_smt.core.puzzle.verifier import violations
from kakuro_smt.lab.audit.boards import one_row, transposed, with_givens
from kakuro_smt.lab.audit.causes import Attempt, Bounds, broken_rule, cause_of
from kakuro_smt.lab.audit.traps import MANY_SOLUTIONS, Trap, trap_of
from kakuro_smt.lab.plugins.diagnosis import Finding, with_cells

from .support import cage, row, square

OFF_BY_ONE = "a bound is off by one: it "


def accepted(puzzle, digits):
    """The code has given these wrong digits."""
    entries = with_cells(puzzle, digits)
    finding = Finding("too weak", "", entries, tuple(violations(puzzle, entries)))
    return Attempt(Trap("", puzzle, ()), finding)


def accepted_run(total, *digits):
    return accepted(one_row(digits, total), digits)


def accepted_pair(target, op, low):
    """The cage holds `low` and the digit after it, on a board of size 9."""
    puzzle = with_givens(square(9), [ks.Cage(target, op, ((low - 1, 0), (low, 0)))])
    return accepted(puzzle, list(square(9).values()))


def accepted_digit(digit):
    return accepted(ks.Kakuro(2, 1, frozenset({(0, 0)}), ()), [digit])


def missed(trap, fault="too strong"):
    return Attempt(trap, Finding(fault, ""))


def passed(trap):
    return Attempt(trap, None)


def cause(*attempts, bounds=None):
    """The kind and the text of the cause that is named for the first attempt."""
    found = cause_of(attempts[0].trap, attempts[0].finding, attempts, bounds)
    return found and (found.kind, found.text)


@pytest.mark.parametrize(
    ("attempt", "rule"),
    [
        (accepted_run(8, 4, 4), "repeat"),
        (accepted_run(8, 4, 5), "+"),
        (accepted_pair(7, "*", 2), "*"),
        (accepted_digit(0), "range"),
        (missed(row(1)), ""),
    ],
)
def test_the_broken_rule_of_a_sum_or_cage_is_its_operator(attempt, rule):
    assert broken_rule(attempt.trap, attempt.finding) == rule


def test_a_quotient_is_rounded_only_if_each_is_less_than_one_away():
    rounded = accepted_pair(2, "/", 2), accepted_pair(1, "/", 4), accepted_pair(9, "+", 1)
    assert cause(*rounded) == ("rounding", "a rounded quotient: 3 / 2 counts as 2")
    assert cause(*rounded, accepted_pair(3, "/", 1)) is None


@pytest.mark.parametrize(
    ("attempts", "text"),
    [
        ([accepted_run(1, 9, 8)], "17 counts as 1, as it does modulo 16"),
        (
            [accepted(transposed(one_row([9, 8], 1)), [9, 8])],
            "17 counts as 1, as it does modulo 16",
        ),
        ([accepted_run(1, 9, 8), accepted_run(3, 9, 2)], "17 counts as 1, as it does modulo 8"),
        (
            [accepted_pair(24, "*", 8), accepted_pair(9, "+", 1)],
            "72 counts as 24, as it does modulo 16",
        ),
        ([accepted_run(1, 9, 8), accepted_run(7, 9, 2)], None),  # No one computes in two bits.
        ([accepted_pair(8, "-", 8)], None),  # A difference does not overflow.
    ],
)
def test_overflow_is_wrong_by_multiples_of_a_power_of_two(attempts, text):
    assert cause(*attempts) == (text and ("overflow", f"overflow: {text}"))


@pytest.mark.parametrize(
    ("digits", "allowed"),
    [
        ([0], "0"),
        ([10], "the digit after the highest"),
        ([10, 0], "0 and the digit after the highest"),
        ([0, -1], None),
        ([10, 11], None),
    ],
)
def test_a_bound_is_off_by_one_only_if_no_digit_is_further_out(digits, allowed):
    expected = allowed and ("bound", f"{OFF_BY_ONE}allows {allowed}")
    assert cause(*map(accepted_digit, digits), accepted_run(8, 4, 4)) == expected


def test_the_lowest_and_the_highest_digit_are_within_the_bounds():
    assert cause(accepted(one_row([1, 9, 5], 15), [1, 9, 0])) == ("bound", f"{OFF_BY_ONE}allows 0")


@pytest.mark.parametrize(
    ("allowed", "left_out"),
    [
        ({1, 2, 3}, "the highest digit"),
        ({2, 3, 4}, "the lowest digit"),
        ({2, 3}, "the highest digit and the lowest digit"),
        ({2}, "the lowest digit"),
        ({1, 2}, None),
        ({1, 2, 3, 4}, None),
    ],
)
def test_the_bounds_of_an_encoding_show_a_digit_that_is_left_out(allowed, left_out):
    found = cause(missed(cage(3, "+", (0, 0), (1, 0))), bounds=Bounds(allowed, largest=4))
    assert found == (left_out and ("bound", f"{OFF_BY_ONE}leaves out {left_out}"))


def test_a_solver_leaves_a_digit_out_if_it_misses_just_the_puzzles_that_need_it():
    needs_nine = [missed(row(9, 2), "no answer"), missed(row(9), "no answer")]
    others = [passed(row(1, 2)), passed(row(9, 9))]
    assert cause(*needs_nine, *others) == ("bound", f"{OFF_BY_ONE}leaves out the highest digit")
    assert cause(*needs_nine, passed(row(9, 3))) is None
    assert cause(*needs_nine, missed(row(3), "no answer")) is None


def pair_with_larger(end, target, op):
    """In the top row of `square`, the digits rise. In the next, a 3 comes before a 1."""
    return cage(target, op, *(((1, 1), (2, 1)) if end == "first" else ((0, 0), (1, 0))))


TARGETS = {"first": {"-": 2, "/": 3}, "second": {"-": 1, "/": 2}}
"""These are the right targets for the pairs 3 1 and 1 2."""


@pytest.mark.parametrize(("works", "fails"), [("first", "second"), ("second", "first")])
@pytest.mark.parametrize(("op", "other_op"), [("-", "/"), ("/", "-")])
def test_a_cage_may_work_in_one_order_only(op, other_op, works, fails):
    right, wrong = (pair_with_larger(end, TARGETS[end][op], op) for end in (works, fails))
    other_operator = pair_with_larger(fails, TARGETS[fails][other_op], other_op)
    unsolvable = pair_with_larger(fails, 7, op)
    text = f"one order only: a '{op}' cage works only if its {works} cell is the larger"
    others = passed(right), passed(other_operator), passed(unsolvable)
    assert cause(missed(wrong), *others) == ("one order", text)
    assert cause(missed(wrong), missed(right)) is None


def test_only_a_lone_difference_or_quotient_is_blamed_on_its_order():
    falling, rising = pair_with_larger("first", 4, "+"), pair_with_larger("second", 3, "+")
    assert cause(missed(falling), passed(rising)) is None
    cages = ks.Cage(1, "-", ((0, 0), (1, 0))), ks.Cage(5, "+", ((0, 1), (1, 1)))
    two_cages = trap_of("", with_givens(square(3), cages))
    assert cause(missed(two_cages), passed(pair_with_larger("first", 2, "-"))) is None


@pytest.mark.parametrize("fault", ["too strong", "limit"])
def test_code_that_fails_only_on_very_many_solutions_lists_them(fault):
    many = missed(row(2, 3, topic=MANY_SOLUTIONS), fault)
    assert cause(many, passed(row(2)))[0] == "listing"
    assert cause(many, missed(row(2))) is None
    assert cause(missed(row(2, 3), fault), passed(row(2))) is None
    assert cause(missed(many.trap, "crash")) is None
