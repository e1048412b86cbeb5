"""This module lists the libraries that a submission uses. One that we lack costs it no points."""

from pathlib import Path, PurePosixPath

from . import java
from .copying import files_in
from .languages import JAVA
from .sources import SourceFile, sources_in


def external_to(sources: list[SourceFile], top: Path) -> list[str]:
    """Lists the names that these files import or include, except those of the student's own."""
    own_files = {part for name in files_in(top) for part in (*name.parts, name.stem)}
    own_packages = {java.package_of(each) for each in sources_in(top) if each.language == JAVA}
    names = [
        name
        for source in sources
        for name in source.libraries
        if own_files.isdisjoint(PurePosixPath(name).parts)
        and not any(name.startswith(f"{package}.") for package in own_packages)
    ]
    return list(dict.fromkeys(names))
