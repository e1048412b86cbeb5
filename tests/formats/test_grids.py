"""A Kakuro grid is read cell for cell, and what may be a damaged row or cell is never guessed."""

from dataclasses import replace

import pytest

import kakuro_smt as ks
from kakuro_smt.inputs.loading import read_all

from .reading import GRID, TINY, read, refusal

ADVICE = "write \\ for a filled cell and _ for an open one"
CUT = "; the file may be cut off"
LONE = "may be a typo, since no other cell is written so"


def shape(text):
    """Returns the grid's rows, with # for each filled cell and . for each open one."""
    puzzle = read(text)[0]
    columns, rows = range(puzzle.width), range(puzzle.height)
    return " ".join("".join(".#"[(x, y) in puzzle.filled] for x in columns) for y in rows)


@pytest.mark.parametrize(
    "clue",
    ["17\\4", "17/4", "17:4", "17,4", "17-4", "(17/4)", "(17, 4)", "C17F4", "D17A4", "A4D17"],
)
def test_a_clue_has_its_down_half_first(clue):
    puzzle = read(f"{clue} _\n_ _")[0]
    assert puzzle.clues == (ks.Clue(0, 0, "h", 4), ks.Clue(0, 0, "v", 17))


@pytest.mark.parametrize(
    "filled", ["\\", "x", "X", "*", "-1", "█", "###", "#", ".", "-", "0", "o", "b", "w", "@"]
)
def test_each_spelling_of_a_filled_cell(filled):
    assert read(filled + GRID[1:]) == (TINY, ())


@pytest.mark.parametrize("blank", ["_", "?", ".", "-", "0", "o", "b", "w", "@"])
def test_each_spelling_of_an_open_cell(blank):
    assert read(GRID.replace("_", blank)) == (TINY, ())


@pytest.mark.parametrize(("one", "other"), [("_", "___"), ("0", "0.0"), ("o", "O"), (".", "..")])
def test_a_wider_or_capital_spelling_is_the_same_spelling(one, other):
    assert read(f"\\ 4\\ 11\\\n\\3 {one} {one}\n\\12 {one} {other}") == (TINY, ())


@pytest.mark.parametrize(
    "text",
    [
        'x, "4\\", "11\\"\n"\\3", _, _\n"\\12", _, _',
        'x, "4,", "11,"\n",3", _, _\n",12", _, _',
        "3 3\n" + GRID,
        "2 2\n" + GRID,
        "A B C\n" + GRID,
        "a b c\n" + GRID,
        "y\\x 0 1 2\n0 \\ 4\\ 11\\\n1 \\3 _ _\n2 \\12 _ _",
        "A \\ 4\\ 11\\\nB \\3 _ _\nC \\12 _ _",
        GRID + "0 1 2",
        "x,4\\,11\\,,\n\\3,_,_,,,\n\\12,_,_",
        "#\t4\\\t11\\\n\\3\t\t\n\\12\t\t",
        "x\t4\\\t11\\\n\\3\t\t\n\\12\t\t",
        "# 4\\ 11\\ # top\n\\3 _ _ # the first row\n\\12 _ _",
        "# 4\\ 11\\ // top // row\n\\3 _ _\n\\12 _ _",
        "# 4\\ 11\\\n% note\n\\3 _ _\n// note\n\\12 _ _\n# 3",
        "# 1 2 3\n" + GRID,
        "# -\n" + GRID,
        "# x y\n" + GRID,
        "\\ 4\\ 11\\\n# my note\n\\3 _ _\n# 1 2\n\\12 _ _",
        "\\ 4\\ 11\\\n# _ is open here\n\\3 _ _\n# _ note\n\\12 _ _",
        GRID + "Solved x x",
        "x,4\\,11\\\n,,\n\\3,_,_\n\\12,_,_",
    ],
)
def test_what_stands_around_a_grid_is_no_part_of_it(text):
    assert read(text) == (TINY, ())


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("\\ 3\\\n\\1 _\n\\2 _", "## #. #."),
        ("# 3\\\n\\1 _\n\\2 _", "## #. #."),
        ("# 3\\ # top\n\\1 _\n\\2 _", "## #. #."),
        ("1 2\n\\3 _", "#."),
        ("A B\n\\3 _", "#."),
        ("A \\3 _\nB \\4 _", "#. #."),
        ("\\3 _ 1\n\\4 _ 2", "#.. #.."),
        ("\\6 _ _ _\n\\7 4 2 1", "#... #..."),
        ("x 4\\ 6\\\n\\7 _ _\n\\3 2 1", "### #.. #.."),
        ("3\\ 4\\ 5\\\n1 2 3", "### ..."),
        ("3\\ 4\\ 5\\\n_ _ _\n1 2 3", "### ..."),
        ("2 \\3 _\n1 \\4 _", ".#. .#."),
        ("\\ 4\\ 11\\\n\\3 _ _\n\\12 _ _\n# # #", "### #.. #.. ###"),
        ("# 4\\ 11\\ #\n\\3 _ _ #\n\\12 _ _ #", "#### #..# #..#"),
        ("# 4\\ 11\\ # # note\n\\3 _ _ #\n\\12 _ _ #", "#### #..# #..#"),
        ("4 3\n\\ 4\\ 11\\ #\n\\3 _ _ #\n\\12 _ _ #", "#### #..# #..#"),
        ("# 4\\\n\\3 _\n# _", "## #. #."),
        ("_ 4\\ 11\\\n\\3 0 0\n\\12 0 0", "### #.. #.."),
        ("-,4\\,11\\\n\\3,,\n\\12,,", "### #.. #.."),
        ("x 1- x\n-1 1 x", "### #.#"),
    ],
)
def test_which_cells_are_open(text, rows):
    assert shape(text) == rows


