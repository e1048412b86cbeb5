"""Puzzles from text, and back."""

import os
from typing import IO

from ..errors import InputError
from ..files import Path, naming, read_bytes, read_stream
from ..formats import picked, read_all, write_puzzle
from ..formats.answers import write_solution
from ..puzzle.model import Puzzle, Solution
from .arguments import as_puzzle

Source = Path | IO[str] | IO[bytes]


def load(source: Source, format: str | None = None, *, pick: int | None = None) -> Puzzle:
    """Reads a file, or decodes a puzz.link URL or a Keen game ID. Nothing is ever fetched.

    Where there are several puzzles, `pick` chooses one, from 1.
    """
    with naming(_name(source)):
        return picked(read_all(_content(source), format), pick).puzzle


def load_all(source: Source, format: str | None = None) -> list[Puzzle]:
    """Like `load`, for every puzzle of a file."""
    with naming(_name(source)):
        return [reading.puzzle for reading in read_all(_content(source), format)]


def loads(text: str | bytes, format: str | None = None, *, pick: int | None = None) -> Puzzle:
    """Reads a puzzle from its text. Without `format`, the content decides."""
    return picked(read_all(text, format), pick).puzzle


def _name(source: Source) -> Path:
    return source if isinstance(source, str | os.PathLike) else str(getattr(source, "name", ""))


def _content(source: Source) -> str | bytes:
    if isinstance(source, str | os.PathLike):
        return read_bytes(source)
    content: str | bytes = read_stream(source)
    return content


def dumps(value: Puzzle | Solution, format: str | None = None) -> str:
    """A puzzle as text, by default a clue or cage list; or a solution as `solve` prints it."""
    if not isinstance(value, Solution):
        return write_puzzle(as_puzzle(value), format)
    if format is not None:
        raise InputError("a solution has only one format")
    return "\n".join(write_solution(value)) + "\n"
