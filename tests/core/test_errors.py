import pytest

from kakuro_smt.core.errors import (
    InputError,
    OutOfMemoryError,
    PuzzleError,
    SolverError,
    as_kakuro_error,
    one_of,
    quoted,
)

from ..small import raises


@pytest.mark.parametrize(
    ("error", "text"),
    [
        (InputError("bad"), "bad"),
        (InputError("bad", 3), "line 3: bad"),
        (InputError("bad", file="a.txt"), "a.txt: bad"),
        (InputError("bad", 3, "a.txt"), "a.txt, line 3: bad"),
        (PuzzleError("bad"), "bad"),
    ],
)
def test_bad_input_names_its_place(error, text):
    assert (str(error), error.args) == (text, ("bad",))


def test_a_puzzle_error_has_its_culprit():
    assert PuzzleError("bad", (1, 2)).culprit == (1, 2)


@pytest.mark.parametrize(
    ("text", "shown"),
    [("é\x1b\n", "'é\\x1b\\n'"), ("a" * 40, f"'{'a' * 40}'"), ("a" * 41, f"'{'a' * 40}...'")],
)
def test_quoted_input_is_short_and_printable(text, shown):
    assert quoted(text) == shown


def test_an_unknown_name_lists_the_known():
    assert one_of("level", "easy", ["easy", "hard"]) == "easy"
    with raises(InputError, "unknown level 'soft'; use one of easy, hard"):
        one_of("level", "soft", ["easy", "hard"])


@pytest.mark.parametrize(
    ("error", "kind", "text"),
    [
        (InputError("bad"), InputError, "bad"),
        (MemoryError(), OutOfMemoryError, "the machine ran out of memory"),
        (
            ModuleNotFoundError(name="tqdm"),
            SolverError,
            "tqdm is missing; activate your virtual environment, or run: pip install tqdm",
        ),
        (KeyError(1), SolverError, "internal error, please report it: KeyError(1)"),
    ],
)
def test_every_exception_is_reported_as_one_of_ours(error, kind, text):
    ours = as_kakuro_error(error)
    assert (type(ours), str(ours)) == (kind, text)


def test_an_internal_error_names_the_line_that_raised_it():
    def fault():
        return {}[1]

    with pytest.raises(KeyError) as caught:
        fault()
    line = fault.__code__.co_firstlineno + 1
    assert str(as_kakuro_error(caught.value)).endswith(f"KeyError(1) in {__file__}, line {line}")
