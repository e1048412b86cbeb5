"""Workers on a Dask cluster. Each needs kakuro-smt installed, but no access to the files."""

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

from ..core.errors import InputError, SolverError, printable
from .pool import Pool
from .workers import Reply, Task

try:
    import distributed
except ImportError:
    raise InputError(
        "--scheduler needs the dask extra; install it with: pip install 'dask[distributed]'"
    ) from None

_CONNECT_SECONDS = 10
_PATIENCE_SECONDS = 60
"""How long the cluster may be without any worker."""


@cache
def _child_of(thread: int, memory: float) -> Pool:
    """Under a memory limit, each thread of a Dask worker hands its tasks to a process of its own.

    That process can be replaced when a puzzle has swollen it. The worker cannot.
    """
    multiprocessing.current_process().daemon = False  # or it could have no child
    return Pool(1, memory, may_fork=False)


def _run_once(
    mark: str,
    work: Callable[[Task], Reply],
    lost: Callable[[Task], Reply],
    tasks: list[Task],
    memory: float | None,
) -> list[Reply] | None:
    """None if an earlier start never finished. Left alone, Dask lets a task kill four workers."""
    started = distributed.Event(mark)
    if started.is_set():
        return None
    started.set()
    if memory is None:
        replies = [work(task) for task in tasks]
    else:
        replies = list(_child_of(threading.get_ident(), memory).map(work, tasks, lost))
    started.clear()
    return replies


class Cluster:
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

    def _submit(
        self, work: Callable[[Task], Reply], lost: Callable[[Task], Reply], tasks: list[Task]
    ) -> Any:
        mark = f"kakuro-smt-{uuid.uuid4().hex}"
        return self._client.submit(
            partial(_run_once, mark, work, lost, tasks, self._memory), key=mark
        )

    def _result(self, future: Any) -> Any:
        """The replies, or None if a worker died on them."""
        staffed = time.monotonic()
        while True:
            try:
                replies = future.result(timeout=2)
                future.release()  # or Dask would compute it again when its worker dies
                return replies
            except distributed.KilledWorker:
                return None
            except distributed.TimeoutError:
                if self._count_threads():
                    staffed = time.monotonic()
                elif time.monotonic() - staffed > _PATIENCE_SECONDS:
                    raise SolverError(f"{self._name} has no workers") from None

    def _count_threads(self) -> int:
        self._threads = sum(self._client.nthreads().values())
        return self._threads

    def _replies(
        self, work: Callable[[Task], Reply], tasks: Iterator[Task], lost: Callable[[Task], Reply]
    ) -> Iterator[Reply]:
        pending: deque[tuple[list[Task], Any]] = deque()
        self._count_threads()
        while True:
            while len(pending) < 4 * self._threads + 4 and (chunk := [*islice(tasks, self._chunk)]):
                pending.append((chunk, self._submit(work, lost, chunk)))
            if not pending:
                return
            chunk, future = pending.popleft()
            if (replies := self._result(future)) is not None:
                yield from replies
                continue
            for task in chunk:  # once more, singly, so that only the task at fault is lost
                yield from self._result(self._submit(work, lost, [task])) or [lost(task)]

    def map(
        self, work: Callable[[Task], Reply], tasks: Iterable[Task], lost: Callable[[Task], Reply]
    ) -> Iterator[Reply]:
        try:
            yield from self._replies(work, iter(tasks), lost)
        except SolverError:
            raise
        except Exception as error:  # Dask passes on whatever failed, from any of its processes
            cause = printable(f"{type(error).__name__}: {error}"[:200])
            raise SolverError(
                f"{self._name} failed ({cause}); is it up, with kakuro-smt on all its machines?"
            ) from None

    def close(self) -> None:
        self._client.close(timeout=0.5)
