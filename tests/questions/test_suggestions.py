from dataclasses import replace
from itertools import combinations, islice

import pytest
from hypothesis import given, settings

import kakuro_smt as ks
from kakuro_smt.making.filling import dense_kakuro

from ..support import AMBIGUOUS, SIX, brute_force, puzzles

FEW = 60


def holding(solutions, cells, digits):
    return sum([solution[cell] for cell in cells] == digits for solution in solutions)


@given(puzzles(faults=False))
@settings(max_examples=25)
def test_the_givens_are_the_fewest_where_there_are_few_solutions(puzzle):
    solutions = list(islice(brute_force(puzzle), FEW))
    if len(solutions) == FEW:
        return
    givens = ks.check(puzzle, suggest=True).givens
    cells = [puzzle.cells.index((x, y)) for x, y, _ in givens]
    assert holding(solutions, cells, [digit for _, _, digit in givens]) == 1
    for fewer in combinations(range(len(puzzle.cells)), len(givens) - 1) if givens else ():
        assert all(holding(solutions, fewer, [s[c] for c in fewer]) > 1 for s in solutions)


@pytest.mark.parametrize("side", [7, pytest.param(16, marks=pytest.mark.slow)])
def test_a_very_ambiguous_grid_gets_no_spare_given(side):
    puzzle = dense_kakuro(side, side, 15, 1)
    givens = ks.check(puzzle, suggest=True).givens
    assert ks.check(replace(puzzle, givens=givens)).status == "unique"
    for fewer in combinations(givens, len(givens) - 1):
        assert ks.check(replace(puzzle, givens=fewer)).status == "multiple"


def test_the_command(cli):
    ((x, y, digit),) = ks.check(ks.load(AMBIGUOUS), suggest=True).givens
    assert f"{digit} at ({x},{y})" in cli("check", AMBIGUOUS, "--suggest").out
    assert f'"givens": [[{x}, {y}, {digit}]]' in cli("check", AMBIGUOUS, "--suggest", "--json").out
    assert cli("check", SIX, "--suggest") == (0, "unique\n", "")
