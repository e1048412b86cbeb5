"""The search in one window, with what the sweep adds to its formula."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...encoders import encode_tuned
from ...job import Job
from ...puzzle.problem import Digits, Origin, Problem
from ..search import attempts
from ..z3_engine import ConflictLimitError, Session


class Guide(NamedTuple):
    sums_only: Collection[Origin]
    """The runs that are relaxed to their sums."""
    facts: Sequence[str]
    wishes: Sequence[Sequence[str]]
    """Each is a list of terms, and gives way to its next while it fails."""


def guided_search(problem: Problem, job: Job, guide: Guide) -> Digits | None:
    for options in attempts(problem):
        session = Session(encode_tuned(problem, sums_only=guide.sums_only), job, options)
        session.add(f"(assert {fact})" for fact in guide.facts)
        try:
            return _preferring(session, guide.wishes)
        except ConflictLimitError:
            job.count("restarts")
    raise AssertionError("the attempts have no end")


def _preferring(session: Session, wishes: Sequence[Sequence[str]]) -> Digits | None:
    rungs = [0] * len(wishes)
    session.add(
        f"(declare-const w_{index}_{rung} Bool)(assert (=> w_{index}_{rung} {term}))"
        for index, wish in enumerate(wishes)
        for rung, term in enumerate(wish)
    )
    while True:
        held = {f"w_{i}_{rung}": i for i, rung in enumerate(rungs) if rung < len(wishes[i])}
        digits = session.check(list(held))
        if digits is not None or not held or not (core := session.core()):
            return digits
        for name in core:
            rungs[held[name]] += 1
