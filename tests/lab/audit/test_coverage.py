"""An audit says no more of what it has covered than it has counted."""

import pytest

from kakuro_smt.lab.audit.boards import fitting
from kakuro_smt.lab.audit.coverage import advice_on_sizes, clues_proved, solutions_covered
from kakuro_smt.lab.audit.fillings import FillingSearch
from kakuro_smt.lab.audit.results import Fault
from kakuro_smt.lab.audit.traps import ORDINARY, trap_of

from .support import cage, cages_of, row

FIRST_TWO = (0, 0), (1, 0)


def test_a_kakuro_counts_the_clues_and_combinations_of_its_solutions():
    """The lone digits are 1 to 5. The clue 5 in two cells comes as 1 4 and as 2 3."""
    passed = [trap_of(ORDINARY, fitting([[0, 5], [5, 0]])), row(1, 4), row(2, 3), row(7, 7)]
    assert solutions_covered("kakuro", (24,), passed) == (
        "The traps that passed cover 6 of the 129 clues, 7 of their 511 combinations, "
        "1 cell with two clues and 1 ordinary puzzle."
    )


def test_a_kenken_counts_the_operators_and_pairs_of_its_solutions():
    """Size 3 has 6 ordered pairs, and size 4 has 12. Of those, 4 and 8 have a whole quotient."""
    clues = (3, "+"), (1, "-"), (2, "*"), (2, "/")
    passed = [cage(*clue, *FIRST_TWO) for clue in clues] + [cage(3, "+", *FIRST_TWO, size=4)]
    passed += cage(4, "+", *FIRST_TWO), cage(3, "?", *FIRST_TWO), cage(6, "+", *FIRST_TWO, (2, 0))
    assert solutions_covered("kenken", (3, 4), passed) == (
        "The traps that passed cover every operator at 1 of 2 sizes, 5 of the 66 two-cell fillings "
        "and 0 ordinary puzzles."
    )


def searched(trap):
    """The same trap, with its cage or its across run to be searched."""
    groups = cages_of(trap.puzzle) if trap.topic == "cages" else trap.puzzle.runs
    return trap._replace(groups=groups[:1])


def sentence_on(*outcomes):
    """Each outcome is a trap with whether its search was a proof, or None if the trap failed."""
    traps = [searched(trap) for trap, _ in outcomes]
    searches = [
        (trap, FillingSearch(*trap.groups, is_proved, []))
        for trap, (_, is_proved) in zip(traps, outcomes)
        if is_proved is not None
    ]
    return clues_proved(traps, searches).removeprefix("Z3 proved that no wrong filling is a model ")


@pytest.mark.parametrize(
    ("second", "sentence"),
    [
        (True, "for 1 clue."),
        (False, "for 0 clues; for 1 more it tried only some, which is no fault of yours."),
        (None, "for 0 clues."),
    ],
)
def test_a_clue_is_proved_only_if_it_is_proved_on_each_of_its_traps(second, sentence):
    assert sentence_on((row(1, 4), True), (row(3, 2), second)) == sentence


def test_a_clue_is_the_same_wherever_it_stands():
    assert sentence_on((row(1, 4), True), (row(0, 0, 3, 2), True)) == "for 1 clue."


def test_a_clue_with_a_fault_does_not_count_as_tried():
    assert sentence_on((row(1, 4), False), (row(3, 2), None)) == "for 0 clues."


def test_clues_differ_by_sum_length_operator_and_size():
    runs = [row(1, 5), row(1, 6), row(1, 2, 3)]
    cages = [cage(2, op, *FIRST_TWO, size=size) for op in "*/" for size in (3, 4)]
    assert sentence_on(*((trap, True) for trap in runs + cages)) == "for 7 clues."


def advice(solved, failed):
    passed = [cage(3, "+", *FIRST_TWO, size=size) for size in solved]
    passed.append(cage(4, "+", *FIRST_TWO))  # It has no solution, so any code may pass it.
    return advice_on_sizes(passed, [Fault("crash", "", trap.puzzle, None, "") for trap in failed])


def test_the_sizes_that_work_are_named_if_a_fault_is_at_another():
    assert advice([5, 4], [cage(3, "+", *FIRST_TWO)]) == (
        "It solved puzzles of size 4 and 5 only. "
        "If it need not take other sizes, audit it with --sizes 4,5."
    )


@pytest.mark.parametrize(
    ("solved", "failed"),
    [
        ([4], []),
        ([], [cage(3, "+", *FIRST_TWO)]),
        ([3, 4], [cage(3, "+", *FIRST_TWO)]),
        ([4], [row(1)]),
    ],
)
def test_sizes_are_not_blamed_otherwise(solved, failed):
    assert advice(solved, failed) == ""
