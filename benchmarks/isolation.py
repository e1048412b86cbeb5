"""Each run in a process of its own, under a cap on time and one on memory.

A contender has a host process that has imported its libraries and solved one tiny puzzle. Each run
is a fork of that host, so no run pays for imports, and none gains from the caches of another.
With `reuse`, a fork goes on to the next puzzle after each solved one, as a worker of `batch` does.
"""

import gc
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

from kakuro_smt.errors import UndecidedError
from kakuro_smt.formats import read_puzzle
from kakuro_smt.job import Job
from kakuro_smt.system import peak_mb, resident_mb

from .contenders import CONTENDERS

_WARM_UP = b"3 3\n0 0 x 0\n1 0 v 4\n2 0 v 3\n0 1 h 3\n0 2 h 4\n"
_GRACE_SECONDS = 0.3
"""After a cap, how long a run has to stop by itself."""


class Caps(NamedTuple):
    seconds: float
    memory_mb: float


class Outcome(NamedTuple):
    status: str
    """An answer's status, or else timeout, memout, gave-up or error."""
    seconds: float
    digits: Sequence[int] = ()
    stats: dict[str, float] | None = None
    peak_mb: float = 0


def _attempt(name: str, text: bytes, caps: Caps) -> Outcome:
    job = Job(caps.seconds)
    try:
        status, digits = CONTENDERS[name].answer(read_puzzle(text), job)
    except UndecidedError as error:
        status, digits = "timeout" if "time limit" in str(error) else "gave-up", []
    except Exception as error:
        print(f"{name}: {error}", file=sys.stderr)
        status, digits = "error", []
    return Outcome(status, job.seconds, digits, job.stats)


class _Fork:
    def __init__(self, name: str) -> None:
        self._pipe, theirs = multiprocessing.Pipe()
        self._pid = os.fork()
        if not self._pid:
            try:
                self._pipe.close()
                while True:
                    theirs.send(_attempt(name, *theirs.recv())._replace(peak_mb=peak_mb()))
            finally:
                os._exit(0)
        theirs.close()

    def run(self, text: bytes, caps: Caps) -> Outcome:
        start, held = time.perf_counter(), 0.0
        self._pipe.send((text, caps))
        while not self._pipe.poll(0.05):
            held, seconds = max(held, resident_mb(self._pid)), time.perf_counter() - start
            if held > caps.memory_mb or seconds > caps.seconds + _GRACE_SECONDS:
                return Outcome(
                    "memout" if held > caps.memory_mb else "timeout", seconds, peak_mb=held
                )
        try:
            outcome: Outcome = self._pipe.recv()
        except EOFError:
            return Outcome("error", time.perf_counter() - start, peak_mb=held)
        if outcome.peak_mb > caps.memory_mb:
            return outcome._replace(status="memout", digits=())
        late = outcome.seconds > caps.seconds
        return outcome._replace(status="timeout", digits=()) if late else outcome

    def close(self) -> None:
        os.kill(self._pid, signal.SIGTERM)  # unwinds, which stops an external solver
        self._pipe.poll(_GRACE_SECONDS)
        os.kill(self._pid, signal.SIGKILL)
        os.waitpid(self._pid, 0)
        self._pipe.close()


def _serve(name: str, reuse: bool, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    sys.unraisablehook = lambda _: None  # that signal may arrive in a destructor
    if hasattr(os, "sched_setaffinity"):  # one core each, and the same one for all
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    _attempt(name, _WARM_UP, Caps(60, 0))
    gc.freeze()  # or a collection in a fork would copy every page of the host
    with suppress(EOFError, BrokenPipeError):
        reply = Outcome("ready", 0)
        while True:
            with closing(_Fork(name)) as fork:
                pipe.send(reply)  # only now, so that no clean-up competes with the next run
                while (reply := fork.run(*pipe.recv())).digits and reuse:
                    pipe.send(reply)


class Host:
    def __init__(self, name: str, reuse: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(name, reuse, theirs), daemon=True)
        self._process.start()
        theirs.close()

    def wait_until_ready(self) -> None:
        self._pipe.recv()

    def run(self, text: bytes, caps: Caps) -> Outcome:
        self._pipe.send((text, caps))
        outcome: Outcome = self._pipe.recv()
        return outcome

    def close(self) -> None:
        self._process.terminate()
        self._process.join()
