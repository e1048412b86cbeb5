"""A list of cages is read in the one way that covers its square, or else it is refused."""

import json

import pytest

import kakuro_smt as ks
from kakuro_smt.inputs.loading import read_all

from .reading import CAGES, THREE, read, refusal

PAIRS = "3 + 0 0 0 1\n3 / 0 2 1 2\n1 - 1 0 2 0\n6 * 1 1 2 1 2 2\n"
TWO = ks.KenKen(2, (ks.Cage(1, "g", ((0, 0),)), ks.Cage(5, "+", ((1, 0), (0, 1), (1, 1)))))
ROW_SUMS = "".join(f"10{{op}} A{row} B{row} C{row} D{row}\n" for row in (1, 2, 3, 4))
NOT_SQUARE = "the board is not square: a KenKen is, and no other Calcudoku is read"


@pytest.mark.parametrize(
    "text",
    [
        "3+ A0 B0\n3/ C0 C1\n1- A1 A2\n6x B1 B2 C2",
        "3+ 1 2\n3/ 3 6\n1- 4 7\n6x 5 8 9",
        "3+ 11 12\n3/ 13 23\n1- 21 31\n6x 22 32 33",
        "# cells are (x,y)\n3+ 11 21\n3/ 31 32\n1- 12 13\n6x 22 23 33",
        "3 + 2 0 0 0 1\n3 / 2 0 2 1 2\n1 - 2 1 0 2 0\n6 * 3 1 1 2 1 2 2",
        "# cells are (x,y)\n3 + 2 0 0 1 0\n3 / 2 2 0 2 1\n1 - 2 0 1 0 2\n6 * 3 1 1 1 2 2 2",
        "# x y value\n3 + 0 0 1 0\n3 / 2 0 2 1\n1 - 0 1 0 2\n6 * 1 1 1 2 2 2",
        "# cells are not (x,y)\n" + PAIRS,
        "# the cells of column\n# row is the first\n" + PAIRS,
        PAIRS.replace("3 +", "3.0 +").replace("1 -", "1.00 -"),
        "2024-01-05\n" + PAIRS,
        "Cage 12 34\n" + PAIRS,
        "A1 B1 = 3+\nC1 C2 = 3/\nA2 A3 = 1-\nB2 B3 C3 = 6x",
        "A1 B1: 3+\nC1 C2: 3/\nA2 A3: 1-\nB2 B3 C3: 6x",
        "- 3+ A1 B1\n- 3/ C1 C2\n- 1- A2 A3\n- 6x B2 B3 C3\n# see page 2\n# or 3\n",
        "Monday\nEasy\nBy me\nEnjoy\n1. 3+ A1 B1\n2. 3/ C1 C2\n3. 1- A2 A3\n4. 6x B2 B3 C3",
        "3 4\n" + PAIRS,
        "3 0,0 + 0,1\n3 0,2 / 1,2\n1 1,0 - 2,0\n6 1,1 * 2,1 * 2,2",
        "# mine\n3 4\n" + PAIRS,
        "3\n" + PAIRS.replace("1 - ", "3\n1 - "),
        "3+ A1 B1\n3/ C1 C2\n\n1- A2 A3\n6x B2 B3 C3",
    ],
)
def test_a_spelling_of_the_same_puzzle(text):
    assert read(text, "cages") == (THREE, ())


@pytest.mark.parametrize(
    "text",
    [
        "1 0\n5+ 1 2 3",
        "2\n1 0\n5+ 1 2 3",
        "A1: 1\nB1 A2 B2 5+",
        "1: A1\n5+ B1 A2 B2",
        "2\n1 0; 5+ 1 2 3;",
        "- 1 A1\n- 5+ B1 A2 B2",
        "1. 1 A1\n2. 5+ B1 A2 B2",
        "1+ 1\n5+ 2 3 4",
        "A1 1\nB1 A2 B2 5+",
        "0 0 +1\n0 1 1 0 1 1 +5",
    ],
)
def test_a_cage_of_one_cell_is_a_given_however_it_is_written(text):
    assert read(text, "cages") == (TWO, ())


def test_a_list_is_written_below_its_size_with_each_row_before_its_column():
    assert ks.dumps(THREE) == "3\n" + PAIRS


def test_a_bullet_that_most_lines_have_is_no_operator_of_a_line_without_one():
    text = "* 3+ A1 B1\n* 3/ C1 C2\n* 1- A2 A3\n* 6 B2 B3 C3"
    assert read(text)[1] == ("line 4 has no operator, so it may be any of the four",)


def test_a_sign_that_only_half_of_the_lines_have_is_an_operator():
    assert read("* 3+ A1 B1\n3/ C1 C2\n1- A2 A3\n* 6 B2 B3 C3") == (THREE, ())


def test_lists_with_an_empty_line_between_them_are_two_puzzles():
    assert [each.puzzle for each in read_all(f"{CAGES}\n1 A1\n5+ B1 A2 B2")] == [THREE, TWO]


