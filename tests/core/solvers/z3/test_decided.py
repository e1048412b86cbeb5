import pytest

from kakuro_smt.core.errors import UndecidedError
from kakuro_smt.core.job import Job
from kakuro_smt.core.solvers.z3 import decided
from kakuro_smt.encoders import encode_tuned

from ...small import counts, raises, row, run


@pytest.fixture(autouse=True)
def spare_contexts(monkeypatch):
    monkeypatch.setattr(decided, "_spare_contexts", spare := [])
    return spare


def check(digits, job=None):
    return decided.check_decided(encode_tuned(row(digits, run(4, 0, 1))), job or Job())


def test_one_context_checks_one_grid_after_another(spare_contexts):
    assert list(map(check, ["1 3", "2 2", "1 2", "3 1"])) == [[1, 3], None, None, [3, 1]]
    assert len(spare_contexts) == 1


def test_unknown_is_not_unsat(monkeypatch, spare_contexts):
    monkeypatch.setattr(decided, "_SUBSTITUTING", "skip")  # the tactic that decides nothing
    with raises(UndecidedError, "z3 answered 'unknown'"):
        check("1 3")
    assert spare_contexts == []


def test_a_limit_comes_before_the_check():
    with pytest.raises(UndecidedError):
        check("1 3", Job(timeout=0))


def test_the_check_is_counted():
    check("1 3", job := Job())
    assert set(job.stats) - set(counts(job)) == {"build_seconds", "solve_seconds"}
    assert job.stats["z3_checks"] == 1
    assert job.stats["formula_bytes"] > len("".join(encode_tuned(row("1 3")).commands()))
