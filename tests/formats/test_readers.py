"""Each reader's kinds of spelling, the files that once were misread, and the refusals."""

import io
import json
import logging
import re
from dataclasses import replace

import pytest

import kakuro_smt as ks
from kakuro_smt.inputs.loading import read_all
from kakuro_smt.making.patterns import read_pattern

from ..support import KENKEN, SIX

GRID = "\\ 4\\ 11\\\n\\3 _ _\n\\12 _ _\n"
TINY, TWO = ks.loads(GRID), ks.loads("2\n2 * 0 0 0 1\n2 / 1 0 1 1")
URL = "https://puzz.link/p?kakuro/2/2/n4b3c"
PZPRV3 = "pzprv3/kakuro/2/2/0 4 11 /3 . . /12 . . /. . /. . /"
SUMS = "aaaa\nbbbb\ncccc\ndddd\na=10+ b=10+ c=10+ d=10+"
ROWS = "6:ye_30,a21a21a21a21a21a21"


def warnings_of(text):
    return " ".join(warning for reading in read_all(text) for warning in reading.warnings)


@pytest.mark.parametrize(
    "text",
    [
        "# a comment\n# 3 x 3\n# 4\\ 11\\\n\\3 _ _ # first\n\\12 _ _",
        "\\ 4\\ 11\\ # 1\n\\3 _ _ # 2\n\\12 _ _ # 3",
        GRID.replace("\n", " # x\n"),
        "\\ 4\\ 11\\ 1\n\\3 _ _ 2\n\\12 _ _ 3",
        "3 \\ 4\\ 11\\\n2 \\3 _ _\n1 \\12 _ _\n1 2 3",
        "1: \\ 4\\ 11\\\n2: \\3 _ _\n3: \\12 _ _",
        "#\t\t4\\\t11\\\n\\3\t_\t_\n\\12\t_\t_",
        ". 4\\ 11\\\n\\3 0 0\n\\12 0 0",
        "0 4\\ 11\\\n\\3 . .\n\\12 . .",
        ",4\\,11\\\n\\3,_,_\n\\12,_,_",
        "\\\t4\\\t11\\\n\\3\n\\12",
        ",,,\n,A,B,C\n7,\\,4\\,11\\\n8,\\3,,\n9,\\12,,",
        "B 4\\ 11\\\n\\3 W W\n\\12 W W",
        "x D4 D11\nA3 _ _\nA12 _ _",
        '[\n["x", "4\\\\", "11\\\\"],\n["\\\\3", "_", "_"],\n["\\\\12", "_", "_"]\n]',
        "\u2502 x \u2502 4\\ \u2502 11\\ \u2502\n\u251c\u2500\u253c\u2500\u2524\n|\\3|||\n|\\12|||",
        "Down\n# 4 11\n# 0 0\n# 0 0\n\nAcross\n# # #\n3 0 0\n12 0 0",
        "height=3\nwidth=3\n0 0 x\n1 0 v 4\n2 0 v 11\n0 1 h 3\n0 2 h 12",
        f"Try this: <{URL}>.",
        f"[{URL}]({URL})",
        f"Have a look at {URL}/.",
        "https://puzz.link/p?a=1&kakuro_edit/2/2/n4b3c&b=2#top",
        "pzv.jp/p.html?kakuro_play%2F2%2F2%2Fn4b3c",
        PZPRV3,
        PZPRV3.replace("/", "\n") + 'history:{\n"datas":[\n["CS,3,3,anum,-1,1"]\n]\n}',
        f"p. 23\n{GRID}",
        f"Easy - 1/3\n{GRID}# 2024-01-05",
        GRID.replace(" ", ",") + ",,,\n" * 10**4,
        "https://puzz.link/p?type=editor&" + PZPRV3.replace(" ", "%20"),
    ],
)
def test_kakuro_spellings(text):
    assert (ks.loads(text), warnings_of(text)) == (TINY, "")


