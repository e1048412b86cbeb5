"""This module runs a user's whole program, in any language, and reads its answer or formula.

The puzzle's file is the program's last argument, and its standard input too.
"""

import os
import re
import shlex
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError, printable, quoted
from ...core.job import Job
from ...core.puzzle.model import Entry, Kakuro, KenKen, Puzzle
from ...core.puzzle.verifier import first_violation
from ...formats.answers.models import is_reply, read_model
from ...formats.answers.names import checked_template
from ...formats.answers.verifying import read_strictly
from ...formats.answers.written import read_entries
from ...solvers.external.process import MOST_BYTES, Ending, locate, run_command
from ...solvers.external.replies import whole_message
from .inputs import Writer, writer_for
from .solver import OwnAnswer

_MOST_ANSWER_BYTES = 8 * 2**20
_SHOWN_LINES, _SHOWN_CHARACTERS = 6, 160
_REMARKS = (re.compile(r"[a-zA-Z]|[0-9]\.[0-9]{2}"), re.compile(r"[a-zA-Z]{2}"))
"""These find a line such as 'Time: 0.25 s'. The second lets X stand for a filled cell."""
_SMTLIB = re.compile(r"\(\s*(?:assert|declare-(?:const|fun))\b")
_DIMACS = re.compile(r"^p\s+cnf\s+[0-9]", re.MULTILINE)
_DIMACS_ADVICE = (
    "its formula is DIMACS, whose variables are bare numbers, so we cannot know which cell and "
    "digit each stands for; let it print SMT-LIB, or run its SAT solver and print the answer"
)


class UnclearNamesError(InputError):
    """We cannot tell which of a formula's variables are the cells, so we cannot judge it."""


class Execution(NamedTuple):
    """An execution is one run of a program."""

    ending: Ending
    files: list[str]
    """This is the text of each file that it wrote, if we looked there for its formula."""

    def formula(self) -> str | None:
        """Returns the SMT-LIB that it printed, or else wrote to a file. DIMACS is refused."""
        texts = [self.ending.output, *self.files]
        found = next(filter(_SMTLIB.search, texts), None)
        if found is None and any(map(_DIMACS.search, texts)):
            raise UnclearNamesError(_DIMACS_ADVICE)
        return found


class Program:
    """A program runs in `folder`, or else in our own working folder. `name` is for messages."""

    def __init__(
        self,
        command: Sequence[str],
        writer: Writer | None = None,
        folder: Path | None = None,
        name: str | None = None,
    ) -> None:
        self.name = name or printable(shlex.join(command))
        self.writer = writer or writer_for(None)
        self._folder = folder
        is_in_folder = folder is not None and bool(os.path.dirname(command[0]))
        program = os.path.join(folder or "", command[0]) if is_in_folder else command[0]
        if (path := locate(program)) is None:
            is_file = os.path.isfile(command[0])
            advice = "; name what runs it, as in 'python3 mine.py', or write ./mine" * is_file
            raise InputError(f"there is no program {quoted(command[0])}{advice}")
        self._command = [os.path.abspath(path), *command[1:]]

    def run(self, puzzle: Puzzle, job: Job, with_files: bool = False) -> Execution:
        """Runs the program on one puzzle.

        `with_files` is for a program that may give a formula. Its files are looked for in its
        working folder, and beside the puzzle's file.
        """
        most_bytes = MOST_BYTES if with_files else _MOST_ANSWER_BYTES
        with tempfile.TemporaryDirectory(prefix="kakuro-smt-", ignore_cleanup_errors=True) as ours:
            path = Path(ours, f"puzzle.{self.writer.suffix}")
            path.write_bytes(self.writer.text(puzzle, job).encode())
            folders = [ours, str(self._folder or os.curdir)] if with_files else []
            before = _versions(folders)
            with path.open("rb") as file:
                command = [*self._command, str(path)]
                ending = run_command(command, self.name, file, job, most_bytes, self._folder)
            if _SMTLIB.search(ending.output):
                return Execution(ending, [])
            written = sorted(_versions(folders) - before, reverse=True)
            return Execution(ending, list(_texts(name for _, name in written)))


def _versions(folders: Sequence[str]) -> set[tuple[int, str]]:
    """Returns when each file of these folders was last written, with its path."""
    found = set()
    for folder in folders:
        with suppress(PermissionError), os.scandir(folder) as entries:
            for entry in entries:
                with suppress(FileNotFoundError):
                    if entry.is_file(follow_symlinks=False):
                        found.add((entry.stat().st_mtime_ns, entry.path))
    return found


