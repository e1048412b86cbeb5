"""This module finds each student's submission in an export, by how the platform names its files.

    Canvas       lovelaceada_1815_90210_solver-1.py
    Moodle       Ada Lovelace_1815_assignsubmission_file_/solver.py
    Gradescope   submission_1815/solver.py, beside submission_metadata.yml

In any other folder, each file or folder is a submission. The export itself is only ever read.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from ...core.errors import InputError, printable
from ..submissions.archives import Quota, is_archive, unpack
from ..submissions.copying import SubmittedFiles, files_in, is_document, is_junk, only_folder_in
from .table import ids_by_name

MOST_MB, MOST_FILES = 1000, 500_000
"""These limits hold for a zipped export. Each submission in it has limits of its own."""

_CANVAS = re.compile(
    r"(?P<name>.+?)_(?P<late>(?i:late)_)?(?P<id>\d+)_"
    r"(?:(?P<upload>\d+)_(?P<file>.+)|(?:text|link)\.html)"
)
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_GRADESCOPE = re.compile(r"(?P<name>submission_(?P<id>\d+))")
_METADATA = "submission_metadata.yml"
_UPLOADED_AGAIN = re.compile(r"-\d{1,2}(?=(?:\.tar)?\.[^.]+$|$)")
"""Canvas puts this before a file's ending if the student has uploaded that name before."""


class Submission(NamedTuple):
    """This is the work of one student, or of one group."""

    name: str
    paths: dict[PurePath, Path]
    """This maps each name that the student gave a file or a folder to its place in the export."""
    id: str = ""
    notes: tuple[str, ...] = ()
    is_folder: bool = False
    """This is true if the teacher, and not a platform, has made a folder for this student."""

    def files(self) -> SubmittedFiles:
        files: dict[PurePath, Path] = {}
        for name, path in self.paths.items():
            inside = files_in(path).items() if path.is_dir() else [(PurePath(), path)]
            files |= {name / below: file for below, file in inside}
        return files


def submission_at(path: Path) -> Submission:
    """Takes one file, folder or archive as one submission."""
    path.stat()  # a path that is not there is refused now
    if path.is_dir():
        return Submission(path.name or path.resolve().name, {PurePath(): path})
    return Submission(path.name, {PurePath(path.name): path})


def submissions_in(
    export: Path, scratch: Path, output: Path, tell: Callable[[str], object]
) -> list[Submission]:
    """Lists the submissions by name. A zipped export is unpacked into `scratch`.

    A student is renamed if an earlier run into `output` has marked somebody else of that name.
    """
    folder = export
    if is_archive(export):
        unpack(export, folder := scratch, Quota(MOST_MB, MOST_FILES))
    elif export.is_file():
        raise InputError("this is no folder and no zip; to mark one submission, add --single")
    entries = _entries_in(_unwrapped(folder, is_zipped=folder != export), output)
    pattern = _pattern_of(entries)
    students: dict[tuple[str, str], list[tuple[re.Match[str], Path]]] = {}
    found = []
    for entry in entries:
        if match := pattern and pattern.fullmatch(entry.name):
            students.setdefault((match["name"], match["id"]), []).append((match, entry))
        elif not is_document(entry) and entry.exists():
            found.append(submission_at(entry)._replace(is_folder=entry.is_dir()))
        elif entry.name != _METADATA:
            tell(f"passing over {printable(entry.name)}, which is no program")
    for (name, number), uploads in students.items():
        found.append(_READERS[uploads[0][0].re](Submission(name, {}, number), uploads))
    if not found:
        raise InputError("there is no submission here")
    if pattern == _GRADESCOPE and (metadata := entries[0].with_name(_METADATA)).exists():
        found = list(_named_by(metadata, found))
    # Gradescope exports the whole class, and may number a student anew with each upload.
    earlier = {} if pattern == _GRADESCOPE else ids_by_name(output)
    return sorted(_with_distinct_names(found, earlier), key=lambda submission: submission.name)


def _entries_in(folder: Path, output: Path | None = None) -> list[Path]:
    entries = [each for each in folder.iterdir() if not is_junk(each.name)]
    entries = [each for each in entries if not each.name.startswith(".")]
    return sorted(each for each in entries if not output or each.resolve() != output.resolve())


