"""This module answers one request, in a worker: it runs a command or a view, and makes a reply."""

import json
import threading
from math import inf
from typing import Any, NamedTuple

from ..commands import command_named
from ..commands.command import Command
from ..commands.records import SCHEMA, Record, failure_record, to_line
from ..common.advice import fact_of
from ..common.options import LIMITS, Option
from ..core.errors import InputError, KakuroError, UndecidedError, as_kakuro_error
from ..core.job import Job, Listener
from ..formats import picked
from ..inputs.loading import DIGITS, FORMAT, PICK, read_all
from .bodies import OptionError, fields_in, values_of
from .views import VIEWS

_INPUT = (Option("puzzle", "its text", "file", required=True), FORMAT, PICK, DIGITS)


class Limits(NamedTuple):
    """One request may take at most these seconds and MB. It may ask for less."""

    timeout: float
    memory: float


class Call(NamedTuple):
    """A call is a request in the form in which it is sent to a worker."""

    name: str
    """This is the name of a command or of a view."""
    body: bytes
    query: dict[str, str] | None
    """This is None if the body is JSON. Otherwise the body is a file, and these are the options."""
    limits: Limits


class Reply(NamedTuple):
    """A reply has an HTTP status and a JSON text."""

    status: int
    json: str


def reply_to(call: Call, cancel: threading.Event, progress: Listener) -> Reply:
    """Runs the call within its limits. Any error becomes a reply too."""
    command = _command(call)
    job = Job()
    try:
        values = _values(call, command)
        timeout = min(call.limits.timeout, values.get("timeout", inf))
        memory = min(call.limits.memory, values.get("memory", inf))
        job = Job(timeout, None if memory == inf else memory, cancel, progress)
        return Reply(200, job.watch(lambda: to_line(_record(command, values, job))))
    except Exception as error:
        return failure_reply(call, as_kakuro_error(error), job.seconds)


def failure_reply(call: Call, error: KakuroError, seconds: float = 0.0) -> Reply:
    """Returns the reply for an error. A limit is no one's fault, so its HTTP status is 200."""
    record = failure_record(error, _command(call).blank or {}, seconds)
    if isinstance(error, InputError):
        option = error.option if isinstance(error, OptionError) else None
        parts = {"cause": fact_of(error.cause), "line": error.line, "option": option}
        return Reply(400, json.dumps(record | parts))
    return Reply(200 if isinstance(error, UndecidedError) else 500, json.dumps(record))


def _command(call: Call) -> Command:
    return VIEWS.get(call.name) or command_named(call.name)


def _values(call: Call, command: Command) -> dict[str, Any]:
    fields = fields_in(call.body) if call.query is None else {**call.query, "puzzle": call.body}
    inputs = _INPUT if command.on_puzzle else ()
    return values_of(fields, [*inputs, *command.options, *LIMITS])


def _record(command: Command, values: dict[str, Any], job: Job) -> Record:
    """Runs the command and returns its record. Plain text is put into a record as `text`."""
    reading = None
    if command.on_puzzle:
        readings = read_all(
            values["puzzle"].content, values.get("format"), job, values.get("digits")
        )
        reading = picked(readings, values.get("pick"))
    answer = command.answer(reading, job, values)
    if answer.record is not None:
        return answer.record
    record = {"schema": SCHEMA, "status": "done", "text": "".join(job.chunks(answer.lines))}
    if notes := [*answer.warnings, *filter(None, [answer.note])]:
        record["message"] = "\n".join(notes)
        record["notes"] = [*map(fact_of, notes)]
    return record
