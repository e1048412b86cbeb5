"""This module collects the cases of a race, which are puzzles or files of formulas."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...common.files import naming
from ...core.errors import InputError
from ...core.job import Job
from ...core.puzzle.model import Kakuro, Puzzle
from ...formats.writing import write_puzzle
from ...inputs.folders import list_files
from ...inputs.loading import read_all, read_bytes
from ...making.filling import dense_kakuro
from ...making.recipe import recipe_for
from ...making.setting import generate_puzzle

KINDS = PUZZLE, SMT2, CNF = "puzzle", ".smt2", ".cnf"
"""Each kind of case has a race and a table of its own."""
FORMULAS = (SMT2, CNF)

_STATUS = {
    SMT2: re.compile(rb"(?:[^;]*?\(\s*set-info)?\s*:status\s+(\w+)"),
    CNF: re.compile(rb"c\s.*:status\s+(\w+)"),
}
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
    def kind(self) -> str:
        return PUZZLE

    @property
    def text(self) -> bytes:
        """Returns each contender's input: a list of clues or cages, or JSON if there are givens."""
        has_givens = isinstance(self.puzzle, Kakuro) and self.puzzle.givens
        return write_puzzle(self.puzzle, "json" if has_givens else None).encode()


class FormulaCase(NamedTuple):
    name: str
    kind: str
    path: str
    size: int
    status: str
    """This is the answer that the file's own `:status` declares: sat, unsat, or else unknown."""

    @property
    def text(self) -> bytes:
        """Returns the path, since a solver reads the file itself."""
        return os.fsencode(self.path)


def cases_in(
    paths: Iterable[str | Path], tell: Callable[[str], None]
) -> Iterator[Case | FormulaCase]:
    """Yields every puzzle and formula in these files and folders.

    A file that cannot be read is left out, and `tell` is called with the reason.
    """
    for file, known in list_files(map(str, paths), lambda _: None, FORMULAS):
        name = "/".join(Path(file).parts[-2:])
        try:
            with naming(file):
                if (kind := Path(file).suffix.lower()) in FORMULAS:
                    yield _formula_case(name, kind, os.path.abspath(file))
                    continue
                readings = known or read_all(read_bytes(file))
        except InputError as error:
            tell(f"leaving out {error}")
            continue
        for number, reading in enumerate(readings, 1):
            yield Case(f"{name}#{number}" if len(readings) > 1 else name, reading.puzzle)


def _formula_case(name: str, kind: str, path: str) -> FormulaCase:
    if os.path.exists(path) and not os.path.isfile(path):
        raise InputError("a formula must be a plain file, since it is read more than once")
    with open(path, "rb") as file:
        lines = (line for line in file if b":status" in line)
        found = next(filter(None, map(_STATUS[kind].match, lines)), None)
    status = found[1].decode().lower() if found else "unknown"
    return FormulaCase(name, kind, path, os.path.getsize(path), status)


def seeded_cases() -> Iterator[Case]:
    """Yields the generated puzzles on which the race is run if the user names no files."""
    for kind, side, level in _SEEDED:
        yield Case(
            f"{kind}-{side}-{level}",
            generate_puzzle(recipe_for(side, level, 1, {"kind": kind}), Job()),
        )
    for side in _DENSE_SIDES:
        yield Case(f"dense-{side}", dense_kakuro(side, side, percent=15, seed=1))
