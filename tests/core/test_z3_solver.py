import sys
from itertools import combinations
from threading import Event
from types import SimpleNamespace

import pytest
import z3

from kakuro_smt.core import z3_solver
from kakuro_smt.core.errors import OutOfMemoryError, SolverError, UndecidedError
from kakuro_smt.core.job import Job
from kakuro_smt.core.z3_solver import TUNED_OPTIONS, ConflictLimitError, Session, is_satisfiable
from kakuro_smt.encoders import ENCODINGS
from kakuro_smt.lab.plugins.running import _leave_ctrl_c_to_us
from kakuro_smt.pictures.maxsat import optimum

from ..small import counts, raises, row, run

FIVE = row("1234 1234", run(5, 0, 1))


def session(job=None, options=None):
    return Session(ENCODINGS["int"](FIVE), job or Job(), options)


def stand_in(check, reason="", interrupt=lambda: None):
    context = SimpleNamespace(interrupt=interrupt)
    return SimpleNamespace(check=check, reason_unknown=lambda: reason, ctx=context)


@pytest.mark.parametrize(("verdict", "answer"), [(z3.sat, True), (z3.unsat, False)])
def test_sat_is_yes_and_unsat_is_no(verdict, answer):
    assert is_satisfiable(stand_in(lambda: verdict), job := Job()) is answer
    assert job.stats == {"z3_checks": 1}


@pytest.mark.parametrize(
    ("reason", "kind", "message"),
    [
        ("incomplete", UndecidedError, "z3 gave up: incomplete"),
        ("max-conflicts-reached", ConflictLimitError, "max-conflicts-reached"),
    ],
)
def test_unknown_is_neither(reason, kind, message):
    with raises(kind, message):
        is_satisfiable(stand_in(lambda: z3.unknown, reason), Job())


def test_z3_itself_gives_up_at_a_limit_on_conflicts():
    pigeons = session(job := Job(), options={"max_conflicts": 1})
    pigeons.add(f"(declare-const p{n} Int)(assert (<= 1 p{n} 5))" for n in range(6))
    pigeons.add(f"(assert (distinct p{a} p{b}))" for a, b in combinations(range(6), 2))
    with pytest.raises(ConflictLimitError):
        pigeons.check()
    assert job.stats["z3_conflicts"] == 2 and job.stats["z3_decisions"] > 0


def test_a_cancelled_check_is_interrupted_and_its_verdict_is_void():
    def check():
        cancel.set()
        interrupted.wait(5)
        return z3.unsat

    cancel, interrupted = Event(), Event()
    with raises(UndecidedError, "the job was cancelled"):
        is_satisfiable(stand_in(check, interrupt=interrupted.set), Job(cancel=cancel))
    assert interrupted.is_set()


@pytest.mark.parametrize(
    ("platform", "seconds", "told"),
    [("emscripten", 9, {"timeout": 9010}), ("emscripten", None, {}), ("linux", 2, {})],
)
def test_without_threads_z3_keeps_the_time_itself(monkeypatch, platform, seconds, told):
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(Job, "time_left", seconds)
    solver = stand_in(lambda: z3.sat)
    solver.set = (settings := {}).__setitem__
    assert is_satisfiable(solver, Job(seconds))
    assert settings == pytest.approx(told, abs=1)


@pytest.mark.parametrize("options", [None, {}, TUNED_OPTIONS], ids=str)
def test_every_model_comes_once(options):
    assert sorted(session(job := Job(), options).models()) == [[1, 4], [2, 3], [3, 2], [4, 1]]
    assert job.stats["build_seconds"] > 0 < job.stats["solve_seconds"]
    assert job.stats["z3_checks"] == 5


@pytest.mark.parametrize(
    ("options", "logic", "settings"),
    [
        (None, "QF_LIA", {}),
        ({"relevancy": 0}, None, {"relevancy": 0}),
    ],
)
def test_the_options_choose_the_solver(monkeypatch, options, logic, settings):
    def solver(logic, ctx):
        made.append((logic, ctx))
        return SimpleNamespace(set=told.update, from_string=len)

    made, told = [], {}
    monkeypatch.setattr(z3, "SolverFor", solver)
    monkeypatch.setattr(z3, "SimpleSolver", lambda ctx: solver(None, ctx))
    session(job := Job(), options)
    assert (made, told) == ([(logic, z3_solver.context_of(job))], {"ctrl_c": False, **settings})


def test_assumptions_hold_for_one_check_and_the_core_names_those_that_clash():
    five = session(job := Job())
    before = job.stats["formula_bytes"]
    lines = [
        f"(declare-const {name} Bool)(assert (= {name} {term}))"
        for name, term in {"a": "(= c_0_0 1)", "b": "(= c_1_0 1)"}.items()
    ]
    five.add(lines)
    assert counts(job) == {"formula_bytes": before + sum(len(line) + 1 for line in lines)}
    assert five.check(["a", "b"]) is None
    assert sorted(five.unsat_core()) == ["a", "b"]
    assert (five.check(["a"]), five.check(["b"])) == ([1, 4], [4, 1])


def test_each_job_has_one_context_of_its_own():
    one, other = Job(), Job()
    assert z3_solver.context_of(one) is z3_solver.context_of(one) is not z3_solver.context_of(other)


@pytest.mark.parametrize(
    ("said", "kind", "message"),
    [
        (b"out of memory", OutOfMemoryError, "z3 ran out of memory"),
        (b"\nbad \xff\nand more", SolverError, "z3 failed: bad \ufffd"),
        ("bad sort", SolverError, "z3 failed: bad sort"),
    ],
)
def test_z3s_exceptions_become_ours(said, kind, message):
    with raises(kind, message), z3_solver.our_errors():
        raise z3.Z3Exception(said)


def test_a_formula_that_z3_cannot_read_is_an_error():
    with pytest.raises(SolverError, match="unknown constant"):
        session().add(["(assert undeclared)"])


def test_a_missing_z3_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "z3", None)
    z3_solver.z3py.cache_clear()
    with raises(
        SolverError,
        "z3 is missing; activate your virtual environment, or run: pip install z3-solver",
    ):
        z3_solver.z3py()
    _leave_ctrl_c_to_us()


@pytest.mark.parametrize(
    ("version", "settings"),
    [((4, 14, 1), {}), ((4, 15), {"ctrl_c": False}), ((5, 0), {"ctrl_c": False})],
)
def test_ctrl_c_is_left_to_us_where_z3_allows_it(monkeypatch, version, settings):
    monkeypatch.setattr(z3, "get_version", lambda: version)
    monkeypatch.setattr(z3, "set_param", (told := {}).__setitem__)
    _leave_ctrl_c_to_us()
    assert told == settings


def test_the_optimum_meets_the_heavier_soft_constraint():
    either = ["(declare-const a Bool) ; one", "(declare-const b Bool)", "(assert (xor a b))"]
    soft = ["(assert-soft a :weight 1)", "(assert-soft b :weight 2)"]
    assert optimum(Job(), [*either, *soft]) == {"b"}
    assert optimum(Job(), [*either, "(assert (= a b))"]) is None
