"""These tests are for the other Kakuro formats: clue lists, twins, URLs and pzprv3."""

from dataclasses import replace

import pytest

import kakuro_smt as ks
from kakuro_smt.formats.answers.written import read_entries
from kakuro_smt.inputs.loading import read_all

from .reading import CLUES, TINY, read, refusal

TWINS = "Across\n#,#,#\n3,0,0\n12,0,0\nDown\n#,4,11\n#,0,0\n#,0,0\n"
PZPRV3 = "pzprv3\nkakuro\n2\n2\n0 4 11 \n3 . . \n12 . . \n. . \n. . \n"
URL = "https://puzz.link/p?kakuro/2/2/n4b3c"
STRAY = "may be a typo for a digit or a cell; correct or remove it"
NO_RUN = "has no open cell after it"


def test_a_clue_list_is_written_row_by_row():
    assert ks.dumps(TINY) == CLUES


def test_a_pzprv3_file_is_written_as_the_editor_saves_it():
    assert ks.dumps(TINY, "pzprv3") == PZPRV3
    titled = ks.dumps(replace(TINY, title="Mine"), "pzprv3")
    assert titled == PZPRV3 + 'info:{"metadata": {"comment": "Mine"}}\n'


@pytest.mark.parametrize(("value", "letter"), [(1, "1"), (45, "Z")])
def test_a_url_holds_the_clues_from_1_to_45_and_a_dash_for_none(value, letter):
    puzzle = ks.Kakuro(2, 2, frozenset({(0, 0), (1, 0)}), (ks.Clue(0, 1, "h", value),))
    assert ks.dumps(puzzle, "url") == f"https://puzz.link/p?kakuro/1/1/k-{letter}\n"
    assert read(ks.dumps(puzzle, "url"))[0] == puzzle


def test_a_url_that_is_pasted_again_keeps_the_warnings_of_both_copies():
    puzzle, warnings = read(f"{URL} # 1 1 h 1\n{URL} # 2 2 h 2\nPage 3")
    assert (puzzle, [warning.split()[1] for warning in warnings]) == (TINY, ["1", "2", "3"])


def test_a_line_below_a_url_gets_a_warning_if_it_has_a_digit():
    assert read(f"{URL}\nPage 12") == (TINY, ("line 2 is not read: 'Page 12'",))


@pytest.mark.parametrize("rest", ["X", "/4", "//4"])
def test_nothing_may_follow_the_last_clue_of_a_url(rest):
    assert refusal(URL + rest).startswith("line 1: the URL goes on after its last clue")


@pytest.mark.parametrize(
    ("puzzle", "cause"),
    [
        (replace(TINY, givens=((1, 1, 1),)), "a clue list cannot hold given digits"),
        (ks.Kakuro(2, 1, frozenset(), ()), "a clue list needs a filled cell"),
    ],
)
def test_what_a_clue_list_cannot_hold(puzzle, cause):
    with pytest.raises(ks.InputError, match=f"^{cause}; use grid, csv or json$"):
        ks.dumps(puzzle, "clues")


@pytest.mark.parametrize(
    "text",
    [
        CLUES.replace("x 0", "X"),
        CLUES.replace("0 1 h", "3 3\n0 1 h"),
        TWINS,
        TWINS.replace(",", "\t").replace("\t4", "\t\t4"),
        TWINS.replace("3,0,0", "3,00,0"),
        TWINS.replace("Down", "# a, note\n#,my,\nDown"),
        "Easy, 1, 2\n" + TWINS,
        "3,3\n" + TWINS,
        PZPRV3.replace("0 4 11", ". 4 11"),
        PZPRV3.replace("3 . . ", '"3";".";"."').replace("12 . . ", '"12";".";"."'),
        PZPRV3 + 'info:{"comment": "like 17\\\\4"}',
        "https://puzz.link/p?" + PZPRV3.replace("\n", "/").removesuffix("/. . /. . /") + "&a=1",
        URL.replace("/", "%2F"),
        f"Try {URL}/...",
        f"Try {URL}...",
    ],
)
def test_a_spelling_of_the_same_puzzle(text):
    assert read(text) == (TINY, ())


def test_a_dot_on_the_edge_of_a_pzprv3_file_is_a_filled_cell():
    assert read(PZPRV3.replace("4 11", ". 11").replace("3 . .", ". . ."))[0].filled == TINY.filled


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Monday\n" + TWINS, "Monday"),
        (PZPRV3, ""),
        (PZPRV3 + 'info:{"comment": "a\tb"}', "a\tb"),
    ],
)
def test_the_title(text, title):
    assert read(text)[0].title == title


@pytest.mark.parametrize("text", [TWINS, CLUES])
def test_a_second_puzzle_that_differs_only_in_its_clues(text):
    other = text.replace("12", "13").replace("11", "12")
    first, second = (reading.puzzle for reading in read_all(text + other))
    assert (first, [clue.value for clue in second.clues]) == (TINY, [4, 12, 3, 13])


