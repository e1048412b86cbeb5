"""An answer or a game in progress is read as the digits that its author meant."""

import json

import pytest

import kakuro_smt as ks
from kakuro_smt.formats.answers.written import read_entries, read_state

from ..support import KENKEN, SIX, SIX_DIGITS

SIX_PUZZLE, FOUR = ks.load(SIX), ks.load(KENKEN)
THREE = ks.loads("3\n3 + 0 0 0 1\n3 / 0 2 1 2\n1 - 1 0 2 0\n6 * 1 1 2 1 2 2")
TINY = ks.loads("\\ 4\\ 11\\\n\\3 _ _\n\\12 _ _")
TWELVE = ks.KenKen(12, (ks.Cage(936, "+", tuple((x, y) for x in range(12) for y in range(12))),))
SIX_TRIPLES = " ".join(f"{x} {y} {d}" for (x, y), d in zip(SIX_PUZZLE.cells, SIX_DIGITS))


@pytest.mark.parametrize(
    ("puzzle", "text"),
    [
        (SIX_PUZZLE, SIX_DIGITS),
        (SIX_PUZZLE, " ".join(SIX_DIGITS)),
        (SIX_PUZZLE, f"[{', '.join(SIX_DIGITS)}]"),
        (SIX_PUZZLE, SIX_TRIPLES),
        (SIX_PUZZLE, "12.42\n35721\n.896.\n81.15\n96.39"),
        (SIX_PUZZLE, "12.42, 35721, .896., 81.15, 96.39"),
        (SIX_PUZZLE, "1242/35721/896/8115/9639"),
        (SIX_PUZZLE, "Mine\n1 2 4 2\n3 5 7 2 1\n8 9 6\n8 1 1 5\n9 6 3 9"),
        (SIX_PUZZLE, "######\n#12#42\n#35721\n##896#\n#81#15\n#96#39"),
        (ks.generate("6x6", "easy", 1), "XXXXXX\nX93XXX\nX612XX\nX84312\nXXX829\nXXXX31"),
        (TINY, "x x x\nx 1 2\nx 3 9"),
        (TINY, "0 0 0\n0 1 2\n0 3 9"),
        (TINY, "# 4\\ 11\\\n\\3 1 2\n\\12 3 9"),
        (TINY, "    0     1    2\n  +---+---+---+\n0 |###| 4\\ |11\\|\n1 | \\3|1|2|\n2 |\\12|3|9|"),
        (TINY, ks.dumps(TINY, "grid") + "\n\\ 4\\ 11\\\n\\3 1 2\n\\12 3 9"),
        (FOUR, "2134134234214213"),
        (FOUR, "2 1 3 4 1 3 4 2 3 4 2 1 4 2 1 3"),
        (FOUR, "2134 1342 3421 4213"),
        (FOUR, "2 1 3 4 / 1 3 4 2 / 3 4 2 1 / 4 2 1 3"),
        (FOUR, "[[2, 1, 3, 4], [1, 3, 4, 2], [3, 4, 2, 1], [4, 2, 1, 3]]"),
        (FOUR, "2134\n1342\n3421\n4213"),
        (FOUR, '"2134",\n"1342",\n"3421",\n"4213"'),
        (FOUR, "4\n2134\n1342\n3421\n4213"),
        (FOUR, ",2,1,3,4\n,1,3,4,2\n,3,4,2,1\n,4,2,1,3"),
        (THREE, ks.dumps(ks.solve(THREE).solution)),
        (THREE, " ".join(ks.dumps(ks.solve(THREE).solution).split())),
    ],
)
def test_whole_answers(puzzle, text):
    assert ks.verify(puzzle, text).violations == ()


@pytest.mark.parametrize(
    "text",
    [
        "2,,3,\n,3,,\n,,,1\n4,,,",
        "2;;3;;\n;3;;;\n;;;1;\n4;;;;\n;;;;",
        "2\t\t3\t\n\t3\t\t\n\t\t\t1\n4\t\t\t",
        "| 2 | | 3 | |\n|---|---|---|---|\n| | 3 | | |\n| | | | 1 |\n| 4 | | | |",
        "2.3..3.....14...",
        "2030030000014000",
        "2 . 3 .\n. 3 . .\n0 0 0 1\n4 _ _ _",
        "0 0 2 2 0 3 1 1 3 3 2 1 0 3 4",
    ],
)
def test_blank_cells_keep_their_places(text):
    assert read_entries(text, FOUR) == [(0, 0, 2), (2, 0, 3), (1, 1, 3), (3, 2, 1), (0, 3, 4)]