@pytest.mark.parametrize(
    ("text", "clues"),
    [
        ("x 1- x\n-1 1 x", 2),
        ("-1 1\\-1\n-1 0", 1),
        ("-1 1\\ 2\\\n-1 0 0", 2),
        ("x x 2-\n-1 x 0", 1),
    ],
)
def test_minus_one_is_a_clue_only_among_clues_with_dashes_and_before_an_open_cell(text, clues):
    assert len(read(text)[0].clues) == clues


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("\\3 . .\n\\4 . .", "#.. #.."),
        ("3\\ 4\\\n. .\n. .", "## .. .."),
        ("\\6 . . .", "#..."),
        ("6\\ x\n. x\n. x\n. x", "## .# .# .#"),
        ("x \\3 . .", "##.."),
        ("x x\nx x\n3\\ x\n. x", "## ## ## .#"),
        ("x x 4\\\nx \\3 _\nx x _\n_ x x", "### ##. ##. .##"),
    ],
)
def test_a_cell_at_the_edge_is_open_if_it_has_a_clue_or_a_sure_spelling(text, rows):
    assert shape(text) == rows


def test_a_spelling_that_follows_an_across_clue_is_open():
    assert shape("x 4\\ x x\n\\1 _ \\2 .\n\\3 _ \\4 .") == "#### #.#. #.#."


