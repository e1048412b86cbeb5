"""This module finds a submission's source files, and tells from their text what each one does.

Nothing is parsed here. Regular expressions are enough to tell which file starts the program, and
they also work on a file that does not compile.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ...formats.text.decoding import decoded
from .copying import files_in
from .languages import LANGUAGES, Language, languages_for

_LIBRARY_FOLDERS = {"node_modules", "site-packages", "CMakeFiles"}
_TEST_FOLDERS = {"test", "tests", "spec"}
_TEST_NAME = re.compile(r"(?i:tests?|test_.*|.*[_.](?:test|spec))|\w+Tests?|setup|conftest")
_STRING = "|".join(
    [
        *(f"{quote * 3}(?s:.*?){quote * 3}" for quote in "\"'"),
        *(rf"{quote}(?:\\.|[^{quote}\\\n])*{quote}" for quote in "\"'"),
    ]
)
_NAMES_ITS_ENCODING = re.compile(rb"(?:.*\n)?[ \t]*#.*coding[:=]")
"""Python and Ruby decode a file by such a comment in its first two lines."""
_MOST_BYTES = 2**20
"""No more than this much of a file is looked at."""


@dataclass(frozen=True)
class SourceFile:
    path: Path
    language: Language
    name: str
    """This is its path within the submission, as a message shows it."""

    @cached_property
    def code(self) -> str:
        """This is its text without the comments."""
        with open(self.path, "rb") as file:
            text = decoded_text(file.read(_MOST_BYTES))
        return re.sub(f"({_STRING})|{self.language.comment}", r"\1", text)

    @cached_property
    def bare_code(self) -> str:
        """This is its text without the comments and the strings."""
        return re.sub(_STRING, '""', self.code)

    @property
    def has_main(self) -> bool:
        return bool(re.search(self.language.main, self.code, re.MULTILINE))

    @property
    def reads_input(self) -> bool:
        if self.language.is_compiled or "/dev/stdin" in self.code:
            return True
        return bool(re.search(self.language.reads, self.bare_code))

    @property
    def is_test(self) -> bool:
        in_test_folder = not _TEST_FOLDERS.isdisjoint(Path(self.name).parts[:-1])
        return in_test_folder or bool(_TEST_NAME.fullmatch(self.path.stem))

    @property
    def libraries(self) -> list[str]:
        """These are the names that it imports or includes, which may be the student's own files."""
        pattern = self.language.library
        return re.findall(pattern, self.code, re.MULTILINE) if pattern else []

    @cached_property
    def _imported_words(self) -> set[str]:
        pattern = self.language.imports
        matches = re.finditer(pattern, self.code, re.MULTILINE) if pattern else ()
        names = " ".join(group for match in matches for group in match.groups(""))
        return set(re.findall(r"[\w-]+", names))

    def imports(self, other: "SourceFile") -> bool:
        stem = other.path.parent.name if other.path.stem == "__init__" else other.path.stem
        is_same_family = other.language.imports == self.language.imports  # as C and C++ are
        return other != self and is_same_family and stem in self._imported_words


def decoded_text(content: bytes) -> str:
    """Decodes a source file as its editor saved it."""
    try:
        text = content.decode() if 0 not in content else decoded(content)
    except UnicodeDecodeError:
        text = decoded(content)
    return text.removeprefix("\ufeff")


def as_utf_8(content: bytes) -> bytes:
    """Converts a source file that an editor has saved as UTF-16 or in a Windows code page."""
    return content if _NAMES_ITS_ENCODING.match(content) else decoded_text(content).encode()


def sources_in(folder: Path) -> list[SourceFile]:
    """Lists the student's own source files, at any depth."""
    sources = []
    for name, file in files_in(folder).items():
        is_hidden = any(part.startswith(".") for part in name.parts)
        if is_hidden or not _LIBRARY_FOLDERS.isdisjoint(name.parts):
            continue
        if language := _language_of(file):
            sources.append(SourceFile(file, language, name.as_posix()))
    return sources


def _language_of(file: Path) -> Language | None:
    if file.suffix:
        return next(iter(languages_for(file.suffix)), None)
    with open(file, "rb") as content:
        first_line = content.readline(200).decode(errors="replace")
    if not first_line.startswith("#!"):
        return None
    scripts = (each for each in LANGUAGES if each.interpreter)
    return next((each for each in scripts if each.interpreter in first_line), None)


def reachable(
    start: SourceFile, used_by: Callable[[SourceFile], Iterable[SourceFile]]
) -> list[SourceFile]:
    """Lists `start`, the files that it uses, those that they use, and so on."""
    found = [start]
    for source in found:
        found += [each for each in dict.fromkeys(used_by(source)) if each not in found]
    return found


def with_imports(start: SourceFile, sources: list[SourceFile]) -> list[SourceFile]:
    return reachable(start, lambda source: filter(source.imports, sources))
