import pytest

import kakuro_smt as ks
from kakuro_smt.core.z3_solver import Session


@pytest.fixture
def efforts_in_vain(monkeypatch):
    """Makes Z3 give up on everything. The list has the steps that it was allowed each time."""
    start, efforts = Session.__init__, []

    def start_and_note(session, formula, job, options):
        efforts.append(options["rlimit"])
        start(session, formula, job, options)

    def give_up(session, assuming=()):
        raise ks.UndecidedError("z3 gave up")

    monkeypatch.setattr(Session, "__init__", start_and_note)
    monkeypatch.setattr(Session, "check", give_up)
    return efforts
