"""Each run in a process of its own, under a cap on time and one on memory.

A contender has a host process that has imported its libraries and solved one tiny puzzle. Each run
is a fork of that host, so no run pays for imports, none gains from the caches of another, and a
crash costs that run only. With `reuse`, a fork goes on to the next puzzle after each answer, as a
worker of `batch` does.
"""

import gc
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

from ...core.errors import KakuroError, UndecidedError, WrongAnswerError
from ...core.job import POLL_SECONDS, Job
from ...core.system import peak_mb, resident_mb
from ...formats import READERS
from .contenders import Contender, Runner
from .results import ANSWERS

_WARM_UP = b"3 3\n0 0 x 0\n1 0 v 4\n2 0 v 3\n0 1 h 3\n0 2 h 4\n"
_GRACE_SECONDS = 0.3
"""After a cap, how long a run has to stop by itself."""
_LEAST_START_SECONDS = 2
"""A contender may take the cap to get ready, or this long if that is more."""
_LONGEST_ALARM = 2**31 - 1


class Caps(NamedTuple):
    seconds: float
    memory_mb: float


class Outcome(NamedTuple):
    status: str
    """An answer's status, or else timeout, memout, gave-up, wrong or error."""
    seconds: float = 0
    digits: Sequence[int] = ()
    stats: dict[str, float] | None = None
    peak_mb: float = 0
    message: str = ""


def _failure(error: Exception) -> Outcome:
    if isinstance(error, MemoryError):
        return Outcome("memout")
    if isinstance(error, UndecidedError):
        return Outcome("timeout" if "time limit" in str(error) else "gave-up")
    status = "wrong" if isinstance(error, WrongAnswerError) else "error"
    return Outcome(status, message=str(error) if isinstance(error, KakuroError) else repr(error))


def _attempt(run: Runner, text: bytes, seconds: float) -> Outcome:
    job = Job(seconds)
    try:
        status, digits = run(text, job)
        outcome = Outcome(status, digits=digits)
    except Exception as error:
        outcome = _failure(error)
    return outcome._replace(seconds=job.seconds, stats=job.stats, peak_mb=peak_mb())


def _work(start: Callable[[], Runner], seconds: float, pipe: Connection) -> None:
    """The life of a fork."""
    _die_after(seconds)
    try:
        run = start()
    except Exception as error:
        pipe.send(_failure(error))
        return
    reply = Outcome("ready")
    while True:
        signal.alarm(0)
        pipe.send(reply)
        text = pipe.recv()
        _die_after(seconds)
        reply = _attempt(run, text, seconds)


def _die_after(seconds: float) -> None:
    """The host stops a run at its cap. This stops it soon after, should the host be killed."""
    signal.alarm(min(int(seconds) + 2 * _LEAST_START_SECONDS, _LONGEST_ALARM))


class _Fork:
    def __init__(self, start: Callable[[], Runner], caps: Caps) -> None:
        self._caps = caps
        self._pipe, theirs = multiprocessing.Pipe()
        self._pid = os.fork()
        if not self._pid:
            try:
                os.setsid()  # so that whatever it starts can be stopped with it
                self._pipe.close()
                _work(start, caps.seconds, theirs)
            finally:
                os._exit(0)
        theirs.close()

    def ready(self) -> Outcome:
        return self._reply(max(self._caps.seconds, _LEAST_START_SECONDS))

    def run(self, text: bytes) -> Outcome:
        with suppress(OSError):  # if it has died, the reply says so
            self._pipe.send(text)
        return self._reply(self._caps.seconds)

    def _reply(self, seconds: float) -> Outcome:
        began, held = time.perf_counter(), 0.0
        outcome = None
        while outcome is None:
            outcome = self._received()
            held, waited = max(held, resident_mb(self._pid)), time.perf_counter() - began
            if outcome is None and (
                held > self._caps.memory_mb or waited > seconds + _GRACE_SECONDS
            ):
                outcome = Outcome("timeout", waited)
        outcome = outcome._replace(peak_mb=max(held, outcome.peak_mb))
        if outcome.peak_mb > self._caps.memory_mb:
            return outcome._replace(status="memout", digits=())
        if outcome.status in ANSWERS and outcome.seconds > seconds:
            return outcome._replace(status="timeout", digits=())
        return outcome

    def _received(self) -> Outcome | None:
        try:
            return self._pipe.recv() if self._pipe.poll(5 * POLL_SECONDS) else None
        except (EOFError, OSError):
            return Outcome("error", message="its process ended without an answer")

    def close(self) -> None:
        os.kill(self._pid, signal.SIGTERM)  # unwinds, which stops an external solver
        self._pipe.poll(_GRACE_SECONDS)
        with suppress(OSError):
            os.killpg(self._pid, signal.SIGKILL)
        os.kill(self._pid, signal.SIGKILL)
        os.waitpid(self._pid, 0)
        self._pipe.close()


def _withdraw() -> None:
    """Leaves the terminal to the table, and takes one core: the same one for every contender."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def _serve(contender: Contender, caps: Caps, reuse: bool, pipe: Connection) -> None:
    """The life of a host. It replies only once the next fork is idle, so no two work at once."""
    _withdraw()
    list(READERS.values())  # a run is not to pay for importing its reader
    with suppress(Exception):  # a fault here shows in every run
        (contender.stand_in or contender.start)()(_WARM_UP, Job())
    gc.freeze()  # or a collection in a fork would copy every page of the host
    reply = Outcome("ready")
    while True:
        with closing(_Fork(contender.start, caps)) as fork:
            ready = fork.ready()
            while ready.status == "ready":
                pipe.send(reply)
                reply = fork.run(pipe.recv())
                if not (reuse and reply.status in ANSWERS):
                    break
        if ready.status != "ready":  # that failure is the outcome of the next run
            pipe.send(reply)
            pipe.recv()
            reply = ready


class Host:
    def __init__(self, contender: Contender, caps: Caps, reuse: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(contender, caps, reuse, theirs))
        on_ctrl_c = signal.signal(signal.SIGINT, signal.SIG_IGN)  # inherited: only we stop a host
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, on_ctrl_c)
        theirs.close()

    def wait_until_ready(self) -> None:
        self._pipe.recv()

    def run(self, text: bytes) -> Outcome:
        self._pipe.send(text)
        outcome: Outcome = self._pipe.recv()
        return outcome

    def close(self) -> None:
        self._process.terminate()
        self._pipe.close()
        self._process.join()