def test_an_empty_row_keeps_its_place():
    assert read_entries(",,,\n,3,,\n,,,\n4,,,", FOUR) == [(1, 1, 3), (0, 3, 4)]
    assert read_entries("2,,3,1\n1,3,,2\n,4,2,1\n4,2,1,", FOUR)[:2] == [(0, 0, 2), (2, 0, 3)]
    with pytest.raises(ks.InputError, match="4 rows of 4 fields"):
        read_entries("2,,3\n,3", FOUR)


def test_three_rows_or_three_triples():
    both = "0 0 1\n1 1 2\n2 2 3"
    with pytest.raises(ks.InputError, match="rows, or 'x y digit' triples"):
        read_entries(both, THREE)
    assert read_entries("x y digit\n" + both, THREE) == [(0, 0, 1), (1, 1, 2), (2, 2, 3)]
    assert read_entries("2 0 0\n0 0 1\n0 0 0", THREE) == [(0, 0, 2), (2, 1, 1)]
    assert read_entries("0 0 1\n1 1 2", THREE) == [(0, 0, 1), (1, 1, 2)]


@pytest.mark.parametrize("text", [SIX_DIGITS[:-1], SIX_DIGITS + "1", "1 1", "No solution"])
def test_digits_that_have_no_place_are_refused(text):
    with pytest.raises(ks.InputError, match="expected"):
        read_entries(text, SIX_PUZZLE)


@pytest.mark.parametrize(
    "text",
    [
        "1 1 1\n2 2 789",
        "1 1 13\n2 2 56789\n1 1 1\n2 2 789",
        "\\ 4\\ 11\\\n\\3 1 _\n\\12 _ 789",
        "\\ 4\\ 11\\\n\\3 1 _\n\\12 _ _\n2 2 789",
        '\\,4\\,11\\\n\\3,1,\n\\12,,"7,8,9"',
        "1 .\n. 789",
        json.dumps({"cells": [[1, 1, 1]], "marks": [[2, 2, [7, 8, 9]]]}),
        "pzprv3/kakuro/2/2/0 4 11 /3 . . /12 . . /1 . /. .[7,8,,9] /",
    ],
)
def test_pencil_marks(text):
    assert read_state(text, TINY) == ([(1, 1, 1)], {(2, 2): {7, 8, 9}})


def test_pencil_marks_of_a_kenken():
    rows = "2 . . .\n. 34 . .\n. . . .\n. . . .\n3 3 13"
    assert read_state(rows, FOUR) == ([(0, 0, 2)], {(1, 1): {3, 4}, (3, 3): {1, 3}})
    assert read_state("0 0 12\n1 0 3 10 11", TWELVE) == ([(0, 0, 12)], {(1, 0): {3, 10, 11}})
    with pytest.raises(ks.InputError, match="line 2: pencil marks are digits from 1 to 4"):
        read_state("0 0 1\n1 0 15", FOUR)


def test_a_place_is_a_whole_number():
    with pytest.raises(ks.InputError):
        read_entries("1/2 1 1\n1 1 1", TINY)


def test_to_verify_12_is_a_bad_digit():
    assert "holds 12" in ks.verify(TINY, "1 1 12").violations[0].text


def one_cage(size):
    cells = tuple((x, y) for x in range(size) for y in range(size))
    return ks.KenKen(size, (ks.Cage(1, "+", cells),))


def one_row(width):
    """Returns a Kakuro with a filled top row and left column, and one row of open cells."""
    filled = {(x, 0) for x in range(width)} | {(0, 1)}
    return ks.Kakuro(width, 2, frozenset(filled), ())


TINY_DIGITS = [(1, 1, 1), (2, 1, 2), (1, 2, 3), (2, 2, 9)]
TINY_GRID = "\\ 4\\ 11\\\n\\3 1 2\n\\12 3 9\n"
PZPRV3 = "pzprv3\nkakuro\n2\n2\n0 4 11\n3 . .\n12 . .\n"


