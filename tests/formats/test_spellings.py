"""However a puzzle is spelled, the result is that puzzle or a refusal, never another puzzle."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

import kakuro_smt as ks
from kakuro_smt.inputs.loading import read_all

from ..support import KENKEN, SIX, puzzles
from .spellings import saved, writer_for


def spelled(found, seed):
    rng = random.Random(seed)
    write, style = writer_for(found[0], rng), rng.random()
    return saved("\n\n".join(write(puzzle, random.Random(style)) for puzzle in found), rng)


def read_or_none(data):
    try:
        return [reading.puzzle for reading in read_all(data)]
    except ks.InputError:
        return None


@given(puzzles(), st.integers(0, 10**9))
@settings(max_examples=300)
def test_the_same_puzzle_or_a_refusal(puzzle, seed):
    assert read_or_none(spelled([puzzle], seed)) in ([puzzle], None)


def test_several_puzzles_and_few_refusals():
    six, four = ks.load(SIX), ks.load(KENKEN)
    tiny, two = ks.loads("\\ 4\\ 11\\\n\\3 _ _\n\\12 _ _"), ks.loads("2\n2 * 0 0 0 1\n2 / 1 0 1 1")
    for found in ([six], [four], [six, tiny], [four, two]):
        results = [read_or_none(spelled(found, seed)) for seed in range(80)]
        assert results.count(found) + results.count(None) == len(results)
        assert results.count(None) < len(results) / 5
