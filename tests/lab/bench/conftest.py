import sys

import pytest

from kakuro_smt.cli import main
from kakuro_smt.lab.bench.results import read_csv


@pytest.fixture
def bench(tmp_path, monkeypatch):
    """Runs the command without the `bench` extra, and gives its exit code and rows."""
    monkeypatch.chdir(tmp_path)
    for library in ("matplotlib", "ortools"):
        monkeypatch.setitem(sys.modules, library, None)
    csv = tmp_path / "benchmark-output/runs.csv"
    return lambda *words: (main(["bench", *map(str, words)]), csv.exists() and read_csv(csv))
