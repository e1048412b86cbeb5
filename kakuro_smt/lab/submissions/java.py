"""This module finds the files that javac is given, their right names, and the class to run."""

import os
import re
from pathlib import Path

from .sources import SourceFile, reachable

_DECLARATION = r"\b(?:class|interface|enum|record)\s+([\w$]+)"
_PACKAGE = re.compile(r"^\s*package\s+([\w.$]+)\s*;", re.MULTILINE)


def needed_by(entry: SourceFile, sources: list[SourceFile]) -> list[SourceFile]:
    """Lists the files whose classes the entry uses, so that its JUnit tests need not compile.

    Where several files declare a class, as an old copy does, the nearest to the entry counts.
    """

    def distance(source: SourceFile) -> tuple[bool, int, bool]:
        steps = os.path.relpath(source.path.parent, entry.path.parent).split(os.sep)
        is_misnamed = source.path.name != file_name_for(source)
        return source.is_test, len(steps) - steps.count(os.curdir), is_misnamed

    declaring: dict[str, list[SourceFile]] = {}
    for source in sorted(sources, key=distance):
        for name in _top_classes(source):
            declaring.setdefault(name, []).append(source)

    def used_by(source: SourceFile) -> list[SourceFile]:
        words = set(re.findall(r"[\w$]+", source.bare_code))
        own = set(re.findall(_DECLARATION, source.bare_code))
        used: list[SourceFile] = []
        for name in sorted((words - own) & declaring.keys()):
            nearest_of_each_package = {package_of(each): each for each in reversed(declaring[name])}
            used += nearest_of_each_package.values()
        return used

    return reachable(entry, used_by)


def file_name_for(source: SourceFile) -> str:
    """Returns the name that javac wants, that of the public class, which an upload may lose."""
    public = re.search(rf"\bpublic\s+(?:\w+\s+)*?{_DECLARATION}", _outline(source.bare_code))
    return f"{public[1]}.java" if public else source.path.with_suffix(".java").name


def main_class(entry: SourceFile) -> str:
    """Returns the full name of the last top-level class that begins before `main`."""
    before_main = re.split(entry.language.main, entry.bare_code)[0]
    names = re.findall(_DECLARATION, _outline(before_main)) or [entry.path.stem]
    return ".".join(filter(None, [package_of(entry), names[-1]]))


def class_folders(name: str, files: list[Path]) -> list[Path]:
    """Lists the folders under which the class of this full name lies compiled, after --build."""
    ending = Path(*name.split(".")).with_suffix(".class").parts if name else ()
    return [file.parents[len(ending) - 1] for file in files if file.parts[-len(ending) :] == ending]


def package_of(source: SourceFile) -> str:
    match = _PACKAGE.search(source.bare_code)
    return match[1] if match else ""


def _top_classes(source: SourceFile) -> list[str]:
    return re.findall(_DECLARATION, _outline(source.bare_code))


def _outline(code: str) -> str:
    """Returns the code that stands outside all braces."""
    depth, outside = 0, []
    for piece in re.split("([{}])", code):
        depth += (piece == "{") - (piece == "}")
        if depth == 0:
            outside.append(piece)
    return " ".join(outside)
