"""This module hands a formula to Z3, and reads the digits back from its model.

It is the only module that imports Z3. The formula goes in as SMT-LIB text, because Z3 parses that
many times faster than Python can build the same terms one call at a time. It also means that
`--emit-smt2 --encoding tuned` can print the very formula that a default run gives Z3.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from ..encoders import Formula, values_in
from .errors import OutOfMemoryError, SolverError, UndecidedError, missing_library
from .job import POLL_SECONDS, Job, has_threads
from .puzzle.problem import Digits

Options = Mapping[str, int | bool | str]

TUNED_OPTIONS: Options = {
    "smt.logic": "QF_UFLIA",  # It sets up arithmetic and, unlike QF_LIA, keeps equalities whole.
    "arith.solver": 2,  # The older simplex is faster on these small sums.
    "arith.propagate_eqs": False,  # No rule asks whether two cells are equal.
    "relevancy": 0,  # Every atom is relevant, so Z3 need not track which ones are.
    "propagate_values": False,  # The search finds the same values sooner than this pass does.
    "phase_selection": 2,  # After a conflict, Z3 takes up the last values again.
    "delay_units": True,  # It does not start afresh for each fact that it learns.
}
"""These are Z3's settings for the encoding `tuned`. They change its speed, and not its answers."""

_STOP_SECONDS = 0.3
"""Z3 gets this long to stop after an interrupt."""
_EFFORT = re.compile(r":(?:sat-)?(decisions|conflicts)\s+([0-9]+)")
"""A decision is a guess that Z3 makes, and a conflict is a contradiction that it learns from."""

_contexts: WeakKeyDictionary[Job, Any] = WeakKeyDictionary()


class Session:
    """A session is one formula in one Z3 solver. It can be checked again after more assertions."""

    def __init__(self, formula: Formula, job: Job, options: Options | None = None) -> None:
        self.formula, self._job = formula, job
        self._effort_so_far: dict[str, int] = {}
        with job.timing("build_seconds"):
            self._solver = _new_solver(context_of(job), formula.logic, options)
        self.add(formula.commands())

    def add(self, commands: Iterable[str]) -> None:
        """Gives Z3 more lines. Nothing can interrupt its parser, so they go in small pieces."""
        with self._job.timing("build_seconds"), our_errors():
            for chunk in self._job.chunks(commands):
                self._job.count("formula_bytes", len(chunk))
                self._solver.from_string(chunk)

    def check(self, assuming: Sequence[str] = ()) -> Digits | None:
        """Returns the digits of a model, or None if there is none.

        `assuming` names Boolean variables that must be true, for this check alone.
        """
        assumptions = [z3py().Bool(name, self._solver.ctx) for name in assuming]
        with self._job.timing("solve_seconds"), our_errors():
            try:
                has_model = is_satisfiable(self._solver, self._job, assumptions)
            except ConflictLimitError:
                self._count_effort()
                raise
            self._count_effort()
            if not has_model:
                return None
            model = values_in(self._solver.model().sexpr())
            return self.formula.decode(model)

    def models(self) -> Iterator[Digits]:
        """Yields every solution. Each one is ruled out before the next check."""
        while (digits := self.check()) is not None:
            yield digits
            self.add([self.formula.other_than(digits)])

    def unsat_core(self) -> list[str]:
        """After a check that found no model, this names assumptions that cannot all hold."""
        return [assumption.decl().name() for assumption in self._solver.unsat_core()]

    def _count_effort(self) -> None:
        """Adds the decisions and conflicts since the last check to the job's statistics."""
        totals = dict(_EFFORT.findall(str(self._solver.statistics())))
        for name in ("decisions", "conflicts"):
            total = int(totals.get(name, 0))
            self._job.count(f"z3_{name}", max(0, total - self._effort_so_far.get(name, 0)))
            self._effort_so_far[name] = total


def _new_solver(context: Any, logic: str, options: Options | None) -> Any:
    """Returns a new Z3 solver.

    Without options, Z3 picks a strategy that suits the logic. With options, it uses its general
    search alone, with those settings.
    """
    if options is None:
        solver = z3py().SolverFor(logic, ctx=context)
    else:
        solver = z3py().SimpleSolver(ctx=context)
    solver.set(ctrl_c=False, **(options or {}))  # Ctrl-C is for `Job.watch` to handle.
    return solver


class ConflictLimitError(UndecidedError):
    """A check ran into the `max_conflicts` among its options."""


def is_satisfiable(solver: Any, job: Job, assumptions: Sequence[Any] = ()) -> bool:
    """Runs Z3 within the job's limits. Its third answer, `unknown`, raises UndecidedError."""
    job.check()
    job.count("z3_checks")
    if has_threads() or job.timeout is None:
        verdict = job.watch(
            lambda: solver.check(*assumptions), interrupt=solver.ctx.interrupt, grace=_STOP_SECONDS
        )
    else:
        verdict = _check_without_threads(solver, job, assumptions)
    job.check()  # An interrupted context gives no model.
    if verdict != z3py().unknown:
        return bool(verdict == z3py().sat)
    reason = solver.reason_unknown()
    if "conflicts" in reason:  # Z3 gives its reason only as text.
        raise ConflictLimitError(reason)
    raise UndecidedError(f"z3 gave up: {reason}")


def _check_without_threads(solver: Any, job: Job, assumptions: Sequence[Any]) -> Any:
    """In a browser no thread can interrupt Z3, so Z3 is given the time limit itself.

    That build of Z3 has one timer. For some formulas, such as those with products, Z3 uses it to
    give a tactic a few seconds, and then takes their end for the end of our limit. So if it stops
    early, it runs again with no limit, and the page ends the worker when the time is up.
    """
    solver.set("timeout", int(1000 * ((job.time_left or 0) + POLL_SECONDS)))
    verdict = solver.check(*assumptions)
    job.check()
    if verdict == z3py().unknown and solver.reason_unknown() == "canceled":
        solver.set("timeout", 0)
        verdict = solver.check(*assumptions)
    return verdict


def context_of(job: Job) -> Any:
    """Returns the job's own Z3 context, which is freed with the job.

    A fresh context costs a millisecond or two. In a shared one, the puzzles that were solved
    before could change which of several solutions Z3 finds, and two threads would crash it.
    """
    if job not in _contexts:
        _contexts[job] = z3py().Context()
    return _contexts[job]


@contextmanager
def our_errors() -> Iterator[None]:
    """Turns Z3's exceptions into ours."""
    z3 = z3py()
    try:
        yield
    except z3.Z3Exception as error:
        if "out of memory" in str(error):  # Z3 has one type of exception for everything.
            raise OutOfMemoryError("z3 ran out of memory") from error
        is_bytes = isinstance(error.value, bytes)
        said = error.value.decode(errors="replace") if is_bytes else str(error)
        raise SolverError(f"z3 failed: {said.strip().splitlines()[0]}") from error


@cache
def z3py() -> Any:
    """Imports Z3 on first use. That takes longer than most puzzles, and the DFS does without it."""
    try:
        import z3
    except ImportError as error:
        raise missing_library("z3") from error
    return z3
