"""Each maker of Kakuro traps makes what it says, judged by a brute force of our own."""

from collections import Counter
from itertools import combinations, islice, product

import pytest

from kakuro_smt.lab.audit import kakuro, kakuro_boards
from kakuro_smt.lab.audit.boards import fitting
from kakuro_smt.lab.audit.traps import trap_of
from kakuro_smt.making.stable_random import StableRandom

from ...support import brute_force, slow, transposed
from .support import is_solved_by, sums_in

DIGITS = range(1, 10)


def solutions_of(puzzle):
    return list(brute_force(puzzle))


def test_the_sample_puzzle_tells_rows_from_columns():
    puzzle = kakuro.sample_puzzle()
    assert (len(solutions_of(puzzle)), puzzle.width != puzzle.height) == (1, True)
    assert all(len(run.cells) > 1 for run in puzzle.runs)


def test_a_single_run_breaks_at_most_the_rule_of_its_topic():
    extremes, errors = set(), set()
    for topic, puzzle in kakuro.single_runs(StableRandom(0)):
        digits, (total,) = sums_in(puzzle, "v"), sums_in(puzzle, "h")
        if topic == "repeated digits":
            assert (len(set(digits)) < len(digits), sum(digits)) == (True, total)
        else:
            assert len(set(digits)) == len(digits)
            errors.add(total - sum(digits))
            extremes |= {(len(digits), total)} if total == sum(digits) else set()
    assert errors == {0, -1, 1, -16}
    assert extremes == {(n, sum(part)) for n in DIGITS for part in (DIGITS[:n], DIGITS[-n:])}


def test_a_block_has_one_solution_so_that_a_program_gets_it():
    blocks = list(kakuro.two_row_blocks(StableRandom(0)))
    assert all(len(solutions_of(puzzle)) == 1 for _, puzzle in blocks if puzzle.width < 6)
    longest = {puzzle.width - 1 for topic, puzzle in blocks if topic == "repeated digits"}
    assert longest == set(range(2, 10))


def test_the_grids_of_a_block_are_counted_by_the_one_rule_that_they_break():
    """The rows add up to 4 and 6, and the columns to 3 and 7. These grids have those sums:

    0 4    1 3    2 2    3 1
    3 3    2 4    1 5    0 6

    The first breaks two rules, and so does not count.
    """
    assert kakuro_boards.grids_by_broken_rule([1, 3], [2, 4]) == {"": 1, "across": 1, "lowest": 1}


@pytest.mark.parametrize(
    ("top", "bottom"), [([9, 7], [8, 9]), ([1, 2, 3], [3, 7]), ([2, 8], [4, 2])]
)
def test_the_counts_agree_with_trying_every_grid(top, bottom):
    expected = Counter()
    for a, b in product(range(11), repeat=2):
        upper, (c, d) = [a, b, *top[2:]], (top[0] + bottom[0] - a, top[1] + bottom[1] - b)
        if sum(upper) == sum(top) and 0 <= c <= 10 and 0 <= d <= 10:
            broken = ["lowest"] * (0 in (a, b, c, d)) + ["highest"] * (10 in (a, b, c, d))
            broken += ["across"] * (len(set(upper)) < len(upper)) + ["below"] * (c == d)
            broken += ["down"] * (a == c or b == d)
            expected.update(["".join(broken)] if len(broken) < 2 else [])
    assert kakuro_boards.grids_by_broken_rule(top, bottom) == expected


def test_each_layout_has_one_solution():
    assert [len(solutions_of(puzzle)) for _, puzzle in kakuro.layouts(StableRandom(0))] == [1] * 6


def test_one_board_has_no_solution_only_because_of_a_second_clue_in_a_cell():
    (_, solvable), (_, unsolvable) = kakuro.two_clue_cells()
    assert (len(solutions_of(solvable)), solutions_of(unsolvable)) == (1, [])
    assert [clue.value for clue in unsolvable.clues if clue[:2] == (1, 1)] == [6, 7]


def test_an_ordinary_puzzle_has_one_solution_and_keeps_to_the_side():
    for trap in islice(kakuro.ordinary_puzzles(StableRandom(0), 5), 3):
        assert (trap.puzzle.width, trap.puzzle.height) == (5, 5)
        assert list(map(tuple, trap.solutions)) == solutions_of(trap.puzzle)


@pytest.mark.parametrize("rows", [[[1, 2, 3]], [[1], [2], [3]]], ids=["wide", "tall"])
def test_a_large_board_takes_as_many_ordinary_puzzles_as_fit(rows):
    _, (_, diagonal) = kakuro.large_boards(StableRandom(0), 7, [trap_of("", fitting(rows))] * 5)
    assert (len(diagonal.cells), max(diagonal.width, diagonal.height)) == (2 * 3, 7)


