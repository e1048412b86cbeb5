"""What all formats share: line ends, titles, comments, several puzzles, solutions and limits."""

import pytest

import kakuro_smt as ks
from kakuro_smt.core.job import Job
from kakuro_smt.formats import read_puzzle, read_text
from kakuro_smt.formats.text.classifier import hides_data, kind_of
from kakuro_smt.formats.text.source import Source, is_picture
from kakuro_smt.inputs.loading import read_all

from .reading import CAGES, CLUES, GRID, THREE, TINY, read, refusal

OTHER = CLUES.replace("12", "13").replace("11", "12")
NO_FIT = "does not fit here; a comment starts with #"
CUT = "; the file may be cut off"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_are_numbered_from_1_whatever_ends_them(end):
    text = f"\ufeffX 1 {end}{end}  {end}\u00a02\u2212X{end}\x1a"
    assert list(Source(text).lines()) == [(1, "X 1"), (4, " 2-X")]


def test_lines_keep_their_numbers_in_a_long_file():
    text = "a\n" * 5000 + ",,\n" * 5000 + "X\n" * 5000 + "b"
    lines = list(Source(text).lines())
    assert (lines[4999], lines[-1]) == ((5000, "a"), (15001, "b"))
    assert sum(text == "X" for _, text in lines) == 5000


def test_json_may_start_with_a_byte_order_mark():
    assert read("\ufeff" + ks.dumps(TINY, "json")) == (TINY, ())


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"%PDF-1.4", True),
        (b" " * 1024 + b"%PDF-1.4 endobj", True),
        (b" " * 1025 + b"%PDF-1.4 endobj", False),
        (b"# %PDF-1.4", False),
        (b"# endobj", False),
    ],
    ids=range(5),
)
def test_a_pdf_may_have_1024_bytes_before_its_header(data, expected):
    assert is_picture(data) == expected


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("# 1 0 v 4", "blank"),
        ("// 1 0 v 4", "blank"),
        ("% 1 0 v 4", "blank"),
        ("x y", "blank"),
        (',"",', "blank"),
        ("+---+---+", "blank"),
        ("X", "data"),
        ("1 0 v 4 or so", "data"),
        ("Monday 12", "words"),
        ("Note: 1 0 v 4", "words"),
        (' "Note: 1 0 v 4"', "words"),
        ("X marks 1 0 v 4", "words"),
    ],
)
def test_the_kind_of_a_line(line, kind):
    assert kind_of(line) == kind


@pytest.mark.parametrize("comment", ["# a 3+", "// 2 / 0 0 0 1", "# 3+", "%X 3+"])
def test_a_comment_may_hold_a_part_of_a_puzzle(comment):
    assert hides_data(comment)


@pytest.mark.parametrize("size", ["height=1 width=2", "rows=1\ncols=2", "w=2 h=1", "2x1", "2\n1"])
def test_a_size_has_the_width_first_unless_it_says_otherwise(size):
    assert read(f"{size}\n0 0 h 3")[0].width == 2


@pytest.mark.parametrize(
    ("above", "title"),
    [("-----\nx y\nMine\nEasy\n", "Mine"), ("# X marks\n", "X marks"), ("# -----\n", "")],
)
def test_the_title_is_the_first_line_of_words(above, title):
    assert read(above + CLUES)[0].title == title


@pytest.mark.parametrize(
    ("between", "title", "warnings"),
    [
        ("Page 1\n\nTuesday\nEasy\n", "Tuesday", ("line 7 is not read: 'Page 1'",)),
        ("Page 1\n\n", "", ("line 7 is not read: 'Page 1'",)),
        ("Page 1\n", "Page 1", ()),
        ("\nPage 1\n\n", "Page 1", ()),
        ("Page 1\nTuesday\n\n", "Page 1", ()),
    ],
)
def test_a_line_between_two_puzzles_is_a_footer_if_it_touches_only_the_first(
    between, title, warnings
):
    first, second = read_all(CLUES + between + OTHER)
    assert (first.warnings, second.puzzle.title) == (warnings, title)


def test_every_comment_that_holds_a_clue_gets_its_warning():
    text = "3 3\n# 1 1 h 1\n0 0 x 0 # 2 2 h 2\n# 3 3 h 3\n1 0 v 4\n# 4 4 h 4\n3 3\n2 0 v 11\n"
    text += "# 5 5 h 5\n0 1 h 3\n3 3\n0 2 h 12"
    puzzle, warnings = read(text)
    assert puzzle == TINY
    assert [warning.split()[1] for warning in warnings] == ["2", "3", "4", "6", "9"]


