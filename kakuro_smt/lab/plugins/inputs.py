"""This module writes the text that a user's program is given, in the format of `--input`."""

from copy import copy

from ...core.errors import InputError, one_of
from ...core.job import Job
from ...core.puzzle.model import Kakuro, KenKen, Puzzle
from ...formats import FORMATS
from ...formats.writing import WRITABLE, check_holds, write_puzzle
from ...making.stable_random import StableRandom
from ...solvers.options import Choice, is_plugin
from .running import Plugin, PluginError, described

SHUFFLED = "shuffled"
"""This names a clue list or a cage list whose lines are in a random order."""
_LISTS = (None, "clues", "cages")


class FormatWriter:
    """This writes one of our formats. None stands for the clue list or the cage list."""

    def __init__(self, name: str | None) -> None:
        self._name = None if name == SHUFFLED else name
        self.is_shuffled = name == SHUFFLED
        self.suffix = FORMATS[self._name].suffix if self._name else "txt"

    def shuffled(self, is_shuffled: bool = True) -> "FormatWriter":
        """Only the two lists allow their lines in any order, so the others stay as they are."""
        other = copy(self)
        other.is_shuffled = is_shuffled and self._name in _LISTS
        return other

    def holds(self, puzzle: Puzzle) -> bool:
        try:
            write_puzzle(puzzle, self._name)
        except InputError:
            return False
        return True

    def text(self, puzzle: Puzzle, job: Job) -> str:
        """A puzzle is always shuffled in the same way, so that a fault can be shown again."""
        if puzzle.givens and self._name is None:
            raise InputError("a program gets a clue list, which cannot hold given digits")
        text = write_puzzle(puzzle, self._name)
        if not self.is_shuffled:
            return text
        size, *lines = text.splitlines(keepends=True)
        return "".join([size, *StableRandom(text).shuffled(lines)])


class PluginWriter:
    """This calls a user's function `write(puzzle)`."""

    is_shuffled = False
    suffix = "txt"

    def __init__(self, plugin: Plugin) -> None:
        self._plugin = plugin

    def shuffled(self, is_shuffled: bool = True) -> "PluginWriter":
        return self

    def holds(self, puzzle: Puzzle) -> bool:
        """We cannot tell whether it writes a Kakuro's given digits, so an audit asks for none."""
        return not puzzle.givens

    def text(self, puzzle: Puzzle, job: Job) -> str:
        """A fault here is bad input, since it must not count against the program."""
        try:
            text = self._plugin.call(job, lambda write: write(puzzle))
        except PluginError as error:
            raise InputError(f"--input {error}") from None
        if not isinstance(text, str):
            cause = f"write must return a str, not {described(text)}"
            raise InputError(cause, file=self._plugin.name)
        return text


Writer = FormatWriter | PluginWriter


def writer_for(choice: Choice | None, kind: str | None = None) -> Writer:
    """Returns the writer that `--input` names. It refuses a format that cannot hold the `kind`."""
    if choice is not None and is_plugin(choice):
        return PluginWriter(Plugin(choice, "write"))
    name = None if choice is None else str(choice)
    if name not in (None, SHUFFLED):
        one_of("input format", str(name), [*WRITABLE, SHUFFLED, "FILE.py"])
        if kind:
            check_holds(name, Kakuro if kind == "kakuro" else KenKen)
    return FormatWriter(name)
