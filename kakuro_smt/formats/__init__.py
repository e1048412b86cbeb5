"""Text to puzzles and back. A new format is one module and one line in FORMATS.

Every reader sees the whole text. It returns its puzzles only if it can account for each line that
looks like data, so no two readers take the same file. If none does, the file gets the objection of
the format that most of its lines are typical of.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from itertools import islice
from typing import NamedTuple, Protocol, cast

from ..core.errors import InputError, one_of
from ..core.job import Job
from ..core.puzzle.model import Kakuro, KenKen, Puzzle
from .kakuro.cautions import cautions
from .reading import Reading
from .text.source import Source

MAX_PUZZLES = 10_000


class Reader(Protocol):
    """What the module of a format has."""

    def read(self, source: Source) -> Iterable[Reading]: ...

    def is_typical(self, text: str) -> bool:
        """Of a line."""


class Format(NamedTuple):
    holds: tuple[type, ...]
    module: str
    looks: str = ""
    """For a refusal. Without it, one typical line marks the format, and its reader says enough."""
    write: str | None = None
    """The name of the module's function that writes it."""
    suffix: str = "txt"

    @property
    def reader(self) -> Reader:
        return _reader(self.module)


@cache
def _reader(module: str) -> Reader:
    """Imported when it is first tried, so that a clue list does not wait for the others."""
    return cast(Reader, import_module(f".{module}", __name__))


_KAKURO, _KENKEN, _BOTH = (Kakuro,), (KenKen,), (Kakuro, KenKen)
_CLUES = "a Kakuro clue list, like '3 3' and then '1 0 v 4' for each clue"
_CAGES = "a KenKen cage list, like '3' and then '6 * 1 1 2 1' for each cage"
_LABELS = "a KenKen of cage labels, like 'AA' and 'BB', and then 'A 3+' and 'B 2*'"
_GRID = "a Kakuro grid, with rows like '\\ 4\\ 11\\' and '\\3 _ _'"
_TWINS = "twin Kakuro grids, with rows like '3,0,0' under Horizontal and '#,4,11' under Vertical"

FORMATS = {  # in the order in which they are tried
    "clues": Format(_KAKURO, "kakuro.clues", _CLUES, "write"),
    "cages": Format(_KENKEN, "kenken.cages", _CAGES, "write"),
    "keen": Format(_KENKEN, "kenken.keen", write="write"),
    "regions": Format(_KENKEN, "kenken.regions", _LABELS),
    "url": Format(_KAKURO, "kakuro.url", write="write"),
    "pzprv3": Format(_KAKURO, "kakuro.pzprv3", write="write"),
    "json": Format(_BOTH, "json", write="write", suffix="json"),
    "twins": Format(_KAKURO, "kakuro.twins", _TWINS),
    "grid": Format(_KAKURO, "kakuro.grid", _GRID, "write"),
    "csv": Format(_KAKURO, "kakuro.grid", _GRID, "write_csv", "csv"),
}
_TEXT_FORMATS = [format for name, format in FORMATS.items() if name != "csv"]
WRITABLE = [name for name, format in FORMATS.items() if format.write]


def is_inline(name: str) -> bool:
    """Whether what is given in place of a file's name is a puzzle itself."""
    from .kakuro import url
    from .kenken import keen

    return url.is_url(name) or keen.is_game_id(name)


def format_named(name: str) -> Format:
    return FORMATS[one_of("format", name, FORMATS)]


def read_text(data: str | bytes, name: str | None, job: Job) -> list[Reading]:
    """The puzzles of a text, each with what its user should know of it."""
    return [
        reading._replace(warnings=(*reading.warnings, *cautions(reading.puzzle)))
        for reading in _read_text(data, name, job)
    ]


def read_puzzle(data: str | bytes, name: str | None = None) -> Puzzle:
    """The one puzzle of a text."""
    return picked(_read_text(data, name, Job()), None).puzzle


def _read_text(data: str | bytes, name: str | None, job: Job) -> list[Reading]:
    formats = _TEXT_FORMATS if name is None else [format_named(name)]
    source = Source(data)
    objections = []
    for format in formats:
        try:
            readings = []
            for reading in islice(format.reader.read(source), MAX_PUZZLES + 1):
                job.check()
                readings.append(reading)
            if not readings:
                raise InputError("there is no puzzle here", 1)
        except InputError as error:
            objections.append((format.reader.is_typical, format.looks, error.with_traceback(None)))
            continue
        if len(readings) > MAX_PUZZLES:
            raise InputError(f"the file is past the limit of {MAX_PUZZLES} puzzles")
        return readings
    from .refusals import refusal

    raise refusal(source, objections)


def picked(readings: Sequence[Reading], pick: int | None) -> Reading:
    """The one puzzle of a file, or the one with the number `pick`, from 1."""
    if pick is None and len(readings) > 1:
        raise InputError(f"there are {len(readings)} puzzles here; choose one with --pick N")
    if pick is not None and not 1 <= pick <= len(readings):
        raise InputError(f"there is no puzzle {pick} here; the last is {len(readings)}")
    return readings[(pick or 1) - 1]


def check_holds(name: str | None, kind: type) -> None:
    fitting = [n for n, format in FORMATS.items() if format.write and kind in format.holds]
    if name is not None and name not in fitting:
        format_named(name)
        cause = f"a {kind.__name__} cannot be written as {name}"
        raise InputError(f"{cause}; use one of {', '.join(fitting)}")


def write_puzzle(puzzle: Puzzle, name: str | None = None) -> str:
    """In the format `name`; by default the clue list or the cage list."""
    check_holds(name, Kakuro if isinstance(puzzle, Kakuro) else KenKen)
    format = FORMATS[name or ("clues" if isinstance(puzzle, Kakuro) else "cages")]
    assert format.write
    return "\n".join(getattr(format.reader, format.write)(puzzle)) + "\n"


def writing_cautions(width: int, name: str | None) -> list[str]:
    """What the user should know of a puzzle so wide in the format `name`."""
    from .kenken import keen

    if name == "keen" and width not in keen.SIZES:
        sizes = f"{keen.SIZES[0]} to {keen.SIZES[-1]}"
        return [f"Keen takes only the sizes {sizes}, so it will not open this ID"]
    return []
