"""This module runs a language's compiler on a submission, and decides whose fault a failure is.

We never read the compiler's messages to decide that. We ask it further questions instead: can it
build the smallest program, does it find each library, and does the code compile without linking?
"""

import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from threading import Event

from ...core.errors import InputError, SolverError, UndecidedError, printable
from ...core.job import Job
from ...solvers.external.process import Ending, locate, run_command
from . import c, java, libraries
from .copying import SOURCE_FOLDER, check_room, files_in
from .languages import JAVA, Language, languages_for
from .sources import SourceFile

BUILD_SECONDS, _BUILD_MB = 60, 2048
_SHOWN_LINES, _SHOWN_CHARACTERS = 30, 200

_FieldValues = dict[str, list[str]]
"""This maps each field of a language's commands, such as {sources}, to the words that fill it."""


class SubmissionError(InputError):
    """The student's work is at fault in a way that no puzzle is needed to show."""


class Compiler:
    """A compiler serves the submission in `top`, and puts what it makes into `output`."""

    def __init__(self, top: Path, output: Path, memory: float | None, cancel: Event | None) -> None:
        self._top, self._output, self._memory, self._cancel = top, output, memory, cancel

    def command_for(self, entry: SourceFile) -> list[str]:
        """Returns the command that runs the program, once it is compiled."""
        return _filled(entry.language.run, self._fields(entry, []))

    def compile(self, entry: SourceFile, sources: list[SourceFile]) -> None:
        """Raises SubmissionError for a fault in the code, and InputError for one of ours."""
        language = entry.language
        check_installed(language.build, language)
        needed = _needed_by(entry, sources)
        linked = self._libraries_for(needed) if language.c_compiler else []
        failures = []
        for files in self._attempts(needed):
            ending = self._run_on(files[0].language.build, files, libraries=linked)
            if not ending.code:
                return
            failures.append(ending)
        if language.is_compiled:
            self._check_libraries(needed, linked)
        else:
            self.check_works(language)
        raise SubmissionError(
            f"{printable(entry.name)} does not compile:\n{output_of(failures[0])}"
        )

    def check_works(self, language: Language) -> None:
        """Raises an error if this machine cannot build even the smallest program."""
        check_room(self._output)
        check_installed(language.build, language)
        if (ending := self._try_smallest(language)).code:
            said = output_of(ending).partition("\n")[0]
            raise InputError(f"no {language.name} can be built on this machine: {said}")

    def missing_among(self, names: list[str], language: Language) -> str:
        """Says which of these libraries this machine lacks, or returns "" if it has them all."""

        def fails_with(names: list[str]) -> bool:
            return bool(self._try_smallest(language, map(language.uses_library.format, names)).code)

        if names and fails_with(names):  # As a rule all are there, which this one try shows.
            for name in names:
                if fails_with([name]):
                    return f"it needs {name}, which is neither installed nor among its own files"
        return ""

    def run(self, command: Sequence[str], folder: Path) -> Ending:
        """Runs one step of a build, within the limits for that."""
        job = Job(BUILD_SECONDS, _BUILD_MB, self._cancel)
        command = [locate(command[0]) or command[0], *command[1:]]
        try:
            with open(os.devnull, "rb") as nothing:
                ending = run_command(command, "the build", nothing, job, cwd=folder)
        except UndecidedError as error:
            raise UndecidedError(f"the build was stopped, as {error}") from None
        if ending.code < 0:
            raise SolverError(f"the build was killed by signal {-ending.code}")
        return ending

    def _attempts(self, needed: list[SourceFile]) -> Iterator[list[SourceFile]]:
        """Yields the lists of files to compile, likeliest first. Each starts with the entry."""
        yield needed
        entry = needed[0]
        if not entry.language.c_compiler:
            return
        if (fewer := c.without_drafts(needed, self._top)) != needed:
            yield fewer
        for language in languages_for(entry.path.suffix)[1:]:
            yield [SourceFile(each.path, language, each.name) for each in needed]

    def _libraries_for(self, needed: list[SourceFile]) -> list[str]:
        """Lists the installed libraries whose headers these C or C++ files include."""
        headers = c.library_headers(needed, self._top)
        names = dict.fromkeys(name for header in headers for name in c.library_names(header))
        language = needed[0].language
        return [name for name in names if not self._try_smallest(language, linked=[name]).code]

    def _check_libraries(self, needed: list[SourceFile], linked: list[str]) -> None:
        """Raises InputError if the build may have failed for want of a compiler or a library."""
        language = needed[0].language
        self.check_works(language)
        if language.c_compiler:
            external = self._external_headers(needed)
        else:
            external = libraries.external_to(needed, self._top)
        if missing := self.missing_among(external, language):
            raise InputError(missing)
        if not language.c_compiler:
            return
        unlinked = [each for each in external if set(c.library_names(each)).isdisjoint(linked)]
        unlinked = [each for each in unlinked if not c.is_standard(each)]
        if unlinked and not self._run_on(c.syntax_check(language), needed).code:
            cause = f"it compiles but does not link, and we found no library for {unlinked[0]}"
            raise InputError(f"{cause}; give the command with --build")

    def _external_headers(self, needed: list[SourceFile]) -> list[str]:
        """Lists the headers that are really included, and so none that is only for Windows."""
        files = c.with_headers(needed, self._top)
        listing = self._run_on(c.header_listing(needed[0].language), needed).output
        return [h for h in libraries.external_to(files, self._top) if c.is_listed(h, listing)]

    def _run_on(self, command: Sequence[str], files: list[SourceFile], **more: list[str]) -> Ending:
        fields = self._fields(files[0], list(map(_under_its_right_name, files))) | more
        return self.run(_filled(command, fields), working_folder(files[0], self._top))

    def _try_smallest(
        self, language: Language, lines: Iterable[str] = (), linked: Sequence[str] = ()
    ) -> Ending:
        """Builds or runs the smallest program after `lines`. It can use the student's libraries."""
        folder = Path(tempfile.mkdtemp(dir=self._output.parent))
        source = SourceFile(folder / f"Smallest{language.endings[0]}", language, "")
        source.path.write_text("\n".join([*lines, language.smallest, ""]), encoding="utf-8")
        fields = self._fields(source, [source.path], folder)
        fields |= {"built": [str(folder)], "libraries": list(linked)}
        command = language.build if language.is_compiled else language.run
        return self.run(_filled(command, fields), folder)

    def _fields(
        self, entry: SourceFile, paths: list[Path], folder: Path | None = None
    ) -> _FieldValues:
        """Fills the fields for a command that runs in `folder`, or else where the program will."""
        start = folder or working_folder(entry, self._top)

        def relative(path: Path) -> str:
            """The compiler's messages then name the student's own files, and none of ours."""
            name = os.path.relpath(path, start)
            return name if name[0].isalnum() or name[0] == "." else os.path.join(os.curdir, name)

        files = list(files_in(self._top).values())
        jars = [file for file in files if file.suffix == ".jar"]
        header_folders = {file.parent for file in files if c.is_header(file)}
        class_name = java.main_class(entry) if entry.language == JAVA else ""
        class_path = [self._output, *java.class_folders(class_name, files), *jars]
        class_path += map(Path, filter(None, os.environ.get("CLASSPATH", "").split(os.pathsep)))
        return {
            "entry": [relative(entry.path)],
            "sources": list(map(relative, paths)),
            "includes": [f"-I{relative(each)}" for each in sorted(header_folders)],
            "built": [str(self._output)],
            "classes": [os.pathsep.join(map(str, class_path))],
            "class": [class_name],
            "memory": [f"{self._memory:.0f}"] if self._memory else [],
        }


