"""This module builds a submission in its private copy, and works out the command that runs it.

A fault of the student's raises SubmissionError. Any other error means that we could not build it,
for want of a compiler or of room, or because we cannot tell what to run.
"""

import os
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from threading import Event
from typing import Annotated, NamedTuple, TypedDict

from ...common.options import option
from ...common.system import on_windows
from ...common.words import first_few
from ...core.errors import InputError, SolverError, UndecidedError, printable, quoted
from ...core.job import Job
from ...solvers.external.process import Ending, locate, run_command
from ...solvers.external.programs import split_command
from . import java, libraries, scripts
from .copying import SOURCE_FOLDER, SubmittedFiles, check_room, copy_privately, files_in
from .entry import entry_among, named_among, plugin_functions, reads_a_puzzle
from .languages import JAVA, PYTHON, Language
from .sources import SourceFile, decoded_text, reachable, sources_in, with_imports

BUILD_SECONDS, _BUILD_MB = 60, 2048
_SHOWN_LINES, _SHOWN_CHARACTERS, _SHOWN_FILES = 30, 200, 5
_HEADERS = (".h", ".hpp", ".hh", ".hxx")
_SHELL_CANNOT_RUN = (126, 127)
"""A shell ends with one of these codes if it cannot find or start a command."""

_MAIN = (
    "the entry file without its ending, or several with commas (default: the only one that fits)"
)
_BUILD = "run once by the shell in the submission's folder, in place of our way to build it"
_RUN = "how to run a submission, in place of our way; {} is its path"


class BuildOptions(TypedDict, total=False):
    main: Annotated[str | None, option(_MAIN, metavar="NAME")]
    build: Annotated[str | None, option(_BUILD, metavar="CMD", local=True)]
    run: Annotated[str | None, option(_RUN, metavar="CMD", local=True)]


class SubmissionError(InputError):
    """The student's work is at fault in a way that no puzzle is needed to show."""


class Built(NamedTuple):
    """A submission that is ready to run, by `command` in `folder`."""

    name: str
    """Messages call it so."""
    command: Sequence[str]
    """It is empty for a Python file that reads no input, which can only be a plug-in."""
    folder: Path
    plugin: Path | None = None
    """This is its entry file, if that may be a plug-in."""
    overhead_mb: int = 0
    """The process may hold this much more than the memory limit."""
    note: str = ""
    missing_library: str = ""
    """This names a library that it may need, and that this machine lacks."""


