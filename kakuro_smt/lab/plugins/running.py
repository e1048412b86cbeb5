"""This module runs a user's Python code within a job's limits, and names each fault's line."""

import io
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from inspect import getsourcelines
from textwrap import dedent
from types import CodeType, ModuleType
from typing import Any, NamedTuple, NoReturn, TypeVar

from ...common.files import naming
from ...core.errors import InputError, KakuroError, SolverError, printable, quoted
from ...core.job import Job
from ...core.z3_solver import z3py
from .mistakes import advice_on, how_to_write

T = TypeVar("T")

_STOP_SECONDS = 0.2
_OF_A_SCRIPT = {"argv", "argparse", "stdin", "fileinput", "input"}
"""A whole program uses one of these names to find its puzzle."""
_NOT_A_PLUGIN = (
    "this looks like a whole program, not a plug-in: run it with --program CMD (in mark, --run), "
    "or with --encoding-cmd CMD if it prints SMT-LIB"
)
_END_PROCESS = os._exit


def described(value: object) -> str:
    return f"the {type(value).__name__} {quoted(repr(value))}"


class PluginError(SolverError):
    """A user's code has failed. The arguments are its name, the cause, and the line if known."""

    @property
    def line(self) -> int | None:
        return self.args[2] if self.args[2:] else None

    def __str__(self) -> str:
        name, cause, *_ = self.args
        return f"{name}, line {self.line}: {cause}" if self.line else f"{name}: {cause}"


class Text(NamedTuple):
    """This is the source of a plug-in that has no file."""

    source: str
    name: str = "encoding.py"


class _Stop(BaseException):
    """This is raised inside a plug-in that has run past a limit."""


class Plugin:
    """A plug-in is a function, or a file that defines `entry`. Making one runs none of it."""

    def __init__(
        self, source: str | os.PathLike[str] | Text | Callable[..., Any], entry: str
    ) -> None:
        self.entry = entry
        self._code: CodeType | Callable[..., Any]
        if callable(source):
            self._code = source
            self.file = getattr(getattr(source, "__code__", None), "co_filename", "")
            self.name = f"{getattr(source, '__name__', entry)}()"
            self.source = _source_of(source)
            return
        self.file = source.name if isinstance(source, Text) else os.fspath(source)
        self.name = printable(self.file)
        with naming(self.file):
            text = source.source if isinstance(source, Text) else _content(self.file)
            self._code = _compiled(text, self.file)
        self.source = text if isinstance(text, str) else text.decode("utf-8-sig", "replace")

    def call(self, job: Job, use: Callable[[Callable[..., Any]], T]) -> T:
        """Calls `use` with the plug-in's function, and returns its result."""
        return self._guarded(job, lambda: use(self._defined([self.entry])[1]))

    def first_defined(self, job: Job, *entries: str) -> tuple[str, Callable[..., Any]]:
        """Returns the first of these functions that the file defines, with its name."""
        return self._guarded(job, lambda: self._defined(list(entries)))

    def _guarded(self, job: Job, users_work: Callable[[], T]) -> T:
        threads: list[int] = []
        _leave_ctrl_c_to_us()

        def work() -> T:
            threads.append(threading.get_ident())
            try:
                with _beside(self.file), _without_exit():
                    return users_work()
            except (KakuroError, MemoryError):
                raise
            except BaseException as error:
                job.check()
                raise self._located(error) from error
            finally:
                threads.clear()

        def stop() -> None:
            import ctypes  # slow to import

            for thread in threads[:]:
                raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in(ctypes.c_ulong(thread), ctypes.py_object(_Stop))

        job.check()
        with suppress(_Stop):
            result = job.watch(work, interrupt=stop, grace=_STOP_SECONDS)
        job.check()  # What it returns after it was told to stop is no answer.
        return result

    def _defined(self, entries: list[str]) -> tuple[str, Callable[..., Any]]:
        if callable(self._code):
            return self.entry, self._code
        names = self._executed(self._code)
        for entry in entries:
            function = names.get(entry)
            # `from z3 import *` brings a function `solve`.
            if callable(function) and getattr(function, "__module__", "") != "z3.z3":
                return entry, function
        cause = "it defines no function " + " or ".join(f"'{entry}'" for entry in entries)
        advice = f"; {_NOT_A_PLUGIN}" if self._is_script else f":\n{how_to_write(*entries)}"
        raise InputError(cause + advice, file=self.name)

    def _executed(self, code: CodeType) -> dict[str, Any]:
        name = _module_name(self.file)
        module = sys.modules[name] = _PluginModule(name)
        module.__file__ = self.file
        ours = sys.argv, sys.stdin
        try:
            if self._is_script:  # Our arguments and our input are not meant for it.
                sys.argv, sys.stdin = [self.file], io.StringIO()
            exec(code, vars(module))
        except (IndexError, ValueError, EOFError, SystemExit) as error:
            if self._is_script:
                raise InputError(_NOT_A_PLUGIN, self._line_of(error), self.name) from None
            raise
        finally:
            if self._is_script:
                sys.argv, sys.stdin = ours
        return vars(module)

    @property
    def _is_script(self) -> bool:
        return isinstance(self._code, CodeType) and bool(_OF_A_SCRIPT & _names_in(self._code))

    def _line_of(self, error: BaseException) -> int | None:
        """Returns the innermost line in the plug-in's own file."""
        import traceback

        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self.file]
        return lines[-1] if lines else None

    def _located(self, error: BaseException) -> PluginError:
        line, cause = self._line_of(error), printable(f"{type(error).__name__}: {error}")
        if self._is_script and isinstance(error, TypeError) and not line:  # Its parameters differ.
            cause += f"; {_NOT_A_PLUGIN}"
        elif isinstance(error, TypeError) and not line:
            cause += f"\n{how_to_write(self.entry)}"
        cause = advice_on(error, self.source, line) or cause
        return PluginError(printable(self.file) if line else self.name, cause, line)