def check_installed(command: Sequence[str], language: Language) -> None:
    program = command[0]
    if "{" not in program and not locate(program):
        advice = f"install it, on Debian with: apt install {language.install}"
        raise InputError(f"{language.name} needs {program}, which is missing; {advice}")


def working_folder(entry: SourceFile, top: Path) -> Path:
    """A program looks for its own files beside its entry file, or else beside its `src`."""
    parts = entry.path.parent.relative_to(top).parts
    return top.joinpath(*parts[: parts.index(SOURCE_FOLDER)] if SOURCE_FOLDER in parts else parts)


def output_of(ending: Ending) -> str:
    """Returns the start of what a compiler has said, since its first error is the one to mend."""
    lines = (ending.errors.strip() or ending.output.strip()).splitlines()
    shown = [printable(line.expandtabs()[:_SHOWN_CHARACTERS]) for line in lines[:_SHOWN_LINES]]
    return "\n".join(shown + ["..."] * (len(lines) > _SHOWN_LINES))


def _needed_by(entry: SourceFile, sources: list[SourceFile]) -> list[SourceFile]:
    """Lists the files that the compiler is given, with the entry first."""
    if entry.language == JAVA:
        return java.needed_by(entry, [each for each in sources if each.language == JAVA])
    return c.needed_by(entry, sources) if entry.language.c_compiler else [entry]


def _under_its_right_name(source: SourceFile) -> Path:
    """Copies a file whose name the compiler would refuse, such as MAIN.CC, to one that it takes."""
    path, language = source.path, source.language
    if language == JAVA:
        path = path.with_name(java.file_name_for(source))
    elif language.c_compiler and path.suffix not in language.endings:
        path = path.with_suffix(language.endings[0])
    path.write_bytes(source.path.read_bytes())
    return path


def _filled(command: Sequence[str], fields: _FieldValues) -> list[str]:
    """A word with a field appears once for each value of that field, which may be never."""
    words = []
    for word in command:
        field = next((name for name in fields if f"{{{name}}}" in word), None)
        words += [word.replace(f"{{{field}}}", each) for each in fields[field]] if field else [word]
    return words
