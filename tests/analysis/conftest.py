import pytest

import kakuro_smt as ks

from ..support import graded


@pytest.fixture(scope="module")
def made():
    """Three generated puzzles of each level: twelve Kakuro, then twelve KenKen."""
    return [ks.loads(row["puzzle"]) for row in graded()]
