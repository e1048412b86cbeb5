"""An option of a command, in a form that every face can offer; and the options that many share."""

import math
from collections.abc import Callable, Collection
from typing import Any, Literal, NamedTuple

from ..core.errors import InputError, one_of, quoted
from ..core.solvers import SOLVERS
from ..core.solvers.baselines import HEURISTICS
from ..encoders import ENCODINGS
from ..loading import READABLE


class Input(NamedTuple):
    """The value of an option that is a file: its name for messages, and what it holds."""

    name: str
    content: bytes


class Option(NamedTuple):
    name: str
    """Its keyword. The flag is the same with dashes."""
    help: str
    kind: Literal["value", "flag", "switch", "file"] = "value"
    """A switch is on, off (--no-NAME) or left to its default. A file's value is an Input."""
    metavar: str | None = None
    convert: Callable[[str], Any] = str
    choices: Collection[Any] = ()
    default: Any = None
    positional: bool = False
    required: bool = False
    repeated: bool = False
    """Its value is a list, or None."""
    local: bool = False
    """It names a program to run, so only the user of this machine may set it."""
    plugin: bool = False
    """Beside its choices, the user of this machine may name a .py file."""
    spelling: str = ""
    """Its flag, where that is not its name."""
    exclusive: bool = False
    """It chooses what is printed, so it excludes the others that do, and --json."""

    @property
    def flag(self) -> str:
        return "--" + (self.spelling or self.name.replace("_", "-"))

    def parsed(self, text: str) -> Any:
        value = self.convert(text)
        if self.choices:
            one_of("value", str(value), [str(choice) for choice in self.choices])
        return value


def flag(name: str, help: str, exclusive: bool = False) -> Option:
    return Option(name, help, "flag", default=False, exclusive=exclusive)


def amount(text: str) -> float:
    try:
        if 0 <= (number := float(text)) < math.inf:
            return number
    except ValueError:
        pass
    raise InputError(f"expected a number from 0 up, not {quoted(text)}")


def whole(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise InputError(f"expected a whole number, not {quoted(text)}") from None


def positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 19 and int(text)):
        raise InputError(f"expected a whole number from 1 up, not {quoted(text)}")
    return int(text)


LIMITS = (
    Option("timeout", "give up past this (exit 3)", metavar="SECONDS", convert=amount),
    Option("memory", "give up past this (exit 3)", metavar="MB", convert=amount),
)
FORMAT = Option(
    "format", f"read as {', '.join(READABLE)} (default: detect)", metavar="NAME", choices=READABLE
)
PICK = Option("pick", "the Nth puzzle of a file that has several", metavar="N", convert=positive)

METHOD = (
    Option("encoding", "default: tuned", choices=ENCODINGS, plugin=True),
    Option("solver", "default: z3", choices=SOLVERS, default="z3", plugin=True),
    Option("solver_cmd", "any solver that reads SMT-LIB on stdin", metavar="CMD", local=True),
    Option("presolve", "narrow, probe and split first (default: only for tuned)", "switch"),
    Option(
        "constraints",
        "one more rule, such as '(< c_1_1 c_2_1)'; may be repeated",
        metavar="TERM",
        repeated=True,
        spelling="assert",
    ),
)
BASELINES = (
    Option(
        "heuristics",
        "for dfs, each adding to the one before: none, forward checking, fewest candidates first, "
        "arc consistency (default)",
        choices=HEURISTICS,
        default="ac",
    ),
    Option("seed", "for local", metavar="N", convert=whole, default=0),
    Option("limit", "boards in bfs's frontier, or steps of local", metavar="N", convert=positive),
)
