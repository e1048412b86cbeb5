"""This module answers the page's requests, from the same tables of commands as the server."""

import gc
import threading
import time
from collections.abc import Callable
from math import inf
from typing import Any
from urllib.parse import parse_qsl

from kakuro_smt.commands import COMMANDS, command_named
from kakuro_smt.core.errors import InputError, UndecidedError
from kakuro_smt.core.job import Progress
from kakuro_smt.formats.text.source import is_picture
from kakuro_smt.web.calls import Call, Limits, Reply, failure_reply, reply_to
from kakuro_smt.web.settings import FAULTY_EXAMPLES
from kakuro_smt.web.views import VIEWS

from .own_code import OWN_CODE
from .printing import PRINTED

VIEWS.update(OWN_CODE)

_CANCEL_POLL_SECONDS = 0.05
_NO_PICTURES = (
    "pictures and PDFs cannot be read in a browser; "
    "to open one, install the package and run 'kakuro-smt serve'"
)


class _Cancel(threading.Event):
    """This event is set when the page cancels. Asking the page is slow, so it is done rarely."""

    def __init__(self, is_cancelled: Callable[[], bool]) -> None:
        super().__init__()
        self._is_cancelled = is_cancelled
        self._next_poll = time.monotonic() + _CANCEL_POLL_SECONDS

    def is_set(self) -> bool:
        if time.monotonic() >= self._next_poll:
            if self._is_cancelled():
                self.set()
            self._next_poll = time.monotonic() + _CANCEL_POLL_SECONDS
        return super().is_set()


def answer(
    request: Any,
    is_cancelled: Callable[[], bool],
    report: Callable[[str, int, int], object],
    send_printed: Callable[[str, bool], object],
) -> Reply:
    """Answers `request`, which is the JavaScript object that messages.d.ts describes."""
    PRINTED.send = send_printed
    route, _, query = request.path.partition("?")
    options = dict(parse_qsl(query)) if request.isFile else None
    limits = Limits(request.timeout, memory=inf)  # the browser has its own limit
    call = Call(route.rpartition("/")[2], request.body.to_bytes(), options, limits)
    if request.isFile and is_picture(call.body):
        return failure_reply(call, InputError(_NO_PICTURES))
    cancel = _Cancel(is_cancelled)

    def progress(now: Progress) -> None:
        report(*now)
        if cancel.is_set():  # An audit makes jobs of its own, which do not see this event.
            raise UndecidedError("the job was cancelled")

    return reply_to(call, cancel, progress)


def warm_up() -> None:
    """Checks one puzzle, so that no request waits for an import or for Z3 to be compiled."""
    for name in COMMANDS:
        command_named(name)
    puzzle = FAULTY_EXAMPLES["With several solutions"].encode()  # presolve cannot decide it
    call = Call("check", puzzle, {}, Limits(timeout=600, memory=inf))
    reply = reply_to(call, threading.Event(), lambda progress: None)
    if reply.status != 200:
        raise RuntimeError(reply.json)
    gc.freeze()  # later collections need not look through all the modules
