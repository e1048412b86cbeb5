"""Every hint can be checked from the player's digits and marks, and its premises, alone."""

import pytest
from hypothesis import given, settings

import kakuro_smt as ks

from ...support import graded, kakuros, kenkens
from .player import Player


def play(puzzle, most=10**6):
    """Takes hint after hint, and checks each with fresh marks. Yields the digits before each."""
    digits = []
    while len(digits) < most and (hint := ks.hint(puzzle, digits)):
        player = Player(puzzle, digits)
        for step in (*hint.premises, *hint):
            player.follow(step)
        (step,) = hint
        assert step.placed
        assert not any(premise.placed for premise in hint.premises)
        yield list(digits), hint
        digits += step.placed


def needs_every_premise(puzzle, digits, hint):
    for left_out in hint.premises:
        player = Player(puzzle, digits)
        with pytest.raises(AssertionError):
            for step in (*hint.premises, *hint):
                if step is not left_out:
                    player.follow(step)


@pytest.mark.slow
@settings(max_examples=12)
@given(kakuros(faults=False) | kenkens(faults=False))
def test_hints_for_small_puzzles_stand_alone(puzzle):
    digits = [entry for _, hint in play(puzzle) for entry in hint[0].placed]
    if ks.check(puzzle).status == "unique":
        assert ks.verify(puzzle, [*getattr(puzzle, "givens", ()), *digits])


@pytest.mark.parametrize(
    "row", [n if n == 18 else pytest.param(n, marks=pytest.mark.slow) for n in range(24)]
)
def test_hints_of_each_level_stand_alone_and_reach_the_solution(row):
    puzzle, digits = ks.loads(graded()[row]["puzzle"]), []
    for before, hint in play(puzzle):
        needs_every_premise(puzzle, before, hint)
        digits += hint[0].placed
    assert ks.verify(puzzle, digits)


@pytest.mark.slow
def test_hints_for_published_puzzles_stand_alone(corpus):
    files = [*sorted(corpus.glob("published/*.txt"))[::200], *corpus.glob("kenken/keen-6*.txt")]
    for path in files:
        assert list(play(ks.load(path), most=60))


@pytest.mark.slow
def test_a_long_chain_goes_on_from_pencil_marks():
    puzzle, cut_short = ks.loads(graded()[22]["puzzle"]), 0
    digits, marks = [], {}
    while hint := ks.hint(puzzle, digits, marks=marks):
        player = Player(puzzle, digits, marks)
        for step in hint.premises[: hint.shown]:
            player.follow(step)
        assert hint.shown <= 5
        assert all(
            player.marks[x, y] & player.allowed((x, y)) == set(left) for x, y, left in hint.marks
        )
        marks |= {(x, y): left for x, y, left in hint.marks}
        if hint.shown < len(hint.premises):
            cut_short += 1
        else:
            player.follow(hint[0])
            digits += hint[0].placed
    assert cut_short
    assert ks.verify(puzzle, digits)
