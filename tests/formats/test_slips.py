"""One wrong sign never makes another puzzle without a word, and a refusal says what is true."""

import re
from dataclasses import replace

import pytest

import kakuro_smt as ks
from kakuro_smt.formats.plain import plain_puzzle
from kakuro_smt.inputs.loading import read_all

from ..support import KENKEN, SIX
from .reading import THREE, read, refusal
from .slips import WRITERS, outcomes, slips_of

GRID = ks.dumps(replace(ks.load(SIX), title=""), "grid")
CLUES = ks.dumps(ks.load(SIX))
NAMED = "3+ A1 B1\n3/ C1 C2\n1- A2 A3\n6x B2 B3 C3\n"
PAIRS = ks.dumps(ks.load(KENKEN))
SQUARES = "3 3\n3+ . 3/\n1- 6x .\n. . .\n1 1 2\n3 4 2\n3 4 4\n"
BLOCKS = (
    "A\n1 2 3\n2 3 1\n3 1 2\nT\n3 0 3\n1 6 0\n0 0 0\nS\n+ 0 /\n- * 0\n0 0 0\n"
    "V\n0 1\n1 1\n1 0\nH\n1 0\n1 0\n0 1\n"
)


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(
    ("styles", "count"), [(range(4), 40), pytest.param(range(4, 24), 100, marks=pytest.mark.slow)]
)
def test_one_changed_character_is_never_misread_in_silence(name, styles, count):
    found = [each for style in styles for each in outcomes(name, style, count)]
    assert found
    assert [text for outcome, text, _ in found if outcome == "silent"] == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GRID.replace("\\12   _     _", "\\12   _     ,"), "line 6: ',' in column 5 may be a typo"),
        (GRID.replace("_", ",", 1), "line 2: ',' in column 1 may be a typo"),
        (GRID.replace("_\n\\ ", "_,\n\\ ", 1), "line 3: '_,' in column 5 may be a typo"),
        (GRID.replace("_     14", "x     14"), "line 4: 'x' in column 4 may be a typo"),
        (GRID.replace("17\\23", "17\\\\3"), r"line 4: '17\\\\3' in column 1 may be a typo"),
        (GRID.replace("17\\23", "(7\\23"), r"line 4: the stray '\('"),
        (GRID.replace("_", "1", 1).replace("_", "?", 1), "line 2: '.' in column 2 may be a typo"),
        (GRID.replace("\\     17\\23", "# 17l23").replace("14\\", "14l"), "line 4: .* damaged row"),
        ("\\,4\\,11\\\n#3,,\n\\12,,", "line 2: '#3,,' does not fit here"),
        ("\\,4\\,11\\,\\\n\\3,,,\\\n\\12,,\\\\,", "line 3: .* may be a typo"),
        ("+ 3 A1 B1\n/ 3 C1 C2\n- +1 A2 A3\n* 6 B2 B3 C3", "line 3: a cage has one operator"),
        (CLUES.replace("22", "2,"), "line 4: the stray ',' in '2 0 v 2,'"),
        (CLUES.replace("22", "+2"), r"line 4: the stray '\+'"),
        (CLUES.replace(" ", ",").replace("22", "2,"), "line 4: the stray ','"),
        (CLUES.replace(" ", ",").replace("22", ",2"), "line 4: the stray ','"),
        (PAIRS.replace("10 +", "1) +"), r"line 6: the stray '\)'"),
        (PAIRS.replace("10 +", ":0 +"), "line 6: the stray ':'"),
        (PAIRS.replace("10 +", "+0 +"), r"line 6: the stray '\+'"),
        (NAMED.replace("1-", "1-*"), r"line 3: a cage has one operator, .* '-' and '\*'"),
        (NAMED.replace("3/", "3:+"), r"line 2: a cage has one operator, .* ':' and '\+'"),
        ("+ 3 A1 B1\n/ 3 C1 C2\n* - 1 A2 A3\n* 6 B2 B3 C3", "line 3: a cage has one operator"),
        ("+ A1 B1 3\n/ C1 C2 3\n* - A2 A3 1\n* B2 B3 C3 6", "line 3: a cage has one operator"),
        ("A1 B1 3+\nC1 C2 3/\nA2 A3 *1-\nB2 B3 C3 6x", "line 3: a cage has one operator"),
        ("aab\ncdb\ncdd\na 3+\nb 3/\nc* 1-\nd 6*", "line 6: a cage has one operator"),
        ("3 3\n3+ . 3/\n1] 6* .\n. . .\n1 1 2\n3 4 2\n3 4 4", "line 3: the stray ']'"),
        ("3 3\n3+ . 3/\n1# 6* .\n. . .\n1 1 2\n3 4 2\n3 4 4", "line 3: '1#' is not a target"),
        ("3 3\n3+ b 3/\n1- 6* .\n. . .\n1 1 2\n3 4 2\n3 4 4", "line 2: 'b' is neither a clue"),
        ("Across\n# # #\n3 0 0\n/12 0 0\nDown\n# 4 11\n# 0 0\n# 0 0", "line 4: expected a number"),
        ("Across\n# # #\n3 0 0\n12 0 0\nDown\n# 4 11\n# 0! 0\n# 0 0", "line 7: expected a number"),
    ],
)
def test_a_slip_is_refused_at_its_line(text, message):
    assert re.match(message, refusal(text))


