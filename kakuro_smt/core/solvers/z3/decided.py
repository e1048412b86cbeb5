"""Z3's call on a problem whose cells are all decided. It is a check, not a search.

Presolve alone decides most published puzzles. Z3 then gets the whole formula all the same, puts
each cell's one candidate into the rules, and finds that they hold. Its model has those digits.
"""

from typing import Any

from ....encoders import Formula
from ...errors import UndecidedError
from ...job import Job
from ...puzzle.problem import Digits
from ..values import values_in
from .engine import our_errors, z3py

_SUBSTITUTING = "(then (using-params solve-eqs :context_solve false :theory_solver false) smt)"

_spare_contexts: list[Any] = []
"""A fresh context would cost more than the check, and with no search, history changes nothing."""


def check_decided(formula: Formula, job: Job) -> Digits | None:
    """The digits of the formula's one possible model, or None if they break a rule."""
    with job.timing("build_seconds"):
        query = f"(check-sat-using {_SUBSTITUTING})"
        chunks = list(job.chunks(["(push)", *formula.commands(), query]))
        context = _spare_context()
    job.count("z3_checks")
    job.count("formula_bytes", sum(map(len, chunks)))
    with job.timing("solve_seconds"), our_errors():
        for chunk in chunks:
            job.check()
            verdict = _run(context, chunk).strip()
        if verdict not in ("sat", "unsat"):
            raise UndecidedError(f"z3 answered '{verdict}'")
        values = f"(get-value ({' '.join(formula.outputs())}))" if verdict == "sat" else ""
        model = values_in(_run(context, f"{values}(pop)"))
        _spare_contexts.append(context)  # one that an exception left halfway never comes back
    return formula.decode(model) if verdict == "sat" else None


def _spare_context() -> Any:
    """Taken out of the list while it is in use: two threads in one context crash the process."""
    try:
        return _spare_contexts.pop()
    except IndexError:
        context = z3py().Context()
    # Under this logic Z3 only stores assertions, and does not simplify them ahead of the tactic.
    _run(context, "(set-logic QF_FD)")
    return context


def _run(context: Any, commands: str) -> str:
    return str(z3py().Z3_eval_smtlib2_string(context.ref(), commands))
