"""Each maker of KenKen traps makes what it says, judged by arithmetic of our own."""

from collections import Counter
from itertools import combinations_with_replacement, permutations
from math import prod

import pytest

from kakuro_smt.lab.audit import kenken, kenken_boards
from kakuro_smt.making.stable_random import StableRandom

from ...support import brute_force
from .support import cages_of, is_solved_by

ALL_SIZES = (3, 4, 5, 6, 7, 8, 9)


def made_by(op, digits):
    if op in "-/":
        return max(digits) - min(digits) if op == "-" else max(digits) / min(digits)
    return sum(digits) if op == "+" else prod(digits)


def forced_pair(puzzle):
    """The one cage of a trap, and the digits that the givens across it leave for its two cells."""
    (cage,) = cages_of(puzzle)
    givens = {each.cells[0]: each.target for each in puzzle.cages if each != cage}
    axis = int(cage.cells[0][0] == cage.cells[1][0])
    total = sum(range(puzzle.size + 1))
    lines = [[d for other, d in givens.items() if other[axis] == cell[axis]] for cell in cage.cells]
    return cage, tuple(total - sum(line) for line in lines)


def test_the_sample_puzzle_tells_rows_from_columns():
    puzzle = kenken.sample_puzzle(ALL_SIZES)
    (digits,) = brute_force(puzzle)
    grid = dict(zip(puzzle.cells, digits))
    assert (puzzle.size, (0, 0) in cages_of(puzzle)[0].cells) == (4, True)
    assert any(grid[x, y] != grid[y, x] for x, y in grid)


def test_a_digit_just_out_of_range_is_invited_at_every_size():
    invited = set()
    for _, puzzle in kenken.digits_out_of_range(StableRandom(0), ALL_SIZES):
        cage, digits = forced_pair(puzzle)
        invited |= {(puzzle.size, cage.target - digit) for digit in digits}
    assert invited >= {(3, 0), (4, -1), (4, 6), *((size, size + 1) for size in ALL_SIZES)}


def test_digits_repeat_in_rows_alone_and_in_columns_alone():
    seen = set()
    for _, puzzle in kenken.repeats_in_lines(StableRandom(0), ALL_SIZES):
        if not cages_of(puzzle):
            givens = [(*cage.cells[0], cage.target) for cage in puzzle.cages]
            in_a_row = len({(y, digit) for _, y, digit in givens}) < len(givens)
            in_a_column = len({(x, digit) for x, _, digit in givens}) < len(givens)
            seen.add((puzzle.size, in_a_row, in_a_column))
    ways = (True, False), (False, True), (True, True)
    assert seen == {(size, *way) for size in (3, 4, 9) for way in ways}


def test_a_right_difference_or_quotient_comes_in_both_orders():
    orders = set()
    for _, puzzle in kenken.right_pairs(StableRandom(0), ALL_SIZES):
        cage, (a, b) = forced_pair(puzzle)
        assert made_by(cage.op, (a, b)) == cage.target
        orders.add((cage.op, a < b))
    assert len(orders) == 8


def test_a_wrong_pair_misses_a_target_that_other_digits_make():
    missed = set()
    for _, puzzle in kenken.wrong_pairs(StableRandom(0), ALL_SIZES):
        cage, digits = forced_pair(puzzle)
        pairs = permutations(range(1, puzzle.size + 1), 2)
        assert made_by(cage.op, digits) != cage.target in {made_by(cage.op, p) for p in pairs}
        missed.add((cage.clue, *sorted(digits)))
    assert {clue for clue, *digits in missed if digits == [2, 3] and "+" in clue} == {
        "3+",
        "4+",
        "6+",
    }
    assert missed >= {("2/", 2, 5), ("3/", 2, 5)}  # 5 / 2, rounded down and up


def test_a_program_meets_a_near_miss_of_every_two_cell_clue():
    missed = set()
    for maker in kenken.wrong_pairs, kenken.every_target:
        for _, puzzle in maker(StableRandom(0), (4, 6)):
            cage, digits = forced_pair(puzzle)
            assert made_by(cage.op, digits) != cage.target
            missed.add((cage.op, cage.target))
    made = {(op, made_by(op, pair)) for op in "+-*/" for pair in permutations(range(1, 7), 2)}
    assert missed == {(op, target) for op, target in made if target % 1 == 0}


