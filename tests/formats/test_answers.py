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
