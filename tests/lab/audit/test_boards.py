"""A grid of digits becomes a puzzle, and a puzzle becomes a trap that knows its solutions."""

from dataclasses import replace

import pytest

import kakuro_smt as ks
from kakuro_smt.lab.audit.boards import fitting, moved, one_row, regions, transposed, with_givens
from kakuro_smt.lab.audit.sizes import nearest, sizes_for
from kakuro_smt.lab.audit.traps import Trap, is_quick, smallest_first, trap_of, with_many_solutions
from kakuro_smt.making.stable_random import StableRandom

from ...support import brute_force
from .support import is_solved_by, sums_in

SQUARE = {(0, 0): 1, (1, 0): 2, (0, 1): 2, (1, 1): 1}


def open_run(length, total, givens=()):
    """One across run, with nothing but its own clue."""
    return ks.Kakuro(length + 1, 1, frozenset(), (ks.Clue(0, 0, "h", total),), givens)


def test_the_clues_are_the_sums_of_the_grid():
    puzzle = fitting([[1, 2, 0], [3, 4, 9]])
    assert (puzzle.width, puzzle.height) == (4, 3)
    assert puzzle.cells == ((1, 1), (2, 1), (1, 2), (2, 2), (3, 2))
    assert (sums_in(puzzle, "h"), sums_in(puzzle, "v")) == ([3, 16], [4, 6, 9])


@pytest.mark.parametrize(("total", "across"), [(9, [ks.Clue(0, 1, "h", 9)]), (None, [])])
def test_one_row_has_its_digits_forced_and_any_across_clue(total, across):
    down = [ks.Clue(1, 0, "v", 4), ks.Clue(2, 0, "v", 7)]
    assert one_row([4, 7], total) == ks.Kakuro(3, 2, frozenset({(0, 0), (0, 1)}), (*down, *across))


def test_transposing_swaps_rows_with_columns():
    wide = replace(fitting([[1, 2, 0], [3, 4, 9]]), givens=((2, 1, 2),))
    assert transposed(wide) == replace(fitting([[1, 3], [2, 4], [0, 9]]), givens=((1, 2, 2),))


def test_each_region_becomes_a_puzzle_of_its_own():
    """From its leftmost cell, the hook goes on in all four directions, close by a lone cell."""
    hook = [[0, 0, 1, 2, 3], [0, 0, 2, 0, 4], [4, 5, 6, 0, 7], [0, 0, 0, 0, 8], [0, 0, 0, 9, 1]]
    rows = [*hook[:4], [0, 5, 0, 9, 1]]
    grid = {(x, y): digit for y, row in enumerate(rows, 1) for x, digit in enumerate(row, 1)}
    assert list(regions(fitting(rows), grid)) == [fitting(hook), fitting([[5]])]


def test_one_filled_cell_parts_two_regions():
    parts = regions(fitting([[0, 1], [0, 0], [2, 3]]), {(2, 1): 1, (1, 3): 2, (2, 3): 3})
    assert list(parts) == [fitting([[2, 3]]), fitting([[1]])]


def test_every_cell_outside_the_cages_is_given():
    cage = ks.Cage(3, "+", ((0, 0), (1, 0)))
    givens = ks.Cage(2, "g", ((0, 1),)), ks.Cage(1, "g", ((1, 1),))
    assert with_givens(SQUARE, [cage]) == ks.KenKen(2, (cage, *givens))


def test_a_cage_moves_with_its_cells():
    top, bottom = (ks.Cage(3, "+", ((0, y), (1, y))) for y in (0, 1))
    assert moved(with_givens(SQUARE, [top]), lambda x, y: (1 - x, 1 - y)) == with_givens(
        SQUARE, [bottom]
    )


@pytest.mark.parametrize(
    ("puzzle", "count"),
    [(fitting([[4, 4]]), 0), (fitting([[4, 5]]), 1), (open_run(2, 10), 8), (open_run(3, 8), 12)],
)
def test_a_trap_lists_all_the_solutions_up_to_twelve(puzzle, count):
    trap = trap_of("sums", puzzle)
    assert (trap.topic, len(trap.solutions), trap.may_have_more) == ("sums", count, False)
    assert set(map(tuple, trap.solutions)) == set(brute_force(puzzle))


def test_a_trap_says_when_it_has_more_solutions_than_it_lists():
    trap = trap_of("sums", open_run(3, 9))  # 1 2 6, 1 3 5 and 2 3 4, each in six orders
    assert (len(trap.solutions), trap.may_have_more) == (12, True)


def test_the_grid_of_a_trap_is_its_solution_by_cell():
    assert trap_of("sums", fitting([[4, 5]])).grid == {(1, 1): 4, (2, 1): 5}


def test_very_many_solutions_are_sampled():
    trap = with_many_solutions(open_run(5, 25), StableRandom(0))
    assert (trap.topic, trap.may_have_more) == ("very many solutions", True)
    assert len(set(map(tuple, trap.solutions))) == 12
    assert all(is_solved_by(trap.puzzle, digits) for digits in trap.solutions)


def test_a_puzzle_that_backtracking_needs_long_for_is_not_quick():
    assert is_quick(open_run(3, 8))
    assert not is_quick(open_run(9, 45))


def test_the_smallest_board_comes_first_and_none_twice():
    square, long, small = (
        Trap("sums", fitting(rows), ()) for rows in ([[1, 2], [3, 4]], [[1, 2, 3]], [[1]])
    )
    searched = small._replace(groups=small.puzzle.runs)
    assert smallest_first([square, small, long, small, searched]) == (small, searched, long, square)


@pytest.mark.parametrize(
    ("kind", "asked", "sizes"),
    [
        ("kakuro", None, (24,)),
        ("kakuro", 5, (5,)),
        ("kenken", None, (3, 4, 5, 6, 7, 8, 9)),
        ("kenken", "7, 4,7", (4, 7)),
        ("kenken", [16, 3], (3, 16)),
    ],
)
def test_sizes_may_be_a_number_a_list_or_text(kind, asked, sizes):
    assert sizes_for(kind, asked) == sizes


@pytest.mark.parametrize(
    ("kind", "asked", "cause"),
    [
        ("kakuro", 4, "from 5 up"),
        ("kakuro", "6,7", "largest side"),
        ("kenken", (2, 4), "from 3 to 16"),
        ("kenken", (4, 5, 17), "from 3 to 16"),
        ("kenken", 4.5, "4.5"),
    ],
)
def test_sizes_that_cannot_hold_the_traps_are_refused(kind, asked, cause):
    with pytest.raises(ks.InputError, match=cause):
        sizes_for(kind, asked)


@pytest.mark.parametrize(("wanted", "size"), [(3, 4), (4, 4), (5, 6), (9, 7)])
def test_a_trap_takes_the_next_allowed_size_or_else_the_largest(wanted, size):
    assert nearest((4, 6, 7), wanted) == size
