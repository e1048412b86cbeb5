"""One worker process, and both ends of the pipe to it.

The server sends a Call, and perhaps a _STOP after it. The worker sends Progress, then the Reply.
A library's pool would not do: it can neither pass on progress nor ask a job to stop, and killing
a worker at each keystroke would cost more than the answers do.
"""

import multiprocessing
import os
import signal
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection

from ..commands import COMMANDS, command_named
from ..core.errors import SolverError, UndecidedError
from ..core.job import POLL_SECONDS, Listener, Progress
from ..core.solvers.z3.engine import z3py
from ..core.system import resident_mb
from .calls import Call, Reply, failure, reply_to

_STOP = "stop"
_GRACE_SECONDS = 2.0
"""A job that takes longer than this to heed a stop is killed with its process."""
_REPORT_SECONDS = 0.1


class Worker:
    """The server's end."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # the server has threads, so no fork
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def run(self, call: Call, cancel: threading.Event, progress: Listener) -> Reply:
        try:
            self._pipe.send(call)
            reply, spent = self._outcome(call, cancel, progress)
        except (EOFError, OSError):
            reply, spent = failure(call, SolverError("the worker process died; try again")), True
        if spent:
            self.kill()
        return reply

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _outcome(
        self, call: Call, cancel: threading.Event, progress: Listener
    ) -> tuple[Reply, bool]:
        deadline = time.monotonic() + call.limits.timeout + _GRACE_SECONDS
        stopping = False
        while time.monotonic() < deadline:
            if cancel.is_set() and not stopping:
                self._pipe.send(_STOP)
                stopping, deadline = True, time.monotonic() + _GRACE_SECONDS
            if self._pipe.poll(POLL_SECONDS):
                message = self._pipe.recv()
                if not isinstance(message, Progress):
                    reply, spent = message
                    return reply, spent
                progress(message)
        cause = "the job was cancelled" if stopping else "the time limit was reached"
        return failure(call, UndecidedError(cause)), True


def _serve(pipe: Connection) -> None:
    """The worker's end. The job has its own thread, so this one hears a stop, or the pipe's end."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    _warm_up()
    cancel, job = threading.Event(), None
    with suppress(EOFError, OSError):
        while True:
            if (message := pipe.recv()) == _STOP:
                cancel.set()
            else:
                cancel = threading.Event()
                job = threading.Thread(target=_answer, args=(pipe, message, cancel))
                job.start()
    cancel.set()  # the server has gone; this stops an external solver too
    if job:
        job.join(_GRACE_SECONDS)
    os._exit(0)


def _warm_up() -> None:
    for name in COMMANDS:
        command_named(name)
    with suppress(SolverError):  # the first request that needs Z3 will say that it is missing
        z3py().Context()


def _answer(pipe: Connection, call: Call, cancel: threading.Event) -> None:
    sending = threading.Lock()
    last_report = time.monotonic()

    def send(message: object) -> None:
        with sending, suppress(OSError):
            pipe.send(message)

    def report(progress: Progress) -> None:
        nonlocal last_report
        if not progress.done or time.monotonic() > last_report + _REPORT_SECONDS:
            last_report = time.monotonic()
            send(progress)

    before = set(threading.enumerate())
    reply = reply_to(call, cancel, report)
    started = set(threading.enumerate()) - before
    for thread in started:
        thread.join(POLL_SECONDS)
    # A thread that did not stop, or memory that was not given back, would burden the next job.
    spent = any(t.is_alive() for t in started) or resident_mb() > call.limits.memory / 2
    send((reply, spent))
