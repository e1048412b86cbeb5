"""Z3 as a library. This is the only module that imports it."""

import re
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from ..encoders import Formula
from ..errors import SolverError, UndecidedError
from ..job import POLL_SECONDS, Job
from .replies import Values, values_in

Options = Mapping[str, int | bool]

_STOP_SECONDS = 0.3
_contexts: WeakKeyDictionary[Job, Any] = WeakKeyDictionary()
_per_thread = threading.local()  # a context shared between threads crashes the process


class ConflictLimitError(UndecidedError):
    """A check ran into the `max_conflicts` among its options."""


@cache
def _z3() -> Any:
    """Imported on first use: it costs more than solving most puzzles, and baselines do without."""
    try:
        import z3
    except ImportError as error:
        raise SolverError("z3 is missing; install it with: pip install z3-solver") from error
    return z3


def _failure(error: Exception) -> Exception:
    if "out of memory" in str(error):
        return UndecidedError("z3 ran out of memory")
    return SolverError(f"z3 failed: {error}")


def _context_of(job: Job) -> Any:
    """A fresh context for each job, so that what was solved before cannot change an answer."""
    if job not in _contexts:
        _contexts[job] = _z3().Context()
    return _contexts[job]


class Session:
    """One formula in one solver. It can be checked again after more assertions."""

    def __init__(self, job: Job, formula: Formula, options: Options | None = None) -> None:
        """With `options`, Z3's bare SMT core gets them; without, Z3 picks a solver by logic."""
        self._job, self._context = job, _context_of(job)
        if options is None:
            self._solver = _z3().SolverFor(formula.logic, ctx=self._context)
        else:
            self._solver = _z3().SimpleSolver(ctx=self._context)
        for name, value in {"ctrl_c": False, **(options or {})}.items():
            self._solver.set(name, value)
        self.add(formula.commands)

    def add(self, commands: Iterable[str]) -> None:
        with self._job.timing("build_seconds"):
            for chunk in self._job.chunks(commands):  # nothing can interrupt Z3's parser
                self._job.count("formula_bytes", len(chunk))
                try:
                    self._solver.from_string(chunk)
                except _z3().Z3Exception as error:
                    raise _failure(error) from error

    def check_preferring(self, wishes: Sequence[Sequence[str]]) -> Values | None:
        """Like `check`. Each wish is a list of terms, and gives way to its next while it fails."""
        rungs = [0] * len(wishes)
        self.add(
            f"(declare-const w_{index}_{rung} Bool)(assert (=> w_{index}_{rung} {term}))"
            for index, wish in enumerate(wishes)
            for rung, term in enumerate(wish)
        )
        while True:
            held = {f"w_{i}_{rung}": i for i, rung in enumerate(rungs) if rung < len(wishes[i])}
            values = self.check(*(_z3().Bool(name, self._context) for name in held))
            if values is not None or not held or not len(core := self._solver.unsat_core()):
                return values
            for wish in core:
                rungs[held[wish.decl().name()]] += 1

    def check(self, *assumptions: Any) -> Values | None:
        """A model, or None if there is none."""
        self._job.check()
        self._job.count("z3_checks")
        with self._job.timing("solve_seconds"):
            verdict = self._watched_check(assumptions)
            if verdict == _z3().sat:
                return values_in(self._solver.model().sexpr())
        if verdict == _z3().unsat:
            return None
        reason = self._solver.reason_unknown()
        if "conflicts" in reason:
            raise ConflictLimitError(reason)
        raise UndecidedError(f"z3 gave up: {reason}")

    def _watched_check(self, assumptions: Sequence[Any]) -> Any:
        """Runs Z3 on a thread, which leaves this one free to notice Ctrl-C and the limits."""
        outcome: list[Any] = []
        done = threading.Event()

        def work() -> None:
            try:
                outcome.append(self._solver.check(*assumptions))
            except Exception as error:
                outcome.append(error)
            finally:
                done.set()

        try:
            threading.Thread(target=work, daemon=True).start()
            while not done.wait(POLL_SECONDS):
                self._job.check()
        finally:
            give_up = time.monotonic() + _STOP_SECONDS
            while not done.is_set() and time.monotonic() < give_up:
                self._context.interrupt()  # again and again: one sent before the start is lost
                done.wait(POLL_SECONDS)
        if isinstance(outcome[0], Exception):
            raise _failure(outcome[0])
        return outcome[0]


def evaluate(formula: Formula, job: Job) -> list[int]:
    """The numbers in the outputs of a formula that has no variable left, and must hold.

    There is no search that history could change, so each thread keeps one context for this: a
    fresh one would cost several times the whole solve.
    """
    # Taken out while in use, so that a context left halfway by an exception is never used again.
    context = _per_thread.__dict__.pop("context", None) or _z3().Context()
    job.count("z3_checks")
    query = ["(check-sat)", *(f"(eval {term})" for term in formula.outputs)]
    reply = ""
    with job.timing("solve_seconds"):
        for chunk in job.chunks(["(push)", *formula.commands, *query, "(pop)"]):
            job.count("formula_bytes", len(chunk))
            try:
                reply += _z3().Z3_eval_smtlib2_string(context.ref(), chunk)
            except _z3().Z3Exception as error:
                raise _failure(error) from error
    _per_thread.context = context
    if reply.split(None, 1)[:1] != ["sat"]:
        raise SolverError("z3 does not confirm the digits that narrowing found")
    return list(map(int, re.findall("[0-9]+", reply)))


def version() -> str:
    return str(_z3().get_version_string())
