"""This module checks that this machine can run a script, before the script is judged."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from ...core.errors import InputError, printable
from .copying import files_in
from .languages import PYTHON
from .sources import SourceFile, with_imports

_ES_IMPORT = re.compile(r"""^import\b[^(\n]*["'{]""", re.MULTILINE)


def prepare(entry: SourceFile, sources: list[SourceFile], top: Path) -> str:
    """Makes a script ready to run, and looks for Python libraries that are not installed.

    If the script is sure to import such a library, this raises InputError. If it only may, as in a
    function that draws, this returns the error's message, which is used if the script never works.
    """
    files = files_in(top)
    if entry.language != PYTHON:
        if _ES_IMPORT.search(entry.code) and not any(n.name == "package.json" for n in files):
            # A recent Node takes such a file for a module by itself, and an older one must be told.
            (top / "package.json").write_text('{"type": "module"}\n')
        return ""
    own = {"__main__"} | {Path(part).stem for name in files for part in name.parts}
    missing = ""
    for source in with_imports(entry, sources):
        for module, is_sure in _imported_by(source):
            if module not in own and find_spec(module) is None:
                cause = f"it imports {module}, which is neither installed nor among its own files"
                error = InputError(cause, file=printable(source.name))
                if is_sure:
                    raise error
                missing = missing or str(error)
    return missing


def _imported_by(source: SourceFile) -> Iterator[tuple[str, bool]]:
    """Yields each module, and whether it is imported outside any `try`, `if` or function."""
    with suppress(SyntaxError, ValueError, RecursionError):  # the build then says what is wrong
        tree = ast.parse(source.path.read_bytes())
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                yield from ((each.name.partition(".")[0], node in tree.body) for each in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module.partition(".")[0], node in tree.body
