"""The files that some paths stand for."""

import os
import re
from collections.abc import Callable, Iterable, Iterator

from .core.errors import InputError, printable
from .loading import read_all, read_bytes

_COMPANIONS = (".md", ".tsv", ".jsonl", ".log", ".pdf", ".svg", ".png", ".smt2", ".cnf", ".py")
"""Files that often lie beside puzzles. In a folder, they count only if they hold one."""


def _natural(entry: os.DirEntry[str]) -> list[str]:
    """Sorts 9.txt before 10.txt."""
    return [re.sub("[0-9]+", lambda number: number[0].zfill(20), entry.name), entry.name]


def _in_folder(folder: str, note: Callable[[str], None]) -> Iterator[str]:
    try:
        entries = sorted(os.scandir(folder), key=_natural)
    except OSError:
        yield folder  # reading it gives the record that says what is wrong
        return
    for entry in entries:
        if entry.name.startswith("."):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _in_folder(entry.path, note)
        elif entry.is_file() or not os.path.exists(entry.path):
            try:
                if entry.name.lower().endswith(_COMPANIONS):
                    read_all(read_bytes(entry.path))
                yield entry.path
            except InputError as error:
                note(f"passing over {printable(entry.path)}: {error.cause}")


def listed(paths: Iterable[str], note: Callable[[str], None]) -> list[str]:
    """The paths in order, each folder replaced by the files in it and below it."""
    return [
        f for path in paths for f in (_in_folder(path, note) if os.path.isdir(path) else [path])
    ]
