"""An encoding is asked for any wrong filling of a run or cage, and "proved" means proved."""

import pytest

from kakuro_smt.core.errors import UndecidedError
from kakuro_smt.core.job import Job
from kakuro_smt.lab.audit import fillings
from kakuro_smt.lab.audit.boards import fitting, one_row, transposed
from kakuro_smt.lab.audit.traps import Trap, trap_of
from kakuro_smt.lab.plugins.encoding import Constraint, Stated

from .support import audit_on, cage, cages_of, digest, encoding, sums_in

SUM = "Sum(digits) == run.clue.value"
RISING = "Distinct(digits), [a < b for a, b in zip(digits, digits[1:])]"
"""This stands for crossing clues that are left in: they allow only the order that the trap has."""


def run_trap(*digits, direction="h"):
    """One run is searched. On the twin board, each of its cells has another crossing clue."""
    puzzle = fitting([digits])
    twin = one_row([digit % 9 + 1 for digit in digits], sum(digits))
    if direction == "v":
        puzzle, twin = transposed(puzzle), transposed(twin)
    groups = tuple(run for run in puzzle.runs if run.direction == direction)
    return Trap("wrong fillings", puzzle, (list(digits),), groups=groups, twin=twin)


def cage_trap(*arguments, **options):
    trap = cage(*arguments, **options)
    return trap._replace(groups=tuple(cages_of(trap.puzzle)))


def searches(subject, trap):
    stated = subject.encoder.state(trap.puzzle, Job())
    return list(fillings.searches(subject.encoder, stated, trap, Job()))


def search_in(trap, term):
    """Searches an encoding that has just this one constraint."""
    declarations = [f"(declare-const c_{x}_{y} Int)" for x, y in trap.puzzle.cells]
    stated = Stated(declarations, [Constraint(1, term)])
    (search,) = fillings.searches(None, stated, trap._replace(twin=None), Job())
    return search


def forced(search):
    """The digits that each suspect forces into the run. It keeps the run's own clue."""
    along = search.group.direction
    assert all(sums_in(each, along) == [search.group.clue.value] for each in search.suspects)
    assert all(type(clue.value) is int for each in search.suspects for clue in each.clues)
    return [sums_in(each, "v" if along == "h" else "h") for each in search.suspects]


@pytest.mark.parametrize(
    "trap",
    [
        run_trap(7),
        run_trap(2, 6),
        run_trap(2, 6, 1, direction="v"),
        cage_trap(3, "+", (0, 0), (1, 0)),
        cage_trap(1, "-", (0, 0), (0, 1)),
        cage_trap(2, "/", (0, 0), (1, 0)),
        cage_trap(4, "*", (0, 0), (1, 0), (0, 1)),
    ],
)
def test_a_right_rule_is_proved(trap):
    assert searches(encoding(), trap) == [(*trap.groups, True, [])]


def test_a_given_is_searched_like_any_other_cage():
    trap = cage(1, "g", (0, 0))
    assert searches(encoding(), trap._replace(groups=trap.puzzle.cages[:1]))[0].is_proved


@pytest.mark.parametrize(
    ("direction", "near_miss"), [("h", [4, 4]), ("v", [6, 1])], ids=["across", "down"]
)
def test_a_wrong_filling_and_a_near_miss_become_puzzles(direction, near_miss):
    subject = encoding(SUM, f"Or({SUM}, And(len(digits) == 2, digits[0] == 9, digits[-1] == 1))")
    (search,) = searches(subject, run_trap(2, 6, direction=direction))
    assert (search.is_proved, forced(search)) == (False, [[9, 1], near_miss])


def test_a_repeated_digit_is_a_wrong_filling():
    (search,) = searches(encoding("yield Distinct(digits)", "pass"), run_trap(1, 3))
    assert (search.is_proved, forced(search)[0]) == (False, [2, 2])


@pytest.mark.parametrize(
    ("digits", "direction", "near_miss"),
    [
        ((1, 2), "h", [1, 3]),  # No two equal digits add up to 3.
        ((1, 2, 5), "h", [3, 2, 3]),
        ((2, 3), "v", [3, 1]),
        ((1, 3), "v", [3, 2]),
        ((8, 9), "v", [9, 7]),
        ((1, 2, 3, 4, 5, 6, 7, 8), "v", [1, 2, 3, 4, 5, 6, 7, 9]),
        (
            (1, 2, 3, 4, 5, 6, 7, 8, 9),
            "v",
            [2, 2, 2, 4, 5, 6, 7, 8, 9],
        ),  # No other sum is possible.
    ],
)
def test_nothing_is_proved_while_the_run_is_held_to_one_order(digits, direction, near_miss):
    subject = encoding("Distinct(digits)", RISING)
    (search,) = searches(subject, run_trap(*digits, direction=direction))
    assert (search.is_proved, forced(search)) == (False, [near_miss])


@pytest.mark.parametrize(
    ("trap", "wrong"),
    [
        (cage_trap(3, "+", (0, 0), (1, 0)), [3, 1]),
        (cage_trap(1, "-", (0, 0), (1, 0)), [1, 3]),
        (cage_trap(2, "/", (0, 0), (0, 1)), [3, 2]),
        (cage_trap(4, "*", (0, 0), (1, 0), (0, 1)), [2, 1, 1]),
    ],
)
def test_a_wrong_filling_of_a_cage_is_forced_by_givens(trap, wrong):
    own = "makes(cage.op, cage.target, [cells[place] for place in cage.cells])"
    extra = f"And(cage.op != 'g', *[cells[c] == d for c, d in zip(cage.cells, {wrong})])"
    subject = encoding(own, f"Or({own}, {extra})")
    ((group, is_proved, (suspect,)),) = searches(subject, trap)
    assert (is_proved, cages_of(suspect)) == (False, [group])
    finding = subject.attempt(trap_of("", suspect), Job())
    assert [digit for x, y, digit in finding.digits if (x, y) in group.cells] == wrong