def test_a_long_cage_overflows_sixteen_bits_and_can_still_be_listed():
    puzzles = [puzzle for _, puzzle in kenken.long_cages(StableRandom(0), ALL_SIZES)]
    cages = [(puzzle.size, *cages_of(puzzle)) for puzzle in puzzles]
    products = {cage.target for size, cage in cages if size == 8}
    assert products == {(8 * 7) ** 3, (8 * 7) ** 3 - 2**16}
    assert {len(cage.cells) for _, cage in cages} == {3, 4, 5, 6, 7}
    assert max(size ** len(cage.cells) for size, cage in cages) == 8**6


def test_a_hidden_operator_stands_for_each_of_the_four_and_for_none():
    ways = set()
    for _, puzzle in kenken.hidden_operators(StableRandom(0), ALL_SIZES):
        if len(cages_of(puzzle)[0].cells) == 2:
            cage, digits = forced_pair(puzzle)
            ways.add("".join(op for op in "+-*/" if made_by(op, digits) == cage.target))
    assert ways >= {"+", "-", "*", "/", ""}


def test_no_digits_make_a_target_that_is_out_of_reach():
    for _, puzzle in kenken.targets_out_of_reach(StableRandom(0), (3, 9)):
        pairs = list(permutations(range(1, puzzle.size + 1), 2))
        assert cages_of(puzzle) or max(cage.target for cage in puzzle.cages) > puzzle.size
        for cage in cages_of(puzzle):
            assert cage.target not in {made_by(cage.op, pair) for pair in pairs}


@pytest.mark.parametrize("for_formula", [False, True])
def test_every_filling_of_a_short_cage_is_in_some_solution(for_formula):
    held, searched = set(), Counter()
    for trap in kenken_boards.every_filling(StableRandom(0), (4,), for_formula):
        (digits,), grid = trap.solutions, trap.grid
        assert is_solved_by(trap.puzzle, digits) and trap.may_have_more == for_formula
        for cage in cages_of(trap.puzzle):
            filling = [grid[cell] for cell in cage.cells]
            held.add((cage.op, *(filling if len(filling) == 2 else sorted(filling))))
        searched.update((len(cage.cells), cage.clue) for cage in trap.groups if cage.op != "g")
    pairs = [(op, *pair) for op in "+-*/" for pair in permutations(range(1, 5), 2)]
    triples = [(op, *each) for op in "+*" for each in combinations_with_replacement(range(1, 5), 3)]
    possible = {
        (op, *digits)
        for op, *digits in pairs + triples
        if len(set(digits)) > 1 and made_by(op, digits) % 1 == 0
    }
    clues = {(len(digits), f"{made_by(op, digits):g}{op}") for op, *digits in possible}
    assert held == possible
    assert searched == Counter(clues if for_formula else ())


def test_no_filling_is_lost_if_a_square_holds_none_of_those_that_are_left(monkeypatch):
    monkeypatch.setattr(kenken_boards, "_SQUARES_TRIED", 1)
    traps = list(kenken_boards.every_filling(StableRandom(0), (6,), for_formula=True))
    lengths = Counter(len(cage.cells) for trap in traps for cage in cages_of(trap.puzzle))
    assert lengths == {2: 3 * 30 + 16, 3: 2 * (56 - 6)}  # 16 of the 30 pairs have a quotient.


def test_an_ordinary_puzzle_has_one_solution():
    for trap in kenken_boards.ordinary_puzzles(StableRandom(0), (3,)):
        assert list(map(tuple, trap.solutions)) == list(brute_force(trap.puzzle))


def test_one_puzzle_has_more_solutions_than_a_trap_lists():
    trap = kenken_boards.many_solutions(StableRandom(0), ALL_SIZES)
    assert (trap.puzzle.size, trap.may_have_more) == (6, True)
    assert len(set(map(tuple, trap.solutions))) == 12
    assert all(is_solved_by(trap.puzzle, digits) for digits in trap.solutions)


def test_the_traps_keep_to_the_sizes_and_list_all_their_solutions():
    for trap in kenken.kenken_traps(StableRandom(1), (3,), all_rules=True, for_formula=True):
        listed, true = set(map(tuple, trap.solutions)), set(brute_force(trap.puzzle))
        assert trap.puzzle.size == 3
        assert listed <= true if trap.may_have_more else listed == true