def test_lists_that_share_only_their_places_are_two_puzzles():
    assert len(read_all("2 1\n0 0 h 3\n2 1\n0 0 h 4")) == 2


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("3 3", "clues", "line 1: no clue follows the size; the file may be cut off"),
        (
            "3 3\n0 0 x 5",
            "clues",
            "line 2: a filled cell takes the value 0, not 5; a clue needs h or v",
        ),
        ("3 3\n1 0 v 4 4", "clues", "line 2: expected 'x y h|v|x VALUE', not '1 0 v 4 4'"),
        (
            "3 3\n1 0 v",
            "clues",
            "line 2: expected 'x y h|v|x VALUE', not '1 0 v'; the file may be cut off",
        ),
        ("\n1 1\n0 0 x 0", "clues", "line 2: the board has no open cell"),
        (
            "3 3\n0 0 x 0\n0 1 v 4\n0 2 v 11\n1 0 h 3\n2 0 h 12",
            "clues",
            f"line 3: the down clue 4 at (0,1) {NO_RUN}; it looks as if rows and columns are "
            "swapped (x, the column, comes first), or across (h) and down (v) are swapped",
        ),
        (
            "1 4\n0 0 h 3\n3 0 x 0",
            "clues",
            "line 3: (3,0) is outside the 1 x 4 board; it looks as if width and height are swapped",
        ),
        ("1 3\n2 0 x 0", "clues", "line 2: (2,0) is outside the 1 x 3 board"),
        (
            "3 3\n0 0 x 0\n1 0 h 4\n2 0 h 11\n0 1 v 3\n0 2 x 0",
            "clues",
            f"line 3: the across clue 4 at (1,0) {NO_RUN}; it looks as if rows and columns are "
            "swapped (x, the column, comes first), or across (h) and down (v) are swapped",
        ),
        (
            URL.replace("b3", "b/3"),
            "url",
            "line 1: the URL ends before its last clue; it is mistyped or cut off",
        ),
        (CLUES, "twins", "line 1: expected the headings Horizontal and Vertical"),
        (
            "Across\n#,#,#\n3,0,5\nDown\n#,3,#\n#,0,#",
            "twins",
            f"line 3: the across clue 5 at (2,1) {NO_RUN}",
        ),
        (
            "Across\n#,#,#\n#,0,0\nDown\n#,#,#\n#,0,0",
            "twins",
            "line 1: this grid has no clue like 17\\4, so it is no Kakuro; "
            "a Sudoku or a solution is not read",
        ),
        (
            TWINS + "#,0,0,0",
            "twins",
            "line 9: ragged row: 4 cells, but others have 3",
        ),
        (
            TWINS.replace("#,#,#", "#,#,#,#").replace(",0\n", ",0,#\n").replace("11", "11,#")[:-3],
            "twins",
            "line 8: ragged row: 3 cells, but others have 4; the file may be cut off",
        ),
        (TWINS.replace("11", "x"), "twins", f"line 6: the stray 'x' in '#,4,x' {STRAY}"),
        (TWINS.replace("12", "1)"), "twins", f"line 4: the stray ')' in '1),0,0' {STRAY}"),
        (
            "1 2 3\n" + PZPRV3,
            "pzprv3",
            "line 1: '1 2 3' does not fit here; a comment starts with #",
        ),
        (
            "pzprv3\nnuri kabe\n",
            "pzprv3",
            "line 2: this file is of another puzzle type, 'nuri kabe', not kakuro",
        ),
        (
            "pzprv3\nkakuro\n2\n2 2",
            "pzprv3",
            "line 4: a size must be a whole number from 0 up, not '2 2'",
        ),
        (
            PZPRV3.replace("4 11", "4,1 11"),
            "pzprv3",
            "line 5: expected one clue, or -1 in column 1, not '4,1'",
        ),
        (
            PZPRV3[: PZPRV3.index("12") + 4],
            "pzprv3",
            "line 7: ragged row: 2 cells, not 3; the file may be cut off",
        ),
        (PZPRV3[: PZPRV3.index("12")] + "12 . . .", "pzprv3", "line 7: ragged row: 4 cells, not 3"),
        (
            PZPRV3[: PZPRV3.index("12")] + "12 . .\n5 . .",
            "pzprv3",
            "line 8: there are more rows than the size says",
        ),
        ("pzprv3\nkakuro\n1\n1\n0 0\n0 0,0", "pzprv3", "line 6: the board has no open cell"),
        (PZPRV3.replace("12", "1;"), "pzprv3", f"line 7: the stray ';' in '1; . .' {STRAY}"),
    ],
    ids=lambda text: str(text)[:40],
)
def test_a_fault_has_its_line_and_cause(text, name, message):
    assert refusal(text, name) == message


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (TWINS.replace("3,0,0", "3),0,0"), 3),
        (CLUES.replace("h 12", "h )13"), 6),
        (CLUES.replace("h 3", "h 3)"), 5),
    ],
)
def test_a_stray_sign_hides_nothing_beside_two_digits_or_if_the_totals_agree(text, line):
    assert read(text)[1] == (f"line {line} has a stray ')', which is skipped",)


def test_a_stray_sign_in_a_pzprv3_file_gets_a_warning_if_the_totals_agree():
    assert read(PZPRV3.replace("3 . .", "3; . .")) == (
        TINY,
        ("line 6 has a stray ';', which is skipped",),
    )


@pytest.mark.parametrize(
    ("text", "is_cut"),
    [
        ("3 3\n0 0 x 0\n1 0 v 4\n2 0 v 11\n0 1 h 3", True),
        ("3 4\n0 0 x 0\n1 0 v 4\n2 1 x 0", False),
        (CLUES.replace("h 12", "x 0"), False),
    ],
)
def test_a_list_may_be_cut_off_if_its_left_column_stops_early(text, is_cut):
    assert ("nothing is listed below row 1; the file may be cut off" in read(text)[1]) == is_cut


def test_a_board_without_a_filled_cell_only_has_runs_without_clues():
    text = ks.dumps(ks.Kakuro(2, 2, frozenset(), ()), "json")
    assert read(text)[1][-1] == "1 more run has no clue"


def test_a_players_digits_come_from_the_first_of_several_pzprv3_files():
    played = PZPRV3.replace("12 . . \n. .", "12 . . \n1 .")
    assert read_entries(played + PZPRV3 + PZPRV3, TINY) == [(1, 1, 1)]
