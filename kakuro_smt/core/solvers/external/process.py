"""Running a solver's program within a job's limits. The formula goes to its standard input."""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import IO

from ...errors import SolverError, quoted
from ...job import POLL_SECONDS, Job
from ...system import on_windows

_MAX_OUTPUT_BYTES = 256 * 2**20


def locate(name: str) -> str | None:
    """Looks beside this Python too, where pip puts programs such as z3."""
    # On Windows, z3.exe is in the environment's `bin`, not among its scripts.
    ours = (
        sysconfig.get_path("scripts"),
        os.path.dirname(sys.executable),
        os.path.join(sys.prefix, "bin"),
    )
    return shutil.which(name) or shutil.which(name, path=os.pathsep.join(ours))


def _kill(child: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if on_windows():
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
            if sum(os.fstat(file.fileno()).st_size for file in outputs) > _MAX_OUTPUT_BYTES:
                raise SolverError("the solver prints without end")
    finally:
        job.child = None
        _kill(child)  # also after a clean exit, for whatever it left running


def run_program(
    command: Sequence[str], install: str, lines: Iterable[str], job: Job
) -> tuple[int, str, str]:
    """The exit code, output and error output. Files, unlike pipes, never block either side."""
    name = quoted(command[0])
    if (path := locate(command[0])) is None:
        raise SolverError(f"the solver {name} is not installed; {install}")
    scratch = tempfile.TemporaryFile
    with scratch() as formula, scratch() as output, scratch() as errors:
        with job.timing("build_seconds"):
            for chunk in job.chunks(lines):
                job.count("formula_bytes", formula.write(chunk.encode()))
        formula.seek(0)
        with job.timing("solve_seconds"):
            try:
                child = subprocess.Popen(
                    [path, *command[1:]],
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
        reply, complaint = (file.read().decode(errors="replace") for file in (output, errors))
        return code, reply, complaint
