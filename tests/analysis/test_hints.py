import pytest
from hypothesis import given

import kakuro_smt as ks
from kakuro_smt.deduction.rules import RULES

from ..support import (
    AMBIGUOUS,
    KENKEN,
    SIX,
    brute_force,
    kakuros,
    kenkens,
)

LEVELS = ("easy", "medium", "hard", "expert")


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