def _texts(paths: Iterator[str]) -> Iterator[str]:
    for path in paths:
        with suppress(FileNotFoundError, PermissionError), open(path, "rb") as file:
            yield file.read(MOST_BYTES).decode(errors="replace")


def how_it_ended(ending: Ending) -> str:
    """Says how a program ended and what it printed, on lines of their own."""
    words = ""
    if ending.code:
        how = f"signal {-ending.code}" if ending.code < 0 else f"code {ending.code}"
        words += f"\nIt ended with {how}."
    printed = ending.output.strip().splitlines()[:_SHOWN_LINES]
    complaint = ending.errors.strip().splitlines()[-_SHOWN_LINES:]
    for title, lines in ("Its output begins", printed), ("Its error output ends", complaint):
        if lines:
            text = "\n".join(line[:_SHOWN_CHARACTERS] for line in lines)
            words += f"\n{title}:\n{whole_message(text)}"
    return words


class AnsweringProgram:
    """This program prints the answer. If it prints a model, `names` names the cells' variables."""

    def __init__(self, program: Program, names: str | None = None) -> None:
        self.program, self.name = program, program.name
        self._names = None if names is None else checked_template(names)

    def needs_a_solution(self, puzzle: Puzzle) -> bool:
        """The assignments promise that a Kakuro has a solution, and name no output for none."""
        return isinstance(puzzle, Kakuro)

    def answer(self, puzzle: Puzzle, job: Job) -> OwnAnswer:
        ending = self.program.run(puzzle, job).ending
        return self.reply_in(ending, puzzle)._replace(output=ending.output)

    def reply_in(self, ending: Ending, puzzle: Puzzle) -> OwnAnswer:
        """Reads the answer from what the program printed.

        The output may be read in several ways: `1 2 3` is a row of a 3 x 3 board, or the digit 3 in
        the cell (1,2). If one of the ways gives a solution, the program is taken to mean that.
        """
        strict, format_fault = None, "expected 'x y digit' lines, not the rows of the board"
        try:
            strict = read_strictly(ending.output, puzzle)
        except InputError as error:
            format_fault = str(error)
        if strict and not first_violation(puzzle, strict):
            return OwnAnswer(strict)
        if first := _first_of_several(ending.output, puzzle):
            return OwnAnswer(
                first, format_fault="it prints several solutions; stop after the first"
            )
        grids, objection = [], ""
        if is_reply(ending.output):
            try:
                grids.append(read_model(ending.output, puzzle, self._names))
            except InputError as error:
                objection = f"\nAs a solver's model, it cannot be read: {error}"
        if not grids:
            grids += _grids_in(ending.output, puzzle)
        right = [grid for grid in grids if not first_violation(puzzle, grid)]
        if strict and not right:
            return OwnAnswer(strict)
        if grids:
            return OwnAnswer((right or grids)[0], format_fault=format_fault)
        if _DIMACS.search(ending.output):
            raise UnclearNamesError(_DIMACS_ADVICE)
        if _SMTLIB.search(ending.output):
            objection = "\nThat is SMT-LIB. A program that prints a formula needs --encoding-cmd."
        return OwnAnswer(None, "printed no grid", details=how_it_ended(ending) + objection)


def _first_of_several(output: str, puzzle: Puzzle) -> list[Entry] | None:
    """Returns the first solution, if the output is one right solution after another."""
    lines = [line for line in output.splitlines() if line.strip()]
    length = puzzle.size if isinstance(puzzle, KenKen) else len(puzzle.cells)
    pieces = ["\n".join(lines[start : start + length]) for start in range(0, len(lines), length)]
    with suppress(InputError):
        grids = [read_strictly(piece, puzzle) for piece in pieces]
        if grids and not any(first_violation(puzzle, grid) for grid in grids):
            return grids[0]
    return None


def _grids_in(output: str, puzzle: Puzzle) -> Iterator[list[Entry]]:
    """Yields each grid that `verify` could read in the output, with or without its remarks."""
    lines = output.splitlines()
    bare = ["\n".join(filterfalse(remark.search, lines)) for remark in _REMARKS]
    numbers = re.findall("-?[0-9]{1,9}", bare[0])
    if isinstance(puzzle, KenKen) and len(numbers) == len(puzzle.cells):
        yield [(x, y, int(number)) for (x, y), number in zip(puzzle.cells, numbers)]
    for text in dict.fromkeys([output, *bare]):
        with suppress(InputError):
            if len(entries := read_entries(text, puzzle)) >= len(puzzle.cells):
                yield entries
