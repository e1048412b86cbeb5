"""This module makes a submission's private copy, in which it can be built and run."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePath

from ...core.errors import InputError, printable
from .archives import Quota, is_archive, keep_executable, unpack

SubmittedFiles = Mapping[PurePath, Path]
"""This maps each name within a submission to the file that has its content."""

MOST_MB, MOST_FILES = 200, 50_000
"""These limits hold for one submission, with all its archives unpacked."""
SOURCE_FOLDER = "src"
_MOST_NESTED_ARCHIVES = 3
_DOCUMENTS = re.compile(
    r"(?i)readme|license|.*\.(txt|md|pdf|docx?|odt|rtf|html?|csv|xlsx?|json|ya?ml|toml|png|jpe?g)"
)
_JUNK = ("__MACOSX", "__pycache__", ".git", ".DS_Store", "Thumbs.db", "desktop.ini")
_ROOM_BYTES = 2**20
"""A disk that cannot take this much more counts as full."""


def is_junk(name: str) -> bool:
    """Says whether a file or a folder is one that a system or a tool adds unasked."""
    return name in _JUNK or name.startswith("._")


def is_document(path: Path) -> bool:
    """Says whether a file is, by its name, a text, a table or a picture, and so no program."""
    return bool(_DOCUMENTS.fullmatch(path.name)) and not path.is_dir()


def files_in(path: Path) -> dict[PurePath, Path]:
    """Lists a file, or the files below a folder. A link that leads out of it is left out."""
    if not path.is_dir():
        return {PurePath(path.name): path}
    files: dict[PurePath, Path] = {}
    for parent, folders, names in os.walk(path, onerror=_raise):
        folders[:] = sorted(name for name in folders if _is_work(Path(parent, name)))
        for file in (Path(parent, name) for name in sorted(names) if not is_junk(name)):
            leads_out = file.is_symlink() and not _real(file).is_relative_to(_real(path))
            if not leads_out and file.is_file():
                files[file.relative_to(path)] = file
    return files


def _real(path: Path) -> Path:
    return Path(
        os.path.realpath(path)
    )  # unlike Path.resolve, this does not fail on a loop of links


def _raise(error: OSError) -> None:
    raise error


def _is_work(folder: Path) -> bool:
    is_virtual_environment = (folder / "pyvenv.cfg").exists()
    return not (is_junk(folder.name) or is_virtual_environment)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Gives an empty folder on the temporary disk, and removes it afterwards."""
    with tempfile.TemporaryDirectory(prefix="kakuro-smt-", ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


def check_room(folder: Path) -> None:
    """Raises OSError if the disk is full. Compilers and programs fail there as if by a bug."""
    with tempfile.TemporaryFile(dir=folder) as file:
        file.write(os.urandom(_ROOM_BYTES))
        file.flush()


def quota_left_by(files: SubmittedFiles) -> Quota:
    """Refuses files that are past the limits, or returns the quota that is left for unpacking."""
    quota = Quota(MOST_MB, MOST_FILES)
    for file in files.values():
        quota.take(file.stat().st_size)
    return quota


def copy_privately(files: SubmittedFiles, folder: Path) -> Path:
    """Copies the files into `folder`, and unpacks their archives there.

    It returns the top of the student's work, below any archive or folder that only wraps it.
    """
    quota = quota_left_by(files)
    folder.mkdir()
    for name, file in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / name)
        keep_executable(folder / name, file.stat().st_mode)
    work = [entry for entry in folder.iterdir() if not is_document(entry)]
    unpacked = _unpack_all(folder, quota, _MOST_NESTED_ARCHIVES)
    if len(work) == 1:
        folder = unpacked.get(work[0], folder)
    else:
        for each in unpacked.values():
            _move_up(each)
    while (inner := only_folder_in(folder)) and inner.name != SOURCE_FOLDER:
        folder = inner
    return folder


def _unpack_all(folder: Path, quota: Quota, depth: int) -> dict[Path, Path]:
    """Unpacks the archives below `folder`, and returns the folder that each has become."""
    folders = {}
    for archive in filter(is_archive, files_in(folder).values()):
        if depth == 0:
            cause = f"it lies inside {_MOST_NESTED_ARCHIVES} other archives, which is too deep"
            raise InputError(cause, file=printable(archive.name))
        unpacked = archive.with_name(archive.name.partition(".")[0] or "unpacked")
        while unpacked.exists():
            unpacked = unpacked.with_name(f"{unpacked.name}_")
        unpack(archive, unpacked, quota)
        archive.unlink()
        _unpack_all(unpacked, quota, depth - 1)
        folders[archive] = unpacked
    return folders


def _move_up(unpacked: Path) -> None:
    """Puts an archive's files beside the loose files that may need them, if it replaces none."""
    names = set(os.listdir(unpacked))
    if names.isdisjoint(set(os.listdir(unpacked.parent)) - {unpacked.name}):
        aside = unpacked.rename(unpacked.with_name(os.urandom(8).hex()))
        for name in names:
            (aside / name).rename(aside.with_name(name))
        aside.rmdir()


def only_folder_in(folder: Path) -> Path | None:
    entries = [entry for entry in folder.iterdir() if not is_junk(entry.name)]
    return entries[0] if len(entries) == 1 and entries[0].is_dir() else None
