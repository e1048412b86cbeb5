"""A game ID of Keen is read and written letter for letter as Keen has it."""

import pytest

import kakuro_smt as ks
from kakuro_smt.formats import is_inline
from kakuro_smt.formats.writing import writing_cautions

from .reading import THREE, read, refusal

ID = "3:a_3aab_,a3d3s1m6"


@pytest.mark.parametrize("text", [ID, "2:_aa,a1a5", "2:_5,a1a2a2a1", "2:b__,m2d2"])
def test_an_id_is_written_as_it_was_read(text):
    assert ks.dumps(ks.loads(text), "keen") == text + "\n"


@pytest.mark.parametrize("text", [ID, f"Game ID: {ID}", f"'{ID}'", f"keen.html#{ID}", "3dn#1234"])
def test_an_id_or_a_seed_may_stand_for_a_file(text):
    assert is_inline(text)


@pytest.mark.parametrize("name", ["puzzle.txt", "a,b.txt", "3:a", f"ids/{ID}", f"{ID} (copy).txt"])
def test_the_name_of_a_file_is_no_id(name):
    assert not is_inline(name)


def test_a_remark_beside_an_id_is_its_title_or_gets_a_warning():
    puzzle, warnings = read(f"Monday\n{ID}\nPage 12")
    assert (puzzle, puzzle.title) == (THREE, "Monday")
    assert warnings == ("line 3 is not read: 'Page 12'",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2:_6,a1a2a2a1", "the game ID has more walls than a 2 x 2 board"),
        ("2:_99,a1a2a2a1", "the game ID has more walls than a 2 x 2 board"),
        ("2:_\u00e9,a1", "'\u00e9' is not a wall in a Keen game ID"),
        ("2:b__,m2d", "the 2 cages need one whole clue each; the game ID is mistyped or cut off"),
        ("2:b__,m2d2a1", "the 2 cages need one whole clue each"),
        ("2:b__,q2", "the 2 cages need one whole clue each"),
        ("9" * 251 + ":b__,m2d2", "the size is past the limit of 250 digits"),
        ("2:b_" + "9" * 251 + ",m2d2", "a repeat is past the limit of 250 digits"),
    ],
    ids=lambda text: text[:40],
)
def test_a_fault_has_its_line_and_cause(text, cause):
    assert refusal(f"\n{text}", "keen") == f"line 2: {cause}"


def test_writing_a_size_that_keen_does_not_take_gets_a_warning():
    warning = "Keen takes only the sizes 3 to 9, so it will not open this ID"
    assert [writing_cautions(size, "keen") for size in (2, 3, 9, 10)] == [
        [warning],
        [],
        [],
        [warning],
    ]
    assert writing_cautions(2, "cages") == []