@pytest.mark.parametrize(
    "text",
    [
        "2#0-1#*\n2#2-3#/",
        "2 2\n2 * 2 0 0 0 1\n2 / 2 1 0 1 1",
        "2*00.01\n2/10.11",
        "1. 2* (1,1) (1,2)\n2. 2/ (2,1) (2,2)",
        "- 2x A1 B1\n- 2/ A2 B2",
        "A1*B1=2\nA2/B2=2",
        "Cage 1: 2x (1,1) (1,2)\nCage 2: 2/ (2,1) (2,2)",
        "(((1, 1), (1, 2)), '*', 2)\n(((2, 1), (2, 2)), '/', 2)",
        "2\n2 * 0 0 0 1\n2\n2 : 1 0 1 1",
        "##\nxx\n# 2 x\nx 2 /",
        "Easy\naa\nAA\nCages:\na=2*, A=2/",
        "A 2 * 0 1\nB 2 / 2 3",
        "aa\nbb\n2\na 2 *\nb 2 /",
        "AA\nBB\nA*2\nB/2",
        "a a\nb b\n2x .\n. 2/",
        "a:2*,a\nb,b:2/",
        json.dumps(
            [{"value": 2, "op": op, "cells": [[y, 0], [y, 1]]} for y, op in enumerate("*/")]
        ),
        "https://example.org/keen.html#2%3Ab__%2Cm2d2",
        "Monday (easy): <2:b__,m2d2>.",
        "* 2 * A1 B1\n* 2 / A2 B2",
        "\u2022 A1 B1: 2x\n\u2022 A2 B2: 2/",
        "2x 0 1 2/ 2 3",
        "2\n0 0 0 1 * 2; 1 0 1 1 / 2",
        "[[2, '*', 0, 0, 0, 1], [2, '/', 1, 0, 1, 1]]",
        "aa\nbb\na: 2* b: 2/",
        "a = 2 *, b = 2 /\na a\nb b",
        "a 2*\nb 2/\n\naa\nbb",
        "Killer\n2\n2 * 0 0 0 1\n2 / 1 0 1 1",
        json.dumps([{"result": 2, "symbol": "x/"[y], "cells": [[y, 0], [y, 1]]} for y in (0, 1)]),
    ],
)
def test_kenken_spellings(text):
    assert ks.loads(text) == TWO


def test_a_digit_with_no_legend_line_is_a_given():
    assert ks.loads("aa3c\ndefc\ndefg\n4eeg\na 2*\nc 2/\nd - 2\ne 10+\nf 2/\ng 2-") == ks.load(
        KENKEN
    )


@pytest.mark.parametrize("name", ["clues", "grid", "csv", "url", "pzprv3", "json", "cages", "keen"])
def test_several_puzzles_in_a_file(name):
    is_kenken = name in ("cages", "keen")
    found = [TWO, ks.load(KENKEN), TWO] if is_kenken else [TINY, ks.load(SIX), TINY]
    texts = [ks.dumps(replace(puzzle, title=""), name) for puzzle in found]
    readings = read_all("".join(f"Puzzle {n}\n{text}" for n, text in enumerate(texts, 1)))
    assert [reading.puzzle for reading in readings] == found
    assert name == "json" or readings[1].puzzle.title == "Puzzle 2"
    with pytest.raises(ks.InputError, match="3 puzzles here; choose one with --pick"):
        ks.loads("\n".join(texts))


def test_a_list_that_is_pasted_many_times_is_one_puzzle():
    for text in (ks.dumps(TINY), ks.dumps(TWO), URL + "\n"):
        assert len(read_all(text * 100)) == 1


SOLVED = "\\ 4\\ 11\\\n\\3 1 2\n\\12 3 9\n"


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (GRID + "\n" + SOLVED, "line 5 on is a solution"),
        (GRID + SOLVED, "line 4 on is a solution"),
        (GRID + "Page 12", "line 4 is not read"),
        (GRID + "# \\7 _ _", "line 4 is not read"),
        (URL.replace("kakuro/", "kakuro/v:/"), "other rules"),
        (f"After https://puzz.link/p?nurikabe/2/2/2i\n{URL}", "another puzzle type"),
        (GRID + "\nx x x\nx 1 2\nx 3 9", "line 5 on is a solution"),
        (ks.dumps(TINY) + "1 1 1\n2 1 2\n1 2 3\n2 2 9", "line 7 on is a solution"),
        (f"{URL}\nSolution:\n1239", "line 3 on is a solution"),
        (ks.dumps(TINY) + "# 2 2 h 5", "line 7 is not read"),
        (ks.dumps(TINY) + "0 0 x 0 # or 0 0 h 5", "line 7 is not read"),
        (f"# {URL}\n{GRID}", "line 1 is not read"),
        (f"# {ROWS}\n{ks.dumps(TINY, 'json')}", "line 1 is not read"),
        (f"{PZPRV3}\n{URL}", "line 2 is not read"),
    ],
)
def test_nothing_is_dropped_without_a_word(text, warning):
    assert (ks.loads(text), warning in warnings_of(text)) == (TINY, True)


