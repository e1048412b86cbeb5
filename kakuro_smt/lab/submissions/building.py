"""This module builds a submission in its private copy, and works out the command that runs it.

A fault of the student's raises SubmissionError. Any other error means that we could not build it,
for want of a compiler or of room, or because we cannot tell what to run.
"""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from threading import Event
from typing import Annotated, NamedTuple, TypedDict

from ...common.options import option
from ...common.system import on_windows
from ...common.words import first_few
from ...core.errors import InputError, printable, quoted
from ...solvers.external.process import locate
from ...solvers.external.programs import split_command
from . import c, libraries, scripts
from .compiling import Compiler, SubmissionError, check_installed, output_of, working_folder
from .copying import SubmittedFiles, check_room, copy_privately, files_in
from .entry import entry_among, named_among, plugin_functions, reads_a_puzzle
from .languages import PYTHON
from .sources import as_utf_8, sources_in, with_imports

_SHOWN_FILES = 5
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


class Built(NamedTuple):
    """This is a submission that is ready to run, by `command` in `folder`."""

    name: str
    """This is what messages call it."""
    command: Sequence[str]
    """It is empty for a Python file that reads no input, which can only be a plug-in."""
    folder: Path
    plugin: Path | None = None
    """This is its entry file, if that may be a plug-in."""
    overhead_mb: int = 0
    """The process may hold this much more than the memory limit."""
    note: str = ""
    missing_library: str = ""
    """If this machine lacks a library that it may need, this is the message that says so."""


class Builder:
    """A builder builds one submission below `scratch`, which must be an empty folder."""

    def __init__(
        self, scratch: Path, options: BuildOptions, memory: float | None, cancel: Event | None
    ) -> None:
        self._main, self._build, self._run = options["main"], options["build"], options["run"]
        self._scratch, self._memory, self._cancel = scratch, memory, cancel
        self._copy, self._made = scratch / "work", scratch / "built"

    def built(self, files: SubmittedFiles, is_folder: bool = False) -> Built:
        """Copies and builds the files. With `is_folder`, the {} of --run is the whole copy."""
        check_room(self._scratch)
        top = copy_privately(files, self._copy)
        self._made.mkdir()
        compiler = Compiler(top, self._made, self._memory, self._cancel)
        programs = self._build_by_command(compiler, self._build, top) if self._build else []
        if self._run:
            return self._with_command(self._run, top, is_folder)
        if programs:
            program = self._one_of(programs)
            return Built(printable(program.name), [str(program)], top)
        return self._by_language(compiler, top)

    def without_our_paths(self, text: str) -> str:
        """Makes a traceback name the student's files as the student knows them."""
        for folder in (self._copy, self._made, self._scratch):
            text = text.replace(f"{folder}{os.sep}", "")
        return text

    def _by_language(self, compiler: Compiler, top: Path) -> Built:
        """Builds the submission as the row of its language says."""
        sources = sources_in(top)
        entry = entry_among(sources, self._main, top)
        language, name = entry.language, printable(entry.name)
        check_installed(language.run, language)
        headers = filter(c.is_header, files_in(top).values())
        for path in [*(each.path for each in sources), *headers]:
            path.write_bytes(as_utf_8(path.read_bytes()))
        missing = "" if language.is_compiled else scripts.prepare(entry, sources, top)
        if not self._build:
            compiler.compile(entry, sources)
        if not language.is_compiled:
            external = libraries.external_to(with_imports(entry, sources), top)
            missing = missing or compiler.missing_among(external, language)
        is_program = language != PYTHON or reads_a_puzzle(entry, sources)
        is_as_asked = not self._main or named_among({entry.name: entry}, self._main)
        return Built(
            name,
            compiler.command_for(entry) if is_program else [],
            working_folder(entry, top),
            plugin=entry.path if plugin_functions(entry) or not is_program else None,
            overhead_mb=language.overhead_mb,
            note="" if is_as_asked else f"it starts in {name}, not in {self._main}",
            missing_library=missing,
        )

    def _build_by_command(self, compiler: Compiler, command: str, top: Path) -> list[Path]:
        """Runs --build, and returns the programs that it has made."""
        before = _programs_in(top)
        shell = ("cmd", "/c") if on_windows() else ("/bin/sh", "-c")
        ending = compiler.run([*shell, command], top)
        if ending.code in _SHELL_CANNOT_RUN:
            raise InputError(f"--build cannot be run: {output_of(ending)}")
        if ending.code:
            check_room(self._scratch)
            for language in {each.language for each in sources_in(top)}:
                if language.is_compiled:
                    compiler.check_works(language)
            details = output_of(ending) or f"It ended with code {ending.code}."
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


def _programs_in(folder: Path) -> dict[Path, int]:
    """Returns each executable file, with the time of its last change."""
    files = (file for name, file in files_in(folder).items() if "CMakeFiles" not in name.parts)
    return {file: file.stat().st_ctime_ns for file in files if shutil.which(file)}
