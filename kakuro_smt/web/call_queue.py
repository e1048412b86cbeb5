"""This module keeps the requests waiting until one of a few worker processes is free."""

import asyncio
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from queue import LifoQueue

from ..common.workers import Worker, WorkerDiedError
from ..core.errors import KakuroError, SolverError
from ..core.job import Progress
from .calls import Call, Limits, Reply, failure_reply
from .worker import warm_up

MAX_CALLS = 16
"""This many calls may be under way at once, whether they are arriving, waiting or running."""
MAX_HELD_BYTES = 128 * 2**20
"""Their bodies may have this many bytes in all, which fits the largest picture and some texts."""
_WORKERS = 4
_STARTED_EARLY = 2
"""This many workers start with the server. The others start when they are first needed."""
_GRACE_SECONDS = 2.0
"""A cancelled worker gets this long to stop. Typing cancels often, and a new process is slow."""
_MAX_KEPT_SHARE = 0.5
"""A worker is replaced if, after a call, it still holds this share of the memory limit."""


class PendingCall:
    """A pending call is waiting or running. The page asks for its progress by its `label`."""

    def __init__(self, call: Call, label: str | None) -> None:
        self.call, self.label = call, label
        self.cancel = threading.Event()
        self.progress = Progress("queue", 0, 0)

    def report(self, progress: Progress) -> None:
        self.progress = progress


class CallQueue:
    """The queue limits how many calls are under way, and gives each one to an idle worker."""

    def __init__(self, limits: Limits) -> None:
        self.pending: set[PendingCall] = set()
        self._sizes: list[int] = []
        self._threads = ThreadPoolExecutor(_WORKERS)
        self._workers = [
            Worker(warm_up, max_kept_mb=_MAX_KEPT_SHARE * limits.memory, grace=_GRACE_SECONDS)
            for _ in range(_WORKERS)
        ]
        # The worker that was used last is used next, since its caches hold the current board.
        self._idle: LifoQueue[Worker[Call, Reply]] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        for worker in self._workers[-_STARTED_EARLY:]:
            worker.start()

    @contextmanager
    def place_for(self, size: int) -> Iterator[bool]:
        """Holds a place for a call whose body is yet to be read. It yields whether there is one."""
        if len(self._sizes) >= MAX_CALLS or sum(self._sizes) + size > MAX_HELD_BYTES:
            yield False
            return
        self._sizes.append(size)
        try:
            yield True
        finally:
            self._sizes.remove(size)

    def submit(self, pending: PendingCall) -> asyncio.Future[Reply]:
        """Queues a call. Cancelling the future stops the job, or takes it off the queue."""

        def release(_: object) -> None:
            pending.cancel.set()
            self.pending.remove(pending)

        self.pending.add(pending)
        future = asyncio.wrap_future(self._threads.submit(self._run, pending))
        future.add_done_callback(release)
        return future

    def cancel_all(self) -> None:
        for pending in self.pending:
            pending.cancel.set()

    def _run(self, pending: PendingCall) -> Reply:
        call, worker = pending.call, self._idle.get()
        pending.report(Progress(call.name, 0, 0))
        try:
            timeout = call.limits.timeout
            return worker.run(call, timeout, cancel=pending.cancel, progress=pending.report)
        except WorkerDiedError as error:
            return failure_reply(call, SolverError(f"{error}; try again"))
        except KakuroError as error:
            return failure_reply(call, error)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        self.cancel_all()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.close(0)  # Each one is idle by now.