def test_givens_and_runs_without_a_clue_come_with_and_without_a_solution():
    seen = {(topic, bool(solutions_of(puzzle))) for topic, puzzle in kakuro.optional_rules()}
    assert seen == set(product(["runs without a clue", "given digits"], [True, False]))


def test_a_clue_out_of_reach_is_one_beyond_the_sums_of_its_length():
    clues = {(each.width - 1, *sums_in(each, "h")) for _, each in kakuro.clues_out_of_reach()}
    too_low = {(length, sum(DIGITS[:length]) - 1) for length in range(2, 10)}
    assert clues == too_low | {(length, sum(DIGITS[-length:]) + 1) for length in DIGITS}


def test_blocks_are_packed_with_a_filled_cell_between_them():
    blocks = [[1, 2]], [[3, 4, 5]], [[6]], [[7, 8]]
    boards = kakuro_boards.packed(blocks, width=4, height=3)
    assert list(boards) == [[[1, 2, 0, 6], [0], [3, 4, 5]], [[7, 8]]]


def test_a_block_that_needs_its_sum_has_other_solutions_without_it():
    (rows,) = kakuro_boards.block_needing_its_sum(
        [(1, 2, 6), (1, 3, 5), (2, 3, 4)], StableRandom(0)
    )
    top, (*_, middle), bottom = rows
    assert (sum(top), sum(bottom), len(solutions_of(fitting(rows)))) == (9, 9, 1)
    shares = [(top[-1] + step, bottom[-1] - step) for step in range(-8, 9)]
    others = [
        upper
        for upper, lower in shares
        if {upper, lower} <= set(DIGITS) - {middle}
        and upper not in (lower, *top[:-1])
        and lower not in bottom[:-1]
    ]
    assert min(others) < top[-1] < max(others)


def test_a_block_that_needs_different_digits_comes_in_both_orders():
    one, other = kakuro_boards.blocks_needing_different_digits(
        [(1, 2, 6), (1, 3, 5)], StableRandom(0)
    )
    assert other == [[row[0], row[2], row[1]] for row in one]
    assert (sum(one[0]), len(solutions_of(fitting(one)))) == (9, 1)


@pytest.mark.parametrize("side", [5, slow(24)])
def test_a_program_meets_every_combination_across_and_down(side):
    held = {
        (run.direction, *sorted(map(trap.grid.get, run.cells)))
        for trap in kakuro_boards.every_combination(StableRandom(0), side, for_formula=False)
        if trap.topic == "every combination"
        for run in trap.puzzle.runs
    }
    ways = [way for length in range(1, side) for way in combinations(DIGITS, length)]
    assert held == {(direction, *way) for way in ways for direction in "hv"}


def test_a_formula_meets_every_combination_and_is_searched_for_every_clue_both_ways():
    held, searched = set(), set()
    for trap in kakuro_boards.every_combination(StableRandom(0), 24, for_formula=True):
        grid = trap.grid
        held |= {frozenset(map(grid.get, run.cells)) for run in trap.puzzle.runs}
        searched |= {(run.direction, len(run.cells), run.clue.value) for run in trap.groups}
        assert is_solved_by(trap.puzzle, *trap.solutions)
    assert (len(held), len(searched)) == (511, 2 * 129)


def test_a_twin_keeps_the_searched_clues_and_changes_every_crossing_one():
    traps = kakuro_boards.every_combination(StableRandom(0), 5, for_formula=True)
    for trap in (trap for trap in traps if trap.groups):
        assert trap.twin.cells == trap.puzzle.cells
        assert set(trap.twin.clues) & set(trap.puzzle.clues) == {run.clue for run in trap.groups}


@pytest.mark.parametrize("for_formula", [True, slow(False)])
def test_the_traps_keep_to_the_side_and_list_true_solutions(for_formula):
    traps = list(kakuro.kakuro_traps(StableRandom(1), 5, all_rules=True, for_formula=for_formula))
    assert max(max(trap.puzzle.width, trap.puzzle.height) for trap in traps) == 5
    assert all(is_solved_by(trap.puzzle, digits) for trap in traps for digits in trap.solutions)
    assert any(trap.may_have_more for trap in traps) == for_formula
    repeats = {trap.puzzle for trap in traps if trap.topic == "repeated digits"}
    assert repeats == set(map(transposed, repeats))
