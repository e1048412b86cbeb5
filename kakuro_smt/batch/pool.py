"""This module runs tasks in worker processes on this machine.

Our own pool knows which task each worker holds. So a worker that dies costs only that task, where
the standard library's pool would fail all of them.
"""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from multiprocessing.connection import Connection, wait
from typing import Any, Protocol, cast

from ..common.system import on_windows
from ..common.workers import EXIT_SECONDS, Handler, R, T, Worker, WorkerDiedError

_MAX_WAITING_REPLIES = 256
"""At most this many replies wait for a slow task that comes before them."""
_MAX_KEPT_SHARE = 0.75
"""A worker that keeps more of the memory limit than this after a task is replaced."""
_MAX_WORKERS_ON_WINDOWS = 61
"""Before Python 3.13, `wait` on Windows can watch no more pipes than this."""


class Executor(Protocol):
    """An executor runs tasks on workers. It is either a local pool or a Dask cluster."""

    def map(
        self, work: Callable[[T], R], tasks: Iterable[T], lost: Callable[[T], R]
    ) -> Iterator[R]:
        """Yields `work(task)` for each task in order, or `lost(task)` if its worker died.

        Only a bounded number of tasks are read ahead, so memory does not grow with their number.
        """

    def close(self) -> None: ...


def _start() -> Handler[tuple[Callable[[T], R], T], R]:
    """Returns what a worker does with each request: it calls the function on the task."""

    def handle(request: tuple[Callable[[T], R], T], *_: object) -> R:
        work, task = request
        return work(task)

    return handle


class Pool:
    """A pool starts up to `size` workers as it needs them, and gives each one task at a time."""

    def __init__(self, size: int, memory: float | None = None, may_fork: bool = True) -> None:
        is_limited = on_windows() and sys.version_info < (3, 13)
        self._size = min(size, _MAX_WORKERS_ON_WINDOWS) if is_limited else size
        self._fork = may_fork and sys.platform == "linux"  # On macOS, a fork is not safe.
        self._max_kept_mb = None if memory is None else _MAX_KEPT_SHARE * memory
        self._workers: list[Worker[Any, Any]] = []
        self._idle: list[Worker[Any, Any]] = []

    def map(
        self, work: Callable[[T], R], tasks: Iterable[T], lost: Callable[[T], R]
    ) -> Iterator[R]:
        unsent = enumerate(tasks)
        busy: dict[Connection, tuple[Worker[Any, R], int, T]] = {}
        replies: dict[int, R] = {}
        next_index = 0
        while True:
            while len(busy) < self._size and len(replies) < _MAX_WAITING_REPLIES:
                if (numbered := next(unsent, None)) is None:
                    break
                index, task = numbered
                worker = self._idle.pop() if self._idle else self._new_worker()
                worker.send((work, task))
                busy[worker.pipe] = worker, index, task
            if next_index in replies:
                yield replies.pop(next_index)
                next_index += 1
                continue
            if not busy:
                return
            for pipe in wait(list(busy)):
                worker, index, task = busy.pop(cast(Connection, pipe))
                try:
                    replies[index] = worker.receive()
                except WorkerDiedError:
                    replies[index] = lost(task)
                self._idle.append(worker)

    def _new_worker(self) -> Worker[Any, Any]:
        """Starts a worker. Calls of `map` may be nested, and each may use `size` workers."""
        self._workers.append(Worker(_start, fork=self._fork, max_kept_mb=self._max_kept_mb))
        return self._workers[-1]

    def close(self) -> None:
        for worker in self._workers:
            worker.terminate()
        deadline = time.monotonic() + EXIT_SECONDS
        for worker in self._workers:
            worker.close(max(0, deadline - time.monotonic()))
