"""Whole pictures, as a user gives them."""

import base64
import json
from random import Random

import pytest

import kakuro_smt as ks
from kakuro_smt.pictures import page_view, reading_view

from ..support import KENKEN, SIX, SIX_DIGITS, TYPO
from .support import PHOTO, blank, opened, read, saved

slow = pytest.mark.slow


def test_a_photo_is_solved_and_the_answer_is_drawn_onto_it(cli, tmp_path):
    ran = cli(PHOTO, "--json", "-o", "answer.png")
    record = json.loads(ran.out)
    assert "".join(str(cell[2]) for cell in record["cells"]) == SIX_DIGITS
    assert (ran.code, record["doubts"]) == (0, [])
    [again] = read((tmp_path / "answer.png").read_bytes())
    assert opened((tmp_path / "answer.png").read_bytes()).size == opened(PHOTO.read_bytes()).size
    assert again.puzzle == ks.load(SIX)  # a player's digits are no givens
    assert [list(entry) for entry in again.state] == record["cells"]


def test_a_kenken_is_told_from_a_kakuro(draw):
    assert ks.loads(saved(draw(KENKEN, "bold").image)) == ks.load(KENKEN)


def test_a_misprint_is_not_mended_but_named(draw):
    [reading] = read(draw(TYPO, "grey").image)
    assert reading.puzzle == ks.load(TYPO)
    assert all(doubt.value == doubt.read_as for doubt in reading.doubts)
    repairs = {(r.x, r.y, r.direction) for r in ks.explain(reading.puzzle).repairs}
    assert repairs & {(d.x, d.y, d.direction) for d in reading.doubts}
    assert any("no solution" in warning for warning in reading.warnings)


def test_a_picture_with_no_puzzle_gets_advice(cli):
    ran = cli("-", stdin=saved(blank((300, 20))))
    assert ran.code == 2
    assert "whole grid" in ran.err


@pytest.mark.parametrize(
    "corners", [[], [[0, 0]] * 4, [[0, 0], [9, "x"], [1, 1], [2]], [[1e99, 0]] * 4, "abcd"]
)
def test_bad_corners_are_refused(corners):
    with pytest.raises(ks.InputError, match="four points"):
        read(blank((200, 200)), corners)


@slow
def test_the_page_gets_corners_that_can_be_dragged_and_a_crop_of_each_doubt(draw):
    data = saved(draw(TYPO, "black").image)
    shown = json.loads(json.dumps(reading_view(read(data)[0])))
    assert page_view(data).items() <= shown.items()
    assert (shown["width"], shown["height"]) == opened(data).size
    assert opened(base64.b64decode(shown["doubts"][0]["crop"].partition(",")[2])).width > 90
    roughly = [[x + 9, y - 7] for x, y in reversed(shown["corners"])]
    assert read(data, roughly)[0].puzzle == ks.load(TYPO)


@slow
@pytest.mark.parametrize(
    ("file", "style"),
    [(SIX, style) for style in ("black", "triangles", "line art", "discs", "hatched", "night")]
    + [(KENKEN, style) for style in ("faint", "coloured", "night", "inset")],
)
def test_each_style_as_a_screenshot_and_as_a_photo(draw, file, style):
    from benchmarks.pictures.camera import photo, screenshot

    for take in (screenshot, photo):
        [reading] = read(take(draw(file, style).image, Random(2)))
        assert reading.puzzle == ks.load(file)


@slow
@pytest.mark.parametrize("degrees", [25, 90, 180])
def test_a_picture_that_is_turned(draw, degrees):
    image = draw(SIX, "grey").image.rotate(degrees, 3, expand=True, fillcolor="white")
    assert read(image)[0].puzzle == ks.load(SIX)


@slow
def test_the_puzzles_of_a_pdf_come_page_by_page_and_largest_first(draw):
    other = ks.generate(4, "easy", 1, kind="kenken")
    page = blank((1800, 1200))
    page.paste(draw(KENKEN, "bold").image.resize((600, 600)), (20, 20))
    page.paste(draw(SIX, "grey").image.resize((1000, 1000)), (700, 100))
    data = saved(page, "PDF", save_all=True, append_images=[draw(other, "bold").image])
    assert [reading.puzzle for reading in read(data)] == [ks.load(SIX), ks.load(KENKEN), other]


@slow
@pytest.mark.parametrize("file", [SIX, KENKEN])
def test_what_we_print_is_read_back(cli, file):
    assert cli("render", file, "-o", "sheet.pdf").code == 0
    assert ks.load("sheet.pdf") == ks.load(file)


@slow
@pytest.mark.parametrize("kind", ["sudoku", "crossword", "table"])
def test_other_grids_are_no_puzzle(kind):
    from benchmarks.pictures.canvas import BLACK, WHITE, Canvas

    rng = Random(kind)
    canvas = Canvas(9, 9, WHITE, rng, plain=True)
    for number in range(81):
        y, x = divmod(number, 9)
        if kind == "crossword" and rng.random() < 0.2:
            canvas.box((x, y), (x + 1, y + 1), BLACK)
        elif kind == "crossword" and rng.random() < 0.3:
            canvas.text((x + 0.2, y + 0.2), str(number // 3 + 1), 0.25, BLACK)
        elif kind == "sudoku" and rng.random() < 0.4:
            canvas.text((x + 0.5, y + 0.5), str(rng.randint(1, 9)), 0.6, BLACK)
        elif kind == "table":
            canvas.text((x + 0.5, y + 0.5), str(rng.randint(1, 40)), 0.3, BLACK)
    for n in range(10):
        width = 0.07 if kind == "sudoku" and n % 3 == 0 else 0.02
        canvas.rule((n, 0), (n, 9), BLACK, width)
        canvas.rule((0, n), (9, n), BLACK, width)
    with pytest.raises(ks.InputError, match="no Kakuro or KenKen"):
        read(canvas.image)


@slow
def test_real_pictures(corpus):
    for name in ("aarroyoc_newspaper.jpg", "hideki_nikoli_web.png", "vrij_book_pdf.pdf"):
        path = corpus / "pictures" / name
        assert read(path.read_bytes())[0].puzzle == ks.load(path.with_suffix(".txt"))


@slow
def test_a_cage_that_is_printed_as_a_large_digit_is_no_move_of_a_player(draw):
    puzzle = ks.generate(6, "easy", 1, kind="kenken")
    canvas = draw(puzzle, "bold")
    givens = [cage for cage in puzzle.cages if cage.op == "g"]
    for target, _, [(x, y)] in givens:
        canvas.box((x + 0.06, y + 0.06), (x + 0.94, y + 0.94), (255, 255, 255))
        canvas.text((x + 0.5, y + 0.5), str(target), 0.6, (0, 0, 0))
    [reading] = read(canvas.image)
    assert givens
    assert (reading.puzzle, reading.state) == (puzzle, ())