def test_a_list_that_is_pasted_twice_is_one_puzzle():
    assert read(CLUES * 2) == (TINY, ())


def test_a_puzzle_is_picked_by_its_number_from_1():
    assert ks.loads(CLUES + OTHER, pick=1) == TINY != ks.loads(CLUES + OTHER, pick=2)
    with pytest.raises(ks.InputError, match=r"^there are 2 puzzles here"):
        ks.loads(CLUES + OTHER)
    for pick in (0, 3):
        with pytest.raises(ks.InputError, match=f"^there is no puzzle {pick} here; the last is 2$"):
            ks.loads(CLUES + OTHER, pick=pick)


def test_a_named_format_is_the_only_one_that_is_tried():
    assert read_puzzle(CLUES) == TINY
    assert read_puzzle(GRID, "grid") == TINY
    for text in (CLUES, CLUES + "1 1 1\n2 1 2\n1 2 3\n2 2 9"):
        with pytest.raises(ks.InputError, match=r"^line 1: expected 'pzprv3' first$"):
            read_puzzle(text, "pzprv3")
    with pytest.raises(ks.InputError, match=r"^unknown format 'nope'; use one of clues, "):
        read_puzzle(GRID, "nope")


@pytest.mark.parametrize("text", [CLUES, GRID])
def test_reading_heeds_a_time_limit_when_no_format_is_named(text):
    with pytest.raises(ks.UndecidedError):
        read_text(text, None, Job(timeout=1e-9))


@pytest.mark.parametrize(
    ("text", "puzzle", "line"),
    [
        (CAGES + "123\n231\n312", THREE, 5),
        (CAGES + "\n1, 2, 3\n2, 3, 1\n3, 1, 2\nThe end", THREE, 6),
        (CLUES + "\n1239", TINY, 8),
        (CLUES + "1 1 1\n2 1 2\n1 2 3\n2 2 9", TINY, 7),
    ],
)
def test_a_solution_below_the_puzzle_is_left_out(text, puzzle, line):
    assert read(text) == (puzzle, (f"the text from line {line} on is a solution, and is left out",))


@pytest.mark.parametrize(
    "digits", ["1 1 1\n2 1 2\n1 2 3\n2 2 10", "1 2 3 4 5\n1 2 3 4 5", "12\n39"]
)
def test_digits_that_do_not_fill_the_puzzle_are_not_left_out(digits):
    assert refusal(CLUES + digits).startswith("line 7: ")


EXAMPLES = (
    "; a Kakuro can be rows like '\\ 4\\ 11\\' and '\\3 _ _', and a KenKen lines like '3 + 0 0 0 1'"
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# only\n---\n", "line 1: there is no puzzle: the input is empty, or only comments"),
        ("\n <puzzle>", f"line 2: this is XML or a web page, which is not read{EXAMPLES}"),
        (
            "12 34 56 78\n-1 2 3 4 5",
            "line 1: these are bare numbers, with no sign of which is a clue, an operator or a cell"
            + EXAMPLES,
        ),
        (
            "1 2 3 4\n5 6\n7 8 9 1",
            "line 1: these are bare numbers, with no sign of which is a clue, an operator or a cell"
            + EXAMPLES,
        ),
        ("Across\n" + CLUES + "1 0 v", f"line 8: expected 'x y h|v|x VALUE', not '1 0 v'{CUT}"),
        (CLUES + "1 0 v\n \t", "line 7: expected 'x y h|v|x VALUE', not '1 0 v'"),
        ("3 3\n1 0 v\n0 1 h 3", "line 2: expected 'x y h|v|x VALUE', not '1 0 v'"),
        ("\n3 3\n\n\n", f"line 2: no clue follows the size{CUT}"),
        (b"PK\x03\x04", "line 1: this is a zip archive or a workbook; save the sheet as CSV"),
        (
            "\n\n\0\n\0\n",
            "line 3: this is not a text file; save a picture as JPEG or PNG, and a sheet as CSV",
        ),
    ],
    ids=lambda text: str(text)[:40],
)
def test_a_fault_has_its_line_and_cause(text, message):
    assert refusal(text) == message


def test_a_grid_whose_rows_all_start_like_comments_is_still_called_a_grid():
    with pytest.raises(ks.InputError, match=r"^line 2: .*this looks like a Kakuro grid"):
        read_all("\n # 4\\ 11\\")