@pytest.mark.parametrize(
    ("text", "good", "warning"),
    [
        (CLUES.replace("22", "22,"), CLUES, "line 4 has a stray ',', which is skipped"),
        (CLUES.replace("22", "21,"), CLUES.replace("22", "21"), "line 4 has a stray ','"),
        (GRID.replace("17\\23", "17\\23)"), GRID, "line 4 has a stray ')', which is skipped"),
        (GRID.replace("_", ".", 1), GRID, "line 2: '.' in column 1 may be a typo"),
        (NAMED.replace("3+", "3,+"), NAMED, "line 1 has a stray ',', which is skipped"),
        (PAIRS.replace("1 1 2", "1, 1 2"), PAIRS, "line 6 has a stray ',', which is skipped"),
        (PAIRS.replace("3 g", "3 +").replace("4 g", "4 add"), PAIRS, "line 9 has 'add' where"),
    ],
)
def test_a_sign_that_can_hide_nothing_gets_a_warning(text, good, warning):
    puzzle, [found] = read(text)
    assert (puzzle, found[: len(warning)]) == (ks.loads(good), warning)


def test_a_bullet_may_stand_before_a_hidden_operator():
    hidden = re.sub("[-+/x]", "?", NAMED)
    assert read(hidden.replace("1?", "- 1?")) == read(hidden)


@pytest.mark.parametrize("bullet", ["- ", "* ", "+ ", "\u2022 "])
@pytest.mark.parametrize("layout", ["{0} {1} {2}", "{0} {1}: {2}", "{0} {2} {1}"])
def test_an_operator_that_comes_first_is_kept_where_only_some_lines_have_bullets(bullet, layout):
    cages = [("+", 3, "A1 B1"), ("/", 3, "C1 C2"), ("-", 1, "A2 A3"), ("*", 6, "B2 B3 C3")]
    lines = [layout.format(*cage) for cage in cages]
    for bulleted in [(0, 1), (0, 3), (1, 2), (1, 3), (1, 2, 3), (0, 1, 3), (0, 1, 2)]:
        marked = [bullet * (index in bulleted) + line for index, line in enumerate(lines)]
        if not all(line.startswith(bullet) for line in marked):
            assert read("\n".join(marked)) == (THREE, ()), marked


def test_a_sign_that_opens_every_line_is_a_bullet():
    _, [warning] = read("- + 3 A1 B1\n- 3 C1 C2\n- - 1 A2 A3\n- * 6 B2 B3 C3")
    assert warning.startswith("line 2 has no operator")


