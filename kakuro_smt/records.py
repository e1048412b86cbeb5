"""Results as JSON records, and the exit code that goes with each."""

import json
from typing import Any

from .errors import InputError, KakuroError, UndecidedError

Record = dict[str, Any]

SCHEMA = 1
YES, NO, BAD_INPUT, UNDECIDED, SOLVER_FAILED, INTERRUPTED = 0, 1, 2, 3, 4, 130

_KEYS: dict[str, Record] = {
    "solve": {"cells": [], "seconds": 0.0},
    "verify": {"violations": []},
    "check": {"cells": [], "differing": []},
    "count": {"count": 0, "complete": False},
    "explain": {"conflict": [], "repairs": [], "complete": False},
    "steps": {"steps": []},
    "hint": {"steps": []},
    "grade": {"level": None, "score": None},
}
"""The keys of each command's records, with their values where there is no result.

A result has an attribute of each name.
"""


def _plain(part: Any) -> Record:
    """A violation, a step, a clue or a repair."""
    fields = dict(vars(part))
    if "direction" in fields:
        del fields["cells"]
        for key in {"op", "new_op"}.intersection(fields):
            if part.direction == "cage":
                fields[key] = fields[key] or "g"
            else:
                del fields[key]
    return fields


def record_of(command: str, result: Any) -> Record:
    record = {"schema": SCHEMA, "status": result.status}
    record.update((key, getattr(result, key)) for key in _KEYS[command])
    if solutions := getattr(result, "solutions", ()):
        record["solutions"] = [solution.cells for solution in solutions]
    if message := getattr(result, "message", ""):
        record["message"] = message
    return record


def failure_record(command: str, error: KakuroError, seconds: float = 0.0) -> Record:
    status = "unknown" if isinstance(error, UndecidedError) else "error"
    record = {"schema": SCHEMA, "status": status, **_KEYS[command], "message": str(error)}
    if "seconds" in record:
        record["seconds"] = seconds
    if status == "error":
        record["exit_code"] = failure_code(error)
    return record


def is_record_of(command: str, record: object) -> bool:
    return isinstance(record, dict) and record.keys() >= {"schema", "status", *_KEYS[command]}


def failure_code(error: KakuroError) -> int:
    if isinstance(error, InputError):
        return BAD_INPUT
    return UNDECIDED if isinstance(error, UndecidedError) else SOLVER_FAILED


def exit_code(record: Record) -> int:
    if record["status"] == "error":
        return int(record.get("exit_code", BAD_INPUT))
    if record["status"] == "unknown":
        return UNDECIDED
    return YES if record["status"] in ("solved", "valid", "unique", "solvable") else NO


def to_line(record: Record) -> str:
    rounded = {"seconds": round(record["seconds"], 6)} if "seconds" in record else {}
    return json.dumps(record | rounded, default=_plain)