@pytest.mark.parametrize(
    "text",
    [
        "B2 1\nC2 2\nB3 3\nC3 9",
        "b2: 1, c2: 2, b3: 3, c3: 9  # mine",
        "r2c2 1\nr2c3 2\nr3c2 3\nr3c3 9",
        "r2c2 1 2 1 2 r3c2 3 2 2 9",
        "1,1,1.0\n2,1,2.0\n1,2,+3\n2,2,9",
        "Try 2\n1 1 1\n2 1 2\nand then\n1 2 3\n2 2 9\nDone",
        "xxx\nx12\nx39",
        "x x x\nx 1 2\nx 3 9",
        "|1|2|\n|3|9|",
        " |x|x|x|\n |x|1|2|\n |x|3|9|",
        "[1] [2]\n[3] [9]",
        "[1 2]\n[3 9]",
        "12;39",
        TINY_GRID,
        TINY_GRID.replace("9", "_") + "2 2 9",
        TINY_GRID.replace("3 9", "_ _") + "1 2 3\n2 2 9",
        PZPRV3 + "1 2\n3[1,2,,] 9",
        "My answer\n" + json.dumps({"cells": TINY_DIGITS, "marks": [[1, 1, [5, 6]]]}),
        " " + json.dumps({"cells": TINY_DIGITS}, indent=1),
    ],
)
def test_each_form_of_one_answer(text):
    assert read_entries(text, TINY) == TINY_DIGITS


def test_a_number_that_is_no_digit_is_kept_for_the_verifier():
    assert read_entries("sat\n((c_1_1 (- 12)) (c_2_1 10))", TINY) == [(1, 1, -12), (2, 1, 10)]
    assert read_entries("12 2\n3 100", TINY) == [(1, 1, 12), (2, 1, 2), (1, 2, 3), (2, 2, 100)]


def test_x12_is_a_row_unless_the_board_has_a_column_x():
    assert read_entries("xxxx\nx123", one_row(4))[0] == (1, 1, 1)
    assert read_entries("X2 3", one_row(24)) == [(23, 1, 3)]
    assert read_entries("X" * 23 + "\nX2" + "0" * 21, one_row(23)) == [(1, 1, 2)]
    assert read_entries("W2 3", one_row(23)) == [(22, 1, 3)]
    with pytest.raises(ks.InputError, match="expected 'x y digit', the board's rows"):
        read_entries("X2 3", one_row(23))


def test_a_triple_needs_no_header_unless_it_could_be_a_row():
    assert read_entries("1 1 1\nx y digit\n2 2 2", THREE) == [(1, 1, 1), (2, 2, 2)]
    assert read_entries("", THREE) == []


@pytest.mark.parametrize("text", ["A1 1\nB2 2\nC3 3", "Mine\nr1c1 1\nr2c2 2\nr3c3 3"])
def test_three_named_cells_are_not_rows(text):
    assert read_entries(text, THREE) == [(0, 0, 1), (1, 1, 2), (2, 2, 3)]


def test_a_row_may_have_a_comment_that_names_a_cell():
    assert len(read_entries("1 2 3 # r1c1 was hard\n2 3 1\n3 1 2", THREE)) == 9


@pytest.mark.parametrize("cell", ["B2", "r2c2"])
def test_a_named_cell_is_never_taken_for_pencil_marks_in_a_row(cell):
    with pytest.raises(ks.InputError, match=r"^line 2: expected"):
        read_state(f"{cell} 1\n2 2", TINY)


def test_a_quote_does_not_make_packed_rows_into_pencil_marks():
    assert read_state('2134 "1342" 3421 4213', FOUR).marks == {}


def test_three_lines_of_three_are_rows_if_they_cannot_be_triples():
    rows = [(x, y, y + 1) for y in range(3) for x in range(3)]
    assert read_entries("1 1 1\n2 2 2\n3 3 3", THREE) == rows
    assert read_entries("1 1 0\n2 2 1\n0 0 1", THREE)[:3] == [(0, 0, 1), (1, 0, 1), (0, 1, 2)]


def test_numbers_that_are_triples_and_rows_of_a_kakuro_are_rows_only_if_they_solve_it():
    puzzle = ks.loads("\\ \\ \\ \\\n\\6 _ _ _")
    assert read_entries("2 1 3", puzzle) == [(1, 1, 2), (2, 1, 1), (3, 1, 3)]
    assert read_entries("2 1 3.0", puzzle) == [(1, 1, 2), (2, 1, 1), (3, 1, 3)]
    assert read_state("2 1 3/4", puzzle) == ([], {(2, 1): {3, 4}})
    assert read_entries("2 1 4", puzzle) == [(2, 1, 4)]
    assert read_entries("2 1 100", puzzle) == [(2, 1, 100)]


