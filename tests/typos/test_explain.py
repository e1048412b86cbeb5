import runpy
from dataclasses import replace
from itertools import product
from unittest.mock import patch

import pytest
from hypothesis import given, settings

import kakuro_smt as ks
from kakuro_smt.typos import explanation, targets

from ..support import (
    EXAMPLES,
    SIX,
    TYPO,
    brute_force,
    changed,
    kakuros,
    kenkens,
)


def with_only(puzzle, conflict):
    places = {(clue.x, clue.y, clue.direction) for clue in conflict}
    return replace(
        puzzle,
        clues=tuple(clue for clue in puzzle.clues if clue[:3] in places),
        givens=tuple(given for given in puzzle.givens if (*given[:2], "given") in places),
    )


def assert_minimal(puzzle, conflict):
    assert ks.solve(with_only(puzzle, conflict), "table").status == "none"
    for clue in conflict:
        assert ks.solve(with_only(puzzle, set(conflict) - {clue})).status == "solved"


@pytest.mark.slow
@given(kakuros())
def test_a_conflict_is_minimal_and_every_repair_is_listed(puzzle):
    result = ks.explain(puzzle)
    assert result.status == ("solvable" if next(brute_force(puzzle), None) else "none")
    if result.status == "none":
        assert_minimal(puzzle, result.conflict)
        expected = {
            (*clue[:3], value, status == "unique")
            for (index, clue), value in product(enumerate(puzzle.clues), range(1, 25))
            if (status := ks.check(changed(puzzle, index, value)).status) != "none"
        }
        found = [r for r in result.repairs if r.direction != "given"]
        assert {(r.x, r.y, r.direction, r.new_value, r.unique) for r in found} == expected


@pytest.mark.slow
@given(kenkens())
def test_kenken_repairs_hold(puzzle):
    result = ks.explain(puzzle)
    assert (result.status == "none") == (next(brute_force(puzzle), None) is None)
    for repair in result.repairs:
        count = len(list(brute_force(repair.applied_to(puzzle))))
        assert count == 1 if repair.unique else count > 1


def test_the_true_repair_is_listed_and_unique_ones_come_first(made):
    for number, puzzle in enumerate(made):
        if isinstance(puzzle, ks.Kakuro):
            wrong = changed(puzzle, number, puzzle.clues[number].value + 1)
        else:
            first, *rest = puzzle.cages
            wrong = replace(puzzle, cages=(first._replace(target=first.target + 11), *rest))
        repairs = ks.explain(wrong).repairs
        assert puzzle in [repair.applied_to(wrong) for repair in repairs]
        assert [r.unique for r in repairs] == sorted((r.unique for r in repairs), reverse=True)


@pytest.mark.slow
def test_two_wrong_clues_still_give_a_true_conflict(made):
    for puzzle in made[:12:2]:
        wrong = changed(puzzle, 1, puzzle.clues[1].value + 1)
        wrong = changed(wrong, -1, puzzle.clues[-1].value + 2)
        assert_minimal(wrong, ks.explain(wrong).conflict)


def test_the_example_typo():
    assert ks.explain(ks.load(TYPO)).repairs[0].applied_to(ks.load(TYPO)) == ks.load(SIX)


BIG_CAGE = """7
39201 * 0 0 0 1 1 0 2 0 1 1 0 2 2 1 3 1 4 1 3 2
225 * 0 3 0 4 1 4 1 5
1008 * 0 5 0 6 1 6 2 6 3 6
25 + 1 2 2 2 2 3 2 4 2 5
2 g 1 3
18 + 3 0 4 0 5 0 6 0
2352 * 3 3 3 4 4 4 5 4 5 3
6 + 3 5 4 5 4 6
11 + 4 2 5 2 6 2
1 g 4 3
9 + 5 1 6 1
18 + 5 5 5 6 6 6 6 5 6 4
4 g 6 3
"""


def test_a_big_cage_gets_every_repair():
    result = ks.explain(ks.loads(BIG_CAGE))
    assert result.complete and [repair.new_value for repair in result.repairs] == [39200, 50400]


@pytest.mark.slow
@pytest.mark.parametrize("nodes", [0, 20_000])
@settings(max_examples=15)
@given(kenkens())
def test_no_new_target_of_a_cage_is_missed(nodes, puzzle):
    with patch.object(targets, "_MOST_NODES", nodes):
        first, *rest = puzzle.cages
        wrong = replace(puzzle, cages=(first._replace(target=1000), *rest))
        repairs = ks.explain(wrong).repairs
    for value in range(1, 50):
        mended = replace(puzzle, cages=(first._replace(target=value), *rest))
        listed = value in [repair.new_value for repair in repairs]
        assert listed == (ks.solve(mended, solver="dfs").status == "solved")


@pytest.mark.parametrize("stage", ["_REPAIR_SECONDS", "_SHRINKING_SECONDS"])
def test_a_limit_of_effort_is_never_complete(monkeypatch, made, stage):
    monkeypatch.setattr(explanation, stage, 0)
    wrong = changed(made[4], 4, made[4].clues[4].value + 1)
    result = ks.explain(wrong)
    assert (result.status, result.complete) == ("none", False) and result.message
    assert result.suspects and ks.solve(with_only(wrong, result.conflict)).status == "none"


@given(kakuros(extras=False))
@settings(max_examples=25)
def test_the_plain_version_finds_nothing_spare_in_a_conflict(puzzle):
    minimal_conflict = runpy.run_path(str(EXAMPLES / "conflict.py"))["minimal_conflict"]
    ours = [puzzle.clue_at[clue.place] for clue in ks.explain(puzzle).conflict]
    assert bool(minimal_conflict(puzzle)) == bool(ours)
    assert set(minimal_conflict(replace(puzzle, clues=tuple(ours)))) == set(ours)
