"""What follows from across and down runs covering the same cells."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

import kakuro_smt as ks
from kakuro_smt.core.job import Job
from kakuro_smt.core.presolve import presolved
from kakuro_smt.core.presolve.balance import totals_can_agree
from kakuro_smt.core.presolve.flow import sums_can_be_met
from kakuro_smt.core.puzzle.reduction import to_problem
from kakuro_smt.core.puzzle.rules import Arithmetic, DistinctSum
from kakuro_smt.core.solvers.z3.engine import Session
from kakuro_smt.encoders import ENCODINGS
from kakuro_smt.making.filling import dense_kakuro

from ...support import changed, kakuros


def test_the_balance_gives_any_one_missing_clue():
    puzzle = dense_kakuro(14, 14, 10, 1)
    for run in puzzle.runs[::7]:
        typed = replace(puzzle, clues=tuple(clue for clue in puzzle.clues if clue != run.clue))
        tight = presolved(to_problem(typed), lambda: None)
        (rule,) = [rule for rule in tight.rules if rule.origin.cells == run.cells]
        assert rule == DistinctSum(rule.origin, rule.cells, run.clue.value)


def test_a_run_cannot_give_what_its_crossing_runs_leave_no_room_for():
    def square(top, bottom):
        return to_problem(ks.loads(f"\\ 4\\ 16\\\n\\{top} _ _\n\\{bottom} _ _"))

    assert sums_can_be_met(square(12, 8), lambda: None)
    assert totals_can_agree(square(13, 7))
    assert not sums_can_be_met(square(13, 7), lambda: None)


@given(kakuros(), st.data())
@settings(max_examples=40)
def test_the_flow_agrees_with_z3_on_the_sums_alone(puzzle, data):
    if puzzle.clues:
        index = data.draw(st.integers(0, len(puzzle.clues) - 1))
        puzzle = changed(puzzle, index, data.draw(st.integers(1, 20)))
    problem = to_problem(replace(puzzle, givens=()))
    if all(len(rule.cells) <= 9 for rule in problem.rules):
        clued = [run for run in problem.rules if isinstance(run, DistinctSum)]
        cages = [Arithmetic(run.origin, run.cells, "+", run.target) for run in clued]
        sums = ENCODINGS["int"](problem.with_rules(cages))
        assert sums_can_be_met(problem, lambda: None) == bool(Session(sums, Job(), {}).check())