def test_a_size_that_comes_again_starts_a_puzzle_unless_the_cages_belong_together():
    other = PAIRS.replace("6 *", "6 +")
    assert len(read_all(f"3\n{PAIRS}3\n{other}")) == 2


def test_a_line_that_may_be_a_size_does_not_hide_other_warnings():
    assert read("2 2\n3+ 0, 1\n1 3", "cages")[1] == (
        "line 2 has a stray ',', which is skipped",
        "line 1 is read as a cage, although it may be the size",
    )


def test_the_largest_kenken_may_have_its_size_again_before_its_last_cage():
    lines = [f"{(x + y) % 16 + 1} g {y} {x}" for y in range(16) for x in range(16)]
    assert len(read("\n".join(["16", *lines[:-1], "16", lines[-1]]), "cages")[0].cages) == 256


@pytest.mark.parametrize(("op", "is_killer"), [("+", True), ("?", True), ("*", False)])
def test_a_killer_sudoku_has_that_title_and_only_sums(op, is_killer):
    text = "Killer\n" + ROW_SUMS.format(op=op).replace("A1 B1", "A1\n7+ B1")
    if is_killer:
        assert refusal(text).startswith("line 1: this is a Killer Sudoku")
    else:
        assert read(text)[0].title == "Killer"


def test_a_killer_sudoku_may_have_a_given():
    text = "Killer\n" + ROW_SUMS.format(op="+").replace("10+ A1 B1", "1= A1\n9+ B1")
    assert refusal(text).startswith("line 1: this is a Killer Sudoku")


def test_a_colon_between_the_cells_of_a_cage_is_no_operator():
    puzzle = read("(0,0) (0,1): 3\n(1,0) (1:1): 2", "cages")[0]
    assert [cage.op for cage in puzzle.cages] == ["?", "?"]


def test_a_dash_beside_the_operator_of_a_large_cage_is_a_bullet_without_its_space():
    assert read("- + 3 A1 B1\n/ 3 C1 C2\n- 1 A2 A3\n-* 6 B2 B3 C3", "cages") == (THREE, ())


def test_no_killer_sudoku_has_the_size_2():
    assert read("Killer\n1 A1\n5+ B1 A2 B2")[0] == TWO


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3", "line 1: no cage follows the size; the file may be cut off"),
        ("2\n1 0 0\n2 0 1", "line 1: no line has an operator"),
        ("3\n+", "line 2: expected a target, an operator and cells, not '+'"),
        (
            "3\n3 + 0 0 0 1\n3 / 0 2 1\n1 - A2 A3",
            "line 3: each cell needs a row and a column, or each a name like B1",
        ),
        (
            "1 + A1\n3 / 0 2 1\n1 - A2 A3 1 2",
            "line 1: each cell needs a row and a column, or each a name like B1",
        ),
        ("3 2\n3+ A1 B1\n3+ A2 B2\n3+ C1 C2", f"line 1: {NOT_SQUARE}"),
        (
            "3\n3+ A1 B1\n3+ A2 B2\n3+ C1 C2",
            "line 4: the cell in row 2, column 0 is in no cage; a cell or a line is missing",
        ),
        (
            "3\n3+ A1 B1\n3+ A2 B2",
            "line 3: the cell in row 0, column 2 is in no cage; a cell or a line is missing",
        ),
        ("6+ A1 B1 C1", "line 1: row 0, column 2 is off the 2 x 2 board"),
        ("6+ A1 A2 A3", "line 1: row 2, column 0 is off the 2 x 2 board"),
        (
            "3+ A2 B2\n3+ A3 B3",
            "line 2: row 2, column 0 is off the 2 x 2 board",
        ),
        (
            "3\n3+ 0 1\n3/ 2 5",
            "line 3: the cell in row 1, column 0 is in no cage; a cell or a line is missing",
        ),
        (
            "0 A1\n5+ B1 A2 B2",
            "line 1: the target 0 needs the digit 0; "
            "using digits from 0 is a rule of Calcudoku that kakuro-smt does not have",
        ),
        ("3\n3+ A1 B1\n9 " + "1" * 251 + " +", "line 3: a number is past the limit of 250 digits"),
        (
            "3\n" + "+" * 251,
            "line 2: expected a target, an operator and cells, not '" + "+" * 40 + "...'",
        ),
    ],
    ids=lambda text: text[:40],
)
def test_a_fault_has_its_line_and_cause(text, message):
    assert refusal(text, "cages") == message


def test_another_programs_json_has_a_limit_on_its_cages():
    cages = [{"target": target, "op": "+", "cells": [0]} for target in range(513)]
    assert refusal(json.dumps(cages), "json") == (
        "line 1: there are more cages than fit the limit of 16 x 16"
    )


def test_a_difference_may_be_zero():
    assert read("0- A1 B1\n2/ A2 B2")[0].cages[0].target == 0


def test_a_list_whose_operators_are_all_hidden_is_read():
    assert [cage.op for cage in read("2 0 0 0 1\n2 1 0 1 1", "cages")[0].cages] == ["?", "?"]
    assert [cage.op for cage in read("1 0\n5 1 2 3", "cages")[0].cages] == ["g", "?"]


