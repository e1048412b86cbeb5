"""`verify --strict` accepts only the form that `solve` prints, as an assignment may demand."""

import pytest

import kakuro_smt as ks
from kakuro_smt.formats.answers.verifying import entries_to_verify

KAKURO = ks.loads("\\ 4\\ 11\\\n\\3 _ _\n\\12 _ _")
KENKEN = ks.loads("2\n2 * 0 0 0 1\n2 / 1 0 1 1")


def test_a_solution_is_printed_as_triples_or_as_rows():
    digits = ((1, 1, 1), (2, 1, 2), (1, 2, 3), (2, 2, 9))
    assert ks.dumps(ks.Solution(KAKURO, digits)) == "1 1 1\n2 1 2\n1 2 3\n2 2 9\n"
    digits = ((0, 0, 1), (1, 0, 2), (0, 1, 3), (1, 1, 4))
    assert ks.dumps(ks.Solution(KENKEN, digits)) == "1 2\n3 4\n"


@pytest.mark.parametrize("text", ["1 2\n3 4", "1\t2 \r\n\r\n 3  4\r\n", b"1 2\n3 4\n"])
def test_a_kenken_is_its_rows_with_any_spacing(text):
    expected = [(0, 0, 1), (1, 0, 2), (0, 1, 3), (1, 1, 4)]
    assert entries_to_verify(text, KENKEN, strict=True) == expected


def test_a_kakuro_is_triples_in_any_order():
    assert entries_to_verify("2 1 12\n1 2 0\n", KAKURO, strict=True) == [(2, 1, 12), (1, 2, 0)]


@pytest.mark.parametrize(
    ("puzzle", "text", "message"),
    [
        (KENKEN, "Answer:\n1 2\n2 1", "line 1: expected 2 digits and nothing else, not 'Answer:'"),
        (KENKEN, "1 2\n2, 1", "line 2: expected 2 digits and nothing else, not '2, 1'"),
        (KENKEN, "1 2\n\n21", "line 3: expected 2 digits and nothing else, not '21'"),
        (KENKEN, b"1 2\n2 \xff", "line 2: expected 2 digits and nothing else, not '2 \ufffd'"),
        (KENKEN, "\n1 2\n", "line 2: expected 2 rows, not 1"),
        (KENKEN, "1 2\n2 1\n1 2", "line 3: expected 2 rows, not 3"),
        (KAKURO, "1 1 1\n2 1 02", "line 2: expected 'x y digit' and nothing else, not '2 1 02'"),
        (KAKURO, "1 1 1\n2 1 2\n1 1 1", "line 3: this line has come before"),
        (KAKURO, "\n", "line 1: expected 'x y digit' and nothing else, not ''"),
    ],
)
def test_any_other_form_is_refused_at_its_line(puzzle, text, message):
    with pytest.raises(ks.InputError) as caught:
        entries_to_verify(text, puzzle, strict=True)
    assert str(caught.value) == message


def test_without_strict_other_forms_are_read():
    assert entries_to_verify("Answer:\n1, 2\n2, 1", KENKEN)[:2] == [(0, 0, 1), (1, 0, 2)]


def test_a_strict_answer_has_no_names():
    with pytest.raises(ks.InputError, match=r"^choose either "):
        entries_to_verify("1 2\n2 1", KENKEN, "v{index}", strict=True)
