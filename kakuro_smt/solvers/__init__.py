"""Every solver, under one interface. A new one is one function and one line in SOLVERS."""

from collections.abc import Iterable
from typing import NamedTuple

from ..encoders import ENCODINGS
from ..errors import InputError, one_of
from .bfs import solve_bfs
from .dfs import solve_dfs
from .heuristics import HEURISTICS
from .local import solve_local
from .method import Method, Solve
from .programs import CADICAL, CVC5, YICES, custom_program
from .z3_solver import solve_z3


class Solver(NamedTuple):
    solve: Solve
    encodings: tuple[str, ...] = ()
    """Those that it takes, its default first. A baseline takes none."""
    screened: bool = True
    """False for one that never answers "none", not even where that is plain to see."""


_SMT = tuple(dict.fromkeys(["tuned", *ENCODINGS]))

SOLVERS = {
    "z3": Solver(solve_z3, _SMT),
    "dfs": Solver(solve_dfs),
    "bfs": Solver(solve_bfs),
    "local": Solver(solve_local, screened=False),
    "cvc5": Solver(CVC5.solve, _SMT),
    "yices": Solver(YICES.solve, _SMT),
    "cadical": Solver(CADICAL.solve, ("bool",)),
}


def method_for(
    encoding: str | None = None,
    solver: str = "z3",
    solver_cmd: str | None = None,
    heuristics: str = "ac",
    seed: int = 0,
    limit: int | None = None,
    presolve: bool | None = None,
    constraints: Iterable[str] | None = None,
) -> Method:
    """Checks a request and fills in its defaults. `kakuro_smt.solve` describes the arguments."""
    chosen = SOLVERS[one_of("solver", solver, SOLVERS)]
    if one_of("heuristics", heuristics, HEURISTICS) != "ac" and solver != "dfs":
        raise InputError("heuristics are for the solver dfs")
    if solver_cmd is not None:
        if solver != "z3":
            raise InputError("choose either a solver or a solver command")
        chosen = Solver(custom_program(solver_cmd).solve, _SMT)
    name = _encoding_for(solver, chosen, encoding)
    if presolve is None:
        presolve = name == "tuned"
    encode = ENCODINGS[name] if name else None
    terms = terms_of(constraints)
    if terms and chosen.encodings == ("bool",):
        raise InputError(f"extra rules are SMT-LIB, which {solver} does not read")
    return Method(
        chosen.solve, encode, presolve, chosen.screened, False, terms, heuristics, seed, limit
    )


def terms_of(constraints: Iterable[str] | None) -> tuple[str, ...]:
    terms = (constraints,) if isinstance(constraints, str) else tuple(constraints or ())
    if not all(isinstance(term, str) for term in terms):
        raise InputError("each constraint must be the text of an SMT-LIB term")
    return terms


def _encoding_for(name: str, solver: Solver, wanted: str | None) -> str | None:
    if wanted:
        one_of("encoding", wanted, ENCODINGS)
    if not solver.encodings:
        return None
    if wanted and wanted not in solver.encodings:
        raise InputError(f"{name} takes only the encoding {' or '.join(solver.encodings)}")
    return wanted or solver.encodings[0]


DEFAULT = method_for()
