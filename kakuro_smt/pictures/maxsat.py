"""This module solves weighted MaxSAT with Z3's optimiser."""

from collections.abc import Iterable

from ..core.job import Job
from ..core.z3_solver import context_of, is_satisfiable, our_errors, z3py


def optimum(job: Job, commands: Iterable[str]) -> set[str] | None:
    """Returns the true variables of the model that best meets the `assert-soft` commands,
    if any.
    """
    z3 = z3py()
    optimizer = z3.Optimize(ctx=context_of(job))
    optimizer.set("ctrl_c", False)
    with our_errors():
        optimizer.from_string("\n".join(commands))
        if not is_satisfiable(optimizer, job):
            return None
        model = optimizer.model()
        return {variable.name() for variable in model if z3.is_true(model[variable])}
