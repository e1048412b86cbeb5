"""A doubt about a picture says where to look, and what the puzzle has there."""

import pytest

from kakuro_smt.formats.doubts import Doubt


@pytest.mark.parametrize(
    ("doubt", "sentence"),
    [
        (
            Doubt(2, 1, "h", 17, 17),
            "the across clue at (2,1) is taken as 17; compare it with the picture",
        ),
        (
            Doubt(2, 1, "digit", 7, 7),
            "the digit in the cell at (2,1) is taken as 7; compare it with the picture",
        ),
        (
            Doubt(2, 1, "v", 17, None),
            "the down clue at (2,1) was read as blank, and the solver corrected it to 17",
        ),
        (
            Doubt(2, 1, "cage", None, "3+"),
            "the label at (2,1) was read as 3+, and the solver corrected it to blank",
        ),
        (Doubt(2, 1, "h", None, None), "the across clue at (2,1) is missing, or cannot be read"),
        (
            Doubt(2, 1, "digit", None, None),
            "the writing in the cell at (2,1) cannot be read, and is left out",
        ),
    ],
)
def test_a_doubt_is_a_sentence(doubt, sentence):
    assert str(doubt) == sentence
