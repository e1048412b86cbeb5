"""Text to puzzles and back. A new format is one module and one line in FORMATS.

Every reader sees the whole text. It returns its puzzles only if it can account for each line that
looks like data, so no two readers take the same file. If none does, the file gets the objection of
the format that most of its lines are typical of.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from ..errors import InputError, one_of
from ..job import Job
from ..puzzle.model import Kakuro, KenKen, Puzzle
from . import cages, clues, grid, json_format, keen, labels, pictures, pzprv3, twins, url
from .cautions import cautions
from .reading import Reading
from .refusals import unknown
from .remarks import is_blank, remark_in
from .text import Line, Source, located, short, uncommented

MAX_PUZZLES = 10_000
_SAMPLE_LINES = 60


class Format(NamedTuple):
    holds: tuple[type, ...]
    read: Callable[[Source], Iterable[Reading]]
    is_typical: Callable[[str], bool]
    """Of a line."""
    looks: str = ""
    """For a refusal. Without it, one typical line marks the format, and its reader says enough."""
    write: Callable[[Any], list[str]] | None = None
    suffix: str = "txt"


def _no_picture(source: Source) -> list[Reading]:
    raise InputError("this is text, not a PNG, JPEG, WebP or PDF")


_KAKURO, _KENKEN, _BOTH = (Kakuro,), (KenKen,), (Kakuro, KenKen)
_CLUES = "a Kakuro clue list, like '3 3' and then '1 0 v 4' for each clue"
_CAGES = "a KenKen cage list, like '3' and then '6 * 1 1 2 1' for each cage"
_LABELS = "a KenKen of cage labels, like 'AA' and 'BB', and then 'A 3+' and 'B 2*'"
_GRID = "a Kakuro grid, with rows like '\\ 4\\ 11\\' and '\\3 _ _'"
_TWINS = "twin Kakuro grids, with rows like '3,0,0' under Horizontal and '#,4,11' under Vertical"

FORMATS = {
    "clues": Format(_KAKURO, clues.read, clues.is_typical, _CLUES, clues.write),
    "cages": Format(_KENKEN, cages.read, cages.is_typical, _CAGES, cages.write),
    "regions": Format(_KENKEN, labels.read, labels.is_typical, _LABELS),
    "keen": Format(_KENKEN, keen.read, keen.is_typical, write=keen.write),
    "url": Format(_KAKURO, url.read, url.is_typical, write=url.write),
    "pzprv3": Format(_KAKURO, pzprv3.read, pzprv3.is_typical, write=pzprv3.write),
    "json": Format(_BOTH, json_format.read, json_format.is_typical, "", json_format.write, "json"),
    "twins": Format(_KAKURO, twins.read, twins.is_typical, _TWINS),
    "grid": Format(_KAKURO, grid.read, grid.is_typical, _GRID, grid.write),
    "csv": Format(_KAKURO, grid.read, grid.is_typical, _GRID, grid.write_csv, "csv"),
    "picture": Format(_BOTH, _no_picture, lambda text: False),
}
WRITABLE = [name for name, format in FORMATS.items() if format.write]


def is_inline(name: str) -> bool:
    """Whether what is given in place of a file's name is a puzzle itself."""
    return url.is_url(name) or keen.is_game_id(name)


def format_named(name: str) -> Format:
    return FORMATS[one_of("format", name, FORMATS)]


def read_all(data: str | bytes, name: str | None = None, job: Job | None = None) -> list[Reading]:
    """The puzzles of a file, each with what its user should know of it."""
    if name in (None, "picture") and isinstance(data, bytes) and pictures.is_picture(data):
        return pictures.read_pictures(data, job or Job())
    return [
        reading._replace(warnings=(*reading.warnings, *cautions(reading.puzzle)))
        for reading in _read_text(data, name, job or Job())
    ]


def read_puzzle(data: str | bytes, name: str | None = None) -> Puzzle:
    """The one puzzle of a text."""
    return picked(_read_text(data, name, Job()), None).puzzle


def _read_text(data: str | bytes, name: str | None, job: Job) -> list[Reading]:
    formats = [format_named(name)] if name is not None else list(FORMATS.values())
    source = Source(data)
    objections: dict[Callable[[Source], Iterable[Reading]], InputError] = {}
    for format in formats:
        if format.read in objections:
            continue
        try:
            readings = []
            for reading in islice(format.read(source), MAX_PUZZLES + 1):
                job.check()
                readings.append(reading)
        except InputError as error:
            objections[format.read] = error
            continue
        if len(readings) > MAX_PUZZLES:
            raise InputError(f"the file is past the limit of {MAX_PUZZLES} puzzles")
        if readings:
            return readings
        objections[format.read] = InputError("there is no puzzle here", 1)
    lines = _sample(source)
    format = formats[0] if name is not None and lines else _likeliest(formats, lines)
    objection = objections[format.read]
    if format.looks and name is None:
        raise InputError(f"{objection.cause} (this looks like {format.looks})", objection.line)
    raise objection


def _sample(source: Source) -> list[Line]:
    """The first lines that may be data. A comment with one # is left out, but not a row of them."""
    seen: dict[str, int] = {}
    for number, text in enumerate(source.lines, 1):
        if text not in seen:
            seen[text] = number
    lines = (Line(number, text) for text, number in seen.items())
    with_data = (
        line for line in lines if not is_blank(uncommented(line.text)) or line.text[:2] == "#,"
    )
    return list(islice(with_data, _SAMPLE_LINES))


def _likeliest(formats: list[Format], lines: list[Line]) -> Format:
    counts = [sum(_is_typical(format, line.text) for line in lines) for format in formats]
    for format, count in zip(formats, counts):
        if count and not format.looks:
            return format
    if 4 * max(counts) >= sum(not remark_in(line.text) for line in lines) and max(counts):
        return formats[counts.index(max(counts))]
    for line in lines:
        with located(line.number):
            short(line.text)
    raise unknown(lines)


def _is_typical(format: Format, text: str) -> bool:
    with suppress(InputError):
        return format.is_typical(text[:1000])
    return False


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


def writing_cautions(puzzle: Puzzle, name: str | None) -> list[str]:
    """What the user of a file that `write_puzzle` makes should know."""
    if name == "keen" and puzzle.width not in keen.SIZES:
        sizes = f"{keen.SIZES[0]} to {keen.SIZES[-1]}"
        return [f"Keen takes only the sizes {sizes}, so it will not open this ID"]
    return []
