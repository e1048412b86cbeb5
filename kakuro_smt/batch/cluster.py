"""This module runs tasks on a Dask cluster.

Each worker needs kakuro-smt installed. It needs no access to the files, since a task carries its
puzzle with it.
"""

import logging
import multiprocessing
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import islice
from typing import Any

from ..common.workers import R, T
from ..core.errors import InputError, SolverError, printable
from .pool import Pool

try:
    import distributed
except ImportError:
    raise InputError(
        "--scheduler needs the dask extra; install it with: pip install 'dask[distributed]'"
    ) from None

_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 60
"""The run fails if the cluster has no worker for this long."""
_POLL_SECONDS = 2
_CLOSE_SECONDS = 0.5
_CHUNKS_PER_THREAD = 4
"""This many chunks are submitted ahead, so that no thread waits for work."""
_MAX_CAUSE_LENGTH = 200


@cache
def _pool_of(thread: int, memory: float) -> Pool:
    """Under a memory limit, each thread of a Dask worker hands its tasks to a process of its own.

    That process can be replaced when it keeps too much memory. Dask's worker cannot.
    """
    multiprocessing.current_process().daemon = False  # A daemon may not start a child.
    return Pool(1, memory, may_fork=False)


def _run_once(
    key: str,
    work: Callable[[T], R],
    lost: Callable[[T], R],
    tasks: list[T],
    memory: float | None,
) -> list[R] | None:
    """Returns the replies to a chunk of tasks, or None if the chunk has killed a worker before.

    Dask retries a task whose worker died, until it has killed four. An event on the scheduler is
    set while the chunk runs, so a retry can see that an earlier attempt never finished.
    """
    started = distributed.Event(key)
    if started.is_set():
        return None
    started.set()
    if memory is None:
        replies = [work(task) for task in tasks]
    else:
        replies = list(_pool_of(threading.get_ident(), memory).map(work, tasks, lost))
    started.clear()
    return replies


class Cluster:
    """A cluster sends tasks to a Dask scheduler, `chunk` of them at a time."""

    def __init__(self, address: str, chunk: int, memory: float | None) -> None:
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # faults are reported below
        self._name, self._chunk = f"the Dask scheduler at {printable(address)}", chunk
        try:
            self._client = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, TypeError) as error:
            raise InputError(f"cannot reach {self._name}: {printable(str(error))}") from None
        self._threads, self._memory = 1, memory

    def _submit(self, work: Callable[[T], R], lost: Callable[[T], R], tasks: list[T]) -> Any:
        key = f"kakuro-smt-{uuid.uuid4().hex}"
        return self._client.submit(
            partial(_run_once, key, work, lost, tasks, self._memory), key=key
        )

    def _result(self, future: Any) -> Any:
        """Waits for the replies to a chunk. Returns None if a worker died on it."""
        last_seen_workers = time.monotonic()
        while True:
            try:
                replies = future.result(timeout=_POLL_SECONDS)
                future.release()  # Dask would otherwise compute it again if its worker died.
                return replies
            except distributed.KilledWorker:
                return None
            except distributed.TimeoutError:
                if self._count_threads():
                    last_seen_workers = time.monotonic()
                elif time.monotonic() - last_seen_workers > _SECONDS_WITHOUT_WORKERS:
                    raise SolverError(f"{self._name} has no workers") from None

    def _count_threads(self) -> int:
        self._threads = sum(self._client.nthreads().values())
        return self._threads

    def _replies(
        self, work: Callable[[T], R], tasks: Iterator[T], lost: Callable[[T], R]
    ) -> Iterator[R]:
        pending: deque[tuple[list[T], Any]] = deque()
        self._count_threads()
        while True:
            max_pending = _CHUNKS_PER_THREAD * (self._threads + 1)
            while len(pending) < max_pending and (chunk := list(islice(tasks, self._chunk))):
                pending.append((chunk, self._submit(work, lost, chunk)))
            if not pending:
                return
            chunk, future = pending.popleft()
            if (replies := self._result(future)) is not None:
                yield from replies
                continue
            # Each task is tried once more by itself, so that only the one at fault is lost.
            for task in chunk:
                yield from self._result(self._submit(work, lost, [task])) or [lost(task)]

    def map(
        self, work: Callable[[T], R], tasks: Iterable[T], lost: Callable[[T], R]
    ) -> Iterator[R]:
        try:
            yield from self._replies(work, iter(tasks), lost)
        except SolverError:
            raise
        except Exception as error:  # Dask passes on whatever failed, from any of its processes
            cause = printable(f"{type(error).__name__}: {error}"[:_MAX_CAUSE_LENGTH])
            raise SolverError(
                f"{self._name} failed ({cause}); is it up, with kakuro-smt on all its machines?"
            ) from None

    def close(self) -> None:
        self._client.close(timeout=_CLOSE_SECONDS)
