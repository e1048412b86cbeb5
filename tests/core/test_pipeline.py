import pytest

from kakuro_smt.core import pipeline
from kakuro_smt.core.errors import UndecidedError, WrongModelError
from kakuro_smt.core.job import Job
from kakuro_smt.core.pipeline import Result, prepared, solutions, solve_problem, solve_puzzle
from kakuro_smt.core.puzzle.model import Solution
from kakuro_smt.core.puzzle.reduction import to_problem
from kakuro_smt.core.solvers import method_for
from kakuro_smt.core.solvers.method import Method

from .small import block, counts, domains, every_solution, raises, reporting_job, row, run

UNIQUE, TWOFOLD = block([10, 5], [3, 12], givens=((1, 1, 1),)), block([3, 3], [3, 3])
PAIRS = row("12 12 19 19 5", run(3, 0, 1), run(10, 2, 3), run(5, 4))
NOT_THE_WHOLE = "the solver gave a wrong model: the digits of the parts do not solve the whole"


def trying_everything(asked, **choices):
    """A method whose solver notes the candidates of each problem that it is `asked`."""

    def solver(problem, method, job):
        asked.append(problem.domains)
        job.check()
        return filter(problem.admits, every_solution(problem))

    return Method(solver, None, **{"presolve": True, **choices})


def answering(*answers):
    """A method whose solver gives these digits, one answer at each call."""
    left = iter(answers)
    return Method(lambda *_: iter(next(left)), None, presolve=True)


@pytest.fixture
def tiny_formulas(monkeypatch):
    monkeypatch.setattr(pipeline, "ONE_FORMULA", 2)


def test_solved():
    result = solve_puzzle(UNIQUE, job := Job())
    entries = ((1, 1, 1), (2, 1, 9), (1, 2, 2), (2, 2, 3))
    assert (result, result.cells) == (Result("solved", Solution(UNIQUE, entries)), entries)
    assert result.stats is job.stats and 0 < result.seconds <= job.seconds
    assert job.stats["z3_checks"] == 1, "Z3 checks even what presolve has decided"


@pytest.mark.parametrize(
    ("puzzle", "message"),
    [
        (block([3, 3], [3, 4]), ""),
        (block([2, 3], [3, 3]), "the across clue 2 at (0,1) is out of reach: 2 cells make 3 to 17"),
    ],
)
def test_none(puzzle, message):
    result = solve_puzzle(puzzle, job := Job())
    assert (result, result.cells) == (Result("none", message=message), ())
    assert result.stats is job.stats and 0 < result.seconds <= job.seconds


def test_none_may_be_the_solvers_answer():
    assert solve_puzzle(TWOFOLD, Job(), answering([])) == Result("none")


def test_a_limit_is_unknown():
    result = solve_puzzle(UNIQUE, job := Job(timeout=0))
    assert result == Result("unknown", message="the time limit was reached")
    assert result.stats is job.stats and 0 < result.seconds <= job.seconds


def test_a_limit_reaches_presolve(monkeypatch):
    job = Job()
    monkeypatch.setattr(pipeline, "presolved", lambda problem, tick: tick() or problem)
    monkeypatch.setattr(job, "report", lambda *_: setattr(job, "timeout", 0))
    with pytest.raises(UndecidedError):
        prepared(PAIRS, job, method_for())


def test_wrong_digits_do_not_pass_the_verifier():
    with pytest.raises(WrongModelError, match="repeated digit"):
        solve_puzzle(TWOFOLD, Job(), answering([[1, 1, 2, 2]]))


def test_each_further_solution_is_verified_too():
    found = solutions(TWOFOLD, Job(), answering([[2, 1, 1, 2], [1, 1, 2, 2]]))
    assert next(found).cells == ((1, 1, 2), (2, 1, 1), (1, 2, 1), (2, 2, 2))
    with pytest.raises(WrongModelError, match="repeated digit"):
        next(found)


