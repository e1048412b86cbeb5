"""The puzzles of a race."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...core.job import Job
from ...core.puzzle.model import Kakuro, Puzzle
from ...files import naming
from ...folders import listed
from ...formats.writing import write_puzzle
from ...loading import read_all, read_bytes
from ...making.filling import dense_kakuro
from ...making.recipe import recipe_for
from ...making.setting import generate_puzzle

_SEEDED = (
    ("kakuro", 5, "easy"),
    ("kakuro", 8, "medium"),
    ("kakuro", 10, "expert"),
    ("kakuro", 14, "hard"),
    ("kenken", 4, "easy"),
    ("kenken", 7, "hard"),
)
_DENSE_SIDES = (7, 10, 14)


class Case(NamedTuple):
    name: str
    puzzle: Puzzle

    @property
    def text(self) -> bytes:
        """What every contender reads: a list of clues or cages, unless digits are given."""
        has_givens = isinstance(self.puzzle, Kakuro) and self.puzzle.givens
        return write_puzzle(self.puzzle, "json" if has_givens else None).encode()


def cases_in(paths: Iterable[str | Path], tell: Callable[[str], None]) -> Iterator[Case]:
    """Every puzzle of these files and folders. Files that hold none are named and left out."""
    for file, known in listed(map(str, paths), lambda _: None):
        try:
            with naming(file):
                readings = known or read_all(read_bytes(file))
        except InputError as error:
            tell(f"leaving out {error}")
            continue
        name = "/".join(Path(file).parts[-2:])
        for number, reading in enumerate(readings, 1):
            yield Case(f"{name}#{number}" if len(readings) > 1 else name, reading.puzzle)


def seeded_cases() -> Iterator[Case]:
    for kind, side, level in _SEEDED:
        yield Case(
            f"{kind}-{side}-{level}",
            generate_puzzle(recipe_for(side, level, 1, {"kind": kind}), Job()),
        )
    for side in _DENSE_SIDES:
        yield Case(f"dense-{side}", dense_kakuro(side, side, percent=15, seed=1))