class _PluginModule(ModuleType):
    """This is the module in which a plug-in's file has run."""


def _module_name(file: str) -> str:
    """Returns the file's own name, unless another module has it.

    `multiprocessing` sends a function to another process by its module's name, and that process
    may have to import it.
    """
    name = os.path.basename(file).removesuffix(".py")
    if isinstance(sys.modules.get(name), _PluginModule):
        return name
    if name and "." not in name and name not in sys.modules:
        found = find_spec(name)
        if found and found.origin == os.path.abspath(file):
            return name
    return "kakuro_smt_plugin"


def _names_in(code: CodeType) -> set[str]:
    inner = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return set(code.co_names).union(*map(_names_in, inner))


@contextmanager
def _beside(file: str) -> Iterator[None]:
    """Lets a plug-in import the files beside it, and then forgets them for the next plug-in."""
    if not os.path.isfile(file):
        yield
        return
    folder = os.path.dirname(os.path.abspath(file))
    is_new, known = folder not in sys.path, set(sys.modules)
    if is_new:
        sys.path.append(folder)  # It goes last, so that a z3.py there does not hide the library.
    try:
        yield
    finally:
        if is_new:
            with suppress(ValueError):
                sys.path.remove(folder)
            for name in set(sys.modules) - known:
                own = os.path.join(folder, name.partition(".")[0])
                is_beside = str(getattr(sys.modules[name], "__file__", "")).startswith(own)
                if is_beside and not isinstance(sys.modules[name], _PluginModule):
                    del sys.modules[name]


@contextmanager
def _without_exit() -> Iterator[None]:
    """Makes a plug-in's `os._exit` an exception, or its exit code would pass for ours."""
    plugin = os.getpid(), threading.get_ident()

    def leave(status: int) -> NoReturn:
        if (os.getpid(), threading.get_ident()) == plugin:
            raise SystemExit(f"it called os._exit({status})")
        _END_PROCESS(status)

    os._exit = leave
    try:
        yield
    finally:
        os._exit = _END_PROCESS


def _source_of(function: Callable[..., Any]) -> str:
    """Returns the function's code on the same lines as in its file, or nothing without one."""
    try:
        lines, first = getsourcelines(function)
    except (OSError, TypeError):
        return ""
    return "\n" * (first - 1) + dedent("".join(lines))


def _content(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _compiled(text: str | bytes, name: str) -> CodeType:
    try:
        return compile(text, name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        cause = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        raise InputError(cause, getattr(error, "lineno", None)) from None


def _leave_ctrl_c_to_us() -> None:
    """Keeps Z3 from taking Ctrl-C, and answering "unknown", in a user's own calls of z3py."""
    with suppress(SolverError):  # their code may not need Z3
        if z3py().get_version() >= (4, 15):  # older versions lack the option
            z3py().set_param("ctrl_c", False)
