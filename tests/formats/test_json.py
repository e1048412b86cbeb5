"""Our own JSON is read exactly as it was written, and other programs' only where it is clear."""

import json
from dataclasses import replace

import pytest

import kakuro_smt as ks
from kakuro_smt.inputs.loading import read_all

from .reading import THREE, TINY, read, refusal

KAKURO, KENKEN = ks.dumps(TINY, "json"), ks.dumps(THREE, "json")
FOREIGN = [
    {"target": target, "op": op, "cells": [[y, x] for x, y in cells]}
    for target, op, cells in THREE.cages
]


def changed(text, **keys):
    """Returns the JSON with other values under some keys. A key that is given None is removed."""
    data = {**json.loads(text), **keys}
    return json.dumps({key: value for key, value in data.items() if value is not None})


def test_a_kenken_is_written_with_its_version_and_cells_as_x_and_y():
    puzzle = ks.KenKen(2, (ks.Cage(5, "+", ((1, 0), (0, 1), (1, 1))), ks.Cage(1, "g", ((0, 0),))))
    assert json.loads(ks.dumps(replace(puzzle, title="Mine"), "json")) == {
        "version": 1,
        "kind": "kenken",
        "title": "Mine",
        "size": 2,
        "cages": [
            {"target": 1, "op": "g", "cells": [[0, 0]]},
            {"target": 5, "op": "+", "cells": [[1, 0], [0, 1], [1, 1]]},
        ],
    }


def test_filled_cells_are_written_row_by_row():
    puzzle = ks.Kakuro(3, 2, frozenset({(2, 1), (0, 1), (2, 0), (1, 0), (0, 0)}), ())
    filled = json.loads(ks.dumps(puzzle, "json"))["filled"]
    assert filled == [[0, 0], [1, 0], [2, 0], [0, 1], [2, 1]]


def test_the_title_is_optional():
    assert read(changed(KENKEN, title="Mine"))[0].title == "Mine"
    assert read(changed(KENKEN, title=None))[0].title == ""


@pytest.mark.parametrize("layout", ["[{},{}]", "{}{}", "[\n{},\n{}]", "Monday\n{}Tuesday\n{}"])
def test_several_puzzles(layout):
    assert [each.puzzle for each in read_all(layout.format(KAKURO, KENKEN))] == [TINY, THREE]


def test_a_remark_that_holds_a_clue_gets_one_warning():
    readings = read_all(f"{KAKURO}{KENKEN}# 1 0 v 5")
    assert [each.warnings for each in readings] == [("line 3 is not read: '# 1 0 v 5'",), ()]


@pytest.mark.parametrize("keys", [{}, {"version": 1, "author": "Me"}, {"kind": "calcudoku"}])
def test_in_another_programs_json_the_row_comes_first(keys):
    assert read(json.dumps({"cages": FOREIGN, **keys})) == (THREE, ())


def test_another_programs_given_needs_no_operator():
    cages = [
        {"value": 1, "cells": [[0, 0]]},
        {"value": 5, "op": "+", "cells": [[0, 1], [1, 0], [1, 1]]},
    ]
    assert read(json.dumps(cages)) == (ks.loads("ab\nbb\na 1\nb 5+"), ())


def test_another_programs_target_is_never_taken_for_a_cell():
    cages = [
        {"target": 2, "op": "*", "cells": [[1, 1], [1, 2]]},
        {"target": 2, "op": "/", "cells": [[2, 1], [2, 2]]},
    ]
    assert read(json.dumps(cages))[0] == ks.loads("aa\nbb\na 2*\nb 2/")


FOREIGN_CAUSE = "this is another program's JSON{}, and its meaning is not in the file"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 3", "line 1: expected a JSON object"),
        ("# {}", "line 1: there is no puzzle here"),
        ("{}", "line 1: " + FOREIGN_CAUSE.format("")),
        ("[[1], {}]", "line 1: " + FOREIGN_CAUSE.format("")),
        ('{"cages": []}', "line 1: " + FOREIGN_CAUSE.format(", with the key 'cages'")),
        ('{"cages": 5}', "line 1: " + FOREIGN_CAUSE.format(", with the key 'cages'")),
        (
            '[{"goal": "1 2", "cells": [0]}]',
            """line 1: expected a target and cells, not '{"goal": "1 2", "cells": [0]}'""",
        ),
        (
            '[{"goal": 1, "cells": [-1]}]',
            """line 1: expected a target and cells, not '{"goal": 1, "cells": [-1]}'""",
        ),
        (
            '[{"goal": 1, "cells": []}]',
            """line 1: expected a target and cells, not '{"goal": 1, "cells": []}'""",
        ),
        (
            "\n" + json.dumps({"size": 17, "cages": FOREIGN}),
            "line 2: a KenKen's size must be from 1 to the limit of 16",
        ),
        ('{\n"a": 1,\n"b": }\n\n', "line 3: bad JSON: Expecting value"),
        ('\n{"a": ' + "[" * 10**5, "line 2: the JSON is nested past the limit"),
        ('\n{"a":\n' + "1" * 251 + "\n}", "line 3: a number is past the limit of 250 digits"),
        (
            changed(KENKEN, version=10**249)[:-1],
            "line 1: bad JSON: Expecting ',' delimiter; the file may be cut off",
        ),
        (changed(KENKEN, kind=None, title=None), 'line 1: "kind" must be there and be a string'),
        (changed(KENKEN, kind=None), 'line 1: "kind" must be there and be a string'),
        ('{"version": 1, "kind": "sudoku"}', 'line 1: "kind" must be "kakuro" or "kenken"'),
        (changed(KENKEN, kind="x", note=1), 'line 1: "kind" must be "kakuro" or "kenken"'),
        (
            '{"version": 2, "kind": 0}',
            "line 1: this is version 2 of the format; this release reads 1",
        ),
        (changed(KENKEN, cages=5), 'line 1: "cages" must be there and be a list'),
        (changed(KENKEN, cages=[5]), 'line 1: "target" must be there and be a whole number'),
        (changed(KENKEN, **{"k" * 50: 1}), f"line 1: unknown key '{'k' * 40}'"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_has_its_line_and_cause(text, message):
    assert refusal(text, "json") == message


def test_a_puzzle_may_have_the_schema_of_a_record():
    assert read(changed(KENKEN, schema=1)) == (THREE, ())


def test_lines_are_counted_across_several_values():
    first = "\n" + json.dumps(json.loads(KENKEN), indent=0)
    text = f"{first}\n\n{KENKEN}\n{changed(KENKEN, size='3')}"
    last_line = text.count("\n") + 1
    assert refusal(text) == f'line {last_line}: "size" must be there and be a whole number'


@pytest.mark.parametrize(
    ("text", "is_past"),
    [
        ("{[[", False),
        ("{[[[", True),
        ("{{{[", True),
        ("{" + "," * 12, False),
        ("{" + "," * 13, True),
    ],
)
def test_json_with_too_many_parts_is_refused_before_it_is_decoded(monkeypatch, text, is_past):
    monkeypatch.setattr("kakuro_smt.formats.json._MAX_CONTAINERS", 3)
    message = "line 1: the JSON is past the limit of what 500 x 500 cells need"
    assert (refusal(text, "json") == message) == is_past