def _pattern_of(entries: list[Path]) -> re.Pattern[str] | None:
    """Returns the pattern of the platform that has named at least half of the work, if any."""
    for pattern in _READERS:
        named = [each for each in entries if pattern.fullmatch(each.name)]
        others = [each for each in entries if each not in named and not is_document(each)]
        if named and len(named) >= len(others):
            return pattern
    return None


def _unwrapped(folder: Path, is_zipped: bool) -> Path:
    """Goes down into a folder that only wraps the export, but not into the only student's work."""
    inner = only_folder_in(folder)
    if inner is None or _pattern_of([inner]):
        return folder
    if is_zipped:
        return _unwrapped(inner, is_zipped=False)
    deepest = _unwrapped(inner, is_zipped=False)
    return deepest if _pattern_of(_entries_in(deepest)) else folder


_Uploads = list[tuple[re.Match[str], Path]]


def _from_canvas(student: Submission, uploads: _Uploads) -> Submission:
    """Restores the names of the files. Of two uploads of one file, the later counts."""
    notes = ["handed in late"] if any(match["late"] for match, _ in uploads) else []
    uploads = sorted(uploads, key=lambda upload: int(upload[0]["upload"] or 0))
    names = [match["file"] or path.name for match, path in uploads]
    restored = [_UPLOADED_AGAIN.sub("", name) or name for name in names]
    paths = {}
    for (_, path), name, original in zip(uploads, names, restored):
        # part-1.py and part-2.py, with no part.py, may well be two files.
        is_own_name = restored.count(original) > 1 and original not in names
        target = PurePath(_safe_name(name if is_own_name else original))
        if target in paths:
            notes.append(f"{printable(original)} was uploaded twice, and the later one counts")
        paths[target] = path
    return student._replace(paths=paths, notes=tuple(notes))


def _from_moodle(student: Submission, uploads: _Uploads) -> Submission:
    """Moodle gives a student folders or, if the teacher prefers, puts their name on each file."""
    paths: dict[PurePath, Path] = {}
    for match, path in uploads:
        if path.is_dir():
            paths |= {PurePath(name): file for name, file in files_in(path).items()}
        else:
            paths[PurePath(_safe_name(match["file"]))] = path
    return student._replace(paths=paths)


def _from_gradescope(student: Submission, uploads: _Uploads) -> Submission:
    return student._replace(paths={PurePath(): uploads[0][1]})


_READERS = {_MOODLE: _from_moodle, _GRADESCOPE: _from_gradescope, _CANVAS: _from_canvas}


def _safe_name(name: str) -> str:
    """Replaces a name that is empty or only dots, such as "..", since that would mean a folder."""
    return name if name.strip(".") else "file"


def _named_by(metadata: Path, submissions: list[Submission]) -> Iterator[Submission]:
    """Gives each of Gradescope's submissions the names and the numbers of its students."""
    import yaml  # only this platform needs it

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # these two make nothing but text
    try:
        known: Any = yaml.load(metadata.read_bytes(), loader)
        students = {name: list(about.get(":submitters", ())) for name, about in known.items()}
        for submission in submissions:
            group = students.get(submission.name, [])
            names = " and ".join(filter(None, (student.get(":name") for student in group)))
            numbers = " ".join(filter(None, (student.get(":sid") for student in group)))
            yield submission._replace(name=names or submission.name, id=numbers or submission.id)
    except (yaml.YAMLError, AttributeError, TypeError):
        cause = "it is not as Gradescope writes it; without it, the folders are marked by number"
        raise InputError(cause, file=_METADATA) from None


def _with_distinct_names(
    submissions: list[Submission], earlier: dict[str, str]
) -> Iterator[Submission]:
    """Two students of one name are told apart by their numbers."""
    uses = Counter(each.name.casefold() for each in submissions)
    taken: set[str] = set()
    for each in submissions:
        key = each.name.casefold()
        has_a_namesake = uses[key] > 1 or earlier.get(key, each.id) != each.id
        name = f"{each.name}_{each.id}" if has_a_namesake and each.id else each.name
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        yield each._replace(name=name)
