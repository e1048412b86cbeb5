"""A user's own encoding or solver: a file that they name, or a function that they pass."""

import os
from collections.abc import Callable
from typing import Any

from ..encoders import Encoding
from ..errors import InputError
from ..job import Job
from ..puzzle.model import Puzzle
from ..solvers import DEFAULT, method_for
from ..solvers.method import Method
from .audit import audited
from .encoding import OwnEncoding
from .running import Plugin, is_plugin
from .solver import own_solver

Choice = str | os.PathLike[str] | Callable[..., Any]
"""The name of a built-in encoding or solver, the path of a .py file, or a function."""


def encoding_on(puzzle: Puzzle, job: Job, encoding: Choice) -> str | Encoding:
    if is_plugin(encoding):
        return OwnEncoding(Plugin(encoding, "encode"), puzzle, job)
    return str(encoding)


def method_on(
    puzzle: Puzzle, job: Job, encoding: Choice | None = None, solver: Choice = "z3", **how: Any
) -> Method:
    """Like `solvers.method_for`, where the encoding or the solver may be the user's."""
    method = checked_request(encoding, solver, **how)
    if is_plugin(solver):
        solve = own_solver(Plugin(solver, "solve"), puzzle)
        return method._replace(solver=solve, screened=False, whole_only=True)
    if encoding and is_plugin(encoding):
        own = OwnEncoding(Plugin(encoding, "encode"), puzzle, job)
        solve = audited(method.solver, own)
        return method._replace(solver=solve, encoding=own, screened=False, whole_only=True)
    return method


def checked_request(encoding: Choice | None, solver: Choice, **how: Any) -> Method:
    """Refuses what cannot work on any puzzle. A plug-in is stood in for by one like it."""
    if is_plugin(solver):
        Plugin(solver, "solve")
        if encoding or how.get("solver_cmd") or how.get("constraints"):
            raise InputError("your own solver takes no encoding, solver command or extra rule")
        return method_for(None, "bfs", **how)
    if not is_plugin(encoding):
        return method_for(str(encoding or ""), str(solver), **how)
    if (method := method_for(None, str(solver), **how)).encoding is not DEFAULT.encoding:
        raise InputError(f"your own encoding needs an SMT solver, which {solver} is not")
    assert encoding
    Plugin(encoding, "encode")
    return method._replace(presolve=bool(how.get("presolve")))
