"""This module finds the files that gcc or g++ is given, and the libraries that they may need."""

import re
from pathlib import Path, PurePosixPath

from .copying import files_in
from .languages import Language
from .sources import SourceFile, reachable

_HEADER_ENDINGS = (".h", ".hpp", ".hh", ".hxx")
_STANDARD = re.compile(
    r"[^.]*|(?:sys|bits|ext)/.*|(?:std\w+|\w*intrin|assert|complex|ctype|dirent|errno|fcntl|fenv"
    r"|float|getopt|inttypes|iso646|limits|locale|malloc|math|memory|pthread|regex|sched|semaphore"
    r"|setjmp|signal|strings?|tgmath|threads|time|uchar|unistd|wchar|wctype)\.h"
)
"""These headers of C, C++ and POSIX need no further library."""
_OTHER_LIBRARY_NAMES = {"omp": "gomp", "zlib": "z"}


def is_header(path: Path) -> bool:
    return path.suffix.lower() in _HEADER_ENDINGS


def is_standard(header: str) -> bool:
    return bool(_STANDARD.fullmatch(header))


def needed_by(entry: SourceFile, sources: list[SourceFile]) -> list[SourceFile]:
    """Lists the entry, and each other file that is no program, no test, and not included."""
    in_c = [each for each in sources if each.language.c_compiler]
    helpers = [each for each in in_c if not (each.has_main or each.is_test or each == entry)]
    included = {each for each in helpers for other in in_c if other.imports(each)}
    by_code = {each.code: each for each in helpers if each not in included}
    return [entry, *by_code.values()]


def without_drafts(needed: list[SourceFile], top: Path) -> list[SourceFile]:
    """Keeps the entry, and each file whose header it includes, however indirectly."""
    return [each for each in _included_by(needed[0], needed, top) if each in needed]


def with_headers(needed: list[SourceFile], top: Path) -> list[SourceFile]:
    """Adds the student's own headers that these files include, however indirectly."""
    return list(dict.fromkeys(each for file in needed for each in _included_by(file, [], top)))


def _included_by(start: SourceFile, sources: list[SourceFile], top: Path) -> list[SourceFile]:
    """Follows each #include of "grid.h" to that header, and to grid.c if `sources` has it."""
    files = files_in(top).items()
    headers = [
        SourceFile(path, start.language, str(name)) for name, path in files if is_header(path)
    ]

    def named_by(source: SourceFile) -> list[SourceFile]:
        stems = {Path(name).stem for name in source.libraries}
        return [each for each in sources + headers if each.path.stem in stems]

    return reachable(start, named_by)


def library_headers(needed: list[SourceFile], top: Path) -> list[str]:
    """Lists each included header that is not standard, since a student may hand in a library's."""
    headers = (name for each in with_headers(needed, top) for name in each.libraries)
    return [name for name in headers if not is_standard(name)]


def library_names(header: str) -> list[str]:
    """Guesses what to link for a header: z3 for z3++.h, and minisat for minisat/core/Solver.h."""
    name = Path(PurePosixPath(header).parts[0]).stem
    without_cpp = re.sub(r"(?:\+\+|xx)$", "", name)
    return [name, _OTHER_LIBRARY_NAMES.get(name, without_cpp)]


def syntax_check(language: Language) -> tuple[str, ...]:
    """Returns the command that compiles the files and does not link them."""
    return (*language.c_compiler, "-fsyntax-only", "{sources}")


def header_listing(language: Language) -> tuple[str, ...]:
    """Returns the command that lists, as a rule for make, each header that is read or missing."""
    return (*language.c_compiler, "-M", "-MG", "{sources}")


def is_listed(header: str, listing: str) -> bool:
    return any(f"/{path}".endswith(f"/{header}") for path in listing.split())
