"""A KenKen that is drawn as a square is read only if each of its cages has exactly one clue."""

import pytest

import kakuro_smt as ks
from kakuro_smt.formats.plain import plain_puzzle
from kakuro_smt.inputs.loading import read_all

from .reading import THREE, read, refusal

LABELS, LEGEND = "aab\ncdb\ncdd\n", "a 3+\nb 3/\nc 1-\nd 6*\n"
SQUARES = "3 3\n3+ . 3/\n1- 6* .\n. . .\n1 1 2\n3 4 2\n3 4 4\n"
BLOCKS = "T\n3 0 3\n1 6 0\n0 0 0\nS\n+ 0 /\n- * 0\n0 0 0\nV\n0 1\n1 1\n1 0\nH\n1 0\n1 0\n0 1\n"
NOT_SQUARE = "the board is not square: a KenKen is, and no other Calcudoku is read"
CUT = "; the file may be cut off"


@pytest.mark.parametrize(
    "text",
    [
        LEGEND + LABELS,
        "3\n" + LEGEND + LABELS,
        "3\n3\n" + LABELS + LEGEND,
        "3 3\n3\n" + LABELS + LEGEND,
        "Fun\n" + LABELS + LEGEND,
        "bad\n# mine\n" + LABELS + LEGEND,
        LABELS + "Key\n" + LEGEND,
        LABELS + "Clues:\n4\n" + LEGEND,
        LABELS + "# the clues\n" + LEGEND.replace("b 3", "# more\nb 3"),
        LABELS + "a 3+ b 3/\nc 1- d 6*",
        "a a b # top\nc d b\nc d d\n" + LEGEND,
        "aab # top\ncdb\ncdd\n" + LEGEND,
        "a a b\n# second row\nc d b\nc d d\n" + LEGEND,
        "##$\ncd$\ncdd\n# 3+\n$ 3/\nc 1-\nd 6*",
        "..b\ncdb\ncdd\n. 3+\nb 3/\nc 1-\nd 6*",
        "3 3\n1 1 2\n3 4 2\n3 4 4\n3+ . 3/\n1- 6* .\n. . .",
        "a3+ a b3/\nc1- d6* b\nc d d",
        LABELS + LEGEND + LEGEND,
    ],
)
def test_a_spelling_of_the_same_puzzle(text):
    assert read(text, "regions") == (THREE, ())


def labels(size):
    """Returns a square in which each row is a cage, without its legend."""
    return "".join(f"{chr(ord('a') + y) * size}\n" for y in range(size))


def legend(size):
    return "".join(f"{chr(ord('a') + y)} {size * (size + 1) // 2}+\n" for y in range(size))


@pytest.mark.parametrize("header", ["", "16\n", "16 16\n"])
def test_the_largest_square(header):
    assert read(header + labels(16) + legend(16), "regions")[0].size == 16


@pytest.mark.parametrize(
    ("header", "body", "cages"),
    [
        ("4 3", "aaaa\naaaa\nbbbb\ncccc\na 20+\nb 10+\nc 10+", 3),
        ("3 9", "abc\ndef\nghi\na=1+ b=2+ c=3+ d=2+ e=3+ f=1+ g=3+ h=1+ i=2+", 9),
        ("3 4", "123\naaa\naaa\na 12+", 4),
        ("16 15", labels(16).replace("p", "o") + legend(16)[:-7], 15),
    ],
    ids=lambda value: str(value)[:5],
)
def test_the_number_of_cages_may_follow_the_size(header, body, cages):
    assert len(read(f"{header}\n{body}", "regions")[0].cages) == cages


def test_the_top_row_of_a_2x2_may_look_like_a_size():
    expected = ks.loads("2\n2 * 0 0 0 1\n2 / 1 0 1 1")
    assert read("2\n2 2\n3 3\n2 2*\n3 2/", "regions") == (expected, ())


def test_a_legend_gives_a_single_cell_its_digit_without_a_warning():
    assert read("ab\nbb\na 1\nb 5+")[1] == ()


