"""A setter's own pattern, and the digits and clues that are kept from it."""

from dataclasses import replace

import pytest

import kakuro_smt as ks
from kakuro_smt.core.job import Job
from kakuro_smt.making.patterns import read_pattern
from kakuro_smt.making.theme import swappable_digits, theme_of

from ..support import AMBIGUOUS, EXAMPLES, KENKEN, SIX, SIX_DIGITS, TYPO, digits

BIRTHDAY = (EXAMPLES / "birthday.txt").read_text()


@pytest.mark.parametrize(
    "level",
    ["easy", "medium", *(pytest.param(n, marks=pytest.mark.slow) for n in ("hard", "expert"))],
)
def test_kept_digits_are_in_the_solution_and_not_given(level):
    puzzle = ks.generate(None, level, 1, layout=BIRTHDAY, keep=True)
    solution = ks.solve(puzzle).solution
    assert [solution[x, 3] for x in range(2, 6)] == [1, 9, 8, 7]
    assert (puzzle.givens, ks.grade(puzzle).level) == ((), level)


def test_a_theme_survives_a_least_score():
    puzzle = ks.generate(layout=BIRTHDAY, keep=True, min_score=2.45, seed=1)
    assert "1987" in digits(ks.solve(puzzle))
    assert ks.grade(puzzle).score >= 2.45


def test_kept_clues_stay():
    six = ks.load(SIX)
    kept = six.clues[::3]
    puzzle = ks.generate(layout=replace(six, clues=kept), keep=True, seed=1)
    assert set(kept) < set(puzzle.clues) != set(six.clues)
    assert ks.check(puzzle).status == "unique"


def test_a_whole_grid_gets_its_clues_and_has_its_own_level():
    six = ks.load(SIX)
    filled = replace(six, clues=(), givens=ks.solve(six).cells)
    assert ks.generate(layout=filled, keep=True) == six
    assert digits(ks.solve(six)) == SIX_DIGITS
    with pytest.raises(ks.UndecidedError, match="one puzzle, which is easy"):
        ks.generate(None, "hard", layout="124\n379\n", keep=True)


@pytest.mark.parametrize("path", [SIX, KENKEN])
def test_a_whole_puzzle_is_kept_as_it_is(path):
    assert ks.generate(layout=ks.load(path), keep=True) == ks.load(path)


def test_rows_of_digits_are_a_theme_for_a_kenken_too():
    rows = "4312\n....\n....\n....\n"
    puzzle = ks.generate(None, "easy", 1, kind="kenken", layout=rows, keep=True)
    assert digits(ks.check(puzzle)).startswith("4312")


@pytest.mark.parametrize(
    ("layout", "code", "reason"),
    [
        ("#1981#\n#....#\n", 2, "digit 1 at (1,0) and digit 1 at (4,0)"),
        ("#1907#\n#....#\n", 2, "line 1: a cell cannot hold a 0"),
        ("12.\n21.\n#..\n", 3, "the 1 at (0,0), 2 at (1,0), 2 at (0,1) and 1 at (1,1)"),
        ("15##\n6412\n##39\n", 3, "other digits give the same sums as the"),
        (TYPO.read_text(), 2, "down clue 16 at (4,0) and across clue 24 at (1,3)"),
        (AMBIGUOUS.read_text(), 3, "several solutions around the across clue 14"),
    ],
)
def test_what_is_in_the_way_is_named(cli, layout, code, reason):
    ran = cli("generate", "--layout", "-", "--keep", "--seed=1", stdin=layout)
    assert (ran.code, ran.out) == (code, "")
    assert reason in ran.err


def test_digits_that_a_free_cell_might_pin_are_no_reason_to_refuse():
    """1 5 over 6 4 has the sums of 4 2 over 3 7, but not beside a 2 or a 4."""
    for rows, swappable in (b"15\n64\n", [0, 1, 2, 3]), (b"15.\n64.\n", []):
        assert swappable_digits(theme_of(read_pattern(rows), 9), Job()) == swappable


@pytest.mark.parametrize(
    ("layout", "keep", "warning"),
    [
        (BIRTHDAY, [], "the layout's digits are dropped; --keep keeps them"),
        (SIX.read_text(), [], "the layout's clues are dropped"),
        (KENKEN.read_text(), [], "the layout's clues are replaced"),
        ("...\n..#\n", ["--keep"], "a one-cell run gives its digit away, at (2,0)"),
        (BIRTHDAY, ["--keep"], ""),
    ],
)
def test_warnings(cli, layout, keep, warning):
    ran = cli("generate", "--layout", "-", *keep, "--difficulty=easy", "--seed=1", stdin=layout)
    assert (ran.code, warning in ran.err, bool(ran.err)) == (0, True, bool(warning))


@pytest.mark.parametrize(
    "text",
    ["#19\n.3.\n", "Ann's 19th\r\n\r\n# 1 9\r\n. 3 .\r\n", "x\t1\t9\n_\t3\t_", "\ufeff#19 \n.3."],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_pattern_with_digits_as_people_save_it(text, encoding):
    expected = ks.Kakuro(3, 2, frozenset({(0, 0)}), (), ((1, 0, 1), (2, 0, 9), (1, 1, 3)))
    assert read_pattern(text.encode(encoding)) == expected


@pytest.mark.parametrize("format", ["clues", "grid", "csv", "json", "url", "pzprv3"])
def test_a_puzzle_in_any_format_is_no_pattern(format):
    assert read_pattern(ks.dumps(ks.load(SIX), format).encode()) == ks.load(SIX)


def test_a_grid_of_tokens_may_write_an_empty_cell_as_0():
    assert read_pattern(b"x 1 9\n0 3 0\n") == read_pattern(b"#19\n.3.\n")
    with pytest.raises(ks.InputError, match="cannot hold a 0"):
        read_pattern(b"x 1 0\n. 3 .\n")
