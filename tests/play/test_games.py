"""A game in progress, written as text."""

from dataclasses import replace

import kakuro_smt as ks
from kakuro_smt.formats.answers.written import read_state

from ..support import SIX

STATE = "1 1 1\n2 1 24\n1 2 12345\n"


def test_pzprv3_keeps_digits_and_marks(cli, tmp_path):
    (tmp_path / "mine.txt").write_text(STATE)
    ran = cli("convert", SIX, "--to", "pzprv3", "--state", tmp_path / "mine.txt")
    puzzle = ks.load(SIX)
    assert "\n1 .[2,4,,] . . . \n" in ran.out
    assert "only 4 pencil marks" in ran.err
    assert (ks.loads(ran.out), read_state(ran.out, puzzle)) == (puzzle, read_state(STATE, puzzle))
    assert ks.dumps(puzzle, "pzprv3", state=STATE) == ran.out


def test_another_format_says_that_it_leaves_them_out(cli, tmp_path):
    (tmp_path / "mine.txt").write_text(STATE)
    ran = cli("convert", SIX, "--to", "grid", "--state", tmp_path / "mine.txt")
    assert (ran.out, "are left out" in ran.err) == (ks.dumps(ks.load(SIX), "grid"), True)


def test_a_digit_in_a_block_is_refused(cli, tmp_path):
    (tmp_path / "mine.txt").write_text("3 1 5\n")
    ran = cli("convert", SIX, "--to", "pzprv3", "--state", tmp_path / "mine.txt")
    assert (ran.code, "mine.txt" in ran.err) == (2, True)


def test_pzprv3_keeps_a_title():
    puzzle = replace(ks.load(SIX), title='"Größe" #7 / 1 2 3')
    assert ks.loads(ks.dumps(puzzle, "pzprv3")).title == puzzle.title
