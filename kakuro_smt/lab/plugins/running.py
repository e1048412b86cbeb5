"""Running a user's code: within the job's limits, and with its faults at their own lines."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any, TypeVar

from ...core.errors import InputError, KakuroError, SolverError, printable, quoted
from ...core.job import Job
from ...core.solvers.z3.engine import leave_ctrl_c_to_us
from ...files import naming

T = TypeVar("T")

_STOP_SECONDS = 0.2


def described(value: object) -> str:
    return f"the {type(value).__name__} {quoted(repr(value))}"


class _Stop(BaseException):
    """Raised inside a plug-in that has run past a limit."""


class Plugin:
    """A function, or a file that defines the function `entry`. Making one runs none of it."""

    def __init__(self, source: str | os.PathLike[str] | Callable[..., Any], entry: str) -> None:
        self._entry = entry
        self._code: CodeType | Callable[..., Any]
        if callable(source):
            self._code = source
            self._file = getattr(getattr(source, "__code__", None), "co_filename", "")
            self.name = f"{getattr(source, '__name__', entry)}()"
        else:
            self._file = os.fspath(source)
            self._code = _compiled(self._file)
            self.name = printable(self._file)

    def call(self, job: Job, use: Callable[[Callable[..., Any]], T]) -> T:
        """What `use` makes of the plug-in's function."""
        return self._guarded(job, lambda: use(self._function()))

    def names(self, job: Job) -> dict[str, Any]:
        """All that the file defines."""
        return self._guarded(job, self._executed)

    def _guarded(self, job: Job, users_work: Callable[[], T]) -> T:
        threads: list[int] = []
        leave_ctrl_c_to_us()

        def work() -> T:
            threads.append(threading.get_ident())
            try:
                return users_work()
            except (KakuroError, MemoryError):
                raise
            except BaseException as error:
                job.check()
                raise SolverError(self._located(error)) from error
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
        job.check()  # what it returns after it was told to stop is no answer
        return result

    def _function(self) -> Callable[..., Any]:
        if callable(self._code):
            return self._code
        function: Callable[..., Any] | None = self._executed().get(self._entry)
        if not callable(function):
            raise InputError(f"it defines no function '{self._entry}'", file=self.name)
        return function

    def _executed(self) -> dict[str, Any]:
        assert isinstance(self._code, CodeType)
        module = sys.modules["kakuro_smt_plugin"] = ModuleType("kakuro_smt_plugin")
        module.__file__ = self._file
        exec(self._code, vars(module))
        return vars(module)

    def _located(self, error: BaseException) -> str:
        """The innermost place in the plug-in's own file."""
        import traceback

        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename == self._file]
        place = f"{printable(self._file)}, line {own[-1].lineno}" if own else self.name
        return f"{place}: {printable(f'{type(error).__name__}: {error}')}"


def _compiled(path: str) -> CodeType:
    with naming(path), open(path, "rb") as file:
        try:
            return compile(file.read(), path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            cause = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            raise InputError(cause, getattr(error, "lineno", None)) from None
