from xml.etree import ElementTree

import kakuro_smt as ks
from kakuro_smt.drawing.figure import figure_of
from kakuro_smt.drawing.text import to_text

from ..support import AMBIGUOUS, KENKEN, SIX


def labels(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_a_text_grid_has_coordinates_and_every_kind_of_mark():
    figure = figure_of(ks.load(AMBIGUOUS), [(3, 2, 5)])._replace(
        clues=frozenset([(1, 0, "v")]),
        culprit=(0, 3, "h"),
        focus=frozenset([(2, 1)]),
        pencil={(1, 1): [4, 5, 6, 7, 8, 9], (2, 1): [5, 8]},
    )
    assert [line for line in to_text(figure) if "+" not in line] == [
        "      0       1        2       3",
        "0 |#######|13*\\    | 15\\   |#######|",
        "1 |   \\14 |{456789}|  [58] |  8\\   |",
        "2 |   \\18 |        |       |   5   |",
        "3 |   \\?! |   \\4   |       |       |",
    ]


def test_a_kenken_has_y_beside_its_digits():
    lines = to_text(figure_of(ks.load(KENKEN), [(0, 3, 4)]))
    assert (lines[0].split(), lines[-2][:8]) == (["0", "1", "2", "3"], "3 |  4  ")


def test_only_a_picture_with_marks_has_coordinates():
    puzzle = ks.load(SIX)
    plain, marked = labels(ks.render(puzzle)), labels(ks.render(puzzle, marks=[(1, 1)]))
    assert len(plain) == len(puzzle.clues)
    assert marked == [*"012345", *"012345", *plain]


def test_the_picture_of_a_hint_has_its_position_and_its_pencil_marks():
    puzzle = ks.load(KENKEN)
    hint = ks.hint(puzzle, {(2, 0): 3, (0, 3): 4})
    assert labels(ks.render(puzzle, marks=hint))[-6:] == ["3", "4", "1", "2", "1", "2"]
