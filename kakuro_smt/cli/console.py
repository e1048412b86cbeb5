"""This module reads the command line's input, and writes its output and its messages."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from io import FileIO, TextIOWrapper
from typing import Any, TextIO

from ..common.files import naming, short_name
from ..common.system import on_windows
from ..core.errors import InputError, printable
from ..inputs.loading import read_bytes, read_stream

drawn_bars: list[Any] = []
"""This list holds the progress bar that is on the terminal now, if there is one."""
_real_stdout: list[TextIO] = []
"""This list holds the real standard output while `sys.stdout` is redirected."""


def on_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


def _clear_bar() -> None:
    for bar in drawn_bars:
        bar.clear()


def input_name(path: str) -> str:
    return "<stdin>" if path == "-" else path


def read_input(path: str) -> bytes:
    if path != "-":
        return read_bytes(path)
    with naming(input_name(path)):
        if sys.stdin is None:
            raise InputError("it is closed")
        return bytes(read_stream(sys.stdin.buffer))


def to_stderr(text: str) -> None:
    with suppress(OSError, AttributeError):
        _clear_bar()
        sys.stderr.write(text)
        sys.stderr.flush()


def tell(message: str) -> None:
    lines = map(printable, message.split("\n"))
    to_stderr("kakuro-smt: " + "\n".join(lines) + "\n")


def warn(warnings: Iterable[str], path: str = "") -> None:
    place = f"{short_name(input_name(path))}: " if path else ""
    for warning in warnings:
        tell(f"warning: {place}{warning}")


@contextmanager
def prints_to_stderr() -> Iterator[None]:
    """Redirects standard output to standard error, except for what `to_stdout` writes.

    This keeps whatever a plug-in or its child processes print out of the answer.
    """
    with ExitStack() as stack:
        _real_stdout.append(sys.stdout)
        stack.callback(_real_stdout.pop)
        with suppress(OSError, AttributeError):  # A stream may be closed, or not be a file.
            descriptor = sys.stdout.fileno()
            _real_stdout[-1] = stack.enter_context(TextIOWrapper(FileIO(os.dup(descriptor), "w")))
            stack.callback(os.dup2, _real_stdout[-1].fileno(), descriptor)
            os.dup2(sys.stderr.fileno(), descriptor)
        with redirect_stdout(sys.stderr):
            yield


def to_stdout(chunks: Iterable[bytes]) -> None:
    with naming("<stdout>"):
        stdout = _real_stdout[0] if _real_stdout else sys.stdout
        if stdout is None:
            raise InputError("it is closed")
        for chunk in chunks:
            _clear_bar()
            _write(stdout, chunk)


def _write(stdout: TextIO, chunk: bytes) -> None:
    try:
        stdout.buffer.write(chunk)
        stdout.buffer.flush()
    except OSError as error:
        if error.errno == errno.EINVAL and on_windows():  # Windows reports a closed pipe so.
            raise BrokenPipeError from None
        raise


def output_file(path: str | None, inputs: Sequence[str]) -> str | None:
    """Returns the output file's name, or None for stdout. It refuses one that we must not write."""
    if path is None or path == "-":
        return None
    from ..common.saving import check_writable

    check_writable(path, ["/dev/stdin" if name == "-" else name for name in inputs])
    return path


def deliver(chunks: Iterable[bytes], output: str | None) -> None:
    if output:
        from ..common.saving import write_atomically

        write_atomically(output, chunks)
    else:
        with suppress(BrokenPipeError):  # The exit code still gives the answer.
            to_stdout(chunks)
