"""Combinations, matchings, fillings, tables and equations, each against trying everything."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakuro_smt.core.puzzle import cage_tables
from kakuro_smt.core.puzzle.arithmetic import alternatives, can_be_completed, within_reach
from kakuro_smt.core.puzzle.cage_tables import table_of
from kakuro_smt.core.puzzle.combinations import combinations, sum_range
from kakuro_smt.core.puzzle.domains import digits_of, domain_of
from kakuro_smt.core.puzzle.matching import revise_run
from kakuro_smt.core.puzzle.rules import AllDifferent, Arithmetic, operations
from kakuro_smt.fast.presolve.singles import usable_digits
from kakuro_smt.solvers.bfs import fillings
from kakuro_smt.web.views.groups import live_combinations

from ...small import (
    Unknown,
    cage,
    domains,
    fillings_of,
    keeps,
    random_domains,
    refuses_unknown,
    run,
    used_by,
)


@given(st.sampled_from("+-*/?"), st.integers(0, 40), st.integers(2, 4), st.booleans())
def test_cage_tables_list_every_filling(op, target, length, in_line):
    cells = tuple(range(2 if op in "-/" else length))
    cage = Arithmetic("", cells, op, target, ((0, 1),) * in_line)
    assert [*table_of(cage, 5).tuples] == [*fillings(cage, [31] * len(cells), 5, lambda: None)]


def test_combination_tables():
    assert [digits_of(digits) for digits in combinations(7, 3)] == [(1, 2, 4)]
    assert sum(len(combinations(t, n)) for t in range(46) for n in range(1, 10)) == 511


@pytest.mark.parametrize("size", [4, 9])
def test_the_combinations_of_a_length_span_its_range(size):
    for length in range(1, size + 1):
        totals = [total for total in range(50) if combinations(total, length, size)]
        assert sum_range(length, size) == (totals[0], totals[-1])
    assert combinations(10, size + 1, size) == ()


@pytest.mark.parametrize(
    ("placed", "usable"), [("-", "12345"), ("1", "2345"), ("2", "15"), ("125", "-"), ("23", None)]
)
def test_the_digits_that_go_with_those_placed(placed, usable):
    assert usable_digits(8, 3, *domains(placed)) == (usable and domains(usable)[0])


@pytest.mark.parametrize(("total", "length"), [(9, 1), (7, 2), (16, 2), (15, 3)])
def test_a_matching_finds_the_candidates_and_the_combinations_in_use(total, length):
    for cell_domains in random_domains(length, 9):
        found = fillings_of(run(total), cell_domains)
        assert revise_run(total, cell_domains) == used_by(found)
        assert set(live_combinations(total, cell_domains)) == set(map(domain_of, found))


@pytest.mark.parametrize(
    "rule",
    [
        run(7, 0, 1, 2),
        run(9, 0, 1),
        AllDifferent("row", (0, 1, 2)),
        cage(3, "?", 0),
        cage(4, "?", 0, 1),
        cage(0, "-", 0, 1),
        cage(0, "-", 0, 1, apart=((0, 1),)),
        cage(1, "/", 0, 1),
        cage(2, "/", 0, 1),
        cage(0, "*", 0, 1),
        cage(1, "*", 0, 1),
        cage(25, "*", 0, 1),
        cage(3, "+", 0, 1, 2),
        cage(15, "+", 0, 1, 2),
        cage(12, "?", 0, 1, 2, apart=((0, 2),)),
    ],
    ids=str,
)
def test_the_fillings_of_a_rule_and_its_table(rule):
    for cell_domains in random_domains(len(rule.cells), 5, samples=6):
        expected = fillings_of(rule, cell_domains)
        assert list(fillings(rule, cell_domains, 5, lambda: None)) == expected
        if isinstance(rule, Arithmetic):
            assert table_of(rule, 5).tuples_in(cell_domains) == expected
            assert table_of(rule, 5).revise(cell_domains) == used_by(expected)


@pytest.mark.parametrize(
    ("rule", "firsts"),
    [
        (run(7, 0, 1), [2, 3, 4, 5]),
        (run(4, 0, 1, 2), [1, 2]),
        (cage(7, "+", 0, 1), [2, 3, 4, 5]),
        (cage(4, "+", 0, 1, 2), [1, 2]),
        (cage(12, "*", 0, 1), [3, 4]),
        (cage(50, "*", 0, 1, 2), [2, 5]),
        (cage(0, "*", 0, 1), []),
    ],
)
def test_a_first_digit_that_puts_the_target_out_of_reach_is_given_up(rule, firsts):
    assert [digit for digit in range(1, 6) if within_reach(rule, [digit], 5)] == firsts


def test_an_unknown_rule_is_not_within_reach():
    with refuses_unknown("the search"):
        within_reach(Unknown(), [], 9)


@pytest.mark.parametrize(("limit", "listed"), [(8, False), (9, True)])
@pytest.mark.parametrize("name", ["TUPLE_LIMIT", "_PARTIAL_LIMIT"])
def test_a_cage_past_a_limit_has_no_table(monkeypatch, name, limit, listed):
    monkeypatch.setattr(cage_tables, name, limit)
    monkeypatch.setattr(cage_tables, "_table", cage_tables._table.__wrapped__)  # with no cache
    assert (table_of(cage(10, "+", 0, 1), 9) is not None) == listed


@pytest.mark.parametrize("op", "+*?")
@pytest.mark.parametrize("target", [0, 1, 7, 12, 15, 20])
def test_a_cages_equations_say_what_the_cage_says(op, target):
    rule = cage(target, op, 0, 1, 2)
    ways = alternatives(rule, 5)
    for digits in product(range(1, 6), repeat=3):
        met = [[sum(weights[d] for d in digits) == total for weights, total in way] for way in ways]
        assert any(map(all, met)) == keeps(rule, digits)


def test_a_product_is_one_equation_for_each_prime():
    twos, threes = ((0, 0, 1, 0, 2), 3), ((0, 0, 0, 1, 0), 1)
    assert alternatives(cage(24, "?", 0, 1, 2), 4) == [[twos, threes]]
    assert alternatives(cage(5, "?", 0, 1, 2), 4) == [[((0, 1, 2, 3, 4), 5)]]


def test_what_a_hidden_operator_may_be():
    assert ["".join(operations("?", length)) for length in (1, 2, 3)] == ["+", "+-*/", "+*"]


@pytest.mark.parametrize(
    ("rule", "digits", "possible"),
    [
        (run(7, 0, 1, 2), [1, 2], True),
        (run(7, 0, 1, 2), [2, 2], False),
        (run(7, 0, 1, 2), [3, 4], False),
        (cage(7, "+", 0, 1, 2), [2, 2], True),
    ],
)
def test_only_a_cage_may_repeat_a_digit(rule, digits, possible):
    assert can_be_completed(rule, digits, 9) is possible
