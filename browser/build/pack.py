"""This script packs the worker's Python files into archives, and writes the page's settings.

The build runs it inside Pyodide, so that the bytecode suits that Python. Compiling at each visit
would take most of the time that the site needs to start.
"""

import py_compile
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from in_browser.calls import warm_up

from kakuro_smt.commands.records import to_line
from kakuro_smt.web.settings import page_settings

PACKAGES, RELEASE = Path("/packages"), Path("/release")
UNUSED = (
    "bin/*",
    "*.dist-info/*",
    "**/__pycache__/*",
    "z3/include/*",
    "z3/lib/libz3.so.*",  # a second copy of the library
    "kakuro_smt/web/static/**",
)

Files = Iterator[tuple[str, bytes]]


def bytecode(source: bytes, path: str) -> bytes:
    """Compiles a file, and tells Python never to compare the result with its source."""
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    with NamedTemporaryFile() as file:
        Path(file.name).write_bytes(source)
        py_compile.compile(file.name, file.name, path, doraise=True, invalidation_mode=unchecked)
        return Path(file.name).read_bytes()


def packages() -> Files:
    """Yields the name and content of each installed file that the site uses, with .py compiled."""
    for path in sorted(PACKAGES.rglob("*")):
        name = path.relative_to(PACKAGES)
        if path.is_dir() or any(map(name.full_match, UNUSED)):
            continue
        content = path.read_bytes()
        if name.suffix == ".py":
            yield f"{name}c", bytecode(content, str(path))
        else:
            yield str(name), content


def standard_library() -> Files:
    """Yields Python's library. Bytecode is larger than source, so only what we load is compiled."""
    archive = next(entry for entry in sys.path if entry.endswith(".zip"))
    loaded = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with ZipFile(archive) as library:
        for name in library.namelist():
            if (path := f"{archive}/{name}") in loaded:
                yield f"{name}c", bytecode(library.read(name), path)
            else:
                yield name, library.read(name)


def write_archive(name: str, files: Files) -> None:
    with ZipFile(RELEASE / name, "w") as archive:
        for member, content in files:
            archive.writestr(ZipInfo(member), content, ZIP_DEFLATED, compresslevel=9)


warm_up()
write_archive("python_stdlib.zip", standard_library())
write_archive("packages.zip", packages())
(RELEASE / "settings.json").write_text(to_line(page_settings(None)))