@pytest.mark.parametrize(
    ("rows", "clued", "given"),
    [
        ("1aa\naaa\naaa", "a", "1"),
        ("3aa\naaa\naaa", "a", "3"),
        ("311\n111\n111", "1", "3"),
        ("133\n333\n333", "3", "1"),
    ],
)
def test_a_digit_without_a_clue_is_a_given(rows, clued, given):
    assert read(f"{rows}\n{clued} 15+")[0].cages[0] == (int(given), "g", ((0, 0),))


@pytest.mark.parametrize(
    ("rows", "clued", "label"),
    [
        ("0aa\naaa\naaa", "a", "0"),
        ("4aa\naaa\naaa", "a", "4"),
        ("2 1 1\n1 1 1\n1 1 1", "1", "2"),
        ("2 3 3\n3 3 3\n3 3 3", "3", "2"),
    ],
)
def test_a_digit_is_no_given_if_it_is_too_large_or_continues_the_cage_numbers(rows, clued, label):
    assert refusal(f"{rows}\n{clued} 15+", "regions") == f"line 1: cage '{label}' has no clue"


def test_each_of_several_squares_has_its_own_title_and_footer():
    first = f"Monday\n{LABELS}{LEGEND}Page 12\n\n"
    readings = read_all(f"{first}Tuesday\n{LABELS}{LEGEND.replace('6*', '6+')}")
    assert [each.puzzle.title for each in readings] == ["Monday", "Tuesday"]
    assert readings[0].warnings == ("line 9 is not read: 'Page 12'",)
    assert readings[1].puzzle.cages[-1].op == "+"


def test_a_remark_inside_a_square_keeps_its_warning():
    text = LABELS + "# e 5+\n" + LEGEND + "Page 12"
    assert read(text)[1] == ("line 4 is not read: '# e 5+'", "line 9 is not read: 'Page 12'")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Just words", "line 1: there is no square of cage labels"),
        ("\n3", "line 2: there is no square of cage labels, with one row in each line"),
        ("\n17\n" + LABELS, "line 2: a KenKen's size must be from 1 to the limit of 16"),
        ("\n4 3\na a a\nb b b", f"line 2: {NOT_SQUARE}"),
        (
            "\n3 5\n" + LABELS + LEGEND,
            "line 2: 5 follows the size 3, but there are 4 cages on a board of 3 x 3",
        ),
        ("3\naab\ncdb", f"line 3: a row is missing{CUT}"),
        ("3\naab\ncdbb", "line 3: ragged row: 4 cells, not 3"),
        ("3\naab\na 3+", "line 3: ragged row: 4 cells, not 3"),
        ("3\naab\ncdb\na 3", f"line 4: a row is missing or damaged, or {NOT_SQUARE}"),
        ("aab\n" + LABELS + LEGEND, f"line 4: a row is typed twice, or {NOT_SQUARE}"),
        ("aa\nbb\nab\na 2*\nb 2/", f"line 3: a row is typed twice, or {NOT_SQUARE}"),
        (LEGEND + "e 5+\n" + LABELS, "line 5: cage 'e' has no cell for its clue, '5+'"),
        ("a.3+ a b.3/\nc.1- d.6* b\nc d.2 d", "line 3: cage 'd' has a second clue, '2'"),
        (LABELS + LEGEND[:-5], f"line 2: cage 'd' has no clue{CUT}"),
        (LABELS + LEGEND[5:], "line 1: cage 'a' has no clue"),
        ("aab\naab\nbbz\na 6+\nb 9+", "line 3: cage 'z' has no clue"),
        (LEGEND[:-5] + LABELS, "line 5: cage 'd' has no clue"),
        ("3\n" + LABELS, f"line 2: cage 'a' has no clue{CUT}"),
        (SQUARES.replace("6*", "."), "line 6: cage '4' has no clue"),
        (SQUARES.replace("6*", "b"), "line 3: 'b' is neither a clue like 12+ nor a cell with none"),
        (LABELS + "1 2 3 4\n" + LEGEND, "line 1: cage 'a' has no clue"),
        (LABELS + "Page 12\n" + LEGEND, "line 1: cage 'a' has no clue"),
    ],
    ids=lambda text: text[:40],
)
def test_a_fault_has_its_line_and_cause(text, message):
    assert refusal(text, "regions") == message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("T\nS\n1 2", "line 1: expected the lines A, T, S, V and H, each above its block"),
        ("\n1 2\n" + BLOCKS, "line 2: expected one of the letters A, T, S, V and H first"),
        (
            BLOCKS.replace("1 6 0", "1 ? 0"),
            "line 3: a target must be a whole number from 0 up, not '?'",
        ),
        (
            "\n" + BLOCKS.replace("T\n", "T\n" + "0 0 0\n" * 14),
            "line 2: a KenKen's size must be from 1 to the limit of 16",
        ),
    ],
)
def test_a_fault_in_five_blocks_has_its_line_and_cause(text, message):
    assert refusal(text, "blocks") == message