@pytest.mark.parametrize("layout", ["- {op} {cells} = {target}", "- {cells} - {target}{op}"])
def test_a_dash_is_both_bullet_and_operator_where_two_cells_equal_a_target(layout):
    cages = [("+", 3, "A1 B1"), ("/", 3, "C1 C2"), ("*", 6, "B2 B3 C3")]
    others = "".join(layout.format(op=o, target=t, cells=c) + "\n" for o, t, c in cages)
    warning = "line 4 has no operator but its bullet, so it is read as a subtraction"
    assert read(others + "- A2 A3 = 1") == (THREE, (warning,))
    assert refusal(others + "A2 A3 = 1").startswith("line 4: a 'g' cage needs one cell")
    assert read(others + "- A2 = 2\n- A3 = 3")[1] == ()


@pytest.mark.parametrize("bullet", ["", "- "])
@pytest.mark.parametrize("layout", ["{0}{1} - {2}", "{0} {1} - {2}", "{1} {0} - {2}"])
def test_a_dash_that_touches_the_target_subtracts_where_separators_have_spaces(bullet, layout):
    cages = [(3, "+", "A1 B1"), (3, "/", "C1 C2"), (6, "*", "B2 B3 C3")]
    others = "".join(bullet + layout.format(*cage) + "\n" for cage in cages)
    assert read(f"{others}{bullet}1- A2 A3") == (THREE, ())


def test_a_dash_that_is_spaced_like_the_separators_is_not_taken_for_a_lost_operator():
    spaced = "3+ - A1 B1\n3/ - C1 C2\n6* - B2 B3 C3\n1 - A2 A3"
    assert read(spaced)[1] == ("line 4 has no operator, so it may be any of the four",)
    assert refusal(spaced.replace(" -", "-")).startswith("line 4: the stray '-'")


@pytest.mark.parametrize("bullet", ["- ", "* ", "+ ", "\u2022 ", "{n}. ", "{n}) "])
@pytest.mark.parametrize("layout", ["{0}: {1}{2}", "{0} {1} {2}", "{0} {2} {1}"])
def test_a_legend_may_have_bullets(bullet, layout):
    clues = [("a", 3, "add"), ("b", 3, "/"), ("c", 1, "-"), ("d", 6, "*")]
    lines = [(bullet + layout).format(*clue, n=n) for n, clue in enumerate(clues, 1)]
    square, legend = "aab\ncdb\ncdd\n", "\n".join(lines) + "\n"
    assert read(square + legend) == (THREE, ())


@pytest.mark.parametrize(
    "text",
    [
        "A1-B1 3+\nC1-C2 3/\nA2 A3 1-\nB2 B3 C3 6x",
        "+3 A1-B1\n/3 C1-C2\n-1 A2 A3\n*6 B2-B3-C3",
        "A1 B1: 3+\nC1 C2 3:\nA2 A3: 1-\nB2 B3 C3: 6x",
    ],
)
def test_a_sign_at_the_end_of_a_line_is_no_separator(text):
    assert read(text) == (THREE, ())


def test_a_clue_that_is_mistyped_as_another_line_gets_a_warning():
    [warning] = read(CLUES.replace("3 4 h 6", "3 1 h 6"))[1]
    assert warning.startswith("line 17 repeats line 9")
    assert read(CLUES + "3 1 h 6\n") == (ks.load(SIX), ())


def test_a_line_that_may_be_two_things_gets_a_warning():
    assert "line 1 is read as a cage, although it may be the size" in read("2 2\n3+ 0 1\n1 3")[1]
    assert "line 4 is not read: '#12,,'" in read("\\,4\\,11\\\n\\3,,\n\\5,,\n#12,,")[1]


@pytest.mark.parametrize("text", ["x" + GRID[1:], GRID.replace("17\\23", "17/23")])
def test_a_lone_spelling_with_one_possible_meaning_is_read(text):
    assert read(text) == (ks.load(SIX), ())


