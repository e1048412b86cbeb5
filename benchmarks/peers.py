"""The peers, CP-SAT and Gecode, each with the best fair model that we know for it."""

import hashlib
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from kakuro_smt.errors import SolverError, UndecidedError
from kakuro_smt.job import Job
from kakuro_smt.puzzle.problem import Group, Problem
from kakuro_smt.puzzle.tables import fillings, table_of
from kakuro_smt.solvers.external import run_program

_SOURCE = Path(__file__).with_name("gecode_peer.cpp")
_LIBRARIES = [f"-lgecode{part}" for part in ("search", "int", "kernel", "support")]


def _tuples(cage: Group, problem: Problem, job: Job) -> Sequence[tuple[int, ...]]:
    if table := table_of(cage, problem.size):
        return table.tuples
    return list(fillings(cage, [problem.domains[c] for c in cage.cells], problem.size, job.check))


def cp_sat_solutions(problem: Problem, job: Job) -> Iterator[list[int]]:
    """One worker; all-different and a sum for a run, a table for a cage."""
    from ortools.sat.python import cp_model

    with job.timing("build_seconds"):
        model = cp_model.CpModel()
        cells = [model.new_int_var(1, problem.size, "") for _ in problem.places]
        for group in problem.groups:
            members = [cells[cell] for cell in group.cells]
            if group.distinct:
                model.add_all_different(members)
            if group.op == "+" and (group.distinct or not table_of(group, problem.size)):
                model.add(cp_model.LinearExpr.sum(members) == group.target)
            elif group.op:
                model.add_allowed_assignments(members, _tuples(group, problem, job))
    while True:
        solver: Any = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.catch_sigint_signal = False
        if job.time_left is not None:
            solver.parameters.max_time_in_seconds = job.time_left
        with job.timing("solve_seconds"):
            status = solver.solve(model)
        if status == cp_model.INFEASIBLE:
            return
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise UndecidedError("the time limit was reached")
        yield (digits := [solver.value(cell) for cell in cells])
        with job.timing("build_seconds"):
            model.add_forbidden_assignments(cells, [digits])


@cache
def gecode_program() -> Path | None:
    """The peer, compiled on first use. None without a compiler or without Gecode."""
    digest = hashlib.sha256(_SOURCE.read_bytes()).hexdigest()[:12]
    program = _SOURCE.parent / "__pycache__" / f"gecode_peer-{digest}"
    if not program.exists() and (compiler := shutil.which("g++")):
        program.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=program.parent) as scratch:
            built = Path(scratch, "peer")
            command = [compiler, "-O2", str(_SOURCE), "-o", str(built), *_LIBRARIES]
            if subprocess.run(command, capture_output=True).returncode == 0:
                built.replace(program)
    return program if program.exists() else None


def _gecode_input(problem: Problem, job: Job) -> Iterator[str]:
    yield f"{len(problem.places)} {problem.size} {len(problem.groups)}"
    yield f"1 {problem.size} " * len(problem.places)
    for group in problem.groups:
        rows = [] if group.distinct else _tuples(group, problem, job)
        head = (0, group.target) if group.distinct else (1, len(rows))
        yield " ".join(map(str, [*head, len(group.cells), *group.cells]))
        yield from (" ".join(map(str, row)) for row in rows)


def solve_gecode(problem: Problem, job: Job) -> list[int] | None:
    code, reply, complaint = run_program(
        [str(gecode_program())], "", _gecode_input(problem, job), job
    )
    if code:
        raise SolverError(f"the Gecode peer ended with code {code}: {complaint}")
    verdict, *digits, building, searching = reply.split()
    job.count("build_seconds", float(building))
    job.stats["solve_seconds"] = float(searching)
    return list(map(int, digits)) if verdict == "sat" else None
