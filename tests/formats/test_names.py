"""A template such as x_{row}_{col} says which of a user's variables are the cells."""

import pytest

import kakuro_smt as ks
from kakuro_smt.formats.answers.names import checked_template, templates_for, variables

KAKURO = ks.loads("\\ \\ 4\\ 11\\\n\\ \\3 _ _\n\\ \\12 _ _")
"""Its open cells are (2,1), (3,1), (2,2) and (3,2), on a board that is 4 wide."""
KENKEN = ks.loads("2\n2 * 0 0 0 1\n2 / 1 0 1 1")


@pytest.mark.parametrize(
    ("template", "names"),
    [
        ("v_{x}_{y}", "v_2_1 v_3_1 v_2_2 v_3_2"),
        ("v{row}{col}", "v12 v13 v22 v23"),
        ("v{row-1}{ col + 10 }", "v012 v013 v112 v113"),
        ("v{index}", "v0 v1 v2 v3"),
        ("v{position}", "v6 v7 v10 v11"),
    ],
)
def test_a_template_names_each_open_cell(template, names):
    expected = [(name, cell, None) for name, cell in zip(names.split(), KAKURO.cells)]
    assert list(variables(checked_template(template), KAKURO)) == expected


def test_a_template_with_a_digit_names_a_boolean_for_each_digit():
    found = list(variables("b{index}_{digit-1}", KENKEN))
    assert found[:3] == [("b0_0", (0, 0), 1), ("b0_1", (0, 0), 2), ("b1_0", (1, 0), 1)]
    assert len(found) == 8


def test_the_bars_around_a_template_are_dropped():
    assert checked_template("|cell {x} {y}|") == "cell {x} {y}"


@pytest.mark.parametrize(
    "template", ["v", "v{x}", "v{row}", "v{x}{col}", "v{digit}", "v{x}{y}{z}", "a|b{index}"]
)
def test_a_template_that_names_no_cell_is_refused(template):
    with pytest.raises(ks.InputError) as caught:
        checked_template(template)
    assert caught.value.cause == (
        "the names must be like 'x_{row}_{col}': with {row} or {y} and {col} or {x}, "
        "or with {index} or {position}; each may be shifted, as in {row+1}"
    )


@pytest.mark.parametrize(
    ("names", "template"),
    [
        ("v_1_2 v_1_3 v_2_2 v_2_3", "v_{row}_{col}"),
        ("v_3_2 v_4_2 v_3_3 v_4_3", "v_{x+1}_{y+1}"),
        ("v01 v02 v11 v12", "v{row-1}{col-1}"),
        ("v21 v31 v22 v32", "v{x}{y}"),
        ("v1 v2 v3 v4 total", "v{index+1}"),
        ("v6 v7 v10 v11 w1 w2", "v{position}"),
    ],
)
def test_the_usual_templates_are_found(names, template):
    assert templates_for(names.split(), KAKURO) == [template]


def test_no_template_fits_if_a_cell_has_no_variable():
    assert templates_for(["v0", "v1", "v2", "v7"], KAKURO) == []


def test_only_the_eight_commonest_kinds_of_name_are_tried():
    helpers = [f"{letter}{number}" for letter in "abcdefgh" for number in range(10, 15)]
    cells = ["v0", "v1", "v2", "v3"]
    assert templates_for(helpers[5:] + cells, KENKEN) == ["v{index}"]
    assert templates_for(helpers + cells, KENKEN) == []


def test_a_name_that_looks_like_a_template_is_not_used():
    assert templates_for([f"{{x}}{number}" for number in range(4)], KENKEN) == []


def test_on_a_square_both_orders_fit_and_ours_comes_first():
    names = ["_0_0", "_0_1", "_1_0", "_1_1"]
    assert templates_for([f"v{name}" for name in names], KENKEN) == ["v_{row}_{col}", "v_{x}_{y}"]
    assert templates_for([f"c{name}" for name in names], KENKEN) == ["c_{x}_{y}", "c_{row}_{col}"]


def test_a_board_without_filled_cells_has_no_position_apart_from_the_index():
    assert templates_for(["v0", "v1", "v2", "v3"], KENKEN) == ["v{index}"]


def test_numbers_are_preferred_to_booleans_for_the_cells():
    numbers = ["v0", "v1", "v2", "v3"]
    booleans = [f"b{index}_{digit}" for index in range(4) for digit in (1, 2)]
    assert templates_for(booleans + numbers, KENKEN, booleans) == ["v{index}"]
    assert "b{index}_{digit}" not in templates_for(booleans + numbers, KENKEN)
    assert templates_for(booleans + numbers, KENKEN, booleans + numbers) == ["b{index}_{digit}"]
