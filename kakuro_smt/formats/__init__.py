"""Text to puzzles and back. A new format is one module and one line in FORMATS."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..errors import InputError, one_of, quoted
from ..job import Job
from ..puzzle.model import Kakuro, KenKen, Puzzle
from . import cages, clues, grid, json_format, keen, pictures, pzprv3, regions, url
from .answers import looks_like_solution
from .cautions import cautions
from .reading import Reading
from .text import Source


class Format(NamedTuple):
    holds: tuple[type, ...]
    detect: Callable[[Source], bool]
    read: Callable[[Source], Puzzle]
    write: Callable[[Any], list[str]] | None
    suffix: str = "txt"


def _no_picture(source: Source) -> Puzzle:
    raise InputError("this is text, not a PNG, JPEG, WebP or PDF")


FORMATS = {  # in the order of detection: the most distinctive first
    "json": Format(
        (Kakuro, KenKen), json_format.detect, json_format.read, json_format.write, "json"
    ),
    "url": Format((Kakuro,), url.detect, url.read, url.write),
    "pzprv3": Format((Kakuro,), pzprv3.detect, pzprv3.read, pzprv3.write),
    "keen": Format((KenKen,), keen.detect, keen.read, keen.write),
    "clues": Format((Kakuro,), clues.detect, clues.read, clues.write),
    "cages": Format((KenKen,), cages.detect, cages.read, cages.write),
    "regions": Format((KenKen,), regions.detect, regions.read, None),
    "grid": Format((Kakuro,), grid.detect, grid.read, grid.write),
    "csv": Format((Kakuro,), grid.detect, grid.read, grid.write_csv, "csv"),
    "picture": Format((Kakuro, KenKen), lambda source: False, _no_picture, None),
}
WRITABLE = [name for name, format in FORMATS.items() if format.write]


def is_inline(name: str) -> bool:
    """Whether what is given in place of a file's name is a puzzle itself."""
    return url.is_url(name) or keen.is_game_id(name)


def format_named(name: str) -> Format:
    return FORMATS[one_of("format", name, FORMATS)]


def _detected(source: Source) -> Format:
    first = source.head[0]
    for name, candidate in FORMATS.items():
        if name == "clues" and looks_like_solution(source):
            raise first.error("this looks like a solution, not a puzzle; 'verify' takes it second")
        if candidate.detect(source):
            return candidate
    if first.sizes():
        return FORMATS["clues"]
    raise first.error(f"{quoted(first.text)} does not start a puzzle in any known format")


def read_puzzle(data: str | bytes, name: str | None = None) -> Puzzle:
    chosen = None if name is None else format_named(name)
    source = Source(data)
    if not source.head:
        words = [line for line in source.titles if line.text.strip(' \t,;"')]
        if not words:
            raise InputError("there is no puzzle: the input is empty, or only comments", 1)
        cause = f"{quoted(words[0].text)} does not start a puzzle in any known format"
        if url.is_url(words[0].text):
            cause = "only a URL like https://puzz.link/p?kakuro/COLS/ROWS/BODY holds a puzzle"
        raise words[0].error(cause)
    return (chosen or _detected(source)).read(source)


def read_all(data: str | bytes, name: str | None = None, job: Job | None = None) -> list[Reading]:
    """The puzzles of a file."""
    if name in (None, "picture") and isinstance(data, bytes) and pictures.is_picture(data):
        return pictures.read_pictures(data, job or Job())
    puzzle = read_puzzle(data, name)
    return [Reading(puzzle, tuple(cautions(puzzle)))]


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
    write = FORMATS[name or ("clues" if isinstance(puzzle, Kakuro) else "cages")].write
    assert write
    return "\n".join(write(puzzle)) + "\n"