def test_three_spellings_that_follow_no_clue_are_each_worked_out():
    text = "0 4\\ 11\\ . b\n\\3 _ _ x x\n\\12 _ _ x x\n0 x x . b"
    assert shape(text) == "##### #..## #..## #####"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 3\n", "line 1: no row follows the size; the file may be cut off"),
        (
            "4 3\n" + GRID,
            "line 1: the size says 4 x 3, but there are 3 rows and 3 columns" + CUT,
        ),
        (
            "3 4\n" + GRID,
            "line 1: the size says 3 x 4, but there are 3 rows and 3 columns" + CUT,
        ),
        ("2 3\n" + GRID, "line 1: the size says 2 x 3, but there are 3 rows and 3 columns"),
        ("4 4\n" + GRID, "line 1: the size says 4 x 4, but there are 3 rows and 3 columns"),
        ("1 2\n" + GRID, "line 1: the size says 1 x 2, but there are 3 rows and 3 columns"),
        (GRID + "\\5 _ _ _", "line 4: ragged row: 4 cells, but others have 3"),
        (GRID + "\\5 _", "line 4: ragged row: 2 cells, but others have 3; the file may be cut off"),
        (GRID + "~ _", "line 4: ragged row: 2 cells, but others have 3"),
        (
            "x 4\\ 11\\ x\n\\3 _ _ x\n\\12 ~ _",
            "line 3: ragged row: 3 cells, but others have 4",
        ),
        (
            "x\t4\\\t11\\\n\\3\t\t\n\\12\n\\5\t\t",
            "line 3: ragged row: 1 cells, but others have 3",
        ),
        (
            "x\t4\\\t11\\\n\\3\t_\n\\12\t_\t_",
            "line 2: ragged row: 2 cells, but others have 3",
        ),
        (
            "x\t4\\\t11\\\n\\3\t1\t2\n\\12\t3",
            "line 3: ragged row: 2 cells, but others have 3; the file may be cut off",
        ),
        (
            "x\t4\\\t11\\\n\\3\t_\t\\1\n\\12\t_\t\t_",
            "line 1: the down clue 11 at (2,0) has no open cell after it",
        ),
        (
            "x\t4\\\t11\\\n\\3\n\\12\t\t\\1",
            "line 3: the across clue 1 at (2,2) has no open cell after it",
        ),
        (
            "\\ 4\\ 11\\ 1\n\\3 _ _ 2\n\\12 _ \\1 3",
            "line 3: the across clue 1 at (2,2) has no open cell after it",
        ),
        ("\n" + "\\3 _\n" * 501, "line 2: the board is past the limit of 500 x 500 cells"),
        ("\n" + "\\3 _ " * 501, "line 2: the board is past the limit of 500 x 500 cells"),
        ("x \\3\nx _", "line 1: the across clue 3 at (1,0) has no open cell after it"),
        (
            "x \\3\n4\\ _",
            "line 1: the across clue 3 at (1,0) has no open cell after it; "
            "it looks as if across and down are swapped: the down clue comes first",
        ),
        ("\\3 _ x\n\\4 _ \\5", "line 2: the across clue 5 at (2,1) has no open cell after it"),
        ("\\3 _ 5\\\n\\4 _ \\", "line 1: the down clue 5 at (2,0) has no open cell after it"),
        (
            "\\ \\ 11\\\n\\3 x _\n\\12 _ _",
            f"line 2: 'x' in column 1 {LONE}; write it as the file writes the others",
        ),
        (
            "\\ 4\\ 11\\ \\ \\\n\\3 _ _ \\ \\\n\\12 _ _ \\ \\\n\\ \\ \\ x _",
            f"line 4: 'x' in column 3 {LONE}; write it as the file writes the others",
        ),
        (
            "\\ 4\\ 11\\ \\\n\\3 _ _ x\n\\12 _ _ \\\n\\ _ \\ \\",
            f"line 2: 'x' in column 3 {LONE}; write it as the file writes the others",
        ),
        (
            "\\ 4\\\\ 1\\\n\\3 _ _",
            f"line 1: '4\\\\' in column 1 {LONE}; write it as the file writes the others",
        ),
    ],
    ids=lambda text: text[:40],
)
def test_a_fault_has_its_line_and_cause(text, message):
    assert refusal(text, "grid") == message


def test_a_grid_that_is_too_wide_is_refused_at_its_first_row():
    assert refusal("\n" + "\\3 _ " * 251, "grid").startswith("line 2: the board is past the limit")
    assert refusal("1 1\n" + "\\3 _ " * 251, "grid").startswith("line 2: the board is past")


def test_a_grid_may_be_as_wide_as_the_limit():
    assert read("\\3 _ " * 250)[0].width == 500


@pytest.mark.parametrize(
    "text",
    [
        "\\ 4\\ 11\\ \\\n\\3 _ _ x\n\\12 _ _ \\",
        "\\ 4\\ 11\\ \\ \\ 5\\\n\\3 _ _ x \\5 _\n\\12 _ _ \\ \\ \\",
        "\\ 4\\ 11\\\n\\3 _ _\n\\12 _ _\n\\ x \\\n\\ 5\\ \\\n\\5 _ \\",
    ],
)
def test_a_lone_filled_cell_is_read_where_an_open_one_would_lack_a_clue(text):
    assert read(text)[0] == read(text.replace("x", "\\"))[0]


@pytest.mark.parametrize("text", ["\\ 4\\ 11\\\n\\3 _ _\n# _ _", "\\ 4\\\n\\3 _\n# _"])
def test_a_last_row_is_not_dropped_as_a_comment(text):
    assert refusal(text).startswith("line 3: '#' in column 0 may be a typo")


