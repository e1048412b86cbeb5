"""A process pool that knows which task each worker holds.

The standard pools do not: when one worker dies, they break or wait for ever. Nor can they
retire a worker for what its last task left behind.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any, cast

from ..core.system import on_linux, resident_mb
from .workers import Reply, Task

_AHEAD = 256
"""How many replies may wait for a slow task before them."""


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    wait([parent.sentinel])
    os.kill(os.getpid(), signal.SIGTERM)


def _serve(pipe: Connection, memory: float | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # unwinds, which stops an external solver
    threading.Thread(target=_end_with_parent, daemon=True).start()
    sys.stdout = sys.stderr  # what a plug-in prints is no record
    threads = threading.active_count()
    with suppress(EOFError, OSError):
        while True:
            work, task = pipe.recv()
            reply = work(task)
            # Freed memory stays with the process, and would count against the next task.
            swollen = memory is not None and resident_mb() > 0.75 * memory
            left_behind = threading.active_count() > threads  # work that would not stop
            pipe.send((reply, swollen or left_behind))


class Pool:
    def __init__(self, size: int, memory: float | None = None, may_fork: bool = True) -> None:
        self._context: Any = multiprocessing.get_context(
            "fork" if may_fork and on_linux() else "spawn"
        )
        self._size, self._memory = size, memory
        self._processes: dict[Connection, Any] = {}
        self._idle: list[Connection] = []

    def _start(self) -> Connection:
        ours, theirs = self._context.Pipe()
        process = self._context.Process(target=_serve, args=(theirs, self._memory), daemon=True)
        process.start()
        theirs.close()
        self._processes[ours] = process
        return cast(Connection, ours)

    def _stop(self, pipes: list[Connection]) -> None:
        for pipe in pipes:
            self._processes[pipe].terminate()
        for pipe in pipes:
            process = self._processes.pop(pipe)
            process.join(0.4 / len(pipes))
            process.kill()
            process.join()
            pipe.close()

    def _give(self, message: object) -> Connection:
        while self._idle:
            try:
                (pipe := self._idle.pop()).send(message)
                return pipe
            except OSError:  # it died between two tasks, which costs neither
                self._stop([pipe])
        pipe = self._start()
        with suppress(OSError):
            pipe.send(message)
        return pipe

    def map(
        self, work: Callable[[Task], Reply], tasks: Iterable[Task], lost: Callable[[Task], Reply]
    ) -> Iterator[Reply]:
        waiting = enumerate(tasks)
        busy: dict[Connection, tuple[int, Task]] = {}
        replies: dict[int, Reply] = {}
        due = 0
        while True:
            while len(busy) < self._size and len(replies) < _AHEAD and (new := next(waiting, None)):
                busy[self._give((work, new[1]))] = new
            if due in replies:
                yield replies.pop(due)
                due += 1
                continue
            if not busy:
                return
            for pipe in cast(list[Connection], wait(list(busy))):
                index, task = busy.pop(pipe)
                try:
                    replies[index], spent = pipe.recv()
                except (EOFError, OSError):
                    replies[index], spent = lost(task), True
                if spent:
                    self._stop([pipe])
                else:
                    self._idle.append(pipe)

    def close(self) -> None:
        self._stop(list(self._processes))
