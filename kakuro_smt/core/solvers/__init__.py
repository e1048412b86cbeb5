"""Every solver, under one interface. A new one is one function and one line in SOLVERS."""

from collections.abc import Iterable
from typing import NamedTuple

from ...encoders import ENCODINGS, Encoding
from ..errors import InputError, one_of
from .baselines import HEURISTICS
from .baselines.bfs import solve_bfs
from .baselines.dfs import solve_dfs
from .baselines.local import solve_local
from .external.programs import CADICAL, CVC5, YICES, custom_program
from .method import Method, Solve
from .z3.solver import solve_z3


class Solver(NamedTuple):
    solve: Solve
    encodings: tuple[str, ...] = ()
    """Those that it takes, its default first. A baseline takes none."""
    screened: bool = True
    """False for one that never answers "none", not even where that is plain to see."""


_SMT = tuple(dict.fromkeys(["tuned", *ENCODINGS]))
_SAT = ("bool",)

SOLVERS = {
    "z3": Solver(solve_z3, _SMT),
    "dfs": Solver(solve_dfs),
    "bfs": Solver(solve_bfs),
    "local": Solver(solve_local, screened=False),
    "cvc5": Solver(CVC5.solve, _SMT),
    "yices": Solver(YICES.solve, _SMT),
    "cadical": Solver(CADICAL.solve, _SAT),
}


def method_for(
    encoding: str | Encoding | None = None,
    solver: str | Solver | None = None,
    solver_cmd: str | None = None,
    heuristics: str = "ac",
    seed: int = 0,
    limit: int | None = None,
    presolve: bool | None = None,
    constraints: Iterable[str] | None = None,
) -> Method:
    """Checks a request and fills in its defaults. `kakuro_smt.solve` describes the arguments."""
    chosen = _solver_for(solver, solver_cmd)
    encode = _encoding_for(chosen, encoding)
    if one_of("heuristics", heuristics, HEURISTICS) != "ac" and solver != "dfs":
        raise InputError("heuristics are for the solver dfs")
    if (terms := terms_of(constraints)) and chosen.encodings == _SAT:
        raise InputError("extra rules are SMT-LIB, which a SAT solver does not read")
    return Method(
        solver=chosen.solve,
        encoding=encode,
        presolve=wants_presolve(encode, presolve),
        screened=chosen.screened,
        constraints=terms,
        heuristics=heuristics,
        seed=seed,
        limit=limit,
        is_named=bool(encoding or solver or solver_cmd),
    )


def wants_presolve(encoding: Encoding | None, asked: bool | None) -> bool:
    return encoding is ENCODINGS["tuned"] if asked is None else asked


def terms_of(constraints: Iterable[str] | None) -> tuple[str, ...]:
    if constraints is None:
        return ()
    is_several = isinstance(constraints, Iterable) and not isinstance(constraints, str)
    terms = tuple(constraints) if is_several else (constraints,)
    if not all(isinstance(term, str) for term in terms):
        raise InputError("each constraint must be the text of an SMT-LIB term")
    return tuple(map(str, terms))


def _solver_for(solver: str | Solver | None, command: str | None) -> Solver:
    solver = solver or "z3"
    if command is None:
        return solver if isinstance(solver, Solver) else SOLVERS[one_of("solver", solver, SOLVERS)]
    if solver != "z3":
        raise InputError("choose either a solver or a solver command")
    return Solver(custom_program(command).solve, _SMT)


def _encoding_for(solver: Solver, wanted: str | Encoding | None) -> Encoding | None:
    if callable(wanted):
        if solver.encodings != _SMT:
            raise InputError("your own encoding needs an SMT solver")
        return wanted
    if wanted:
        one_of("encoding", wanted, ENCODINGS)
    if not solver.encodings:
        return None
    if wanted and wanted not in solver.encodings:
        raise InputError(f"this solver takes only the encoding {' or '.join(solver.encodings)}")
    return ENCODINGS[wanted or solver.encodings[0]]


DEFAULT = method_for()