def test_triples_may_follow_rows_that_cannot_be_triples_themselves():
    rows = "1 0 0\n0 0 0\n0 0 0\n"
    assert read_state(rows + "2 2 23", THREE) == ([(0, 0, 1)], {(2, 2): {2, 3}})
    assert read_entries(rows + "2 2 2", THREE) == [(1, 0, 0), (0, 0, 0), (0, 0, 0), (2, 2, 2)]
    four_triples = [(0, 0, 1), (1, 0, 2), (2, 0, 3), (0, 1, 2)]
    assert read_state("0 0 1\n1 0 2\n2 0 3\n0 1 2", THREE) == (four_triples, {})


def test_rows_lose_their_first_cell_only_if_the_left_column_and_top_row_are_filled():
    open_at_the_left = ks.loads("3 2\n0 0 x 0\n1 0 x 0\n2 0 x 0")
    with pytest.raises(ks.InputError, match="expected 'x y digit'"):
        read_entries("1 2", open_at_the_left)


@pytest.mark.parametrize(
    ("text", "size", "entries"),
    [
        ("2 1\n3", 4, [(0, 0, 2), (1, 0, 1), (0, 1, 3)]),
        ("2.1\n34", 4, [(0, 0, 2), (2, 0, 1), (0, 1, 3), (1, 1, 4)]),
        ("12", 9, [(0, 0, 1), (1, 0, 2)]),
        ("12", 10, [(0, 0, 12)]),
        ("1 2\n2 1\n1 2", 2, [(0, 0, 1), (1, 0, 2), (0, 1, 2), (1, 1, 1), (0, 2, 1), (1, 2, 2)]),
        ("2,1\n3,4\n,,,", 4, [(0, 0, 2), (1, 0, 1), (0, 1, 3), (1, 1, 4)]),
    ],
)
def test_rows_of_the_wrong_length_or_number_are_kept_for_the_verifier(text, size, entries):
    assert read_entries(text, one_cage(size)) == entries


def test_digits_are_packed_only_up_to_size_9():
    assert read_entries("1" + "." * 80, one_cage(9)) == [(0, 0, 1)]
    assert read_entries("\n".join(["1000000000"] * 10), one_cage(10))[0] == (0, 0, 10**9)


@pytest.mark.parametrize(
    ("text", "size", "state"),
    [
        ("0 0 12", 9, ([], {(0, 0): {1, 2}})),
        ("0 0 10", 10, ([(0, 0, 10)], {})),
        ("0 0 1 10", 10, ([], {(0, 0): {1, 10}})),
        ("0 0 2 1 1 1", 9, ([(0, 0, 2), (1, 1, 1)], {})),
        ("0 0 2 1 3 4", 9, ([(0, 0, 2), (1, 3, 4)], {})),
        ("0 0 1 1 0 2", 10, ([(0, 0, 1), (1, 0, 2)], {})),
        ("3 0 1 2 4 5", 10, ([], {(3, 0): {1, 2, 4, 5}})),
        ("1 2 3 4 5 6 7 8 9 10", 10, ([(x, 0, x + 1) for x in range(10)], {})),
        (". " * 100 + "\n0 0 1 10", 10, ([], {(0, 0): {1, 10}})),
        ("0 0 1/9", 9, ([], {(0, 0): {1, 9}})),
        ('{"marks": [[0, 0, [3]]]}', 4, ([], {(0, 0): {3}})),
    ],
)
def test_pencil_marks_need_spaces_only_above_size_9(text, size, state):
    assert read_state(text, one_cage(size)) == state


def test_a_row_of_a_state_may_have_its_pencil_marks_in_brackets():
    assert read_state("1 .\n. [7,9]", TINY) == ([(1, 1, 1)], {(2, 2): {7, 9}})


def test_an_answer_has_no_pencil_marks_with_spaces():
    assert read_entries("3 0 1 2 4 5", one_cage(10)) == [(3, 0, 1), (2, 4, 5)]


FORMS = "expected 'x y digit', the board's rows, or its 4 digits in a line"
WHOLE = "must be a whole number from 0 up"