def test_two_clues_do_not_show_how_a_file_spells_them():
    assert len(read("x 4/\n\\3 _")[0].clues) == 2


@pytest.mark.parametrize(
    ("rows", "remark"),
    [
        ("\\ 4\\ 11\\\n\\3 _ _\n{}\n\\12 _ _", "Row two: \\5 _ _"),
        ("\\ 4\\ 11\\\n\\3 _ _\n{}\n\\12 _ _", "# _ ~"),
        ("\\ 4\\ 11\\ \\\n\\3 _ _ \\\n{}\n\\12 _ _ \\", "# 7l oops _"),
        ("\\ 4\\ 11\\ \\\n\\3 _ _ \\\n{}\n\\12 _ _ \\", "# 7l ~ ~"),
        ("\\,4\\,11\\\n\\3,,\n\\12,,\n{}", "smudged \\5,,"),
        ("# 4\\ 11\\ #\n\\3 _ _ #\n\\12 _ _ #\n{}", "# ~ _ #"),
        ("\\ 4\\ 11\\\n\\3 _ _\n\\12 _ _\n{}", "Last row \\5 _ _"),
    ],
)
def test_a_remark_with_the_shape_of_a_row_is_refused(rows, remark):
    line = rows.splitlines().index("{}") + 1
    assert refusal(rows.format(remark), "grid").startswith(f"line {line}: '{remark}' ")


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        (
            "x 4\\ x\n\\3 _ _\n\\1 _ x",
            (),
        ),
        (
            "x 4\\ x x\n\\3 _ x x\n\\1 _ x _",
            (
                "the across run from (3,2) has no clue; its digits only have to differ",
                "the down run from (3,2) has no clue; its digits only have to differ",
            ),
        ),
        (
            "\\6 _ _ _\n\\7 _ _ _",
            tuple(
                f"the down run from ({x},0) has no clue; its digits only have to differ"
                for x in (1, 2, 3)
            ),
        ),
        ("\\ 1\\\n\\1 _\n\\1 _", ("line 3 repeats the row above it",)),
    ],
)
def test_a_warning_names_what_is_missing_or_repeated(text, warnings):
    assert read(text)[1] == warnings


def test_a_grid_below_another_is_its_solution_only_if_it_fills_every_cell_of_it():
    partly = GRID.replace("_", "1", 1)
    assert len(read_all(f"{GRID}\n{partly}")) == 2
    assert read(GRID + partly)[0].height == 6
    assert read(GRID + "\\ 4\\ 11\\\n\\3 1 2\n\\13 4 9")[0].height == 6
    full = "\\ 4\\ 11\\\n\\3 1 2\n\\12 3 9\n"
    assert len(read_all(f"{full}\n{full}")) == 2


def test_a_grid_is_written_in_columns_under_its_title():
    puzzle = replace(TINY, givens=((2, 1, 2),))
    rows = "\\   4\\  11\\\n\\3  _   2\n\\12 _   _\n"
    assert ks.dumps(puzzle, "grid") == rows
    assert ks.dumps(replace(puzzle, title="My\tfirst"), "grid").startswith("# My")


def test_csv_has_empty_fields_only_inside_a_frame_of_filled_cells():
    assert ks.dumps(TINY, "csv") == "\\,4\\,11\\\n\\3,,\n\\12,,\n"
    assert ks.dumps(read("\\3 _ _")[0], "csv") == "\\3,_,_\n"