class Builder:
    """It builds one submission below `scratch`, which must be an empty folder."""

    def __init__(
        self, scratch: Path, options: BuildOptions, memory: float | None, cancel: Event | None
    ) -> None:
        self._main, self._build, self._run = options["main"], options["build"], options["run"]
        self._scratch, self._memory, self._cancel = scratch, memory, cancel
        self._copy, self._made = scratch / "work", scratch / "built"

    def built(self, files: SubmittedFiles, is_folder: bool = False) -> Built:
        """With `is_folder`, the {} of --run stands for the whole copy and not for its entry."""
        check_room(self._scratch)
        top = copy_privately(files, self._copy)
        self._made.mkdir()
        programs = self._build_by_command(self._build, top) if self._build else []
        if self._run:
            return self._with_command(self._run, top, is_folder)
        if programs:
            program = self._one_of(programs)
            return Built(printable(program.name), [str(program)], top)
        return self._by_table(top)

    def without_our_paths(self, text: str) -> str:
        """Makes a traceback name the student's files as the student knows them."""
        for folder in (self._copy, self._made, self._scratch):
            text = text.replace(f"{folder}{os.sep}", "")
        return text

    def _by_table(self, top: Path) -> Built:
        sources = sources_in(top)
        entry = entry_among(sources, self._main, top)
        language, name = entry.language, printable(entry.name)
        _check_installed(language.run, language)
        folder = _working_folder(entry, top)
        needed = _needed_by(entry, sources)
        fields = self._fields(entry, needed, top, folder)
        doubt = "" if language.is_compiled else scripts.prepare(entry, sources, top)
        if not self._build:
            self._compile(entry, needed, top)
        if not language.is_compiled:
            taken_in = libraries.external_to(with_imports(entry, sources), top)
            doubt = doubt or self._missing_among(taken_in, language, top)
        is_program = language != PYTHON or reads_a_puzzle(entry, sources)
        is_as_asked = not self._main or named_among({entry.name: entry}, self._main)
        return Built(
            name,
            _filled(language.run, fields) if is_program else [],
            folder,
            plugin=entry.path if plugin_functions(entry) or not is_program else None,
            overhead_mb=language.overhead_mb,
            note="" if is_as_asked else f"it starts in {name}, not in {self._main}",
            missing_library=doubt,
        )

    def _compile(self, entry: SourceFile, needed: list[SourceFile], top: Path) -> None:
        language, folder = entry.language, _working_folder(entry, top)
        _check_installed(language.build, language)

        def build_of(sources: list[SourceFile]) -> Ending:
            fields = self._fields(entry, sources, top, folder)
            return self._ending_of(_filled(language.build, fields), folder)

        if not (ending := build_of(needed)).code:
            return
        fewer = needed if language == JAVA else _without_drafts(entry, needed, top)
        if len(fewer) < len(needed) and not build_of(fewer).code:
            return
        self._check_compiler(language)
        named = libraries.named_in(ending.errors, libraries.external_to(needed, top))
        if missing := self._missing_among(named, language, top):
            raise InputError(missing)
        raise SubmissionError(f"{printable(entry.name)} does not compile:\n{_words(ending)}")

    def _fields(
        self, entry: SourceFile, needed: list[SourceFile], top: Path, folder: Path
    ) -> dict[str, list[str]]:
        """Returns what the fields of a language's commands stand for."""

        def relative(path: Path) -> str:
            """The compiler's words then name the student's own files, and none of ours."""
            name = os.path.relpath(path, folder)
            return name if name[0].isalnum() or name[0] == "." else os.path.join(os.curdir, name)

        files = list(files_in(top).values())
        jars = [file for file in files if file.suffix == ".jar"]
        header_folders = {file.parent for file in files if file.suffix.lower() in _HEADERS}
        class_name = java.main_class(entry) if entry.language == JAVA else ""
        class_path = [self._made, *java.class_folders(class_name, files), *jars]
        class_path += map(Path, filter(None, os.environ.get("CLASSPATH", "").split(os.pathsep)))
        paths = [_made_compilable(source) for source in needed] if not self._build else []
        return {
            "entry": [relative(entry.path)],
            "sources": list(map(relative, paths)),
            "includes": [f"-I{relative(each)}" for each in sorted(header_folders)],
            "built": [str(self._made)],
            "classes": [os.pathsep.join(map(str, class_path))],
            "class": [class_name],
            "memory": [f"{self._memory:.0f}"] if self._memory else [],
        }

    def _check_compiler(self, language: Language) -> None:
        """Makes sure that a build has failed by the student's fault, and not by ours."""
        check_room(self._scratch)
        _check_installed(language.build, language)
        if (ending := self._try_smallest(language)).code:
            said = _words(ending).partition("\n")[0]
            raise InputError(f"no {language.name} can be built on this machine: {said}")

    def _missing_among(self, names: list[str], language: Language, top: Path) -> str:
        """Says which of these libraries this machine lacks, or returns "" if it has them all."""

        def fails_with(names: list[str]) -> bool:
            lines = map(language.uses_library.format, names)
            return bool(self._try_smallest(language, lines, top).code)

        if names and fails_with(names):  # As a rule all are there, which this one try shows.
            for name in names:
                if fails_with([name]):
                    return f"it needs {name}, which is neither installed nor among its own files"
        return ""

    def _try_smallest(
        self, language: Language, lines: Iterable[str] = (), top: Path | None = None
    ) -> Ending:
        """Builds or runs the smallest program after `lines`, with the jars and headers in `top`."""
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        source = SourceFile(folder / f"Smallest{language.endings[0]}", language, "")
        source.path.write_text("\n".join([*lines, language.smallest, ""]), encoding="utf-8")
        fields = self._fields(source, [source], top or folder, folder) | {"built": [str(folder)]}
        command = language.build if language.is_compiled else language.run
        return self._ending_of(_filled(command, fields), folder)

    def _ending_of(self, command: Sequence[str], folder: Path) -> Ending:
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

    def _build_by_command(self, command: str, top: Path) -> list[Path]:
        """Runs --build, and returns the programs that it has made."""
        before = _programs_in(top)
        shell = ("cmd", "/c") if on_windows() else ("/bin/sh", "-c")
        ending = self._ending_of([*shell, command], top)
        if ending.code in _SHELL_CANNOT_RUN:
            raise InputError(f"--build cannot be run: {_words(ending)}")
        if ending.code:
            check_room(self._scratch)
            for language in {each.language for each in sources_in(top)}:
                if language.is_compiled:
                    self._check_compiler(language)
            details = _words(ending) or f"It ended with code {ending.code}."
            raise SubmissionError(f"it does not build with {quoted(command)}:\n{details}")
        return [file for file, changed in _programs_in(top).items() if before.get(file) != changed]

    def _one_of(self, programs: list[Path]) -> Path:
        named = named_among({each.as_posix(): each for each in programs}, self._main)
        program, *others = named or programs
        if others:
            names = first_few([printable(each.name) for each in named or programs], _SHOWN_FILES)
            raise InputError(f"--build has made the programs {names}; name one with --main")
        return program

    def _with_command(self, run: str, top: Path, is_folder: bool) -> Built:
        words = split_command(run)
        if not self._build and "{}" not in run:
            words.append("{}")
        files = list(files_in(top).values())
        if not any("{}" in word for word in words):
            path = top
        elif "{}/" in run or (is_folder and not self._main):
            path = self._copy if is_folder else top
        elif len(files) == 1:
            path = files[0]
        else:
            path = entry_among(sources_in(top), self._main, top).path
        command = [self._found(word, top).replace("{}", str(path)) for word in words]
        if not locate(command[0]):
            raise InputError(f"there is no program {quoted(words[0])}")
        return Built(printable(path.name) if path.is_file() else "the program", command, top)

    def _found(self, word: str, top: Path) -> str:
        """Makes a word of --run absolute if it names a file, since the run is in another folder.

        After --build, a file of the submission comes before a file of the teacher's.
        """
        places = (top, Path.cwd()) if self._build else (Path.cwd(), top)
        for place in places:
            if os.path.isfile(place / word) and not (word == Path(word).name and locate(word)):
                return str(place / word)
        return word


