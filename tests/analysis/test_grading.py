import pytest

import kakuro_smt as ks

from ..support import (
    AMBIGUOUS,
    TYPO,
    transposed,
)


def test_a_grade_survives_transposing(made):
    assert [ks.grade(transposed(puzzle)) for puzzle in made] == list(map(ks.grade, made))


@pytest.mark.parametrize(("path", "status"), [(AMBIGUOUS, "multiple"), (TYPO, "none")])
def test_only_a_unique_puzzle_has_a_grade(path, status):
    assert ks.grade(ks.load(path)) == ks.Grade(status)
