"""This module finds the entry file of a submission, which is the file where its program starts.

We never guess between two files. A wrong guess would give a right program 0, whereas a refusal
only asks the teacher for --main.
"""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from ...common.words import first_few, listed
from ...core.errors import InputError, printable
from .archives import OTHER_ENDINGS
from .copying import files_in
from .languages import LANGUAGES, PYTHON
from .sources import SourceFile, with_imports

_PLUGIN_FUNCTION = re.compile(r"^def (encode|solve)\s*\(", re.MULTILINE)
_OUR_SIGNATURE = re.compile(r"^def encode\(\s*puzzle\b[^,]*,\s*cells\b", re.MULTILINE)
_SHOWN_FILES = 5
_File = TypeVar("_File")


def plugin_functions(source: SourceFile) -> set[str]:
    """Returns those of `encode` and `solve` that a Python file defines."""
    return set(_PLUGIN_FUNCTION.findall(source.code)) if source.language == PYTHON else set()


def is_surely_a_plugin(source: SourceFile) -> bool:
    """Says whether a file defines `encode(puzzle, cells)`, as a whole program hardly ever does."""
    return source.language == PYTHON and bool(_OUR_SIGNATURE.search(source.code))


def reads_a_puzzle(source: SourceFile, sources: list[SourceFile]) -> bool:
    """Says whether a file, or one that it imports, looks at the arguments or the input."""
    return any(each.reads_input for each in with_imports(source, sources))


def entry_among(sources: list[SourceFile], main: str | None, folder: Path) -> SourceFile:
    """Returns the file named `main` or, if there is none, the only file that fits."""
    if not sources:
        raise InputError(_why_nothing_runs(folder))
    own = _narrowed(sources, lambda each: not each.is_test)
    candidates = [each for each in sources if _can_start(each) and not _is_a_helper(each, own)]
    named = named_among({each.name: each for each in candidates}, main)
    fitting = _narrowed(named or sources, _can_start)
    fitting = _narrowed(fitting, lambda each: not each.is_test)

    def starts(source: SourceFile) -> bool:
        is_imported = any(other.imports(source) for other in own)
        return source.has_main or (_can_start(source) and not is_imported)

    def takes_a_puzzle(source: SourceFile) -> bool:
        return reads_a_puzzle(source, own) or bool(plugin_functions(source))

    if any("kakuro_smt" in each.code for each in own):  # a script may try a plug-in out with it
        fitting = _narrowed(fitting, lambda each: bool(plugin_functions(each)))
    fitting = _narrowed(fitting, is_surely_a_plugin)
    fitting = _narrowed(fitting, takes_a_puzzle)
    fitting = _narrowed(fitting, starts)
    entry, *others = _without_copies(fitting)
    if others:
        names = first_few([printable(each.name) for each in (entry, *others)], _SHOWN_FILES)
        raise InputError(f"the entry file could be any of {names}; name one with --main")
    if not takes_a_puzzle(entry) and _notebooks_in(folder):
        raise InputError(_why_nothing_runs(folder))
    return entry


def named_among(files: Mapping[str, _File], main: str | None) -> list[_File]:
    """Lists the files that `main` means. Of several names with commas, the first found counts."""
    for wanted in main.split(",") if main else ():
        if named := [file for name, file in files.items() if _is_named(name, wanted.strip())]:
            return named
    return []


def _is_named(name: str, main: str) -> bool:
    """Says whether `main` means this file. It may leave out the ending and the first folders."""
    path = Path(name.casefold())
    spellings = (f"/{each.as_posix()}" for each in (path, path.with_suffix("")))
    return any(spelling.endswith(f"/{main.casefold()}") for spelling in spellings)


def _can_start(source: SourceFile) -> bool:
    return source.has_main or not source.language.is_compiled


def _is_a_helper(source: SourceFile, sources: list[SourceFile]) -> bool:
    """Says whether a file only serves a program that imports it.

    --main holds for the whole class, and one student's entry may have the name of another's helper.
    """
    if source.has_main or source.reads_input or is_surely_a_plugin(source):
        return False
    programs = (each for each in sources if each.reads_input and "kakuro_smt" not in each.code)
    return any(source in with_imports(program, sources) for program in programs)


def _narrowed(sources: list[SourceFile], fits: Callable[[SourceFile], bool]) -> list[SourceFile]:
    """Keeps those that fit, or all of them if none does."""
    return list(filter(fits, sources)) or sources


def _without_copies(sources: list[SourceFile]) -> list[SourceFile]:
    """Keeps, of several files with the same code, the one that has the most files beside it.

    Students often hand in a file both by itself and inside a zip with the rest of their work.
    """
    by_neighbours = sorted(sources, key=lambda source: len(list(source.path.parent.iterdir())))
    kept = {source.code: source for source in by_neighbours}.values()
    return [source for source in sources if source in kept]


def _notebooks_in(folder: Path) -> list[str]:
    return [printable(name.name) for name in files_in(folder) if name.suffix == ".ipynb"]


def _why_nothing_runs(folder: Path) -> str:
    if notebooks := _notebooks_in(folder):
        return f"{notebooks[0]} is a notebook, which we cannot run; export it as a .py file"
    names = [printable(name.name) for name in files_in(folder)]
    if not names:
        return "it has no files"
    if archives := [name for name in names if name.lower().endswith(OTHER_ENDINGS)]:
        return f"{archives[0]} is an archive that we cannot unpack; only zip and tar are read"
    languages = listed((language.name for language in LANGUAGES), "or")
    return (
        f"it has no file in {languages}, only {first_few(names, _SHOWN_FILES)}; "
        "for another language, use --build and --run"
    )
