"""Standard input, output and error, and the files that stand in for them."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

from ..errors import InputError, printable
from ..files import check_writable, naming, read_bytes, write_atomically
from ..formats.text import MAX_BYTES
from .progress import clear_bar


def name_of(path: str) -> str:
    return "<stdin>" if path == "-" else path


def read_input(path: str) -> bytes:
    if path != "-":
        return read_bytes(path)
    with naming(name_of(path)):
        if sys.stdin is None:
            raise InputError("it is closed")
        return sys.stdin.buffer.read(MAX_BYTES + 1)


def to_stderr(text: str) -> None:
    with suppress(OSError, AttributeError):
        clear_bar()
        sys.stderr.write(text)
        sys.stderr.flush()


def tell(message: str) -> None:
    to_stderr(f"kakuro-smt: {printable(message)}\n")


def to_stdout(chunks: Iterable[bytes]) -> None:
    with naming("<stdout>"):
        if sys.stdout is None:
            raise InputError("it is closed")
        for chunk in chunks:
            clear_bar()
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()


def output_file(path: str | None, inputs: Sequence[str]) -> str | None:
    """The checked name of the output file, or None for stdout."""
    if path is None or path == "-":
        return None
    check_writable(path, ["/dev/stdin" if name == "-" else name for name in inputs])
    return path


def deliver(chunks: Iterable[bytes], output: str | None) -> None:
    if output:
        write_atomically(output, chunks)
    else:
        with suppress(BrokenPipeError):  # the exit code still gives the answer
            to_stdout(chunks)