@pytest.mark.parametrize(
    ("puzzle", "text", "message"),
    [
        (TINY, "\nNo solution\nat all", "line 2: expected digits, not 'No solution'"),
        (TINY, "1 1 1\nmaybe 2", "line 2: expected digits, not 'maybe 2'"),
        (TINY, "1 1 1\n2 1", f"line 2: {FORMS}, not '2 1'"),
        (TINY, "1 1 1\n2,,1,2", f"line 2: {FORMS}, not '2,,1,2'"),
        (TINY, "1 1 1\n2 1 2 1 2 3", f"line 2: {FORMS}, not '2 1 2 1 2 3'"),
        (TINY, "X||X\nX||9", f"line 2: {FORMS}, not 'X||9'"),
        (TINY, "XX\nX12\nX39", f"line 2: {FORMS}, not 'X12'"),
        (TINY, "12/39/11", f"line 1: {FORMS}, not '12/39/11'"),
        (TINY, "12\n39\n5", f"line 1: {FORMS}, not '12'"),
        (TINY, "1|2|7\n3|9", f"line 2: {FORMS}, not '3|9'"),
        (TINY, f"1 1 1\n{'1' * 251} 1 1", "line 2: x is past the limit of 250 digits"),
        (TINY, f"1 1 1\n1 {'1' * 251} 1", "line 2: y is past the limit of 250 digits"),
        (TINY, "1 1 1\n2 1 1/2", f"line 2: a digit {WHOLE}, not '1/2'"),
        (TINY, "1 2\n3 1/2", f"line 2: a digit {WHOLE}, not '1/2'"),
        (TINY, TINY_GRID.replace("9", "x"), "line 3: 'x' in column 2 cannot stand in an open cell"),
        (
            TINY,
            TINY_GRID.replace("\\3", "5"),
            "line 2: '5' in column 0 cannot stand in a filled cell",
        ),
        (
            TINY,
            "\n\\ 4\\ 11\\\n\\3 1 2",
            "line 2: expected 'x y digit' lines, or a grid of the puzzle's shape",
        ),
        (FOUR, "2 1\n3 x", "line 2: 'x' in column 1 cannot stand in an open cell"),
        (FOUR, "2,1\n,,,\n3,4", "line 3: with empty fields, there must be 4 rows of 4 fields"),
        (
            THREE,
            "\n0 0 1\n1 1 2\n2 2 3",
            "line 2: these may be rows, or 'x y digit' triples; "
            "write . for an empty cell in a row, or put the line 'x y digit' first",
        ),
        (TINY, '\n{"status": "unsat"}', 'line 2: expected one record with "cells"'),
        (TINY, '{"cells": []}\n{"cells": []}', 'line 1: expected one record with "cells"'),
        (TINY, '{"marks": 5}', 'line 1: each item of "marks" must be like [x, y, [1, 3, 7]]'),
        (
            TINY,
            '{"marks": [[1, 1, ["2"]]]}',
            'line 1: each item of "marks" must be like [x, y, [1, 3, 7]]',
        ),
    ],
)
def test_an_unreadable_answer_is_refused_at_its_line(puzzle, text, message):
    with pytest.raises(ks.InputError) as caught:
        read_entries(text, puzzle)
    assert str(caught.value) == message


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("1 1 1\n0 0 12", 2),
        ("1 1 1\n2 2 10", 2),
        ("1 .\n. 10", 2),
        ('\n{"marks": [[1, 1, []]]}', 2),
        ("\n" + PZPRV3 + ". .\n. .[0,1,,]", 2),
    ],
)
def test_pencil_marks_that_cannot_be_are_refused_at_their_line(text, line):
    with pytest.raises(ks.InputError) as caught:
        read_state(text, TINY)
    assert str(caught.value) == f"line {line}: pencil marks are digits from 1 to 9 in an open cell"


@pytest.mark.parametrize(
    ("text", "line"), [('\n{"cells": [[1, 1, -1]]}', 2), ("sat\n((c_1_1 (- 1)))", 1)]
)
def test_a_state_has_no_negative_digit(text, line):
    with pytest.raises(ks.InputError, match=f"^line {line}: a digit {WHOLE}, not '-1'$"):
        read_state(text, TINY)


def test_a_capital_x_is_a_filled_cell_beside_empty_fields():
    assert read_entries("X|X|X\nX|1|\nX||9", TINY) == [(1, 1, 1), (2, 2, 9)]


def test_an_answer_has_a_limit_on_its_lines(monkeypatch):
    monkeypatch.setattr("kakuro_smt.formats.answers.typed._MAX_LINES", 2)
    assert len(read_entries("1 1 1\n2 1 2", TINY)) == 2
    with pytest.raises(ks.InputError, match=r"^line 3: an answer is past the limit of 2 lines$"):
        read_entries("1 1 1\n2 1 2\n1 2 3", TINY)
