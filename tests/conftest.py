import io
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import kakuro_smt as ks
from kakuro_smt.cli import main

from .support import EXAMPLES, graded, needs

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("KAKURO_EXAMPLES", 60)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capfd, monkeypatch, tmp_path):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*words, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        code = main([str(word) for word in words])
        return Ran(code, *capfd.readouterr())

    return run


@pytest.fixture
def corpus():
    folder = os.environ.get("KAKURO_CORPUS")
    needs(folder, "the puzzle corpus (KAKURO_CORPUS)")
    return Path(folder).resolve()


@pytest.fixture
def folder(tmp_path):
    """Forty puzzles, named so that their order shows."""
    path = tmp_path / "puzzles"
    path.mkdir()
    for number in range(40):
        example = "kenken.txt" if number % 2 else "6x6.txt"
        (path / f"p{number}.txt").write_bytes((EXAMPLES / example).read_bytes())
    return path


@pytest.fixture(scope="module")
def made():
    """Three generated puzzles of each level: twelve Kakuro, then twelve KenKen."""
    return [ks.loads(row["puzzle"]) for row in graded()]
