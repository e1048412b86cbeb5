from hypothesis import given
from hypothesis import strategies as st

from kakuro_smt.core.puzzle.cage_tables import table_of
from kakuro_smt.core.puzzle.combinations import combinations
from kakuro_smt.core.puzzle.domains import digits_of
from kakuro_smt.core.puzzle.fillings import fillings
from kakuro_smt.core.puzzle.rules import Arithmetic


@given(st.sampled_from("+-*/?"), st.integers(0, 40), st.integers(2, 4), st.booleans())
def test_cage_tables_list_every_filling(op, target, length, in_line):
    cells = tuple(range(2 if op in "-/" else length))
    cage = Arithmetic("", cells, op, target, ((0, 1),) * in_line)
    assert [*table_of(cage, 5).tuples] == [*fillings(cage, [31] * len(cells), 5, lambda: None)]


def test_combination_tables():
    assert [digits_of(digits) for digits in combinations(7, 3)] == [(1, 2, 4)]
    assert sum(len(combinations(t, n)) for t in range(46) for n in range(1, 10)) == 511
