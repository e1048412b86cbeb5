"""These contenders are separate programs, which stay running from puzzle to puzzle."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from kakuro_smt.core.errors import SolverError

ROOT = Path(__file__).parent.parent.parent
BUILT = ROOT / "benchmarks/__pycache__"
"""A peer is compiled into this folder, which Git ignores."""
USUAL_ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
"""In this environment Python caches its compiled modules, as it does for a user."""


class LineServer:
    """A server is a program that answers each line with a line.

    It ends when its input is closed, or when a run reaches its time limit.
    """

    def __init__(self, command: Sequence[str | Path]) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)

    def ask(self, line: str) -> list[str]:
        """Sends a line, and returns the words of the reply."""
        assert self._process.stdin and self._process.stdout
        print(line, file=self._process.stdin, flush=True)
        if not (words := self._process.stdout.readline().split()):
            raise SolverError("the peer ended without an answer")
        return list(words)

    def __del__(self) -> None:
        self._process.kill()
        self._process.communicate()