def test_a_grid_in_two_pieces_is_one_puzzle_with_a_warning():
    beside = "\n".join(f"{row} {row}" for row in GRID.splitlines())
    for text, size, cut in ((GRID + GRID, "3 6\n", "row 3"), (beside, "6 3\n", "column 3")):
        assert ks.loads(text) == ks.loads(size + text)
        assert f"no run crosses {cut}" in warnings_of(text)
        assert warnings_of(size + text) == ""


def test_a_labelled_id_or_address_is_a_puzzle():
    assert ks.load_all(io.StringIO(f"Monday: {ROWS}\n2:b__,m2d2")) == [ks.loads(ROWS), TWO]
    assert len(read_all(f"Like https://puzz.link/p?kakuro/2/2/n3443\n{URL}")) == 2


def test_each_of_several_puzzles_may_have_its_solution():
    four = ks.load(KENKEN)
    text = ks.dumps(TWO) + "1 2\n2 1\n" + ks.dumps(four) + "Solution\n2134\n1342\n3421\n4213"
    assert [reading.puzzle for reading in read_all(text)] == [TWO, four]
    assert re.findall(r"line (\d+) on is a solution", warnings_of(text)) == ["4", "16"]


def test_a_legend_line_without_an_operator_gets_a_warning():
    assert "cage 'b' in line 4 has no operator" in warnings_of("aa\nbb\na: 2*\nb: 1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 0 0 4\n0 4 0 0\n0 0 4 0\n4 0 0 1", "no clue like"),
        ("53..7....\n6..195...\n.98....6.", "no clue like"),
        ("5 3 . . 7\n6 . . 1 9\n. 9 8 . .", "no clue like"),
        ("# 4\\ 11\\\n\\3 . .\n# |4 .", "line 3: .* damaged row"),
        ("# 4\\ 11\\ # #\n\\3 . . # #\n\\12 . . # #\n# |4 . . #", "line 4: .* damaged row"),
        ("# 4| 11|\n\\3 . .\n\\12 . .", "line 1: .* damaged row"),
        (GRID.rstrip() + " (smudged, could be 17)\n\n" + GRID, "line 3: ragged row"),
        (f"Monday {URL}\n\n{GRID}", "line 1: .* does not fit"),
        (ks.dumps(TINY) + "1 1 1\n2 1 2", "line 7: expected"),
        (ks.dumps(TINY, "pzprv3").replace("3 . . \n", "3 . . \n" * 2), "more rows than"),
        ("2\n2 * 0 0 0 1\n1 - 1 0 1 1 ?", "line 3: a cage has one operator"),
        ("2\n2 * 0 0 0 1\n1 - 1 0 1 1 x", "line 3: a cage has one operator"),
        (ks.dumps(TWO, "json").replace('"kind": "kenken", ', ""), '"kind" must be there'),
        ("aab\naab\nccb\nccb\na 6+\nb 6+\nc 6+", "typed twice, or the board is not square"),
        ("aab\nccb\na 3+\nb 3+\nc 3+", "not square"),
        ("3+ A1 B1\n3+ A2 B2\n3+ C1 C2", "not square"),
        ("4 6\naabb\nccdd\na 3+", "not square"),
        ("Daily\nKiller Sudoku\n" + SUMS, "line 2: this is a Killer Sudoku"),
        ("# Sumdoku\n" + ks.dumps(ks.loads(SUMS)), "line 1: this is a Killer Sudoku"),
        ("0\n3 + 0 1\n0\n3 + 2 3", "size must be"),
        ("3+ 0,0 0,1\n3+ 1,0 0,1", "looks like a KenKen cage list"),
        (". 4\\ 11\\\n\\3 . .\n\\12 . .", "at the edge for filled ones"),
        ("# 4\\ 11\\ #\n\\3 _ _ #\n# 7\\ oops _\n\\12 _ _ #", "line 3: .* damaged row"),
        ("4\n4\n" + GRID.replace("\n", " \\\n"), "may be cut off"),
        ("3\n3\n\\ 4\\ 11\\\n\\3 _ q\n\\12 _ _", "looks like a Kakuro grid"),
        (ks.dumps(TINY) + "#REF!,0,x,0", "x must be a whole number"),
        (ks.dumps(TINY) + "down 1 0 4", "line 7: the direction"),
        ("Horizontal\n#,#,#\n3,0,0\nVertical\n#,4,5\n#,0,#", "the two grids disagree"),
        ("aa\nbb\na 2*", "cage 'b' has no clue"),
        ("aab\nccb\ndd\na 2*\nb 3+\nc 3+\nd 4+", "ragged row"),
        ("1 1 2\n3 3 2\n4 4 4\n1 3+\n3 4+\n4 6+", "cage '2' has no clue"),
        ("aa\nbb\na 2*\nb 1 mod", "modulo is a rule of Calcudoku"),
        ("2\n2 % 0 0 0 1\n2 / 1 0 1 1", "modulo is a rule of Calcudoku"),
        ("2\n1 - 0 0 0 1 1 0\n1 g 1 1", "'-' over 3 cells is a rule of Calcudoku"),
        ("2\n0 * 0 0 0 1\n1 + 1 0 1 1", "digits from 0 is a rule of Calcudoku"),
        ("* 2 1 1 1 2\n/ 2 2 1 2 2", "in two ways"),
        ('{"grid": [[1, 2]]}', "another program's JSON"),
        ('{"kind": "kakuro"}', '"version" must be there'),
        ("<puzzle type='kakuro'>", "XML"),
        ("SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :4:Keen", "a save file"),
        ("6dn#123456", "random seed"),
        ("https://example.org/keen.html#6dn%23123456", "random seed"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(ks.InputError, match=cause):
        ks.loads(text)


def test_keen_has_y_for_25_open_edges():
    rows = ks.loads(ROWS)
    assert [cage.cells for cage in rows.cages] == [rows.cells[n : n + 6] for n in range(0, 36, 6)]
    assert ks.dumps(rows, "keen") == ROWS + "\n"
    assert ks.loads(ROWS.replace("y", "z")) == rows  # as an earlier release wrote it


@pytest.mark.slow  # it generates a puzzle
def test_a_size_that_keen_does_not_take(cli):
    ran = cli("convert", "-", "--to", "keen", stdin=ks.dumps(TWO))
    assert (ran.code, ran.out, "only the sizes 3 to 9" in ran.err) == (0, "2:b__,m2d2\n", True)
    assert cli("convert", KENKEN, "--to", "keen").err == ""
    recipe = ("--layout", "-", "--difficulty", "easy", "--seed", "1")
    ran = cli("generate", *recipe, "--to", "keen", stdin="2\n1 g 0 0\n5 + 0 1 1 0 1 1")
    assert (ran.code, "only the sizes 3 to 9" in ran.err) == (0, True)


def test_pzprv3_has_minus_one_for_no_clue():
    assert ks.dumps(ks.load(SIX), "pzprv3").splitlines()[4::3] == [
        "0 4 22 -1 16 3 ",
        "-1 23,17 . . . -1,14 ",
        *[". . . . . "] * 2,
    ]


def test_the_api_logs_warnings(monkeypatch):
    log = io.StringIO()
    monkeypatch.setattr(logging.getLogger("kakuro_smt"), "handlers", [logging.StreamHandler(log)])
    assert ks.loads(GRID + "Page 12") == TINY
    assert log.getvalue() == "line 4 is not read: 'Page 12'\n"


def test_a_grid_with_no_clue_is_a_pattern():
    assert read_pattern(b"\\,\\,\\\n\\,,\n\\,,\n").cells == TINY.cells


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le"])
def test_signs_survive_each_encoding(encoding):
    assert ks.loads("aa\nbb\na 2\u00d7\nb 2\u00f7".encode(encoding)) == TWO


@pytest.mark.parametrize("remark", ["Kakuro 10x10 - 12/25", "Exercise 3.2 (b)", "Page 3 - 4"])
@pytest.mark.parametrize("rows", ["\\3 _ _\n\\12 _ _", "1 \\3 _ _\n2 \\12 _ _"])
def test_a_dash_or_a_letter_among_words_makes_no_row(remark, rows):
    assert ks.loads(f"{remark}\n{rows}").title == remark
    assert "line 3 is not read" in warnings_of(f"{rows}\n{remark}")


def test_a_row_that_starts_with_a_word_is_still_a_row():
    with pytest.raises(ks.InputError, match=r"line 4: .* damaged row"):
        ks.loads(GRID.replace("_", "-") + "twelve - -")


@pytest.mark.parametrize("legend", ["a 2*\na 2*\nb 2/", "a 2*\nb 2/\nb 2/", "a=2* b=2/\n" * 2])
def test_a_line_of_a_legend_that_is_typed_twice_counts_once(legend):
    assert ks.loads(f"aa\nbb\n{legend}") == TWO