def test_five_blocks_may_come_from_a_spreadsheet():
    rows = [line.split() for line in BLOCKS.splitlines()]
    assert read("\n".join(",".join([*row, "", ""][:3]) for row in rows)) == (THREE, ())


@pytest.mark.parametrize("sign", "*x")
def test_two_plain_squares_are_read_quickly(sign):
    assert plain_puzzle(SQUARES.replace("*", sign)) == THREE
    long_target = plain_puzzle(SQUARES.replace("6*", f"126{sign}").replace("3+", "3"))
    assert [cage.clue for cage in long_target.cages] == ["3?", "3/", "1-", "126*"]


@pytest.mark.parametrize(
    "text",
    [
        SQUARES.replace("3+", "2x"),
        SQUARES.replace("4", "-"),
        "2 2\n1 2\n2 1\n1 2\n3 4\n",
        SQUARES + "1 2 3\n",
    ],
)
def test_two_squares_that_need_thought_are_left_to_the_general_reader(text):
    assert plain_puzzle(text) is None


def test_a_remark_inside_the_last_square_keeps_its_warning():
    assert read(LABELS + "# e 5+\n" + LEGEND)[1] == ("line 4 is not read: '# e 5+'",)


def test_cage_numbers_may_have_two_digits():
    assert read(SQUARES.replace("4", "14"), "regions") == (THREE, ())


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("2 2\n2x .\n\n19 1\n2 2", "line 5: a row is missing"),
        ("2\n" + LEGEND + LABELS, "line 1: there is no square of cage labels"),
        (LEGEND + LABELS + "a 3+", "line 8: there is no square of cage labels"),
        ("aa\nbb\na 2* b: 2/", "line 3: a cage has one operator"),
        ("aa\nbb\n2\na", "line 1: cage 'a' has no clue"),
        (LABELS + "1 2 3 4\na 3+x", "line 1: cage 'a' has no clue"),
        ("a 2*, b 3= 2/\na a\nb b", "line 2: "),
        ("aa\nbb\na 3 b: 2", "line 1: cage 'a' has no clue"),
        ("ab\nbb\n1\nab\nb 5+", "line 1: cage 'a' has no clue"),
        ("3\na 9\nb cd", "line 1: there is no square of cage labels"),
        ("13\n333\n33d3\n3 15+", "line 2: '333' does not fit here"),
        (LABELS + "a=3+ d=6,* b=3/ c=1-", "line 4: the stray ','"),
        ("3\n133", "line 2: a row is missing"),
        ("2\n3\n2 2*\n3 2/", "line 2: '3' does not fit here"),
        ("3\n" + LEGEND + "2\ncdb\ncdd", "line 6: '2' does not fit here"),
        ("aa\nb 2/\nb 2/%", "line 3: a row is missing"),
        ("aa\nbb%a 2*\nb 2/ 1", "line 2: ragged row"),
        ("3 3\n3+ . 3\n5+ 32 .\n. 2 .\n1 1 2\n3 4 4", "line 6: a row is missing"),
        ("2 2\n2 1\n1 2\n1 2\n", "line 2: cage '2' has no clue"),
    ],
)
def test_a_damaged_square_is_refused_at_its_line(text, start):
    assert refusal(text, "regions").startswith(start)
