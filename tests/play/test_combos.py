from itertools import product
from math import prod

import pytest

from kakuro_smt import InputError, combos


@pytest.mark.parametrize(
    ("words", "rows"),
    [
        ("20 4 --include 3 --exclude 89", "3467"),
        ("10 3 --include 1,5", "145"),
        ("10 3 --include 1 --include 2", "127"),
        ("10 3 --exclude 1 --pattern 030", "235 532"),
        ("12x 3 --size 6", "126 134 223"),
        ("12* 3 --size 6 --shape xxx", "126 134"),
        ("12x 3 --size 6 --shape xx/x. --include 22 --permutations", "322"),
        ("2/ 2 --size 6", "12 24 36"),
        ("3- 2 --size 5 --permutations", "14 25 41 52"),
        ("4 2 --size 4", "13"),
        ("2? 2 --size 4", "12 13 24"),
    ],
)
def test_lists(cli, words, rows):
    assert cli("combos", *words.split()).out.split() == rows.split()


@pytest.mark.parametrize(
    "words",
    [
        "12x 3",
        "3- 3 --size 6",
        "12% 3 --size 6",
        "0 1",
        "6 3 --size 17",
        "6 3 --size 4 --include 5",
        "6 3 --exclude a",
        "6 3 --size 4 --shape xx",
    ],
)
def test_bad_input(cli, words):
    assert cli("combos", *words.split())[:2] == (2, "")


def test_nothing_fits(cli):
    assert cli("combos", 10, 3, "--include", 9)[:2] == (1, "")


def test_digits_above_nine(cli):
    assert cli("combos", "24x", 2, "--size", 12, "--include", 12).out == "2 12\n"


@pytest.mark.parametrize(("clue", "result", "target"), [("10+", sum, 10), ("36*", prod, 36)])
def test_a_square_cage_against_every_filling(clue, result, target):
    fillings = [
        (a, b, c, d)
        for a, b, c, d in product(range(1, 7), repeat=4)
        if result((a, b, c, d)) == target and not {a, d} & {b, c}
    ]
    assert combos(clue, 4, size=6, shape="xx/xx", permutations=True) == fillings
    assert combos(clue, 4, size=6, shape="xx/xx") == sorted({tuple(sorted(f)) for f in fillings})


def test_a_large_cage_is_answered_at_once():
    """Four equal digits do not fit three rows, which must not take a search of every order."""
    rows = combos(31, 12, size=9, shape="xxxx/xxxx/xxxx")
    assert rows == [(1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5)]


def test_the_api_refuses_a_digit_out_of_range():
    with pytest.raises(InputError):
        combos(10, 3, include=[10])
