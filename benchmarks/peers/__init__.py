"""Contenders that are programs of their own, and stay running from puzzle to puzzle."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from kakuro_smt.core.errors import SolverError

ROOT = Path(__file__).parent.parent.parent
BUILT = ROOT / "benchmarks/__pycache__"
"""Where a peer is compiled. Git ignores it."""
USUAL_ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
"""A user's Python keeps its compiled modules."""


class Server:
    """Answers each line with a line. It ends when its input does, or with a run at its cap."""

    def __init__(self, command: Sequence[str | Path]) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)

    def ask(self, line: str) -> list[str]:
        """The words of the reply."""
        assert self._process.stdin and self._process.stdout
        print(line, file=self._process.stdin, flush=True)
        if not (words := self._process.stdout.readline().split()):
            raise SolverError("the peer ended without an answer")
        return list(words)

    def __del__(self) -> None:
        self._process.kill()
        self._process.communicate()
