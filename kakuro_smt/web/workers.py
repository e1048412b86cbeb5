"""A few workers, and a short queue of the requests that wait for them."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from queue import LifoQueue

from ..core.job import Progress
from .calls import Call, Reply
from .worker import Worker

WORKERS = 4
QUEUE = 16
"""The requests that may be under way at once, running or waiting."""
_READY = 2
"""Workers that start with the server. The others start when they are first needed."""


class Task:
    def __init__(self, call: Call, label: str | None) -> None:
        self.call, self.label = call, label
        self.cancel = threading.Event()
        self.progress = Progress("queue", 0, 0)

    def report(self, progress: Progress) -> None:
        self.progress = progress


class Workers:
    def __init__(self) -> None:
        self.tasks: set[Task] = set()
        self._threads = ThreadPoolExecutor(WORKERS)
        self._idle: LifoQueue[Worker | None] = LifoQueue()  # the last one used is the warmest
        for left in range(WORKERS, 0, -1):
            self._idle.put(Worker() if left <= _READY else None)

    def is_full(self) -> bool:
        return len(self.tasks) >= QUEUE

    def submit(self, task: Task) -> asyncio.Future[Reply]:
        """Cancelling the future stops the job, or takes it out of the queue."""

        def release(_: object) -> None:
            task.cancel.set()
            self.tasks.remove(task)

        self.tasks.add(task)
        future = asyncio.wrap_future(self._threads.submit(self._run, task))
        future.add_done_callback(release)
        return future

    def cancel_all(self) -> None:
        for task in self.tasks:
            task.cancel.set()

    def _run(self, task: Task) -> Reply:
        worker = self._idle.get()
        try:
            if worker is None or not worker.is_alive():
                worker = Worker()
            task.report(Progress(task.call.name, 0, 0))
            return worker.run(task.call, task.cancel, task.report)
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        self.cancel_all()
        self._threads.shutdown(cancel_futures=True)
        while not self._idle.empty():
            if worker := self._idle.get():
                worker.kill()
