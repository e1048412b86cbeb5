"""This module runs Gecode as a peer. gecode.cpp has the model, and describes its input."""

import hashlib
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from kakuro_smt.core.job import Job
from kakuro_smt.core.puzzle.problem import Digits, Problem
from kakuro_smt.core.puzzle.rules import AllDifferent, DistinctSum, Rule
from kakuro_smt.lab.bench.contenders import TimedRun, peer, program_version
from kakuro_smt.lab.bench.cp_sat import is_long_sum, tuples_of

from . import BUILT, LineServer

_SOURCE = Path(__file__).with_suffix(".cpp")
_LIBRARIES = [f"-lgecode{part}" for part in ("search", "int", "kernel", "support")]
_DISTINCT, _TABLE, _SUM = range(3)


@cache
def _program() -> Path:
    """Returns the program's path, and compiles it on first use.

    The file does not exist if the compiler or Gecode is missing.
    """
    program = BUILT / f"gecode-{hashlib.sha256(_SOURCE.read_bytes()).hexdigest()[:12]}"
    if not program.exists() and (compiler := shutil.which("g++")):
        BUILT.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=BUILT) as scratch:
            built = Path(scratch, "peer")
            command = [compiler, "-std=c++17", "-O2", str(_SOURCE), "-o", str(built), *_LIBRARIES]
            if subprocess.run(command, capture_output=True).returncode == 0:
                built.replace(program)
    return program


def version() -> str | None:
    return program_version("Gecode", str(_program()))


def start() -> TimedRun:
    return peer(_Gecode().solutions)


class _Gecode:
    def __init__(self) -> None:
        self._server = LineServer([_program()])
        self._tables: dict[object, int] = {}
        """This maps each cage table that was sent to the program to its number there."""

    def solutions(self, problem: Problem, job: Job) -> Iterator[Digits]:
        """Yields the first solution only, if there is one."""
        numbers = [len(problem.places), problem.size, len(problem.rules)]
        for rule in problem.rules:
            numbers += [len(rule.cells), *rule.cells, *self._rule(rule, problem.size, job)]
        verdict, building, searching, *digits = self._server.ask(" ".join(map(str, numbers)))
        job.stats.update(build_seconds=float(building), solve_seconds=float(searching))
        if verdict == "sat":
            yield list(map(int, digits))

    def _rule(self, rule: Rule, size: int, job: Job) -> list[int]:
        if isinstance(rule, AllDifferent):
            return [_DISTINCT, 0]
        if isinstance(rule, DistinctSum):
            return [_DISTINCT, rule.target]
        if is_long_sum(rule, size):
            return [_SUM, rule.target]
        key = (rule.op, rule.target, len(rule.cells), rule.apart, size)
        if key in self._tables:
            return [_TABLE, self._tables[key]]
        tuples = tuples_of(rule, size, job)
        self._tables[key] = len(self._tables)
        return [_TABLE, self._tables[key], len(tuples), *(d for row in tuples for d in row)]
