"""This module writes a puzzle as text, in any format that can hold it."""

from collections.abc import Callable
from typing import Any

from ..common.registry import Registry
from ..core.errors import InputError, one_of
from ..core.puzzle.model import Kakuro, KenKen, Puzzle
from . import FORMATS

WRITABLE = [name for name, format in FORMATS.items() if format.write]
_WRITERS = Registry[Callable[[Any], list[str]]](
    __package__, {name: f"{FORMATS[name].module}:write" for name in WRITABLE}
)
_KEEN_SIZES = range(3, 10)


def check_holds(name: str | None, kind: type) -> None:
    fitting = [other for other in WRITABLE if kind in FORMATS[other].holds]
    if name is not None and name not in fitting:
        one_of("format", name, FORMATS)
        cause = f"a {kind.__name__} cannot be written as {name}"
        raise InputError(f"{cause}; use one of {', '.join(fitting)}")


def write_puzzle(puzzle: Puzzle, name: str | None = None) -> str:
    """Returns the puzzle in the format `name`, or by default as a clue list or a cage list."""
    check_holds(name, Kakuro if isinstance(puzzle, Kakuro) else KenKen)
    name = name or ("clues" if isinstance(puzzle, Kakuro) else "cages")
    return "\n".join(_WRITERS[name](puzzle)) + "\n"


def writing_cautions(width: int, name: str | None) -> list[str]:
    """Returns the warnings for writing a puzzle of this width in the format `name`."""
    if name == "keen" and width not in _KEEN_SIZES:
        sizes = f"{_KEEN_SIZES[0]} to {_KEEN_SIZES[-1]}"
        return [f"Keen takes only the sizes {sizes}, so it will not open this ID"]
    return []