@pytest.mark.parametrize(
    "givens",
    [
        [(x, 0, 5) for x in range(4)],
        [(x, 3, x + 1) for x in range(4)],
        [(0, y, y + 1) for y in range(4)],
        [(3, y, y + 1) for y in range(4)],
    ],
)
def test_a_grid_is_not_written_if_its_edge_would_be_read_as_labels(givens):
    puzzle = ks.Kakuro(4, 4, frozenset(), (ks.Clue(1, 1, "h", 9),), tuple(givens))
    with pytest.raises(
        ks.InputError, match=r"^a grid's edge cannot be given digits alone; use json$"
    ):
        ks.dumps(puzzle, "grid")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (". 4\\ 11\\\n\\3 1 2\n\\12 3 9", "### #.. #.."),
        ("\\ 4\\ 11\\\n\\3 1 2\n\\12 3 .", "### #.. #.."),
        ("\\ 4\\ 11\\ # 1\n\\3 _ _ # _\n\\12 _ _ # 3", "####. #..#. #..#."),
        ("\\ 4\\ 11\\ # X\n\\3 _ _ # X\n\\12 _ _ # X", "### #.. #.."),
        ("\\3 _ _ #\n\\12 _ _ #", "#.. #.."),
        ("# my note\n\\3 _ _\n# 1 2", "#.."),
        ("-\t4\\\t11\\\n\\3\n\\12", "### #.. #.."),
        ("# 4\\ 11\\\n\\3 _ _ # a note # and more\n\\12 _ _", "### #.. #.."),
        ("# 1 x\n\\3 _ _", "#.."),
        ("0 \\3 . .", "##.."),
        ("1 \\3 _ _\n2 \\12 _ _", "#.. #.."),
    ],
)
def test_a_sign_with_two_meanings_gets_the_one_that_the_rest_of_the_grid_shows(text, rows):
    assert shape(text) == rows


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("# 4b\n\\3 _\n# _", "line 1: '# 4b' looks like a damaged row"),
        ("# 4\\ 11\\x# #\n\\3 . . # #\n\\12 . . # #", "line 1: '# 4\\ 11\\x# #' looks like a dam"),
        ("#\t\t4\\\t.#\n\\3\t_\t_\n\\12\t_\t_", "line 1: '#\\t\\t4\\\\t.#' looks like a damaged"),
        ("\\ 4\\ 11\\\n# \\3_ _\n# # \\3_ _\n\\12 _ _", "line 2: '# \\3_ _' looks like a damaged"),
        ("# x \\3\n\\3 _", "line 2: ragged row"),
        ("# 4\\\n\\3 _\n. _", "line 3: '.' in column 0 may be a typo"),
        ("\\ 4\\ 11\\\n\\3 1 _\n\\12 _ ,", "line 3: ',' in column 2 may be a typo"),
        ("\\ 4\\ 11\\ \\\n\\3 1 _ x\n\\12 _ _ \\\n\\ _ \\ \\", "line 2: 'x' in column 3 may be"),
        ("\\ 4\\ 11\\ 5\\\n\\8 1 _ _\n\\12 _ _ x", "line 3: 'x' in column 3 may be a typo"),
        ("4\\ b c\n\\3 _ _", "line 1: 'c' in column 2 is not a clue"),
        ("4\\ ~ a b\n\\3 _ _ _", "line 1: '~' in column 1 is not a clue"),
        ("x,4\\,11\\\n\\3,,\n\\13,',", "line 3: the stray '''"),
        ("x,4\\,11\\\n\\3,,\n\\13,',1", "line 3: the stray '''"),
        ("-1 1\\ 2\\\n] 0 0", "line 2: the empty field in column 0 may be a typo"),
        ("# 4\\ # # 5\\ #\n\\4 _ # \\5 ~ #", "line 2: '~' in column 4 is not a clue"),
        (
            "x 4\\ 11\\ .\n\\3 . . x\n\\12 . . x",
            "line 1: '.' stands for open cells, and at the edge",
        ),
        ("X1-X\n-1X", "line 1: 'X1-X' does not fit here"),
        ("x 1- x\n# -1 1 x", "line 1: the down clue 1 at (1,0) has no open cell after it"),
        ("# 4# 11#\n\\3 . .\n\\12 . .", "line 1: "),
        ("\\6\t\t\n\\7\t\t\t\n\\8\t\t", "line 2: ragged row"),
    ],
)
def test_a_typo_is_refused_at_its_line(text, start):
    assert refusal(text, "grid").startswith(start)


@pytest.mark.parametrize(
    "text",
    [GRID + "# \\7 _ _", "# \\7 _ _\n" + GRID, "Page 3 - _\n1 x 4\\ 11\\\n2 \\3 _ _\n3 \\12 _ _"],
)
def test_a_remark_outside_a_whole_grid_is_no_row_of_it(text):
    assert read(text)[0] == TINY
