"""Digits in open cells: givens, a player's, and those that cannot be read."""

import json
from dataclasses import replace

import pytest

import kakuro_smt as ks

from ..support import AMBIGUOUS, SIX
from .support import read, saved

pytestmark = pytest.mark.slow
BLACK, BLUE = (0, 0, 0), (30, 60, 200)


def written(canvas, entries, colour=BLACK, size=0.55):
    from benchmarks.pictures.hazards import write

    write(canvas, entries, size, colour)
    return canvas


@pytest.fixture
def needy():
    """A puzzle that needs its givens, and the other digits of its solution."""
    puzzle = ks.load(AMBIGUOUS)
    *givens, last = ks.solve(puzzle).cells
    while ks.check(replace(puzzle, givens=tuple(givens[1:]))).status == "unique":
        givens.pop(0)
    return replace(puzzle, givens=tuple(givens)), (last,)


def test_givens_are_told_from_a_players_digits_beside_them(draw, needy):
    puzzle, played = needy
    canvas = written(written(draw(puzzle, "grey"), puzzle.givens), played, BLUE)
    [reading] = read(canvas.image)
    assert (reading.puzzle, reading.state) == (puzzle, played)
    assert "taken as given" in " ".join(reading.warnings)


def test_digits_that_the_puzzle_does_not_need_are_givens_only_in_a_pdf(draw):
    digits = ks.solve(ks.load(SIX)).cells[:3]
    image = written(draw(SIX, "grey"), digits).image
    assert [(r.puzzle.givens, r.state) for r in read(image)] == [((), digits)]
    assert [(r.puzzle.givens, r.state) for r in read(saved(image, "PDF"))] == [(digits, ())]


def test_the_option_decides(cli, draw, needy):
    puzzle, _ = needy
    printed = saved(written(draw(puzzle, "grey"), puzzle.givens).image)
    assert ks.loads(printed, digits="player").givens == ()
    in_blue = saved(written(draw(puzzle, "grey"), puzzle.givens, BLUE).image)
    for words, status in (((), "multiple"), (("--digits", "givens"), "unique")):
        assert (
            json.loads(cli("check", "-", "--json", *words, stdin=in_blue).out)["status"] == status
        )
    with pytest.raises(ks.InputError, match="givens"):
        ks.loads(printed, digits="mine")


def test_a_book_with_givens_and_solutions_is_read_back(needy):
    puzzle, _ = needy
    assert ks.loads(ks.render(puzzle, format="pdf", solutions=True)) == puzzle


def test_small_digits_are_read_unless_they_are_pencil_marks(draw):
    first, *digits = ks.solve(ks.load(SIX)).cells[:5]
    canvas = written(draw(SIX, "grey"), digits, BLUE, 0.25)
    assert read(canvas.image)[0].state == tuple(digits)
    [reading] = read(written(canvas, [first], BLUE).image)
    assert reading.state == (first,)
    assert "pencil marks in 4 cells" in " ".join(reading.warnings)


def test_writing_that_cannot_be_read_is_a_doubt(draw):
    x, y = ks.load(SIX).cells[3]
    [reading] = read(written(draw(SIX, "grey"), [(x, y, "W")], BLUE).image)
    assert [(d.x, d.y, d.direction, d.value) for d in reading.doubts] == [(x, y, "digit", None)]


def test_real_digits(corpus):
    [reading] = read((corpus / "pictures/geotho_arrows.png").read_bytes())
    assert len(reading.state) == 22
    reading = read((corpus / "pictures/newman_times_handwriting.png").read_bytes())[0]
    unclear = {(doubt.x, doubt.y) for doubt in reading.doubts if doubt.direction == "digit"}
    right = set(reading.state) & set(ks.solve(reading.puzzle).cells)
    assert unclear | {(x, y) for x, y, _ in right} == set(reading.puzzle.cells)
    assert len(right) >= 55