@pytest.mark.parametrize(
    ("text", "line", "name"),
    [
        ("\\ 4\\ 11\\ 5\\\n\\8 _ _ _\n\\12 _ _ .\n\\ \\ \\ \\", 3, "'.'"),
        ("\\ 4\\ 11\\ 5\\\n\\8 . . .\n\\12 . . 0\n\\ \\ \\ \\", 3, "'0'"),
        ("\\,4\\,11\\,5\\\n\\8,_,_,_\n\\12,_,_,\n\\,\\,\\,\\", 3, "an empty field"),
        ("\\ 4\\ 11\\ 5\\\n\\8 _ _ _\n\\12 _ _ -\n\\ \\7 _ -", 3, "'-'"),
    ],
)
def test_a_cell_that_may_be_open_or_filled_is_never_guessed(text, line, name):
    """The cell ends a run in both directions, so every run has its clue either way."""
    assert refusal(text).startswith(f"line {line}: {name} may be a filled cell or an open one")


@pytest.mark.parametrize(
    "text",
    [
        NAMED.replace("1-", "* 1-"),
        NAMED.replace("1-", "+ 1 -"),
        "- 3+ A1 B1\n- 3/ C1 C2\n* 1- A2 A3\n- 6x B2 B3 C3",
        "* 3+ A1 B1\n* 3/ C1 C2\n* 1- A2 A3\n6x B2 B3 C3",
        "1. 3+ A1 B1\n2. 3/ C1 C2\n1- A2 A3\n4) 6x B2 B3 C3",
        "+ 3 A1 B1\n/ 3 C1 C2\n- 1 A2 A3\n* 6 B2 B3 C3",
        "+ 3 - A1 B1\n/ 3 - C1 C2\n- 1 - A2 A3\n* 6 - B2 B3 C3",
        "- + 3 A1 B1\n/ 3 C1 C2\n- 1 A2 A3\n* 6 B2 B3 C3",
        "* + 3 A1 B1\n* / 3 C1 C2\n* - 1 A2 A3\n* * 6 B2 B3 C3",
    ],
)
def test_a_bullet_is_no_operator(text):
    assert read(text) == (THREE, ())


@pytest.mark.parametrize(
    "text",
    [
        NAMED.replace("/", ":"),
        "3+00.01\n3:02.12\n1-10.20\n6*11.21.22",
        "3+#0-1\n3:#2-5\n1-#3-6\n6*#4-7-8",
        "A1 B1: 3+\nC1 C2: 3:\nA2 A3: 1-\nB2 B3 C3: 6x",
        "A1+B1=3\nC1:C2=3\nA2-A3=1\nB2*B3*C3=6",
        "+ 3 A1 B1\n: 3 C1 C2\n- 1 A2 A3\n* 6 B2 B3 C3",
        "3+ A1 B1 3: C1 C2 1- A2 A3 6x B2 B3 C3",
        "aab\ncdb\ncdd\na: 3+\nb: 3:\nc: 1-\nd: 6*",
        "aab\ncdb\ncdd\na + 3\nb : 3\nc - 1\nd * 6",
        "aab\ncdb\ncdd\na=3+ b=3: c=1- d=6*",
        "a.3+ a b.3:\nc.1- d.6* b\nc d d",
        "3 3\n3+ . 3:\n1- 6* .\n. . .\n1 1 2\n3 4 2\n3 4 4",
        "3 3\n+3 . :3\n-1 *6 .\n. . .\n1 1 2\n3 4 2\n3 4 4",
        BLOCKS.replace("/", ":"),
    ],
)
def test_a_colon_divides(text):
    assert read(text) == (THREE, ())


@pytest.mark.parametrize("text", ["(0,0) (0,1): 3\n(1,0) (1,1): 2", "aa\nbb\na: 3\nb: 2"])
def test_a_colon_that_every_cage_has_is_no_operator(text):
    puzzle, [warning] = read(text)
    assert ([cage.op for cage in puzzle.cages], "no operator" in warning) == (["?", "?"], True)


