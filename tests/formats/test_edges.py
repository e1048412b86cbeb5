"""The corners of each reader that no ordinary file reaches."""

import json
from dataclasses import replace

import pytest

import kakuro_smt as ks
from kakuro_smt.formats.kakuro import pzprv3
from kakuro_smt.formats.text.source import Source
from kakuro_smt.inputs.loading import read_all

GRID = "\\ 4\\ 11\\\n\\3 _ _\n\\12 _ _\n"
TINY, TWO = ks.loads(GRID), ks.loads("2\n2 * 0 0 0 1\n2 / 1 0 1 1")
OURS = ks.dumps(TINY, "json")


def foreign(cell, **keys):
    cages = [
        {"target": 2, "op": op, "cells": [cell(y, 0), cell(y, 1)]} for y, op in enumerate("*/")
    ]
    return json.dumps({"cages": cages, **keys})


@pytest.mark.parametrize("names", [("row", "col"), ("r", "c"), ("Y", "X")])
def test_foreign_json_may_name_its_coordinates_and_its_puzzle(names):
    puzzle = ks.loads(foreign(lambda *cell: dict(zip(names, cell)), name="Mine", size=2))
    assert (puzzle, puzzle.title) == (TWO, "Mine")
    assert ks.loads(foreign(lambda *cell: cell, title="Yours")).title == "Yours"


def test_an_address_marks_a_bare_filled_cell_with_a_dot_and_may_be_copied_from_html():
    wider = ks.loads(GRID.replace("\n", " \\\n"))
    assert ks.dumps(wider, "url") == "https://puzz.link/p?kakuro/3/2/l.l.4b3c\n"
    assert ks.loads("https://puzz.link/p?a=1&amp;kakuro/3/2/l.l.4b3c") == wider


def test_inline_labels_are_written_as_the_course_gives_them():
    header = "#kenken www.kenkenpuzzle.com Puzzle 1 2x2 Medium"
    assert ks.dumps(TWO, "labels") == f"{header}\nr1.2*,r1\nr2.2/,r2\n"


def test_a_size_may_name_its_height_first():
    assert ks.loads("h=1 w=2\n0 0 h 3") == ks.loads("2 1\n0 0 h 3")


def test_a_title_loses_the_padding_of_a_spreadsheet():
    assert ks.loads('"Mine",,\n' + GRID.replace(" ", ",")).title == "Mine"


def test_a_puzzle_of_givens_in_two_squares():
    assert ks.loads("2 2\n2 1\n1 2\n1 2\n3 4") == ks.loads("2\n2 g 0 0\n1 g 0 1\n1 g 1 0\n2 g 1 1")


def test_a_stray_sign_is_found_in_either_half_of_a_list_with_its_size_twice():
    with pytest.raises(ks.InputError, match="line 3: the stray ','"):
        ks.loads("3 3\n0 0 x 0\n2 0 v 1,\n3 3\n1 0 v 4\n0 1 h 3\n0 2 h 12")


def test_a_chosen_format_gives_its_own_objection():
    with pytest.raises(ks.InputError, match=r"^line 1: expected 'pzprv3' first$"):
        ks.loads(GRID, "pzprv3")
    with pytest.raises(ks.InputError, match=r"^unknown format 'nope'; use one of clues, cages"):
        ks.dumps(TINY, "nope")


def test_a_picture_is_no_text():
    with pytest.raises(ks.InputError, match=r"^text is needed here, not a picture; 'convert' .*t$"):
        Source(b"\x89PNG\r\n\x1a\n")


def test_minus_one_is_a_clue_among_clues_with_dashes():
    assert ks.loads("x 1- x\n-1 0 x") == ks.loads("\\ 1\\ \\\n\\1 _ \\")


def test_a_solution_may_follow_a_puzzle_with_givens():
    [reading] = read_all(GRID.replace("_", "1", 1) + "\n\\ 4\\ 11\\\n\\3 1 2\n\\12 3 9")
    assert reading.warnings == ("the text from line 5 on is a solution, and is left out",)


