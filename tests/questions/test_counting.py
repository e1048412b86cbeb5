import pytest
from hypothesis import assume, given

import kakuro_smt as ks
from kakuro_smt.making.filling import dense_kakuro

from ..support import (
    brute_force,
    hard_puzzle,
    launch,
    puzzles,
)


def bare(solution):
    return tuple(digit for _, _, digit in solution)


@given(puzzles())
def test_check_and_count_agree_with_brute_force(puzzle):
    solutions = set(brute_force(puzzle))
    assume(len(solutions) < 600)
    checked = ks.check(puzzle)
    assert checked.status == ("none", "unique", "multiple")[min(2, len(solutions))]
    assert bool(checked.differing) == (len(solutions) > 1)
    assert ks.count(puzzle) == ks.Count(len(solutions), True)
    assert sorted(map(bare, ks.count(puzzle, all=True).solutions)) == sorted(solutions)
    assert ks.count(puzzle, 2) == ks.Count(min(2, len(solutions)), len(solutions) <= 2)


def test_the_counts_of_components_multiply():
    rows = ["\\ 3\\ 3\\ " * 30, "\\3 _ _ " * 30, "\\3 _ _ " * 30]
    assert ks.count(ks.loads("\n".join(rows))) == ks.Count(2**30, True)


def test_a_large_grid_with_many_solutions():
    checked = ks.check(dense_kakuro(42, 42, 10, 3))
    assert checked.status == "multiple"
    assert checked.solution != checked.other


@pytest.mark.parametrize("ask", [ks.check, ks.count, ks.explain, ks.steps, ks.hint, ks.grade])
def test_a_time_out_is_unknown(ask):
    assert ask(hard_puzzle(), timeout=0.02).status == "unknown"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "first_line"), [("check", "multiple"), ("count", f"{2**1089}")]
)
def test_many_parts_take_little_memory(tmp_path, command, first_line):
    rows = ["\\ 5\\ 5\\ " * 33, "\\3 _ _ " * 33, "\\7 _ _ " * 33] * 33
    (tmp_path / "parts.txt").write_text("\n".join(rows))
    ran = launch(command, tmp_path / "parts.txt", "--memory=300")
    assert ran.stdout.split()[0] == first_line
