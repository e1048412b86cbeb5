"""Z3 as a library. This is the only module that imports it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from ....encoders import Formula
from ...errors import SolverError, UndecidedError
from ...job import POLL_SECONDS, Job
from ...puzzle.problem import Digits
from ...system import has_threads
from ..values import values_in

Options = Mapping[str, int | bool | str]

_STOP_SECONDS = 0.3

_contexts: WeakKeyDictionary[Job, Any] = WeakKeyDictionary()


class ConflictLimitError(UndecidedError):
    """A check ran into the `max_conflicts` among its options."""


@cache
def z3py() -> Any:
    """Imported on first use: it costs more than solving most puzzles, and baselines do without."""
    try:
        import z3
    except ImportError as error:
        raise SolverError("z3 is missing; install it with: pip install z3-solver") from error
    return z3


@contextmanager
def our_errors() -> Iterator[None]:
    z3 = z3py()
    try:
        yield
    except z3.Z3Exception as error:
        if "out of memory" in str(error):
            raise UndecidedError("z3 ran out of memory") from error
        is_bytes = isinstance(error.value, bytes)
        said = error.value.decode(errors="replace") if is_bytes else str(error)
        raise SolverError(f"z3 failed: {said.strip().splitlines()[0]}") from error


def context_of(job: Job) -> Any:
    """A fresh context for each job, so that what was solved before cannot change an answer.

    It is freed with the job.
    """
    if job not in _contexts:
        _contexts[job] = z3py().Context()
    return _contexts[job]


def is_satisfiable(solver: Any, job: Job, assumptions: Sequence[Any] = ()) -> bool:
    """Z3's third answer, `unknown`, is neither yes nor no, and so it raises."""
    job.check()
    job.count("z3_checks")
    if not has_threads() and (seconds := job.time_left) is not None:  # nobody can interrupt Z3
        solver.set("timeout", int(1000 * (seconds + POLL_SECONDS)))
    verdict = job.watch(
        lambda: solver.check(*assumptions), interrupt=solver.ctx.interrupt, grace=_STOP_SECONDS
    )
    job.check()  # an interrupted context gives no model
    if verdict != z3py().unknown:
        return bool(verdict == z3py().sat)
    reason = solver.reason_unknown()
    if "conflicts" in reason:
        raise ConflictLimitError(reason)
    raise UndecidedError(f"z3 gave up: {reason}")


class Session:
    """One formula in one solver. It can be checked again after more assertions."""

    def __init__(self, formula: Formula, job: Job, options: Options | None = None) -> None:
        """With `options`, Z3's bare SMT core gets them; without, Z3 picks a solver by logic."""
        self.formula, self._job = formula, job
        with job.timing("build_seconds"):
            self._context = context_of(job)
            if options is None:
                self._solver = z3py().SolverFor(formula.logic, ctx=self._context)
            elif "logic" in options:  # only SolverFor heeds it; solver1 would be its tactics
                self._solver = z3py().SolverFor(options["logic"], ctx=self._context)
                self._solver.set("combined_solver.ignore_solver1", True)
            else:
                self._solver = z3py().SimpleSolver(ctx=self._context)
            for name, value in {"ctrl_c": False, **(options or {})}.items():
                self._solver.set(name, value)
        self.add(formula.commands())

    def add(self, commands: Iterable[str]) -> None:
        with self._job.timing("build_seconds"), our_errors():
            for chunk in self._job.chunks(commands):  # nothing can interrupt Z3's parser
                self._job.count("formula_bytes", len(chunk))
                self._solver.from_string(chunk)

    def check(self, assuming: Sequence[str] = ()) -> Digits | None:
        """The digits of a model in which the Boolean variables `assuming` are true, or None."""
        assumptions = [z3py().Bool(name, self._context) for name in assuming]
        with self._job.timing("solve_seconds"), our_errors():
            if not is_satisfiable(self._solver, self._job, assumptions):
                return None
            return self.formula.decode(values_in(self._solver.model().sexpr()))

    def core(self) -> list[str]:
        """After a check that found no model: assumptions that cannot all hold."""
        return [assumption.decl().name() for assumption in self._solver.unsat_core()]

    def models(self) -> Iterator[Digits]:
        """Every solution. Each is ruled out before the next check."""
        while (digits := self.check()) is not None:
            yield digits
            self.add([self.formula.other_than(digits)])


def leave_ctrl_c_to_us() -> None:
    """For a user's own calls of z3py, where Z3 would take the signal and answer "unknown"."""
    with suppress(SolverError):  # their code may not need Z3
        if z3py().get_version() >= (4, 15):  # older versions lack the option
            z3py().set_param("ctrl_c", False)


def version() -> str:
    return str(z3py().get_version_string())