def test_a_wrong_filling_always_gets_the_same_givens():
    search = search_in(cage_trap(3, "+", (0, 0), (1, 0), size=5), "(and (= c_0_0 4) (= c_1_0 5))")
    assert digest(("", puzzle) for puzzle in search.suspects) == "37b2e55a"


@pytest.mark.parametrize("cells", [((0, 0), (1, 0)), ((0, 0), (0, 1))])
def test_a_cage_may_rely_on_the_range_and_on_its_row_or_column(cells):
    """With two different digits from 1 to 3, a sum of at most 3 is 3."""
    a, b = (f"c_{x}_{y}" for x, y in cells)
    assert search_in(cage_trap(3, "+", *cells), f"(<= (+ {a} {b}) 3)").is_proved


def test_the_range_ends_at_the_size():
    """With two different digits from 1 to 3, a sum of at least 5 is 5."""
    assert search_in(cage_trap(5, "+", (1, 0), (2, 0)), "(>= (+ c_1_0 c_2_0) 5)").is_proved


def test_nothing_is_proved_if_the_digits_may_not_move_one_cell_on():
    order = "And([a == b for a, b in zip(digits, [5, 1, 2, 3])])"
    subject = encoding("Distinct(digits)", f"Distinct(digits), len(digits) < 4 or ~{order}")
    assert not searches(subject, run_trap(1, 2, 3, 5))[0].is_proved


def test_the_crossing_clues_do_not_hide_a_missing_sum():
    (search,) = searches(encoding("if run.clue:", "if len(digits) == 1:"), run_trap(2, 6))
    assert (search.is_proved, sum(forced(search)[0]) != 8) == (False, True)


def test_nothing_is_proved_if_the_encoding_fails_on_the_twin():
    subject = encoding("if run.clue:", "if 1 / (run.clue.value - 7):")  # The twin has a 7.
    (search,) = searches(subject, run_trap(2, 6))
    assert (search.is_proved, len(search.suspects)) == (False, 2)


def test_nothing_is_proved_if_the_constraints_cannot_be_read_alone():
    search = search_in(run_trap(2, 6), "(= (+ c_1_1 c_2_1) named_elsewhere)")
    assert not search.is_proved and set(forced(search)[0]) <= set(range(1, 10))


def test_after_z3_gives_up_only_rising_digits_are_tried_and_nothing_is_proved(monkeypatch):
    monkeypatch.setattr(fillings, "_SEARCH_EFFORT", 1)
    trap = run_trap(2, 6)
    assert searches(encoding(), trap) == [(*trap.groups, False, [])]
    for wrong, found in ([1, 9], [[1, 9], [4, 4]]), ([9, 1], []):
        subject = encoding(SUM, f"Or({SUM}, And([a == b for a, b in zip(digits, {wrong})]))")
        (search,) = searches(subject, trap)
        assert (search.is_proved, forced(search)) == (False, found)


def test_z3_is_limited_in_steps_so_that_every_machine_proves_the_same(efforts_in_vain):
    with pytest.raises(UndecidedError):
        searches(encoding(), run_trap(2, 6))
    assert efforts_in_vain == [100_000, 10_000_000]


def test_short_runs_are_searched_first_so_that_a_hard_one_cannot_spoil_their_proof():
    puzzle = fitting([[1, 2, 3, 0, 4, 5]])
    long, short = puzzle.runs[:2]
    trap = trap_of("", puzzle)._replace(groups=(long, short))
    assert [search.group for search in searches(encoding(), trap)] == [short, long]


def test_a_wrong_filling_fails_its_topic_on_a_puzzle_that_shows_it():
    subject = encoding(SUM, f"Or({SUM}, And(len(digits) == 2, digits[0] == 9, digits[-1] == 1))")
    audit = audit_on([run_trap(2, 6)], subject)
    (fault,) = audit.faults
    assert (fault.fault, fault.puzzle) == ("too weak", one_row([9, 1], 8))
    assert (audit.failed, "proved" in audit.message) == ({"wrong fillings": 1}, False)


def test_a_trap_that_has_failed_is_not_searched():
    audit = audit_on([run_trap(9)], encoding("cell <= 9", "cell <= 8"))
    assert [fault.fault for fault in audit.faults] == ["too strong"]


def test_a_suspect_that_the_whole_encoding_rejects_is_no_fault_but_no_proof():
    audit = audit_on([run_trap(7), run_trap(2, 6)], encoding("Distinct(digits)", RISING))
    assert audit.status == "passed"
    assert audit.message.endswith(
        "for 1 clue; for 1 more it tried only some, which is no fault of yours."
    )


def test_a_trap_is_undecided_if_z3_gives_up_on_the_second_search_too(monkeypatch):
    monkeypatch.setattr(fillings, "_SEARCH_EFFORT", 1)
    monkeypatch.setattr(fillings, "_SECOND_SEARCH_EFFORT", 1)
    audit = audit_on([run_trap(2, 6)], encoding())
    assert (audit.status, audit.undecided) == ("unknown", {"wrong fillings": 1})
