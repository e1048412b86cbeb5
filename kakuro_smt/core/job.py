"""What one piece of work may spend, what it has spent, and how far it has come.

Work stops itself: its loops call `Job.check`, which raises at a limit. So the exception always
starts in our own code, and can never pass for an answer. Code that cannot call `check`, such as
Z3 or a read that blocks, runs under `Job.watch`.
"""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from .errors import InputError, UndecidedError
from .system import has_threads

T = TypeVar("T")

POLL_SECONDS = 0.01
_MEMORY_POLL_SECONDS = 0.005
_CHUNK_LINES = 1000


class Progress(NamedTuple):
    """In this `stage`, `done` of `total` things are done. A total of 0 is not known."""

    stage: str
    done: int
    total: int


Listener = Callable[[Progress], object]


def nothing() -> None:
    """The default wherever a function is to be called now and then."""


class Job:
    def __init__(
        self,
        timeout: float | None = None,
        memory: float | None = None,
        cancel: threading.Event | None = None,
        progress: Listener | None = None,
    ) -> None:
        for name, limit in (("timeout", timeout), ("memory", memory)):
            if limit is not None and not limit >= 0:
                raise InputError(f"the {name} must not be negative")
        if cancel is not None and not hasattr(cancel, "is_set"):
            raise InputError("cancel must be a threading.Event")
        if progress is not None and not callable(progress):
            raise InputError("progress must be a function")
        self.timeout, self.memory = timeout, memory
        self.stats: dict[str, float] = {}
        self.child: int | None = None
        """An external solver whose memory counts too."""
        self.exempt_mb = 0.0  # held already, and so not counted against the limit
        self._cancel, self._listener = cancel, progress
        self._start = self._next_memory_check = time.perf_counter()
        self._stopped_because = ""

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._start

    @property
    def time_left(self) -> float | None:
        return None if self.timeout is None else max(0.0, self.timeout - self.seconds)

    def restart(self) -> None:
        """What has been done so far is not to count."""
        self._start, self.stats = time.perf_counter(), {}

    def check(self) -> None:
        """Raises UndecidedError once the job is cancelled or past a limit, and ever after."""
        if self._cancel is not None and self._cancel.is_set():
            self._stop("the job was cancelled")
        if self.timeout is not None and self.seconds >= self.timeout:
            self._stop("the time limit was reached")
        if self.memory is not None and time.perf_counter() >= self._next_memory_check:
            from .memory import resident_mb  # most jobs have no memory limit

            child = self.child
            if resident_mb() + (resident_mb(child) if child else 0) > self.memory + self.exempt_mb:
                self._stop(f"the memory limit of {self.memory:g} MB was reached")
            self._next_memory_check = time.perf_counter() + _MEMORY_POLL_SECONDS
        if self._stopped_because:
            raise UndecidedError(self._stopped_because)

    def _stop(self, reason: str) -> None:
        self._stopped_because = self._stopped_because or reason

    def report(self, stage: str, done: int = 0, total: int = 0) -> None:
        if self._listener is not None:
            self._listener(Progress(stage, done, total))

    def count(self, name: str, amount: float = 1) -> None:
        self.stats[name] = self.stats.get(name, 0) + amount

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        start = time.perf_counter()
        try:
            yield
        finally:
            self.count(name, time.perf_counter() - start)

    def chunks(self, lines: Iterable[str]) -> Iterator[str]:
        """`lines` joined into pieces small enough for a limit to be noticed between them."""
        unread = iter(lines)
        while piece := list(islice(unread, _CHUNK_LINES)):
            if len(piece) == _CHUNK_LINES:
                self.check()
            yield "\n".join(piece) + "\n"

    def watch(
        self,
        work: Callable[[], T],
        interrupt: Callable[[], object] = nothing,
        meanwhile: Callable[[], object] = nothing,
        grace: float = 0.6,
    ) -> T:
        """Runs `work` on a thread, while this one looks out for the limits and for Ctrl-C.

        After either, `interrupt` is called until the work ends. If that takes more than `grace`
        seconds, the thread is left behind. Where there are no threads, the work must stop itself.
        """
        if not has_threads():
            return work()
        thread = _WorkThread(work)
        try:
            thread.start()
            while not thread.done.wait(POLL_SECONDS):
                self.check()
                meanwhile()
        except UndecidedError:
            if not thread.stop_within(interrupt, grace):
                raise
        except BaseException:
            self._stop("the job was interrupted")
            thread.stop_within(interrupt, grace)
            raise
        thread.join()
        return thread.result()


class _WorkThread(threading.Thread, Generic[T]):
    def __init__(self, work: Callable[[], T]) -> None:
        super().__init__(daemon=True)
        self.done = threading.Event()
        self._work = work
        self._error: BaseException | None = None

    def run(self) -> None:
        try:
            self._value = self._work()
        except BaseException as error:
            self._error = error
        self.done.set()

    def stop_within(self, interrupt: Callable[[], object], seconds: float) -> bool:
        """Whether the work ends in time. An interrupt may be missed, so it is repeated."""
        deadline = time.monotonic() + seconds
        while not self.done.is_set() and time.monotonic() < deadline:
            interrupt()
            self.done.wait(POLL_SECONDS)
        return self.done.is_set()

    def result(self) -> T:
        if self._error is not None:
            raise self._error
        return self._value
