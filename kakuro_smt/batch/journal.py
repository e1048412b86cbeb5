"""The journal is the output file of a batch. It grows by the record, so that a run can resume.

A record stands for a puzzle of a later run if it is about the same file with the same content, was
made with the same options and code, and has a result. Any other record of that file is dropped, and
the puzzle is done again. The records of files that the run does not name are never touched.
"""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cache

from ..commands.records import SOLVER_FAILED, UNDECIDED, Record, exit_code
from ..common.files import naming
from ..common.saving import write_atomically
from ..core.errors import InputError
from ..core.puzzle.verifier import first_violation
from ..formats import is_inline, read_puzzle
from .provenance import provenance_of
from .tasks import Task, digest_of

_RECORD_START = b'{"schema": '
_KEYS = {
    "solve": {"cells", "seconds"},
    "check": {"cells", "differing"},
    "grade": {"level", "score"},
}
"""The records of each command have had these keys in every release."""


class Outdated(Enum):
    """This is why a record is made again. Each value ends a sentence about some records."""

    CHANGED_FILE = "whose file has changed"
    OTHER_METHOD = "made with other options or code"
    NO_RESULT = "without a result"


def _is_stream(file: str) -> bool:
    """Standard input, a pipe or a URL has no place on the disk, and is known by its content."""
    if os.path.exists(file):
        return not os.path.isfile(file)
    return file == "-" or is_inline(file)


def _real(path: str) -> str:
    """Returns one spelling for all the spellings of a path."""
    with suppress(OSError, ValueError):
        return os.path.normcase(os.path.realpath(path))
    return path


def _is_half_written(line: bytes) -> bool:
    """A killed run may leave the start of a record. An editor may drop only the last line end."""
    if line.endswith(b"\n") or not _RECORD_START.startswith(line[: len(_RECORD_START)]):
        return False
    with suppress(ValueError, RecursionError):
        json.loads(line)
        return False
    return True


class Journal:
    """Opening a journal drops a half-written last line, and the outdated records of `files`.

    `read` gives the content of one of those files, and `made_with` is the run's provenance.
    """

    def __init__(
        self,
        path: str,
        command: str,
        made_with: Record,
        files: Iterable[str],
        read: Callable[[str], bytes],
    ) -> None:
        self._path, self._folder = path, os.path.dirname(_real(path))
        self._command, self._made_with, self._read = command, made_with, read
        self._places = {file: file if _is_stream(file) else _real(file) for file in files}
        self._names = {place: file for file, place in self._places.items()}
        self._digest = cache(self._digest_now)
        self._unclaimed: Counter[tuple[str, int | None, str | None]] = Counter()
        self.statuses: Counter[str] = Counter()
        self.outdated: Counter[Outdated] = Counter()
        self.namesakes = 0
        """This many kept records have the name of a file of this run, and may be about another."""
        self.code = 0
        """This is the highest exit code of the kept records."""
        with naming(path):
            if os.path.isfile(path):
                self._resume()
            self._file = open(path, "ab")  # noqa: SIM115  (closed by `close`)

    def path_of(self, file: str) -> str | None:
        """Returns the file's path from the journal's folder, if its name does not say that.

        Without it, p.txt of one folder could not be told from p.txt of another.
        """
        place = self._places[file]
        if place == file or os.path.isabs(file):
            return None
        if place == os.path.normpath(os.path.join(self._folder, file)):
            return None
        with suppress(ValueError):  # On Windows, no path leads to another drive.
            return os.path.relpath(place, self._folder)
        return place

    def lacks(self, task: Task) -> bool:
        """Tells whether the task has no record yet. A file that is named twice needs two."""
        for digest in (task.digest, None):
            key = (self._places[task.file], task.pick, digest)
            if self._unclaimed[key]:
                self._unclaimed[key] -= 1
                return False
        return True

    def append(self, line: str) -> None:
        with naming(self._path):
            self._file.write(line.encode() + b"\n")
            self._file.flush()

    def close(self) -> None:
        with suppress(OSError):  # Each line was flushed, so any fault has been reported.
            self._file.close()

    def _resume(self) -> None:
        """Notes the records that still hold, and rewrites the file if it has any other line."""
        kept: set[int] = set()
        size = 0
        for number, line in self._whole_lines():
            record = self._record(line, number)
            place = self._place_of(record)
            if reason := self._why_outdated(record, place):
                self.outdated[reason] += 1
                continue
            kept.add(number)
            size += len(line) if line.endswith(b"\n") else 0
            self._unclaimed[place, record.get("pick"), record.get("sha256")] += 1
            self.statuses[record["status"]] += 1
            self.code = max(self.code, exit_code(record))
        if size != os.path.getsize(self._path):
            lines = (line for number, line in self._whole_lines() if number in kept)
            write_atomically(self._path, (line.removesuffix(b"\n") + b"\n" for line in lines))

    def _whole_lines(self) -> Iterator[tuple[int, bytes]]:
        with open(self._path, "rb") as file:
            for number, line in enumerate(file, 1):
                if line.strip() and not _is_half_written(line):
                    yield number, line

    def _record(self, line: bytes, number: int) -> Record:
        keys = {"schema", "status", "file"} | _KEYS[self._command]
        with suppress(ValueError, RecursionError):
            record = json.loads(line)
            if isinstance(record, dict) and record.keys() >= keys:
                texts = record["status"], record["file"], record.get("path", "")
                if all(isinstance(text, str) for text in texts):
                    return record
        cause = f"this is not a record of 'batch --do {self._command}', so there is nothing to"
        raise InputError(f"{cause} resume; remove the file or choose another", number)

    def _place_of(self, record: Record) -> str:
        """Returns the real path of a record's file, or the name of its stream."""
        file: str = record["file"]
        if "path" not in record and _is_stream(file):
            return file
        stated = _real(os.path.join(self._folder, record.get("path", file)))
        if os.path.exists(stated):
            return stated
        # The journal has been moved, or its release did not write paths. The file of this name in
        # the current folder is taken for the record's, unless its content shows that it is another.
        here = _real(file)
        if here in self._names:
            if record.get("sha256") in (None, self._digest(here)):
                return here
            self.namesakes += "path" not in record
        return stated

    def _why_outdated(self, record: Record, place: str) -> Outdated | None:
        if place not in self._names:
            return None
        if _is_stream(place):
            if record.get("sha256") not in (None, self._digest(place)):
                return None  # It is about another puzzle that came through the same stream.
        elif self._has_changed(record, place):
            return Outdated.CHANGED_FILE
        if provenance_of(record) != self._made_with:
            return Outdated.OTHER_METHOD
        if exit_code(record) in (UNDECIDED, SOLVER_FAILED):
            return Outdated.NO_RESULT
        return None

    def _has_changed(self, record: Record, place: str) -> bool:
        if not os.path.isfile(place):
            return False  # It is gone, and the record is all that is left of it.
        if "sha256" in record:
            return bool(record["sha256"] != self._digest(place))
        # The first release wrote no digest. Its solution shows whether a record still fits, and
        # where that cannot tell, the files' dates do.
        with suppress(InputError):
            if record.get("cells"):
                if first_violation(read_puzzle(self._read(place)), record["cells"]):
                    return True
                if self._command == "solve":
                    return False
        return os.path.getmtime(self._path) < os.path.getmtime(place)

    def _digest_now(self, place: str) -> str | None:
        with suppress(InputError):
            return digest_of(self._read(self._names[place]))
        return None
