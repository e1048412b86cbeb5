"""What looks like part of a puzzle and is not, and what looks like a KenKen and is none."""

from dataclasses import replace
from random import Random

import pytest

import kakuro_smt as ks

from ..support import KENKEN, SIX
from .support import blank, read

pytestmark = pytest.mark.slow


@pytest.fixture
def hazards():
    from benchmarks.pictures import hazards

    return hazards


@pytest.mark.parametrize(("index", "colour"), [(0, (230, 100, 0)), (1, (0, 0, 0))])
def test_the_frame_of_a_selected_cell_is_no_wall_but_a_doubt(draw, hazards, index, colour):
    puzzle = ks.load(KENKEN)
    x, y = max(puzzle.cages, key=lambda cage: len(cage.cells)).cells[index]
    canvas = draw(puzzle, "bold")
    hazards.select(canvas, x, y, colour, 0.02)
    hazards.write(canvas, [(x, y, 2)], 0.5, (30, 60, 200))
    [reading] = read(canvas.image)
    assert (reading.puzzle, reading.state) == (puzzle, ((x, y, 2),))
    assert "no wall" in [doubt.value for doubt in reading.doubts]


@pytest.mark.parametrize(
    ("kind", "style", "stacked"), [("kakuro", "grey", False), ("kenken", "bold", True)]
)
def test_two_grids_that_nearly_touch_are_two_puzzles(draw, hazards, kind, style, stacked):
    puzzles = [ks.generate(6, "easy", seed, kind=kind) for seed in (1, 2)]
    page = hazards.together(*(draw(puzzle, style) for puzzle in puzzles), 0.15, stacked)
    assert [reading.puzzle for reading in read(page)] == puzzles


def test_halftone_cells_are_filled_though_some_diagonals_are_lost(draw, hazards):
    puzzle = ks.generate(8, "easy", 1)
    canvas = draw(puzzle, "black")
    for x, y, *_ in puzzle.clues:
        if min(x, y) > 2:
            canvas.line((x, y), (x + 1, y + 1), (0, 0, 0), 0.06)
    greyed = canvas.image.point(lambda level: max(level, 80))
    assert read(hazards.halftone(greyed, 18))[0].puzzle == puzzle


@pytest.mark.parametrize(
    ("style", "has_boxes", "title"),
    [("inset", True, ""), ("dashed inset", False, ""), ("bold", False, "Killer Sudoku 12")],
)
def test_a_killer_sudoku_is_refused_by_name(hazards, style, has_boxes, title):
    from PIL import ImageDraw

    drawing = hazards.killer(style, has_boxes, Random(1), plain=True).image
    page = blank((drawing.width, drawing.height + 100))
    page.paste(drawing, (0, 100))
    ImageDraw.Draw(page).text((200, 30), title, "black", font_size=55)
    with pytest.raises(ks.InputError, match="is a Killer Sudoku"):
        read(page.reduce(2))


def test_a_kenken_of_sums_alone_is_no_killer(draw):
    rows = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
    pairs = [((x, y), (x + 1, y)) for x in (0, 2) for y in range(4)]
    cages = [ks.Cage(sum(rows[y][x] for x, y in cells), "+", cells) for cells in pairs]
    puzzle = ks.KenKen(4, tuple(cages))
    assert read(draw(puzzle, "bold").image)[0].puzzle == puzzle


def test_a_calcudoku_that_is_not_square_is_refused_by_name(hazards):
    with pytest.raises(ks.InputError, match=r"6 x 4 cells .* Calcudoku that is not square"):
        read(hazards.oblong_calcudoku(6, 4, Random(1), plain=True).image)


def test_a_grid_that_cannot_be_read_gets_a_warning(draw):
    page = blank((1500, 700))
    page.paste(draw(SIX, "grey").image.resize((600, 600)), (20, 20))
    page.paste(draw(replace(ks.load(SIX), clues=()), "grey").image.resize((600, 600)), (800, 20))
    [reading] = read(page)
    [warning] = reading.warnings
    assert "6 x 6 cells" in warning
    assert warning.endswith("could not be read")


@pytest.mark.parametrize(
    ("name", "truth"),
    [
        ("gauguin_selected.png", "gauguin_selected.txt"),
        ("own-page-selected.png", "../pictures/reilly_6x6a.txt"),
        ("muboori_halftone.jpg", "muboori_halftone.txt"),
        ("nikhil_givens.pdf", "nikhil_givens.txt"),
    ],
)
def test_real_pictures(corpus, name, truth):
    folder = corpus / "misread"
    assert ks.load(folder / name, pick=1) == ks.load(folder / truth)
