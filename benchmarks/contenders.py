"""Everything that can enter a comparison. A new one is one line in CONTENDERS."""

import re
import subprocess
from collections.abc import Callable, Sequence
from functools import partial
from importlib import metadata
from itertools import islice
from typing import NamedTuple

from kakuro_smt.analysis.uniqueness import Uniqueness, check_puzzle
from kakuro_smt.encoders import ENCODINGS, TUNED_STEPS, encode_tuned
from kakuro_smt.errors import UndecidedError
from kakuro_smt.job import Job
from kakuro_smt.pipeline import Result, solve_puzzle
from kakuro_smt.presolve import presolved
from kakuro_smt.puzzle.model import Puzzle
from kakuro_smt.puzzle.problem import Problem
from kakuro_smt.puzzle.reduction import to_problem
from kakuro_smt.solvers import method_for, z3_engine
from kakuro_smt.solvers.external import locate
from kakuro_smt.solvers.heuristics import HEURISTICS
from kakuro_smt.solvers.method import Method
from kakuro_smt.solvers.programs import CADICAL, CVC5, YICES
from kakuro_smt.solvers.search import TUNED_OPTIONS
from kakuro_smt.version import VERSION

from .peers import cp_sat_solutions, gecode_program, solve_gecode

PROGRAMS = {"cvc5": CVC5, "yices": YICES, "cadical": CADICAL}
Answer = tuple[str, Sequence[int]]
"""A status, and the digits of a solution if there is one."""


class Contender(NamedTuple):
    answer: Callable[[Puzzle, Job], Answer]
    version: Callable[[], str | None]
    """None if it is not installed."""


def _answer(result: Result | Uniqueness) -> Answer:
    if result.status == "unknown":
        raise UndecidedError(result.message)
    return result.status, [digit for _, _, digit in result.cells]


def _ours(method: Method, puzzle: Puzzle, job: Job) -> Answer:
    return _answer(solve_puzzle(puzzle, job, method))


def _check(puzzle: Puzzle, job: Job) -> Answer:
    return _answer(check_puzzle(puzzle, job))


def _plain(solve: Callable[[Problem, Job], list[int] | None], puzzle: Puzzle, job: Job) -> Answer:
    digits = solve(to_problem(puzzle), job)
    return ("none", []) if digits is None else ("solved", digits)


def _one_formula(without: Sequence[str], problem: Problem, job: Job) -> list[int] | None:
    options = {} if "solver-options" in without else TUNED_OPTIONS
    if "presolve" not in without:
        problem = presolved(problem, job.check) or problem
    return z3_engine.Session(encode_tuned(problem, without), job, options).check()


def _cp_sat(problem: Problem, job: Job) -> list[int] | None:
    return next(cp_sat_solutions(problem, job), None)


def _cp_sat_twice(puzzle: Puzzle, job: Job) -> Answer:
    found = list(islice(cp_sat_solutions(to_problem(puzzle), job), 2))
    return ("none", "unique", "multiple")[len(found)], found[0] if found else []


def _own_version() -> str:
    return f"kakuro-smt {VERSION}"


def _z3_version() -> str:
    return f"z3 {z3_engine.version()}"


def _ortools_version() -> str | None:
    try:
        return f"OR-Tools {metadata.version('ortools')}"
    except metadata.PackageNotFoundError:
        return None


def _asked_version(name: str, path: object) -> str | None:
    if path is None:
        return None
    reply = subprocess.run([str(path), "--version"], capture_output=True, text=True).stdout
    number = re.search(r"\S*[0-9]\S*", reply.lower().replace(name.lower(), ""))
    return f"{name} {number[0] if number else '(version unknown)'}"


def _program_version(name: str) -> str | None:
    return _asked_version(name, locate(PROGRAMS[name].command[0]))


def _method(version: Callable[[], str | None], method: Method) -> Contender:
    return Contender(partial(_ours, method), version)


CONTENDERS = {
    **{name: _method(_z3_version, method_for(name)) for name in ENCODINGS},
    **{
        f"{solver}:{name}": _method(partial(_program_version, solver), method_for(name, solver))
        for solver, program in PROGRAMS.items()
        for name in (["bool"] if program.reads_dimacs else ENCODINGS)
    },
    **{
        f"dfs:{name}".removesuffix(":ac"): _method(
            _own_version, method_for(None, "dfs", None, name)
        )
        for name in HEURISTICS
    },
    "bfs": _method(_own_version, method_for(solver="bfs")),
    "local": _method(_own_version, method_for(solver="local")),
    "cp-sat": Contender(partial(_plain, _cp_sat), _ortools_version),
    "gecode": Contender(
        partial(_plain, solve_gecode), lambda: _asked_version("Gecode", gecode_program())
    ),
}
DEFAULT = tuple(CONTENDERS)

ABLATIONS = {
    f"no-{step}" if step else "one-formula": Contender(
        partial(_plain, partial(_one_formula, [step])), _z3_version
    )
    for step in ("", "presolve", *TUNED_STEPS, "solver-options")
}
"""`tuned` as a single formula, with no components, restarts or sweep; then without each step."""
CONTENDERS |= ABLATIONS
CONTENDERS["check"] = Contender(_check, _z3_version)
CONTENDERS["cp-sat-twice"] = Contender(_cp_sat_twice, _ortools_version)
