"""What one piece of work may spend, what it has spent, and how far it has come."""

import mmap
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from .errors import InputError, KakuroError, UndecidedError

Progress = Callable[[int, int], None]
"""Is told how much of how much is done."""

POLL_SECONDS = 0.01


def peak_mb() -> float:
    """The most memory that this process, or a child that has ended, has held; 0 if unknown."""
    if sys.platform == "win32":
        return 0
    from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage

    peak = max(getrusage(who).ru_maxrss for who in (RUSAGE_SELF, RUSAGE_CHILDREN))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def resident_mb(pid: int | None = None) -> float:
    """The memory that this process holds, or another with its children; 0 if unknown."""
    try:
        with open(f"/proc/{pid or 'self'}/statm") as file:
            held = int(file.read().split()[1]) * mmap.PAGESIZE / 2**20
    except OSError:
        return 0 if pid else peak_mb()
    try:
        with open(f"/proc/{pid}/task/{pid}/children") as file:
            return held + sum(resident_mb(int(child)) for child in file.read().split())
    except OSError:
        return held


class Job:
    """Long loops call `check`, which raises UndecidedError once a limit is passed."""

    def __init__(
        self,
        timeout: float | None = None,
        memory: float | None = None,
        progress: Progress | None = None,
    ) -> None:
        for name, limit in (("timeout", timeout), ("memory", memory)):
            if limit is not None and not limit >= 0:
                raise InputError(f"the {name} must not be negative")
        self.timeout, self.memory = timeout, memory
        self.progress: Progress = progress or (lambda done, total: None)
        self.stats: dict[str, float] = {}
        self.child: int | None = None
        """An external solver whose memory counts too."""
        self._start = self._next_weighing = time.perf_counter()

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._start

    @property
    def time_left(self) -> float | None:
        return None if self.timeout is None else max(0.0, self.timeout - self.seconds)

    def check(self) -> None:
        if self.timeout is not None and self.seconds >= self.timeout:
            raise UndecidedError("the time limit was reached")
        if self.memory is not None and time.perf_counter() >= self._next_weighing:
            if resident_mb() + (resident_mb(self.child) if self.child else 0) > self.memory:
                raise UndecidedError(f"the memory limit of {self.memory:g} MB was reached")
            self._next_weighing = time.perf_counter() + POLL_SECONDS / 2

    def lift_limits(self) -> None:
        """For reporting what was found before a limit was reached."""
        self.timeout = self.memory = None

    def count(self, name: str, amount: float = 1) -> None:
        self.stats[name] = self.stats.get(name, 0) + amount

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        start = time.perf_counter()
        try:
            yield
        finally:
            self.count(name, time.perf_counter() - start)

    def chunks(self, lines: Iterable[str], characters: int = 1 << 17) -> Iterator[str]:
        """`lines` joined into pieces small enough for a limit to be noticed between them."""
        piece: list[str] = []
        size = 0
        for line in lines:
            piece.append(line)
            size += len(line)
            if size >= characters:
                self.check()
                yield "\n".join(piece) + "\n"
                piece, size = [], 0
        if piece:
            yield "\n".join(piece) + "\n"

    @contextmanager
    def enforced(self) -> Iterator[None]:
        """Checks the limits from a timer signal too, which also reaches code that is blocked.

        This takes over SIGALRM, so it is for a process of our own and not for the library.
        """
        limited = self.timeout is not None or self.memory is not None
        on_main = threading.current_thread() is threading.main_thread()
        if not (limited and on_main and hasattr(signal, "setitimer")):
            yield
            return

        def alarm(*_: object) -> None:
            self.check()  # once this raises, no timer is left to disturb the clean-up
            signal.setitimer(signal.ITIMER_REAL, POLL_SECONDS)

        previous = signal.signal(signal.SIGALRM, alarm)
        try:
            signal.setitimer(signal.ITIMER_REAL, POLL_SECONDS)
            yield
        except KakuroError:
            raise
        except Exception:
            self.check()  # ctypes wraps an exception that is raised while it converts arguments
            raise
        finally:
            signal.signal(signal.SIGALRM, signal.SIG_IGN)
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, previous)
