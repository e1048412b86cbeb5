"""`kakuro-smt bench` on files of formulas, as a solver's author uses it."""

import shutil
from pathlib import Path

import pytest

import kakuro_smt as ks
from kakuro_smt.core.errors import UndecidedError
from kakuro_smt.core.job import Job
from kakuro_smt.lab.bench.cases import SMT2, cases_in
from kakuro_smt.lab.bench.contenders import CONTENDERS
from kakuro_smt.lab.bench.entrants import ContenderOptions, entrants_of
from kakuro_smt.lab.bench.formulas import on_files, verdict_in
from kakuro_smt.lab.bench.isolation import RunOutcome
from kakuro_smt.lab.bench.race import judged_verdicts

from ...support import SIX, program

FALSE = "(set-logic QF_UF)(set-info :status {})\n(assert false)\n(check-sat)\n"
TRUE_CNF = "c :status sat\np cnf 1 1\n1 0\n"


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ("unsat\n(error no model)\n", "unsat"),
        ("success\nsat\nunsat\n", "sat"),
        ("c is it unsat\ns SATISFIABLE\nv 1 0\n", "sat"),
        ("restarts: 1\n\nUNSATISFIABLE\r\n", "unsat"),
        ("s UNKNOWN\n", "unknown"),
        ('(error "unknown constant")\nsat\n', None),
        ("saturated\n", None),
    ],
)
def test_the_verdict_in_a_reply(reply, verdict):
    assert verdict_in(reply) == verdict


def test_the_status_of_a_file(tmp_path):
    files = {
        "a.smt2": "; (set-info :status sat)\n" + FALSE.format("unsat"),
        "b.CNF": TRUE_CNF,
        "c.cnf": "p cnf 1 1\n1 0\n",
        "d.smt2": "(set-info\n  :status sat)\n(check-sat)\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    told = []
    cases = cases_in([tmp_path, tmp_path / "gone.cnf"], told.append)
    assert [case.status for case in cases] == ["unsat", "sat", "unknown", "sat"]
    assert "gone.cnf: no such file" in told[0]


@pytest.mark.parametrize(
    ("status", "verdicts", "expected"),
    [
        ("sat", "sat unsat timeout", "sat wrong timeout"),
        ("unknown", "sat unsat timeout", "disputed disputed timeout"),
        ("unknown", "unsat unsat error", "unsat unsat error"),
    ],
)
def test_judging_verdicts(status, verdicts, expected):
    outcomes = dict(zip("abc", map(RunOutcome, verdicts.split())))
    assert [each.status for each in judged_verdicts(status, outcomes).values()] == expected.split()


@pytest.mark.parametrize(
    "script", ["echo c UNKNOWN", "echo cvc5 interrupted by timeout. >&2; exit 134"]
)
def test_a_solver_that_stops_at_its_own_limit_has_not_failed(script):
    with pytest.raises(UndecidedError):
        on_files([program("sh"), "-c", script]).start()(b"f.cnf", Job())


@pytest.mark.parametrize("command", ["cadical -q", "./solver"])
def test_a_command_without_a_name_is_told_to_take_one(command):
    with pytest.raises(ks.InputError, match=f"as in 'mine={command}'"):
        entrants_of(ContenderOptions([command]), CONTENDERS, has_formulas=True)


def test_a_command_may_hold_commas():
    request = ContenderOptions(["dfs,a=sh --seeds=1,2, z3,b=sh -c 'x=1,y=2'"])
    entrants = entrants_of(request, CONTENDERS, has_formulas=True)
    assert list(entrants) == ["dfs", "a", "z3", "b"]
    assert entrants["a"][SMT2].version() == "sh --seeds=1,2"
    assert entrants["b"][SMT2].version() == "sh -c x=1,y=2"


@pytest.mark.slow
def test_each_way_in_which_a_command_can_end(bench, capfd):
    Path("-f.smt2").write_text(FALSE.format("unsat"))
    commands = {
        "unsat": "z3",
        "wrong": "sh -c 'echo sat'",
        "gave-up": "sh -c 'echo unknown'",
        "error": "sh -c 'echo broken >&2'",
        "timeout": "sh -c 'sleep 60'",
    }
    only = [f"--only={name}={command}" for name, command in commands.items()]
    code, rows = bench("./-f.smt2", *only, "--timeout=2")
    assert (code, [row.status for row in rows]) == (1, list(commands))
    err = capfd.readouterr().err
    assert "it says 'sat', but the file's :status is 'unsat'" in err
    assert "broken" in err


@pytest.mark.slow
def test_a_solver_that_checks_the_status_itself_is_still_wrong(bench):
    program("cvc5")
    Path("f.smt2").write_text(FALSE.format("sat"))
    assert [row.status for row in bench("f.smt2", "--only=z3,cvc5")[1]] == ["wrong", "wrong"]


@pytest.mark.slow
def test_each_kind_of_file_has_its_own_race(bench, capfd):
    program("cadical")
    Path("mixed").mkdir()
    shutil.copy(SIX, "mixed")
    Path("mixed/f.smt2").write_text(FALSE.format("unsat"))
    Path("mixed/t.cnf").write_text(TRUE_CNF)
    code, rows = bench("mixed", "--only=dfs,z3,mine=cadical -q", "--repeat=2")
    found = [(row.contender, row.status) for row in rows if row.repeat == 2]
    assert (code, len(rows)) == (0, 8)
    assert found == [("dfs", "solved"), ("z3", "unsat"), ("z3", "sat"), ("mine", "sat")]
    out, err = capfd.readouterr()
    assert out.count("Spread s") == 3
    assert "left out of the .smt2 files" in err