def _check_installed(command: Sequence[str], language: Language) -> None:
    program = command[0]
    if "{" not in program and not locate(program):
        advice = f"install it, on Debian with: apt install {language.install}"
        raise InputError(f"{language.name} needs {program}, which is missing; {advice}")


def _needed_by(entry: SourceFile, sources: list[SourceFile]) -> list[SourceFile]:
    """Lists the files that the compiler is given."""
    if not entry.language.is_compiled:
        return []
    if entry.language == JAVA:
        return java.needed_by(entry, [each for each in sources if each.language == JAVA])
    linked = [each for each in sources if each.language.imports == entry.language.imports]
    helpers = [each for each in linked if not (each.has_main or each.is_test or each == entry)]
    is_included = {each for each in helpers for other in linked if other.imports(each)}
    by_code = {each.code: each for each in helpers if each not in is_included}
    return [entry, *by_code.values()]


def _without_drafts(entry: SourceFile, sources: list[SourceFile], top: Path) -> list[SourceFile]:
    """Keeps the entry, and each C or C++ file whose header it includes, however indirectly."""
    files = files_in(top).items()
    headers = [
        SourceFile(path, entry.language, str(n)) for n, path in files if n.suffix in _HEADERS
    ]

    def included_by(source: SourceFile) -> list[SourceFile]:
        stems = {Path(name).stem for name in source.libraries}
        return [each for each in sources + headers if each.path.stem in stems]

    return [each for each in reachable(entry, included_by) if each in sources]


def _made_compilable(source: SourceFile) -> Path:
    """Saves a source file as UTF-8, under the name that its compiler wants."""
    text = decoded_text(source.path.read_bytes())
    name = java.file_name_for(source) if source.language == JAVA else source.path.name
    path = source.path.with_name(name)
    path.write_bytes(text.encode())
    return path


def _working_folder(entry: SourceFile, top: Path) -> Path:
    """A program looks for its own files beside its entry file, or else beside its `src`."""
    parts = entry.path.parent.relative_to(top).parts
    return top.joinpath(*parts[: parts.index(SOURCE_FOLDER)] if SOURCE_FOLDER in parts else parts)


def _filled(command: Sequence[str], fields: dict[str, list[str]]) -> list[str]:
    """A word with a field appears once for each value of that field, which may be never."""
    words = []
    for word in command:
        field = next((name for name in fields if f"{{{name}}}" in word), None)
        words += [word.replace(f"{{{field}}}", each) for each in fields[field]] if field else [word]
    return words


def _programs_in(folder: Path) -> dict[Path, int]:
    """Returns each executable file, with the time of its last change."""
    files = (file for name, file in files_in(folder).items() if "CMakeFiles" not in name.parts)
    return {file: file.stat().st_ctime_ns for file in files if shutil.which(file)}


def _words(ending: Ending) -> str:
    """Returns the start of what a compiler has said, since its first error is the one to mend."""
    lines = (ending.errors.strip() or ending.output.strip()).splitlines()
    shown = [printable(line.expandtabs()[:_SHOWN_CHARACTERS]) for line in lines[:_SHOWN_LINES]]
    return "\n".join(shown + ["..."] * (len(lines) > _SHOWN_LINES))
