"""One puzzle through any encoding and solver, to a verified answer."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from .encoders import ENCODINGS, dimacs, script
from .errors import InputError, UndecidedError, one_of
from .job import Job
from .presolve.reach import impossible_group
from .puzzle.model import Entry, Puzzle, Solution
from .puzzle.problem import Problem
from .puzzle.reduction import to_problem
from .puzzle.verifier import certified
from .solvers.heuristics import HEURISTICS
from .solvers.programs import PROGRAMS
from .solvers.replies import decode
from .solvers.tuned_path import solve_tuned
from .solvers.z3_engine import Session

BASELINES = ("dfs", "bfs", "local")
SOLVERS = ("z3", *BASELINES, *PROGRAMS)


@dataclass(frozen=True)
class Result:
    """`status` is solved, none or unknown; `message` says why there is no solution here."""

    status: str
    solution: Solution | None = None
    seconds: float = field(default=0.0, compare=False)
    message: str = ""
    stats: Mapping[str, float] = field(default_factory=dict, compare=False, repr=False)

    @property
    def cells(self) -> tuple[Entry, ...]:
        return self.solution.cells if self.solution else ()

    def _repr_svg_(self) -> str | None:
        return self.solution._repr_svg_() if self.solution else None


class Method(NamedTuple):
    """How to solve. The fields are described at `kakuro_smt.solve`."""

    encoding: str | None = None
    solver: str = "z3"
    solver_cmd: str | None = None
    heuristics: str = "ac"
    seed: int = 0
    limit: int | None = None

    def check(self) -> None:
        one_of("encoding", self.encoding or "tuned", ENCODINGS)
        one_of("solver", self.solver, SOLVERS)
        one_of("heuristics", self.heuristics, HEURISTICS)
        if self.heuristics != "ac" and self.solver != "dfs":
            raise InputError("heuristics are for the solver dfs")
        if self.solver_cmd is not None and self.solver != "z3":
            raise InputError("choose either a solver or a solver command")
        if self.solver == "cadical" and self.encoding not in (None, "bool"):
            raise InputError("cadical is a SAT solver and takes only the encoding bool")


def _by_program(problem: Problem, method: Method, job: Job) -> list[int] | None:
    from .solvers.external import custom_program, solve_external

    command = method.solver_cmd
    program = PROGRAMS[method.solver] if command is None else custom_program(command)
    return solve_external(problem, method.encoding or "tuned", program, job)


def _by_baseline(problem: Problem, method: Method, job: Job) -> list[int] | None:
    from .solvers import bfs, dfs, local

    with job.timing("solve_seconds"):
        if method.solver == "dfs":
            return dfs.solve_dfs(problem, job, method.heuristics)
        if method.solver == "bfs":
            return bfs.solve_bfs(problem, job, method.limit)
        return local.solve_local(problem, job, method.seed, method.limit)


def _digits(problem: Problem, method: Method, job: Job) -> list[int] | None:
    if method.solver_cmd is not None or method.solver in PROGRAMS:
        return _by_program(problem, method, job)
    if method.solver in BASELINES:
        return _by_baseline(problem, method, job)
    encoding = method.encoding or "tuned"
    if encoding == "tuned":
        return solve_tuned(problem, job)
    values = Session(job, ENCODINGS[encoding](problem)).check()
    return None if values is None else decode(problem, values)


def solve_puzzle(puzzle: Puzzle, method: Method, job: Job) -> Result:
    method.check()
    status, solution, message = "none", None, ""
    try:
        job.check()
        problem = to_problem(puzzle)
        job.stats.update(cells=len(problem.places), groups=len(problem.groups))
        # Local search never answers "none", not even where that is plain to see.
        if method.solver != "local" and (reason := impossible_group(problem)):
            message = reason
        elif (digits := _digits(problem, method, job)) is not None:
            status, solution = "solved", certified(puzzle, digits)
    except UndecidedError as error:
        status, message = "unknown", str(error)
    return Result(status, solution, job.seconds, message, job.stats)


def _notes(puzzle: Puzzle, encoding: str) -> Iterator[str]:
    if puzzle.title:
        yield puzzle.title
    kind = type(puzzle).__name__
    yield f"{kind}, {puzzle.width} x {puzzle.height}, in the encoding '{encoding}' of kakuro-smt"
    yield "c_X_Y is the cell in column X and row Y, counted from 0."


def smt2_lines(puzzle: Puzzle, encoding: str = "table", status: str = "") -> Iterator[str]:
    formula = ENCODINGS[one_of("encoding", encoding, ENCODINGS)](to_problem(puzzle))
    return script(formula, _notes(puzzle, encoding), status)


def dimacs_lines(puzzle: Puzzle, status: str = "") -> Iterator[str]:
    notes = [*_notes(puzzle, "bool"), *([f":status {status}"] if status else [])]
    return dimacs(to_problem(puzzle), notes)
