"""A seed gives the same traps on every machine and Python, so a class always gets the same marks.

The other tests say what the traps must be like. These only say that they have not changed, since
any other trap can change a mark. If you change the traps on purpose, put the new digests here.
"""

from itertools import islice

import pytest

from kakuro_smt.lab.audit import kakuro, kakuro_boards, kenken, kenken_boards
from kakuro_smt.lab.audit.auditor import traps_for
from kakuro_smt.making.stable_random import StableRandom

from ...support import slow
from .support import digest

SIZES = [(3,), (4, 5), (5, 7), (3, 4, 5, 6, 7, 8, 9), (9, 10)]


@pytest.mark.parametrize(
    ("maker", "arguments", "expected"),
    [
        (kakuro.single_runs, (), "d098c24f"),
        (kakuro.two_row_blocks, (), "98d73f2a"),
        (kakuro.layouts, (), "fb9be540"),
        (kakuro_boards.every_combination, (4, False), "6442171f"),
        (kakuro_boards.every_combination, (24, False), "fa21a343"),
        (kakuro_boards.every_combination, (24, True), "e50c2b5e"),
        (kenken_boards.every_filling, ((3,), False), "7598b704"),
        (kenken_boards.every_filling, ((5,), False), "1df1e285"),
        (kenken_boards.every_filling, ((3, 4), True), "bad30055"),
        (kenken_boards.ordinary_puzzles, ((4, 5, 6, 9),), "1ff08d7f"),
    ],
)
def test_a_maker_gives_the_same_traps(maker, arguments, expected):
    assert digest(maker(StableRandom(0), *arguments)) == expected


@pytest.mark.parametrize(
    ("maker", "expected"),
    [
        (kenken.digits_out_of_range, "e56cf029"),
        (kenken.repeats_in_lines, "3a98cdb2"),
        (kenken.right_pairs, "f63b66fa"),
        (kenken.wrong_pairs, "029df8a8"),
        (kenken.every_target, "e7dfa665"),
        (kenken.long_cages, "93d3783b"),
        (kenken.hidden_operators, "495d4f38"),
        (kenken.targets_out_of_reach, "a6bf2903"),
    ],
)
def test_a_maker_gives_the_same_traps_at_each_size(maker, expected):
    assert digest(trap for sizes in SIZES for trap in maker(StableRandom(0), sizes)) == expected


def test_the_boards_that_need_no_seed_stay_the_same():
    samples = [("", kakuro.sample_puzzle()), *(("", kenken.sample_puzzle(each)) for each in SIZES)]
    boards = *kakuro.two_clue_cells(), *kakuro.optional_rules(), *kakuro.clues_out_of_reach()
    assert digest([*samples, *boards]) == "f944fe5f"


def test_the_large_boards_stay_the_same():
    ordinary = list(islice(kakuro.ordinary_puzzles(StableRandom(0), 24), 10))
    large = [
        board
        for side in (5, 9, 41)
        for board in kakuro.large_boards(StableRandom(0), side, ordinary)
    ]
    assert digest([*ordinary, *large]) == "15382de1"


def test_an_ordinary_puzzle_whose_layout_must_be_mended_stays_the_same(monkeypatch):
    monkeypatch.setattr(kakuro, "_ORDINARY_BOARDS", [(8, 8)])
    assert digest(kakuro.ordinary_puzzles(StableRandom(9), 24)) == "6d4ef94b"


def test_the_puzzles_with_very_many_solutions_stay_the_same():
    assert (
        digest(kenken_boards.many_solutions(StableRandom(0), (size,)) for size in (3, 4, 6))
        == "1af27332"
    )


@pytest.mark.parametrize(
    ("kind", "all_rules", "seed", "sizes", "for_formula", "expected"),
    [
        ("kenken", False, 0, (3,), True, "ceb4b39a"),
        ("kenken", True, 1, (3,), False, "a37817ca"),
        ("kakuro", False, 0, (5,), True, "3acc918e"),
        ("kakuro", True, 1, (6,), False, "245ecb96"),
        slow("kenken", False, 0, None, False, "b623e16e"),
        slow("kenken", False, 0, None, True, "a9770f09"),
        slow("kakuro", False, 0, None, False, "16f3148b"),
        slow("kakuro", False, 0, None, True, "7d0760d3"),
    ],
)
def test_a_whole_audit_has_the_same_traps(kind, all_rules, seed, sizes, for_formula, expected):
    assert digest(traps_for(kind, all_rules, seed, sizes, for_formula)) == expected
