from importlib.util import find_spec
from random import Random

import pytest

import kakuro_smt as ks

from ..support import needs


@pytest.fixture(autouse=True)
def _the_extra():
    needs(find_spec("rapidocr") and find_spec("cv2"), "the extra 'pictures'")


@pytest.fixture
def draw():
    """Draws a puzzle, or the one in a file, in a style that is the same on every machine."""

    def drawn(puzzle, style, seed=1):
        from benchmarks.pictures.samples import drawn

        puzzle = puzzle if isinstance(puzzle, ks.Kakuro | ks.KenKen) else ks.load(puzzle)
        return drawn(puzzle, style, Random(seed), plain=True)

    return drawn
