"""Standard input, output and error, and progress on a terminal."""

import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from ..errors import InputError, printable
from ..files import naming, read_bytes
from ..formats.text import MAX_BYTES
from ..job import Progress

_BAR = 24
_CLEAR = "\r\x1b[K"
_REDRAW_SECONDS = 0.1
_QUIET_SECONDS = 1.0


def name_of(path: str) -> str:
    return "<stdin>" if path == "-" else path


def read_input(path: str) -> bytes:
    if path != "-":
        return read_bytes(path)
    with naming(name_of(path)):
        if sys.stdin is None:
            raise InputError("it is closed")
        return sys.stdin.buffer.read(MAX_BYTES + 1)


def _on_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


def to_stderr(text: str) -> None:
    with suppress(OSError, AttributeError):
        sys.stderr.write(_CLEAR * _on_terminal() + text)
        sys.stderr.flush()


def tell(message: str) -> None:
    to_stderr(f"kakuro-smt: {printable(message)}\n")


def to_stdout(chunks: Iterable[bytes]) -> None:
    with naming("<stdout>"):
        if sys.stdout is None:
            raise InputError("it is closed")
        for chunk in chunks:
            to_stderr("")
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _draw(done: int, total: int, start: float) -> None:
    full = _BAR * done // max(total, 1)
    bar = f"[{'#' * full}{'.' * (_BAR - full)}] {done}/{total}" if total else "working"
    to_stderr(f"{bar}  {time.monotonic() - start:.0f} s")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Drawn on a terminal when it is told of progress. It uses no thread, so forking is safe."""
    start, drawn = time.monotonic(), 0.0

    def show(done: int, total: int) -> None:
        nonlocal drawn
        if _on_terminal() and (done == total or time.monotonic() - drawn > _REDRAW_SECONDS):
            drawn = time.monotonic()
            _draw(done, total, start)

    try:
        yield show
    finally:
        to_stderr("")


class Ticker:
    """Shows on a terminal that long work goes on, and how far it is if that is known."""

    def __init__(self) -> None:
        self._state = (0, 0)
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._tick, daemon=True)

    def progress(self, done: int, total: int) -> None:
        self._state = (done, total)

    def _tick(self) -> None:
        start, pause = time.monotonic(), _QUIET_SECONDS
        while not self._stopped.wait(pause):
            _draw(*self._state, start)
            pause = _REDRAW_SECONDS
        if pause != _QUIET_SECONDS:
            to_stderr("")

    def start(self) -> None:
        if _on_terminal():
            self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        if self._thread.is_alive():
            self._thread.join()
