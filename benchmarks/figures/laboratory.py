"""How long an audit takes, and the marking of one submission."""

import os
import shlex
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import kakuro_smt as ks

from ..tables import markdown
from ..tools import ROOT


def _cpu_seconds(work: Callable[[], object]) -> str:
    """With those of its child processes."""
    before = os.times()
    work()
    return f"{sum(os.times()[:4]) - sum(before[:4]):.1f}"


def audit(corpus: Path) -> str:
    encoding = ROOT / "examples/encoding.py"
    ours = shlex.join([sys.executable, str(ROOT / "kakuro_smt.py")])
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "class")).mkdir()
        shutil.copy(encoding, folder)
        works: dict[str, Callable[[], object]] = {
            "`audit` of the example encoding": partial(ks.audit, encoding, "kenken"),
            "`audit` of our own program": partial(ks.audit, kind="kenken", program=ours),
            "`mark` of the example": partial(ks.mark, folder, "kenken", Path(scratch, "m"), seed=1),
        }
        body = [[name, _cpu_seconds(work)] for name, work in works.items()]
    return markdown(["KenKen", "CPU seconds"], body)


FIGURES = {"audit": audit}