FOUR = "{} A1 B1 A2\n2/ C1 D1\n{} B2 C2 D2 A3 B3 C3 D3 A4 B4\n1- C4 D4\n"


@pytest.mark.parametrize(
    ("clue", "is_refused"),
    [
        ("4,*", True),
        ("4,?", True),
        ("4,+", True),
        ("24,*", False),
        ("11,+", False),
        ("24,", True),
    ],
)
def test_a_comma_after_a_target_may_hide_a_digit_if_three_cells_reach_ten_times_it(
    clue, is_refused
):
    text = FOUR.format(clue, "20+")
    if is_refused:
        assert refusal(text).startswith("line 1: the stray ','")
    else:
        assert read(text)[1] == ("line 1 has a stray ',', which is skipped",)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("5\n7,+ 0 1\n" + "70+ " + " ".join(map(str, range(2, 25))), 2),
        ("5\n0 1 +,7\n" + " ".join(map(str, range(2, 25))) + " +70", 2),
    ],
)
def test_only_a_sign_beside_a_target_that_could_be_longer_is_refused(text, line):
    if line:
        assert refusal(text).startswith(f"line {line}: the stray ','")
    else:
        assert read(text)[1] == ("line 2 has a stray ',', which is skipped",)


@pytest.mark.parametrize(
    "text",
    [
        CAGES.replace("3+ A1 B1", "3+ A1-B1"),
        "3+ 0-0 0-1\n3/ 0-2 1-2\n1- 1-0 2-0\n6x 1-1 2-1 2-2",
    ],
)
def test_a_dash_that_cannot_be_the_operator_is_a_separator(text):
    assert read(text)[0] == THREE


def test_givens_may_have_different_signs():
    assert read("1= A1\n2= B1\n2! A2\n1 B2")[1] == ()


def test_a_list_that_is_pasted_again_below_an_empty_line_counts_once():
    assert read(f"{CAGES}\n{CAGES}") == (THREE, ())


def test_a_second_list_of_the_same_size_is_a_puzzle_even_if_it_only_differs_in_spelling():
    assert len(read_all(f"3\n{PAIRS}3\n{PAIRS.replace('*', 'x')}")) == 2


def test_a_dash_subtracts_if_no_cage_has_another_operator():
    puzzle, warnings = read("1-0-0-0-1\n1-1-0-1-1", "cages")
    assert ([cage.clue for cage in puzzle.cages], warnings) == (["1-", "1-"], ())


def test_one_capital_x_multiplies():
    assert read(CAGES.replace("x", "X")) == (THREE, ())


def test_remarks_do_not_count_when_bullets_are_told_from_operators():
    bulleted = "".join(f"* {line}\n" for line in CAGES.replace("6x", "6").splitlines())
    assert read("a title\n" * 4 + bulleted)[0].cages[-1].op == "?"


def test_a_sign_that_differs_from_the_bullets_is_an_operator():
    assert read("- 3+ A1 B1\n- 3/ C1 C2\n- 1- A2 A3\n* 6 B2 B3 C3") == (THREE, ())


def test_as_many_operators_in_front_as_behind_are_both_operators():
    text = "+ 3 A1 B1\n- 1 A2 A3\n* 3/ C1 C2\n6x B2 B3 C3"
    assert refusal(text, "cages").startswith("line 3: a cage has one operator")


def test_a_dash_beside_an_equals_sign_or_a_colon_is_the_operator():
    assert read("A1.B1 = 3+\nC1.C2 = 3/\nA2.A3 = 1-\nB2.B3.C3 = 6x")[0] == THREE
    assert read("A1.B1 = 3+\nC1.C2 = 3:\nA2.A3 = 1-\nB2.B3.C3 = 6x")[0] == THREE


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("3+- A1 B1\n3/- C1 C2\n6*- B2 B3 C3\n1- A2 A3", "line 4: the stray '-'"),
        ("A1 B1 +3\nC1 C2 /3\nA2 A3 -1*\nB2 B3 C3 x6", "line 3: a cage has one operator"),
        ("3+ A1-B1\n/3 C1-C2\n-1 A2 A3\n- *6 B2-B3-C3", "line 3: the stray '-'"),
        ("-3+ A1 B1\n3/ C1 C2\n1- A2 A3\n6x B2 B3 C3", "line 1: a cage has one operator"),
        ("2 2\n3+ 3 0 1\n1 3", "line 3: the cell in row 1, column 1 is in two cages"),
        ("2\n2 * 0 0 1\n2\n2 / 1 0 1 1", "line 2: the cell in row 0, column 0 is in two cages"),
        ("2 2\n* 2 2\n2 / 2 1 0 1 1", "line 2: each cell needs a row and a column"),
        ("2\n2 * 0\n0 0 1\n2\n2 : 1 0 1 1", "line 2: "),
        ("3\n3 + 0 0 0 1\n3\n1 - 1 0 2 0\n6 * 1 1 2 1 2 2", "line 5: the cell in row 0, column 2"),
    ],
)
def test_a_typo_is_refused_at_its_line(text, start):
    assert refusal(text, "cages").startswith(start)