XY = "3 + (0,0) (1,0)\n3 / (2,0) (2,1)\n1 - (0,1) (0,2)\n6 * (1,1) (1,2) (2,2)\n"


@pytest.mark.parametrize(
    ("remark", "has_column_first"),
    [
        ("# cells are (x,y)", True),
        ("target op x1 y1 x2 y2", True),
        ("Cells: [col, row]", True),
        ("// the column comes first", True),
        ("# (x, y), not (row, col)", True),
        ("# cells are (y,x)", False),
        ("# (x,y) = (row, column)", False),
        ("# cells are (x,y), where x is the row", False),
        ("goal op row col row col", False),
        ("By X, Y and Z", False),
        ("# (x,y), x counts rows", False),
        ("# (x,y) with x the row", False),
        ("# (x,y), y is the column", False),
        ("# (x,y): x and y are the row and the column", False),
        ("# cells are x,y = column, row", True),
        ("# (x,y): x is the column, y the row", True),
        ("# cells are not 1-based, and are (x,y)", True),
        ("# not row first but column first", True),
    ],
)
def test_a_remark_says_which_coordinate_comes_first(remark, has_column_first):
    for text in (f"{remark}\n{XY}", f"3\n{XY}# {remark}"):
        assert (ks.loads(text) == THREE) == has_column_first


@pytest.mark.parametrize("remark", ["", "# cells are (x,y)\n", "# cells are (row, col)\n"])
@pytest.mark.parametrize("cell", [r"r\2c\1", r"C\1R\2"])
def test_labelled_coordinates_show_their_own_order(remark, cell):
    assert read(remark + re.sub(r"\((.),(.)\)", cell, XY)) == (THREE, ())


def test_a_heading_about_cells_holds_for_later_puzzles_too():
    other = XY.replace("6 *", "6 +")
    readings = read_all(f"# cells are (x,y)\n3\n{other}\n3\n{XY}")
    assert readings[1].puzzle == THREE


@pytest.mark.parametrize("note", ["row 2 3 across 4 was smudged", "Note: 2 3 h 4", "see \\3 _ _"])
@pytest.mark.parametrize("text", [PAIRS, CLUES, ks.dumps(THREE, "keen")])
def test_a_note_that_quotes_a_clue_is_still_a_note(note, text):
    assert ks.loads(f"{note}\n{text}") == ks.loads(f"{text}{note}") == ks.loads(text)


CAGES, SQUARE = ks.dumps(THREE)[2:], "0 0 1\n2 3 1\n2 3 3\n0 + 3\n1 / 3\n2 - 1\n3 * 6"


@pytest.mark.parametrize("body", [CAGES, SQUARE])
def test_the_number_of_cages_may_follow_the_size(body):
    assert read(f"3 4\n{body}") == read(f"3\n4\n{body}") == (THREE, ())
    assert refusal(f"3 5\n{body}").startswith("line 1: 5 follows the size 3, but there are 4 cages")


def test_a_cage_is_no_row_of_the_solution_below_it():
    text = "3\n4\n+ 3 0,0 0,1\n/ 3 0,2 1,2\n- 1 1,0 2,0\nx 6 1,1 2,1 2,2\n1 2 3\n2 3 1\n3 1 2\n"
    assert read(text) == (THREE, ("the text from line 7 on is a solution, and is left out",))


@pytest.mark.parametrize(
    "text", [BLOCKS, BLOCKS[BLOCKS.index("T") :], "Monday\n" + BLOCKS.replace("\n", " \r\n\r\n")]
)
def test_five_blocks(text):
    assert read(text) == (THREE, ())
    assert ks.loads(text, "blocks") == THREE


def test_five_blocks_with_a_given_and_a_second_puzzle():
    two = "T\n1 5\n0 0\nS\n1 +\n0 0\nV\n1\n0\nH\n1\n0\n"
    expected = ks.loads("2\n1 g 0 0\n5 + 0 1 1 0 1 1")
    assert [reading.puzzle for reading in read_all(BLOCKS + two)] == [THREE, expected]


