from dataclasses import replace
from itertools import product

import pytest
from hypothesis import assume, given

import kakuro_smt as ks
from kakuro_smt.deduction.rules import RULES
from kakuro_smt.generator.filling import dense_kakuro

from .support import (
    AMBIGUOUS,
    KENKEN,
    SIX,
    TYPO,
    brute_force,
    changed,
    hard_puzzle,
    kakuros,
    kenkens,
    puzzles,
    transposed,
)

LEVELS = ("easy", "medium", "hard", "expert")


@pytest.fixture(scope="module")
def made():
    orders = product((("kakuro", 9), ("kenken", 6)), LEVELS, range(3))
    return [ks.generate(size, level, seed, kind=kind) for (kind, size), level, seed in orders]


def bare(solution):
    return tuple(digit for _, _, digit in solution)


@given(puzzles())
def test_check_and_count_agree_with_brute_force(puzzle):
    solutions = set(brute_force(puzzle))
    assume(len(solutions) < 600)
    checked = ks.check(puzzle)
    assert checked.status == ("none", "unique", "multiple")[min(2, len(solutions))]
    assert bool(checked.differing) == (len(solutions) > 1)
    assert ks.count(puzzle) == ks.Count(len(solutions), True)
    assert sorted(map(bare, ks.count(puzzle, all=True).solutions)) == sorted(solutions)
    assert ks.count(puzzle, 2) == ks.Count(min(2, len(solutions)), len(solutions) <= 2)


def test_the_counts_of_components_multiply():
    rows = ["\\ 3\\ 3\\ " * 30, "\\3 _ _ " * 30, "\\3 _ _ " * 30]
    assert ks.count(ks.loads("\n".join(rows))) == ks.Count(2**30, True)


def test_a_large_grid_with_many_solutions():
    checked = ks.check(dense_kakuro(42, 42, 10, 3))
    assert checked.status == "multiple"
    assert checked.solution != checked.other


@pytest.mark.parametrize("ask", [ks.check, ks.count, ks.explain, ks.steps, ks.hint, ks.grade])
def test_a_time_out_is_unknown(ask):
    assert ask(hard_puzzle(), timeout=0.02).status == "unknown"


def with_only(puzzle, conflict):
    places = {(clue.x, clue.y, clue.direction) for clue in conflict}
    return replace(
        puzzle,
        clues=tuple(clue for clue in puzzle.clues if clue[:3] in places),
        givens=tuple(given for given in puzzle.givens if (*given[:2], "given") in places),
    )


def assert_minimal(puzzle, conflict):
    assert ks.solve(with_only(puzzle, conflict), "table").status == "none"
    for clue in conflict:
        assert ks.solve(with_only(puzzle, set(conflict) - {clue})).status == "solved"


@given(kakuros())
def test_a_conflict_is_minimal_and_every_repair_is_listed(puzzle):
    result = ks.explain(puzzle)
    assert result.status == ("solvable" if next(brute_force(puzzle), None) else "none")
    if result.status == "none":
        assert_minimal(puzzle, result.conflict)
        expected = {
            (*clue[:3], value, status == "unique")
            for (index, clue), value in product(enumerate(puzzle.clues), range(1, 25))
            if (status := ks.check(changed(puzzle, index, value)).status) != "none"
        }
        found = [r for r in result.repairs if r.direction != "given"]
        assert {(r.x, r.y, r.direction, r.new_value, r.unique) for r in found} == expected


@given(kenkens())
def test_kenken_repairs_hold(puzzle):
    result = ks.explain(puzzle)
    assert (result.status == "none") == (next(brute_force(puzzle), None) is None)
    for repair in result.repairs:
        count = len(list(brute_force(repair.applied_to(puzzle))))
        assert count == 1 if repair.unique else count > 1


def test_the_true_repair_is_listed_and_unique_ones_come_first(made):
    for number, puzzle in enumerate(made):
        if isinstance(puzzle, ks.Kakuro):
            wrong = changed(puzzle, number, puzzle.clues[number].value + 1)
        else:
            first, *rest = puzzle.cages
            wrong = replace(puzzle, cages=(first._replace(target=first.target + 11), *rest))
        repairs = ks.explain(wrong).repairs
        assert puzzle in [repair.applied_to(wrong) for repair in repairs]
        assert [r.unique for r in repairs] == sorted((r.unique for r in repairs), reverse=True)


def test_two_wrong_clues_still_give_a_true_conflict(made):
    for puzzle in made[:12:2]:
        wrong = changed(puzzle, 1, puzzle.clues[1].value + 1)
        wrong = changed(wrong, -1, puzzle.clues[-1].value + 2)
        assert_minimal(wrong, ks.explain(wrong).conflict)


def test_the_example_typo():
    assert ks.explain(ks.load(TYPO)).repairs[0].applied_to(ks.load(TYPO)) == ks.load(SIX)


@given(kakuros(faults=False) | kenkens(faults=False))
def test_no_step_removes_a_digit_of_any_solution(puzzle):
    solutions = list(brute_force(puzzle))
    possible = {(*cell, digit) for digits in solutions for cell, digit in zip(puzzle.cells, digits)}
    steps = ks.steps(puzzle)
    assert not possible.intersection(entry for step in steps for entry in step.removed)
    if len(solutions) == 1:
        assert sorted(entry for step in steps for entry in step.placed) == sorted(possible)


def test_steps_finish_each_level_with_its_rules(made):
    level_of = {rule.name: LEVELS.index(rule.level) for rule in RULES}
    for puzzle in made:
        steps = ks.steps(puzzle)
        assert sorted(e for step in steps for e in step.placed) == sorted(ks.solve(puzzle).cells)
        assert LEVELS[max(level_of[step.rule] for step in steps)] == ks.grade(puzzle).level
        assert all(step.text.endswith(".") and ". " not in step.text for step in steps)


@pytest.mark.parametrize("path", [SIX, KENKEN])
def test_hints_lead_to_the_solution(path):
    puzzle, state = ks.load(path), []
    while hint := ks.hint(puzzle, state):
        (step,) = hint
        assert step.placed
        state += step.placed
    assert ks.verify(puzzle, state)
    assert hint.message == "the puzzle is solved"


def test_a_hint_points_at_a_wrong_digit_first():
    hint = ks.hint(ks.load(SIX), {(1, 1): 1, (4, 5): 4})
    assert (hint.status, hint[0].text, hint[0].placed) == ("wrong", "The 4 at (4,5) is wrong.", ())


def test_either_solution_of_an_ambiguous_puzzle_is_right():
    puzzle = ks.load(AMBIGUOUS)
    for solution in ks.count(puzzle, all=True).solutions:
        assert ks.hint(puzzle, solution.cells[:-1])[0].placed == solution.cells[-1:]


def test_a_grade_survives_transposing(made):
    assert [ks.grade(transposed(puzzle)) for puzzle in made] == list(map(ks.grade, made))


@pytest.mark.parametrize(("path", "status"), [(AMBIGUOUS, "multiple"), (TYPO, "none")])
def test_only_a_unique_puzzle_has_a_grade(path, status):
    assert ks.grade(ks.load(path)) == ks.Grade(status)