@pytest.mark.parametrize(
    ("limit", "size", "within", "past", "message"),
    [
        ("text.source.MAX_LINES", 6, CLUES, CLUES + "\n", "the input is past the limit of 6 lines"),
        (
            "text.source.MAX_LINE",
            2000,
            CLUES.replace(" 11", "11".rjust(1995)),
            CLUES.replace(" 11", "11".rjust(1996)),
            "line 4: the line is past the limit of 2000 characters",
        ),
        (
            "text.source.MAX_DIGITS",
            3,
            CLUES.replace("11", "011"),
            CLUES.replace("11", "0011"),
            "line 4: the clue is past the limit of 3 digits",
        ),
        (
            "text.source.MAX_PUZZLES",
            2,
            CLUES + OTHER,
            CLUES + OTHER + CLUES,
            "the file is past the limit of 2 puzzles",
        ),
        (
            "kakuro.clues._MAX_LINES",
            5,
            CLUES,
            CLUES + "0 0 x 0",
            "line 7: the puzzle is past the limit of 5 lines",
        ),
        (
            "text.sections.MAX_REMARKS",
            2,
            "3 3\n#\n" + CLUES[4:] + "#",
            "3 3\n#\n" + CLUES[4:] + "#\n#",
            "line 9: the remarks are past the limit of 2 lines",
        ),
        (
            "text.sections.MAX_REMARKS",
            2,
            "3\n\n3\n" + CLUES[4:],
            "3\n\n\n3\n" + CLUES[4:],
            f"line 4: '3' {NO_FIT}",
        ),
        (
            "text.sections._MAX_WORDY_LINES",
            2,
            f"My\nfirst\n# try\n{CLUES}The\nend",
            f"My\nfirst\ntry\n{CLUES}",
            f"line 3: 'try' {NO_FIT}",
        ),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_file_may_reach_a_limit_but_not_pass_it(monkeypatch, limit, size, within, past, message):
    """The limit is lowered, so that a small file reaches it."""
    monkeypatch.setattr(f"kakuro_smt.formats.{limit}", size)
    assert read_all(within, "clues")[0].puzzle == TINY
    assert refusal(past, "clues") == message


def test_a_file_may_have_20_megabytes():
    with pytest.raises(ks.InputError, match=r"^line 1: this is a zip archive"):
        Source(b"PK\x03\x04".ljust(20 * 2**20))
    assert refusal(b" " * (20 * 2**20 + 1)) == "the input is past the limit of 20 MB"


def test_the_limit_on_puzzles_never_drops_one_in_silence(monkeypatch):
    for module in ("", ".json", ".text.source"):
        monkeypatch.setattr(f"kakuro_smt.formats{module}.MAX_PUZZLES", 2)
    text = ks.dumps(TINY, "json")
    assert len(read_all(text * 2)) == 2
    assert refusal(text * 3) == "the file is past the limit of 2 puzzles"


def test_a_long_line_in_no_known_format_is_refused_at_its_line():
    assert (
        refusal("\n" + "word " * 20_001)
        == "line 2: the line is past the limit of 100000 characters"
    )


def test_quotes_are_stray_unless_they_pair_up():
    assert read(CLUES.replace("4", "'4'").replace("11", "'11'")) == (TINY, ())
    text = CLUES.replace("4", "'4'").replace("11", "1'")
    assert refusal(text).startswith("line 3: the stray '''")


def test_a_bracket_is_stray_even_in_a_very_short_file():
    assert refusal("2 2\n(0,0) x 0\n(1,0) v 3\n(0,1) h 1)").startswith("line 4: the stray ')'")
    assert read('2 1\n0 0 h "3"')[1] == ()


def test_a_letter_after_the_last_number_of_a_plain_list_is_refused():
    assert refusal(CLUES[:-1] + "X").startswith("line 6: the clue must be a whole number")


def test_a_named_size_has_a_limit_on_its_digits():
    assert (
        refusal(f"w={'1' * 251} h=3", "clues") == "line 1: a size is past the limit of 250 digits"
    )


def test_a_sign_is_stray_if_its_neighbours_differ_from_those_of_its_kind():
    text = CLUES.replace(" ", ",")
    assert refusal(text.replace("11", "1,")).startswith("line 4: the stray ','")
    quoted = "".join(f'"{line}"\n' for line in CLUES.splitlines())
    assert read(quoted.replace('"3 3"', '3 "3"')) == (TINY, ())
