"""These helpers make classes and archives to mark, and read what marking has written."""

import csv
import io
import zipfile

import kakuro_smt as ks
from kakuro_smt.lab.assignment import with_assignment
from kakuro_smt.lab.marking import MarkOptions

from ...support import SIX, SIX_DIGITS

PUZZLE, SOLUTIONS = ks.load(SIX), (list(map(int, SIX_DIGITS)),)


def write(folder, files):
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def marks_in(folder):
    with open(folder / "marks.csv", newline="", encoding="utf-8") as file:
        return {row["submission"]: row for row in csv.DictReader(file)}


def options_with(**given):
    return with_assignment(MarkOptions, "kakuro", given)[1]