def test_the_answer_of_five_blocks_shows_a_typo():
    assert read(BLOCKS.replace("1 6 0", "1 8 0"))[1][0].startswith("the answer from line 2 on")
    assert read(BLOCKS.replace("1 6 0", "1 6, 0"))[1] == (
        "line 7 has a stray ',', which is skipped",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            BLOCKS.replace("V\n0 1", "V\n0 0"),
            "line 6: the cage in row ., column . has more than one",
        ),
        (BLOCKS.replace("V\n0 1", "V\n1 1"), "line 6: the cage in row 0, column 1 has no target"),
        (
            BLOCKS.replace("V\n0 1", "V\n0 2"),
            "line 14: expected 1 for a wall or 0 for none, not '2'",
        ),
        (
            BLOCKS.replace("+ 0 /", "0 0 /"),
            "line 10: expected .* in column 0, where T has a target",
        ),
        (BLOCKS.replace("3 0 3", "0 0 3"), "line 6: the cage in row 0, column 0 has no target"),
        (BLOCKS.replace("1 6 0", "1 6"), "line 7: ragged row: a line of T needs 3 entries, not 2"),
        (BLOCKS.replace("1 6 0", "1 8) 0"), r"line 7: the stray '\)'"),
        (BLOCKS[:-4], "line 17: the block H has 2 lines, but T has 3; the file may be cut off"),
        (BLOCKS[: BLOCKS.index("H")], "line 16: the block H is missing; the file may be cut off"),
        ("1 2\n" + BLOCKS, "line 1: expected one of the letters"),
    ],
)
def test_a_fault_in_five_blocks(text, message):
    assert re.match(message, refusal(text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("mine(3, [\n  +(3, [[1|1], [1|2]]),\n  /(3, [1|3], [2|3])\n]).\n", "line 4: expected a"),
        ("AABCCAABDEFFBDEGHHIIJJJKK\nA 80 x\nB 12 x\nC 12 x\nD 3 x\n", "one row in each line"),
        ("-1,-1|16,-1|7\n15|-1,0,0\n8|-1,0,0\n", "'-1|16' is not a clue"),
        (CLUES + "1 0 v\n", "line 20: expected"),
        (CLUES + "1 0 v four", "line 20: the clue must be"),
        (GRID.rstrip(" _\n") + "\n", "line 6: ragged row"),
        ("3 4\n" + CAGES.replace("2 2", "2 1"), "is in two cages"),
        (PAIRS.replace("3 g 0 2\n", ""), "a cell or a line is missing"),
        ("4:a_8,m2a3d2s2a10d2s2a4", "too few walls"),
    ],
)
def test_a_whole_square_file_is_not_called_cut_off_or_oblong(text, cause):
    message = refusal(text)
    assert cause in message
    assert not re.search("cut off|not square|bare numbers", message)


def test_a_size_of_two_sides_that_the_cages_fill_is_not_square():
    assert "not square" in refusal("2 3\n6 + 0 0 0 1 0 2\n6 + 1 0 1 1 1 2")
    assert "not square" in refusal("3 4\naabb\nccdd\neeff\na 3+\nb 7+\nc 7+\nd 3+\ne 5+\nf 5+")


@pytest.mark.parametrize(
    ("good", "name"), [(CLUES, "clues"), (PAIRS, "cages"), (SQUARES, "regions")]
)
def test_the_quick_reader_agrees_with_the_general_ones(good, name):
    quick = [(text, puzzle) for text, *_ in slips_of(good) if (puzzle := plain_puzzle(text))]
    assert len(quick) > 20
    for text, puzzle in quick:
        [reading] = read_all(text, name)
        assert (read_all(text), reading.puzzle) == ([reading], puzzle), text


def test_what_we_write_is_read_by_the_quick_reader():
    assert plain_puzzle(CLUES.encode()) == ks.load(SIX)
    assert plain_puzzle(PAIRS.replace("\n", "\r\n")) == ks.load(KENKEN)
