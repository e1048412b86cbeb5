"""A layout that cannot be used gets a message that says what to change."""

import pytest

import kakuro_smt as ks

from ..support import EXAMPLES


def test_a_date_with_a_digit_twice_is_told_why():
    with pytest.raises(ks.InputError, match=r"2 at \(0,0\).*2 at \(3,0\).*may not repeat"):
        ks.generate(layout="2512\n....\n", keep=True)


def test_a_picture_is_not_told_to_become_a_picture(cli):
    code, _, err = cli("generate", "--layout", EXAMPLES / "photo.jpg")
    assert code == 2
    assert "text is needed here, not a picture; 'convert'" in err