def test_the_prepared_problem_can_be_looked_at():
    solve_puzzle(UNIQUE, Job(), trying_everything([]), (shown := []).append)
    assert shown == [to_problem(UNIQUE).holding([1, 9, 2, 3])]


@pytest.mark.parametrize("whole_only", [False, True])
def test_only_a_solver_of_whole_problems_gets_one_that_presolve_refutes(whole_only):
    problem = row("12 12", run(4, 0, 1))
    found = prepared(problem, Job(), trying_everything([], whole_only=whole_only))
    assert found == (problem if whole_only else None)


@pytest.mark.parametrize(
    ("presolve", "given", "fixed"), [(True, "1 9 2 3", 4), (False, "123456789 " * 4, 0)]
)
def test_the_solver_gets_what_presolve_leaves(presolve, given, fixed):
    asked, (job, reports) = [], reporting_job()
    solve_puzzle(UNIQUE, job, trying_everything(asked, presolve=presolve))
    assert asked == [domains(given)]
    assert counts(job) == {
        "cells": 4,
        "rules": 5,
        "cells_fixed_by_presolve": fixed,
        "cells_chosen_by_solver": 4 - fixed,
    }
    assert ("presolve_seconds" in job.stats) == presolve
    assert reports == [("presolve", 0, 4)] * presolve + [("solve", 0, 4), ("solve", 4, 4)]


def test_without_presolve_the_solver_chooses_even_a_decided_cell():
    prepared(PAIRS, job := Job(), trying_everything([], presolve=False))
    assert job.stats["cells_chosen_by_solver"] == 5


@pytest.mark.parametrize("screened", [True, False])
def test_an_impossible_rule_spares_the_solver(screened):
    method = trying_everything(asked := [], presolve=False, screened=screened)
    assert list(solve_problem(row("12 12", run(2, 0, 1)), Job(), method)) == []
    assert bool(asked) != screened


@pytest.mark.parametrize(("term", "digits"), [("<", [1, 2, 2, 1]), (">", [2, 1, 1, 2])])
def test_extra_rules_reach_the_solver(term, digits):
    method = trying_everything([], constraints=(f"({term} c_1_1 c_2_1)",))
    assert list(solve_problem(to_problem(TWOFOLD), Job(), method)) == [digits]


@pytest.mark.usefixtures("tiny_formulas")
class TestInParts:
    def test_the_last_call_of_the_solver_has_the_whole_problem(self):
        found = solve_problem(PAIRS, Job(), trying_everything(asked := []))
        assert next(found) == [1, 2, 1, 9, 5]
        assert asked == [domains("12 12"), domains("19 19"), domains("1 2 1 9 5")]

    def test_every_solution_comes_once(self):
        assert sorted(solve_problem(PAIRS, Job(), trying_everything([]))) == every_solution(PAIRS)

    def test_digits_that_the_last_call_refutes_are_an_error(self):
        with raises(WrongModelError, NOT_THE_WHOLE):
            next(solve_problem(PAIRS, Job(), answering([[1, 1]], [[1, 9]], [])))

    @pytest.mark.parametrize("digit", [0, 10])
    def test_so_is_a_digit_out_of_range(self, digit):
        with raises(WrongModelError, NOT_THE_WHOLE):
            next(solve_problem(PAIRS, Job(), answering([[1, 2]], [[1, digit]])))

    @pytest.mark.parametrize(
        ("problem", "choices"),
        [
            (PAIRS, {"whole_only": True}),
            (PAIRS, {"presolve": False}),
            (row("12 12", run(3, 0, 1)), {}),
            (PAIRS.holding([1, 2, 1, 9, 5]), {}),
        ],
        ids=["whole only", "no presolve", "small", "decided"],
    )
    def test_otherwise_there_is_one_call(self, problem, choices):
        found = solve_problem(problem, Job(), trying_everything(asked := [], **choices))
        assert (list(found), asked) == (every_solution(problem), [problem.domains])
