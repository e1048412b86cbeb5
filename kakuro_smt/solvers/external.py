"""Solvers that run as programs of their own. The formula goes to their standard input."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import IO

from ..encoders import ENCODINGS, dimacs, script
from ..errors import InputError, SolverError, quoted
from ..job import POLL_SECONDS, Job
from ..puzzle.problem import Problem
from .programs import Program
from .replies import decode, read_dimacs, read_smtlib

_MAX_REPLY = 256 * 2**20


def custom_program(command: str) -> Program:
    """`command` is split into words. No shell ever sees it."""
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise InputError(f"the solver command cannot be split into words: {error}") from None
    if not words:
        raise InputError("the solver command is empty")
    return Program(words)


def locate(program: Program) -> str | None:
    """Looks beside this Python too, where pip puts programs such as z3."""
    name = program.command[0]
    return shutil.which(name) or shutil.which(name, path=os.path.dirname(sys.executable))


def _kill(child: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            child.kill()
        else:
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()


def _wait(child: "subprocess.Popen[bytes]", outputs: Sequence[IO[bytes]], job: Job) -> int:
    job.child = child.pid
    try:
        while True:
            with suppress(subprocess.TimeoutExpired):
                return child.wait(POLL_SECONDS)
            job.check()
            if sum(os.fstat(file.fileno()).st_size for file in outputs) > _MAX_REPLY:
                raise SolverError("the solver prints without end")
    finally:
        job.child = None
        _kill(child)  # also after a clean exit, for whatever it left running


def run_program(program: Program, lines: Iterable[str], job: Job) -> tuple[int, str, str]:
    """The exit code, output and error output. Files, unlike pipes, never block either side."""
    name = quoted(program.command[0])
    if (path := locate(program)) is None:
        raise SolverError(f"the solver {name} is not installed; {program.install}")
    scratch = tempfile.TemporaryFile
    with scratch() as formula, scratch() as output, scratch() as errors:
        with job.timing("build_seconds"):
            for chunk in job.chunks(lines):
                job.count("formula_bytes", formula.write(chunk.encode()))
        formula.seek(0)
        with job.timing("solve_seconds"):
            try:
                child = subprocess.Popen(
                    [path, *program.command[1:]],
                    stdin=formula,
                    stdout=output,
                    stderr=errors,
                    start_new_session=True,
                )
            except OSError as error:
                raise SolverError(f"the solver {name} cannot start: {error.strerror}") from None
            code = _wait(child, (output, errors), job)
        output.seek(0)
        errors.seek(0)
        return code, output.read().decode(errors="replace"), errors.read(1000).decode("latin-1")


def solve_external(problem: Problem, encoding: str, program: Program, job: Job) -> list[int] | None:
    lines = dimacs(problem) if program.reads_dimacs else script(ENCODINGS[encoding](problem))
    code, reply, complaint = run_program(program, lines, job)
    if code < 0:
        raise SolverError(f"the solver crashed with signal {-code}")
    try:  # other exit codes say nothing: SAT solvers end with 10 or 20
        values = read_dimacs(reply, problem) if program.reads_dimacs else read_smtlib(reply)
    except SolverError as error:
        said = f" and said {quoted(complaint.strip())}" if complaint.strip() else ""
        raise SolverError(f"{error}; it ended with code {code}{said}") from None
    return None if values is None else decode(problem, values)
