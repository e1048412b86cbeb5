"""This module unpacks a zip or tar archive that someone else has made.

Only plain files are written, and only below the folder that is given. Links are left out, because
a later member could be written through one. Sizes are checked before anything is expanded, so a
small archive that holds gigabytes is refused at once.
"""

import lzma
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, Any, NamedTuple

from ...core.errors import InputError, printable, quoted

ENDINGS = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
OTHER_ENDINGS = (".rar", ".7z")
"""These are archives too, but the standard library cannot read them."""

_MB = 2**20
_NAMES_ARE_UTF_8 = 0x800
"""This is a bit in the flags of a zip's member."""
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError)
_UNSUPPORTED = RuntimeError
"""zipfile raises this for a password, and for a compression that it does not know."""


class Quota:
    """A quota counts files and their sizes, and refuses the first file that is past its limits."""

    def __init__(self, megabytes: int, files: int) -> None:
        self._megabytes, self._most_files = megabytes, files
        self._bytes = self._files = 0

    def take(self, size: int) -> None:
        self._bytes += size
        self._files += 1
        if self._bytes > self._megabytes * _MB:
            raise InputError(f"its files are past the limit of {self._megabytes} MB in all")
        if self._files > self._most_files:
            raise InputError(f"it is past the limit of {self._most_files} files")


class _ArchivedFile(NamedTuple):
    name: str
    size: int
    mode: int
    open: Callable[[], IO[bytes] | None]


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith(ENDINGS) and path.is_file()


def unpack(archive: Path, folder: Path, quota: Quota) -> None:
    """Writes the archive's files below `folder`. A fault of the archive is an InputError."""
    try:
        with _files_of(archive) as members:
            checked = []
            for member in members:
                quota.take(member.size)
                checked.append((member, folder / _path_inside(member.name)))
            folder.mkdir(parents=True, exist_ok=True)
            for member, target in checked:
                _write(member, target)
    except InputError as error:
        raise InputError(error.cause, file=printable(archive.name)) from None
    except (*_DAMAGE, _UNSUPPORTED):
        cause = "it cannot be unpacked: it is damaged, has a password, or is no zip or tar archive"
        raise InputError(cause, file=printable(archive.name)) from None


@contextmanager
def _files_of(archive: Path) -> Iterator[Iterator[_ArchivedFile]]:
    """The content decides how it is read, since students rename archives to please a platform."""
    if tarfile.is_tarfile(archive):
        with tarfile.open(archive) as tar:
            files = (each for each in tar if each.isfile())
            yield (
                _ArchivedFile(f.name, f.size, f.mode, partial(tar.extractfile, f)) for f in files
            )
    else:
        with zipfile.ZipFile(archive) as zipped:
            yield _files_of_zip(zipped)


def _files_of_zip(zipped: zipfile.ZipFile) -> Iterator[_ArchivedFile]:
    for info in zipped.infolist():
        name, mode = info.filename, info.external_attr >> 16
        if not info.flag_bits & _NAMES_ARE_UTF_8:
            with suppress(UnicodeError):  # macOS writes UTF-8 and does not say so
                name = name.encode("cp437").decode()
        if not (name.endswith(("/", "\\")) or stat.S_ISLNK(mode)):
            yield _ArchivedFile(name, info.file_size, mode, partial(zipped.open, info))


def _path_inside(name: str) -> PurePosixPath:
    """Some programs on Windows put backslashes between the folders of a name."""
    path = PurePosixPath(name.replace("\\", "/"))
    has_drive = any(PureWindowsPath(part).drive for part in path.parts)
    if path.is_absolute() or has_drive or ".." in path.parts:
        raise InputError(f"its file {quoted(name)} would be written outside its folder")
    return path


def _write(member: _ArchivedFile, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    content: Any = member.open()
    with content, open(target, "wb") as file:
        shutil.copyfileobj(content, file)
    keep_executable(target, member.mode)


def keep_executable(file: Path, mode: int) -> None:
    """This is the only permission that a copy keeps, so its owner can always write to it."""
    if mode & stat.S_IXUSR:
        file.chmod(file.stat().st_mode | stat.S_IXUSR)
