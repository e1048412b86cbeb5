"""This module expands the paths that a user names, some of which are folders, into files."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..core.errors import InputError, printable
from ..formats.reading import Reading
from .loading import read_all, read_bytes

_COMPANIONS = (".md", ".tsv", ".jsonl", ".log", ".pdf", ".svg", ".png", ".smt2", ".cnf", ".py")
"""Such files often lie beside puzzles. In a folder, one is listed only if it holds a puzzle."""
_LONGEST_NUMBER = 20


class ListedFile(NamedTuple):
    path: str
    readings: Sequence[Reading] = ()
    """If the file had to be read for the listing, these are its puzzles.

    They are kept because reading a picture a second time would take seconds.
    """


def _natural(entry: os.DirEntry[str]) -> list[str]:
    """Sorts 9.txt before 10.txt."""
    padded = re.sub("[0-9]+", lambda number: number[0].zfill(_LONGEST_NUMBER), entry.name)
    return [padded, entry.name]


def _in_folder(
    folder: str, note: Callable[[str], None], kept: tuple[str, ...]
) -> Iterator[ListedFile]:
    try:
        entries = sorted(os.scandir(folder), key=_natural)
    except OSError:
        yield ListedFile(folder)  # reading it gives the record that says what is wrong
        return
    for entry in entries:
        if entry.name.startswith("."):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _in_folder(entry.path, note, kept)
        elif entry.is_file() or not os.path.exists(entry.path):
            try:
                yield _listed_file(entry.path, kept)
            except InputError as error:
                note(f"passing over {printable(entry.path)}: {error.cause}")


def _listed_file(path: str, kept: tuple[str, ...]) -> ListedFile:
    if path.lower().endswith(kept) or not path.lower().endswith(_COMPANIONS):
        return ListedFile(path)
    readings = read_all(read_bytes(path))
    return ListedFile(path, [reading._replace(picture=None) for reading in readings])


def list_files(
    paths: Iterable[str], note: Callable[[str], None], kept: tuple[str, ...] = ()
) -> list[ListedFile]:
    """Returns the paths in order, with each folder replaced by the files in it and below it.

    Files with one of the suffixes `kept` are listed although they hold no puzzle.
    """
    files: list[ListedFile] = []
    for path in paths:
        files += _in_folder(path, note, kept) if os.path.isdir(path) else [ListedFile(path)]
    return files
