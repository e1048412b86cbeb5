"""These are the exceptions that the library raises on purpose, and helpers for their messages.

There are three kinds, and each has its own exit code. An InputError is the user's to mend. An
UndecidedError means that a limit ended the work. A SolverError means that a solver failed. None
of them is the answer "no solution", which is always an ordinary result.
"""

from collections.abc import Collection

_REQUIRED = {
    "z3": "z3-solver",
    "tqdm": "tqdm",
    "psutil": "psutil",
    "charset_normalizer": "charset-normalizer",
    "yaml": "pyyaml",
    "tomli": "tomli",
}
"""A checkout may lack these libraries. Each is given with its name for pip."""


class KakuroError(Exception):
    """Every exception of this library is a KakuroError."""


class InputError(KakuroError):
    """The input or the request is bad. `file` and `line` are set where they are known."""

    def __init__(self, cause: str, line: int | None = None, file: str | None = None) -> None:
        super().__init__(cause)
        self.cause, self.line, self.file = cause, line, file

    def __str__(self) -> str:
        line = None if self.line is None else f"line {self.line}"
        place = ", ".join(part for part in (self.file, line) if part)
        return f"{place}: {self.cause}" if place else self.cause


class PuzzleError(InputError):
    """A puzzle is ill-formed. `culprit` is the clue, cage or cell at fault."""

    def __init__(self, cause: str, culprit: object = None) -> None:
        super().__init__(cause)
        self.culprit = culprit


class UndecidedError(KakuroError):
    """A limit on time, memory or effort ended the work before there was an answer."""


class TimeLimitError(UndecidedError):
    """The time limit was reached."""


class OutOfMemoryError(UndecidedError):
    """The memory limit was reached, or the machine had no memory left."""


class SolverError(KakuroError):
    """A solver is missing, crashed or gave a wrong model."""


class WrongAnswerError(SolverError):
    """A solver or an encoding ran to its end, and its answer is wrong."""


class WrongModelError(WrongAnswerError):
    """A solver's digits break a rule. The argument says which."""

    def __str__(self) -> str:
        return f"the solver gave a wrong model: {self.args[0]}"


def printable(text: str) -> str:
    """Spells out the control characters of `text`, so that a terminal does not obey them."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quoted(text: str) -> str:
    """Returns the start of a piece of input in quotes, for a message."""
    return f"'{printable(text[:40])}{'...' if len(text) > 40 else ''}'"


def one_of(what: str, name: str, names: Collection[str]) -> str:
    """Returns `name` if it is one of `names`. Otherwise the error lists the choices."""
    if name not in names:
        raise InputError(f"unknown {what} {quoted(str(name))}; use one of {', '.join(names)}")
    return name


def missing_library(name: str) -> SolverError:
    advice = f"activate your virtual environment, or run: pip install {_REQUIRED[name]}"
    return SolverError(f"{name} is missing; {advice}")


def as_kakuro_error(error: Exception) -> KakuroError:
    """Returns what to report for any exception, so that none passes for the answer "no"."""
    if isinstance(error, KakuroError):
        return error
    if isinstance(error, ModuleNotFoundError) and error.name in _REQUIRED:
        return missing_library(error.name)
    if isinstance(error, MemoryError):
        return OutOfMemoryError("the machine ran out of memory")
    cause = printable(f"{error!r}{_where_raised(error)}")
    return SolverError(f"internal error, please report it: {cause}")


def _where_raised(error: Exception) -> str:
    """Returns the file and the line that raised an error, for whoever has to mend it."""
    from traceback import extract_tb  # It is slow to load, and few runs get here.

    frames = extract_tb(error.__traceback__)
    return f" in {frames[-1].filename}, line {frames[-1].lineno}" if frames else ""
