"""The last release as a contender, unpacked from this repository's history."""

import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from kakuro_smt.core.job import Job
from kakuro_smt.lab.bench.contenders import Claim, Runner

from . import BUILT, ROOT, Server

COMMIT = "068719d"
FOLDER = BUILT / f"release-{COMMIT}"

_SERVE = """
import sys
sys.path.insert(0, sys.argv[1])
import kakuro_smt
for line in sys.stdin:
    result = kakuro_smt.solve(kakuro_smt.loads(bytes.fromhex(line)))
    print(result.status, *(digit for _, _, digit in result.cells), flush=True)
"""


def version() -> str | None:
    """None without git, or in a copy without the history."""
    if not FOLDER.exists():
        BUILT.mkdir(exist_ok=True)
        with suppress(OSError, subprocess.CalledProcessError):
            _unpack()
    return f"release {COMMIT}" if FOLDER.exists() else None


def _unpack() -> None:
    with tempfile.TemporaryDirectory(dir=BUILT) as scratch:
        archive, unpacked = Path(scratch, "release.zip"), Path(scratch, "release")
        code = ["kakuro_smt", "encoders", "kakuro_smt.py"]
        command = ["git", "archive", "-o", str(archive), COMMIT, *code]
        subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
        shutil.unpack_archive(archive, unpacked)
        unpacked.rename(FOLDER)


def start() -> Runner:
    server = Server([sys.executable, "-c", _SERVE, FOLDER])

    def run(text: bytes, _: Job) -> Claim:
        status, *digits = server.ask(text.hex())
        return status, list(map(int, digits))

    run((ROOT / "examples/6x6.txt").read_bytes(), Job())  # its imports are not timed either
    return run