def test_two_equal_rows_are_no_slip_if_the_totals_agree():
    assert read_all("\\ 4\\ 4\\\n\\4 _ _\n\\4 _ _")[0].warnings == ()


def test_a_players_digits_and_marks_in_pzprv3():
    lines = pzprv3.write(TINY, {(1, 1): 1, (2, 2): [7, 9]})
    assert lines[-2:] == ["1 . ", ". .[7,9,,] "]
    assert list(pzprv3.player_cells(Source("\n".join(lines)))) == [(1, 1, "1"), (2, 2, "[7,9,,]")]


@pytest.mark.parametrize("name", ["grid", "pzprv3", "json"])
def test_a_title_is_written_and_read_back(name):
    assert ks.loads(ks.dumps(replace(TINY, title="Xmas No. 5"), name)).title == "Xmas No. 5"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (foreign(lambda *cell: cell, size=3), "line 1: the cell in row 0, column 2 is in no cage"),
        ('\n{"version":\n' + "1" * 251 + "}", "line 3: a number is past the limit of 250 digits"),
        (OURS + "1 2 3", "line 2: '1 2 3' does not fit here"),
        (OURS.replace("[0, 0]", "[0, 0, 0]"), 'line 1: each item of "filled" must be a list of 2'),
        (OURS.replace("[0, 0]", '[0, "0"]'), 'line 1: each item of "filled" must be a list of 2'),
        (
            OURS.replace('"width": 3', '"width": 3, "width": 3'),
            "line 1: a JSON object has the same",
        ),
        ('{"schema": 1}', "line 1: this is a solution or another result, not a puzzle"),
        ("-1 1- x\n-1 0 x", "line 2: -1 may be a filled cell or a clue here"),
        (
            "\\ 4\\ . -\n\\3 _ \\ \\\no b \\ \\",
            "line 1: '.' is one of too many ways to write a cell",
        ),
        (
            "\\,\\,11\\\n\\,\\3,\n,,\n,\\4,",
            "line 3: an empty row may be a gap or open cells; write _",
        ),
        ("pzprv3\nkakuro\n1\n2\n0 4 5\n3 . -1,-1\n. .", "line 5: the down clue 5 at (2,0) has no"),
        ("pzprv3\n" + "1\n" * 7000, "line 6005: the file is past the limit of 6004 lines a puzzle"),
        ("\n" + "\\ 4\\ " * 251 + "\n" + "\\3 _ " * 251, "line 2: the board is past the limit"),
        (b"3 3\n\0\0\0\x01\xff", "line 2: this is not a text file"),
    ],
    ids=range(14),
)
def test_a_rare_fault_has_its_line_and_cause(text, message):
    with pytest.raises(ks.InputError) as caught:
        ks.loads(text)
    assert str(caught.value).startswith(message)


@pytest.mark.parametrize(
    ("puzzle", "name", "message"),
    [
        (ks.loads("2 1\n0 0 h 0"), "grid", "a grid cannot hold a clue of 0, which means no clue"),
        (ks.loads("2 1\n0 0 x 0"), "csv", "a grid needs a clue; use clues or json"),
        (
            ks.loads("2 1\n0 0 h 3"),
            "url",
            "a URL cannot hold open cells in the top row or the left",
        ),
        (
            ks.loads("2 2\n0 0 x 0\n1 0 v 46\n0 1 h 3"),
            "pzprv3",
            "a pzprv3 file can only hold clues",
        ),
        (ks.loads("2\n2 ? 0 0 0 1\n2 / 1 0 1 1"), "keen", "a Keen game ID cannot hold a hidden"),
        (ks.loads("2\n2 + 0 0 1 1\n4 + 1 0 0 1"), "keen", "a Keen game ID cannot hold a cage in"),
        (TWO, "grid", "a KenKen cannot be written as grid; use one of cages, keen, labels, json"),
    ],
)
def test_a_format_says_what_it_cannot_hold(puzzle, name, message):
    with pytest.raises(ks.InputError) as caught:
        ks.dumps(puzzle, name)
    assert str(caught.value).startswith(message)
