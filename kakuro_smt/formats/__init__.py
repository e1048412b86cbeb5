"""This package reads puzzles from text and writes them.

A new format is one module and one line in FORMATS.

Every reader sees the whole text. It returns its puzzles only if it can account for each line that
looks like data, so no two readers take the same file. If none does, `refusals` says why.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from ..common.registry import Registry
from ..core.errors import InputError, one_of
from ..core.job import Job
from ..core.puzzle.model import Kakuro, KenKen, Puzzle
from .kakuro.cautions import cautions
from .plain import plain_puzzle
from .reading import Reading
from .text.source import MAX_PUZZLES, Source, check_count


class Format(NamedTuple):
    """Describes a format. Its module has the function `read`, and `write` if it can be written."""

    module: str
    holds: tuple[type, ...]
    write: bool = True
    suffix: str = "txt"
    start: str | None = None
    """A text that starts with this pattern is tried in this format first, which saves time."""

    def is_likely(self, text: str) -> bool:
        return self.start is not None and re.match(self.start, text) is not None


FORMATS = {  # in the order in which they are tried
    "clues": Format("kakuro.clues", (Kakuro,)),
    "cages": Format("kenken.cages", (KenKen,), start=r"\d\d?\n"),
    "keen": Format("kenken.keen", (KenKen,), start=r"\d+:[_a-z]"),
    "regions": Format("kenken.regions", (KenKen,), write=False),
    "labels": Format("kenken.labels", (KenKen,)),
    "blocks": Format("kenken.blocks", (KenKen,), write=False),
    "url": Format("kakuro.url", (Kakuro,)),
    "pzprv3": Format("kakuro.pzprv3", (Kakuro,)),
    "json": Format("json", (Kakuro, KenKen), suffix="json"),
    "twins": Format("kakuro.twins", (Kakuro,), write=False),
    "grid": Format("kakuro.grid", (Kakuro,)),
    "csv": Format("kakuro.csv", (Kakuro,), suffix="csv"),
}
_TRIED = [name for name in FORMATS if name not in ("csv", "labels")]  # grid, regions read them
READERS = Registry[Callable[[Source], Iterable[Reading]]](
    __name__, {name: f"{format.module}:read" for name, format in FORMATS.items()}
)


def is_inline(name: str) -> bool:
    """Returns whether a command's argument is a URL or a game ID, rather than a file's name."""
    from .kakuro import url
    from .kenken import keen

    return url.is_url(name) or keen.is_game_id(name)


def read_text(data: str | bytes, name: str | None, job: Job) -> list[Reading]:
    """Returns the puzzles of a text, each with its warnings. `name` forces a format."""
    return [reading.warned(*cautions(reading.puzzle)) for reading in _read_text(data, name, job)]


def read_puzzle(data: str | bytes, name: str | None = None) -> Puzzle:
    """Returns the one puzzle of a text."""
    return picked(_read_text(data, name, Job()), None).puzzle


def _read_text(data: str | bytes, name: str | None, job: Job) -> list[Reading]:
    if name is None and (puzzle := plain_puzzle(data)):
        job.check()
        return [Reading(puzzle)]
    names = [one_of("format", name, FORMATS)] if name is not None else _TRIED
    source = Source(data, job)
    names = sorted(names, key=lambda name: not FORMATS[name].is_likely(source.raw))
    objections = {}
    for tried in names:
        try:
            return _read_as(tried, source)
        except InputError as error:
            objections[tried] = error.with_traceback(None)
    from .refusals import refusal
    from .solutions import without_solutions

    if found := without_solutions(source, lambda rest: _read_text(rest, name, job)):
        return found
    raise refusal(source, objections)


def _read_as(name: str, source: Source) -> list[Reading]:
    readings = list(islice(READERS[name](source), MAX_PUZZLES + 1))
    check_count(len(readings))
    if not readings:
        raise InputError("there is no puzzle here", 1)
    return readings


def picked(readings: Sequence[Reading], pick: int | None) -> Reading:
    """Returns the one puzzle of a file, or the one with the number `pick`, from 1."""
    if pick is None and len(readings) > 1:
        raise InputError(f"there are {len(readings)} puzzles here; choose one with --pick N")
    if pick is not None and not 1 <= pick <= len(readings):
        raise InputError(f"there is no puzzle {pick} here; the last is {len(readings)}")
    return readings[(pick or 1) - 1]
