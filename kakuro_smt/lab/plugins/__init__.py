"""A user's own encoding or solver: a file that they name, or a function that they pass."""

from typing import Any

from ...core.errors import InputError
from ...core.job import Job
from ...core.puzzle.model import Cage, KenKen, Puzzle
from ...core.solvers import method_for
from ...core.solvers.method import Method, Solver
from ...encoders import Encoding
from ...options import Choice, chosen, is_plugin
from .diagnosis import diagnosed
from .encoding import OwnEncoding
from .running import Plugin
from .solver import SolveFunction, own_solver
from .z3py import Z3pyEncoder


def encoding_on(puzzle: Puzzle, job: Job, encoding: Choice) -> str | Encoding:
    if isinstance(encoding, OwnEncoding):
        return encoding
    if is_plugin(encoding):
        return OwnEncoding(Z3pyEncoder(Plugin(encoding, "encode")), puzzle, job)
    return str(encoding)


def method_on(
    puzzle: Puzzle,
    job: Job,
    encoding: Choice | None = None,
    solver: Choice | None = None,
    **how: Any,
) -> Method:
    """Like `solvers.method_for`, where the encoding or the solver may be the user's."""
    solver = chosen(solver)
    if solver and is_plugin(solver):
        if encoding or how.get("constraints") is not None:
            raise InputError("your own solver takes no encoding and no extra rule")
        method = method_for(
            None, Solver(own_solver(SolveFunction(Plugin(solver, "solve")), puzzle)), **how
        )
    elif encoding and is_plugin(encoding):
        own = OwnEncoding(Z3pyEncoder(Plugin(encoding, "encode")), puzzle, job)
        method = method_for(own, str(solver or ""), **how)
        method = method._replace(solver=diagnosed(method.solver, own))
    else:
        return method_for(str(encoding or ""), str(solver or ""), **how)
    return method._replace(screened=False, whole_only=True)


def check_request(**how: Any) -> None:
    """Refuses a request that could work on no puzzle. It runs none of the user's code."""
    any_puzzle = KenKen(1, (Cage(1, "g", ((0, 0),)),))
    method_on(any_puzzle, Job(), **how)
