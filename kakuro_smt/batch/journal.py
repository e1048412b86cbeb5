"""The output file of a batch. Records are appended one by one, so that a run can resume."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from ..commands import command_named
from ..errors import InputError
from ..files import naming, write_atomically
from ..records import Record, exit_code

_START = b'{"schema": '


class Journal:
    """Opening one drops a torn last line, and the records of files that have changed since."""

    def __init__(self, path: str, command: str) -> None:
        self._path, self._command = path, command
        self._done: Counter[str] = Counter()
        self.statuses: Counter[str] = Counter()
        self.code = 0
        with naming(path):
            if os.path.isfile(path):
                self._resume()
            self._file = open(path, "ab")  # noqa: SIM115  (closed by `close`)

    def _resume(self) -> None:
        size = 0
        for line, record in self._kept():
            size += len(line)
            self._done[record["file"]] += 1
            self.statuses[record["status"]] += 1
            self.code = max(self.code, exit_code(record))
        if size != os.path.getsize(self._path):
            write_atomically(self._path, (line for line, _ in self._kept()))

    def _kept(self) -> Iterator[tuple[bytes, Record]]:
        written = os.path.getmtime(self._path)
        with open(self._path, "rb") as file:
            for number, line in enumerate(file, 1):
                if not line.endswith(b"\n") and _START.startswith(line[: len(_START)]):
                    return
                record = self._record(line, number)
                with suppress(OSError, ValueError):
                    if written < os.path.getmtime(record["file"]):
                        continue
                yield line, record

    def _record(self, line: bytes, number: int) -> Record:
        with suppress(ValueError, RecursionError):
            record: Record = json.loads(line)
            keys = {"schema", "status", "file", *(command_named(self._command).blank or {})}
            if (
                isinstance(record, dict)
                and record.keys() >= keys
                and isinstance(record["file"], str)
            ):
                return record
        cause = f"this is not a record of 'batch --do {self._command}', so there is nothing to"
        raise InputError(f"{cause} resume; remove the file or choose another", number)

    def missing(self, files: list[str]) -> list[str]:
        """Those of `files` that have no record yet."""
        left, found = self._done.copy(), []
        for file in files:
            if left[file]:
                left[file] -= 1
            else:
                found.append(file)
        return found

    def append(self, line: str) -> None:
        with naming(self._path):
            self._file.write(line.encode() + b"\n")
            self._file.flush()

    def close(self) -> None:
        with suppress(OSError):  # each line was flushed, so any fault has been reported
            self._file.close()
