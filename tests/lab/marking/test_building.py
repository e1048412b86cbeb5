"""Finding the entry file, and building it. Each program here prints its one argument."""

import subprocess

import pytest

from kakuro_smt.core.errors import InputError, UndecidedError
from kakuro_smt.lab.submissions import compiling
from kakuro_smt.lab.submissions.building import Builder
from kakuro_smt.lab.submissions.compiling import SubmissionError
from kakuro_smt.lab.submissions.copying import files_in
from kakuro_smt.lab.submissions.entry import entry_among
from kakuro_smt.lab.submissions.sources import sources_in

from ...support import program, slow
from .support import contents, write, zipped

ECHO = "import sys\nprint(sys.argv[1])\n"
GUARDED = "import sys\ndef main(): print(sys.argv[1])\nif __name__ == '__main__': main()\n"
C_ECHO = "#include <stdio.h>\nint main(int n, char **words) { puts(words[1]); }\n"
ANSWER = "int answer(void) { return 42; }"
JAVA_MAIN = "public class {} {{ public static void main(String[] a) {{ {} }} }}"
JAVA = {
    "hw/src/Main-1.java": "\ufeffpackage a.b;\nclass First { class In {} }\n"
    + JAVA_MAIN.format("Main", "Helper.say(a[0]);"),
    "hw/src/Parts.java": "package a.b; // caf\xe9\nclass Helper { static void say(String s) "
    "{ System.out.println(s); } }".encode("cp1252"),
    "hw/src/MainTest.java": "import org.junit.Test;\nclass MainTest { Main main; }",
    "hw/src/Main (old).java": "package a.b; public class Helper { not Java }",
    "hw/old/Parts.java": "package a.b; class Helper { not Java }",
}
C = {
    "main.c": '#include "say.h"\n#include "extra.c"\nint\nmain(int n, char **a) { say(a[one]); }',
    "extra.c": "int one = 1;",
    "include/say.h": "void say(char *);",
    "say.c": "#include <stdio.h>\n/* int main() {} */\nvoid say(char *s) { puts(s); }",
    "test_say.c": "int main() { missing(); }",
}


@pytest.fixture
def build(tmp_path):
    def run(files, is_folder=False, **options):
        before = contents(write(tmp_path / "in", files))
        (scratch := tmp_path / "scratch").mkdir()
        options = {"main": None, "build": None, "run": None} | options
        built = Builder(scratch, options, 100, None).built(files_in(tmp_path / "in"), is_folder)
        assert contents(tmp_path / "in") == before
        return built

    return run


@pytest.fixture
def entry(tmp_path):
    return lambda files, main=None: entry_among(sources_in(write(tmp_path, files)), main, tmp_path)


def output_of(built):
    return subprocess.check_output([*built.command, "hello"], cwd=built.folder, text=True).strip()


@pytest.mark.parametrize(
    ("needed", "files"),
    [
        ("sh", {"w.zip": zipped({"w/src/a.py": "import b", "w/src/b.py": ECHO}), "a.txt": ""}),
        ("sh", {"a.py": "import lib.b", "lib.zip": zipped({"lib/b.py": ECHO})}),
        ("sh", {"solver": f"#!/usr/bin/env python3\n{ECHO}"}),
        ("ruby", {"a.rb": "require_relative 'lib/b'", "lib/b.rb": "puts ARGV[0]"}),
        ("node", {"a.js": "require('./b')", "b.js": "console.log(process.argv[2])"}),
        slow("node", {"a.js": "import { argv } from 'process';\nconsole.log(argv[2])"}),
        ("gcc", C),
        ("gcc", C | {"say_old.c": "void say(char *s) {}", "scratch.c": "to do"}),
        ("g++", {"a.cpp": "#include <cstdio>\nint main(int, char **a) { std::puts(a[1]); }"}),
        slow("javac", JAVA),
    ],
)
def test_each_language_is_built_and_run(build, needed, files):
    program(needed)
    assert output_of(build(files)) == "hello"


@pytest.mark.parametrize(
    ("needed", "files"),
    [
        ("sh", {"a.py": b"import b", "b.py": ECHO.replace("\n", "\r\n").encode("utf-16")}),
        ("sh", {"a.py": f"name = 'Zoë'\n{ECHO}".encode("cp1252")}),
        ("sh", {"a.py": f"# coding: koi8-r\nassert ord('я') == 1103\n{ECHO}".encode("koi8-r")}),
        ("gcc", {"a.c": b'#include "a.h"\n' + C_ECHO.encode(), "a.h": "int a;".encode("utf-16")}),
        slow("ruby", {"a.rb": "puts ARGV[0]".encode("utf-16")}),
        slow("node", {"a.js": "console.log(process.argv[2])".encode("utf-16")}),
    ],
)
def test_a_file_is_read_in_the_encoding_that_its_editor_used(build, needed, files):
    program(needed)
    assert output_of(build(files)) == "hello"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.C", C_ECHO + "int *only_in_cpp = new int;"),
        ("MAIN.C", C_ECHO + "int new;"),
        slow("MAIN.CC", C_ECHO + "int *only_in_cpp = new int;"),
    ],
    ids=["C++ on Unix", "C on Windows", "C++ on Windows"],
)
def test_an_ending_in_capitals(build, name, text):
    program("g++")
    assert output_of(build({name: text})) == "hello"


@pytest.fixture
def install(monkeypatch, tmp_path):
    """Installs a C library with the function `answer`, under the given names."""

    def run(header, library):
        folder = write(tmp_path / "usr", {header: "int answer(void);", "a.c": ANSWER})
        compiler = [program("gcc"), "-c", "a.c", "-o", library]  # a linker takes this as it is
        subprocess.run(compiler, cwd=folder, check=True)
        monkeypatch.setenv("CPATH", str(folder))
        monkeypatch.setenv("LIBRARY_PATH", str(folder))
        return f"#include <{header}>\n{C_ECHO}int ask(void) {{ return answer(); }}"

    return run


@pytest.mark.parametrize("header", ["sat++.h", slow("sat.h"), slow("sat/core/Solver.h")])
def test_a_library_is_linked_if_its_header_is_included(build, install, header):
    assert output_of(build({"sat.c": install(header, "libsat.a")})) == "hello"


def test_a_library_whose_name_we_cannot_guess_is_not_the_students_fault(build, install):
    with pytest.raises(InputError, match=r"no library for sat\.h") as caught:
        build({"a.c": install("sat.h", "libother.a")})
    assert not isinstance(caught.value, SubmissionError)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("library", "mistake"),
    [("libsat.a", "int f(); int g() { return f(); }"), ("libother.a", "not C")],
)
def test_a_library_excuses_no_mistake(build, install, library, mistake):
    with pytest.raises(SubmissionError):
        build({"a.c": install("sat.h", library) + mistake})


@pytest.mark.slow
def test_the_memory_limit_is_javas_heap(build):
    program("javac")
    built = build(
        {"A.java": JAVA_MAIN.format("A", "System.out.print(Runtime.getRuntime().maxMemory());")}
    )
    assert (90 < int(output_of(built)) / 2**20 <= 100, built.overhead_mb > 0) == (True, True)


@pytest.mark.parametrize(
    ("needed", "name", "text", "words"),
    [
        ("sh", "a.py", "print 'x'", "SyntaxError"),
        ("gcc", "a.c", "int main() { return x; }", r"a\.c:1:\d+: error"),
        slow("javac", "A.java", JAVA_MAIN.format("A", "x"), r"A\.java:1: error"),
    ],
)
def test_code_that_does_not_compile_gets_the_compilers_words(build, needed, name, text, words):
    program(needed)
    with pytest.raises(SubmissionError, match=f"(?s){name} does not compile.*{words}"):
        build({name: text})


@pytest.mark.parametrize(
    ("files", "options", "reason"),
    [
        ({"a.c": "int main() {}"}, {}, "no C can be built on this machine: broken"),
        ({"a.rb": "gets"}, {}, "Ruby needs ruby, which is missing"),
        ({"a.py": "import b", "b.py": "import no_such_library"}, {}, r"b\.py: it imports no_such"),
        ({"a.ipynb": "{}"}, {}, "notebook"),
        ({"a.ipynb": "{}", "helper.py": "x = 1"}, {}, "notebook"),
        ({"a.rar": ""}, {}, "only zip and tar"),
        ({"a.hs": ""}, {}, r"only a\.hs"),
        ({"a.py": ECHO, "b.py": GUARDED}, {}, r"any of a\.py and b\.py"),
        ({"a.py": ECHO}, {"build": "no-such-compiler"}, "--build cannot be run"),
        ({"a.cpp": ""}, {"build": "exit 2"}, r"C\+\+ needs g\+\+"),
    ],
)
def test_what_is_not_the_students_fault(build, monkeypatch, tmp_path, files, options, reason):
    write(tmp_path, {"bin/gcc": "#!/bin/sh\necho broken >&2; exit 1"})
    (tmp_path / "bin/gcc").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    with pytest.raises(InputError, match=reason) as caught:
        build(files, **options)
    assert not isinstance(caught.value, SubmissionError)


@pytest.mark.parametrize(
    ("files", "main"),
    [
        ({"x.py": ECHO, "plot.py": "print('from stdin')", "test_x.py": "import x\n" + ECHO}, None),
        ({"x.py": "import cli", "cli.py": ECHO + "def solve(grid): pass"}, None),
        ({"x.py": "def encode(puzzle, cells): pass", "try.py": "import x\n" + ECHO}, None),
        ({"x.py": "def solve(p): pass", "try.py": "import x, kakuro_smt\n" + ECHO}, None),
        ({"x.c": "int main() {}", "docs/menu.js": "", "node_modules/a.js": "process.argv"}, None),
        ({"all/x.py": ECHO, "all/data.txt": "", "all/more.txt": "", "loose.py": ECHO}, None),
        ({"test/x.java": JAVA_MAIN.format("x", ""), "A.java": "", "B.java": "class B {}"}, None),
        ({"x.cpp": "using namespace std; int main() {}", "b.cpp": "int f() {}"}, None),
        ({"a.py": GUARDED, "deep/er/x.py": ECHO}, "X"),
        ({"old/x.py": GUARDED, "new/x.py": ECHO}, "new/x.py"),
        ({"solver.py": "def solve(grid): pass", "x.py": "import solver\n" + ECHO}, "solver"),
        ({"x.py": "def solve(p): pass", "a.py": "import x, kakuro_smt\n" + ECHO}, "x"),
        ({"a.py": GUARDED, "x.py": ECHO}, "other, x,a"),
        ({"Solver.java": "class Solver {}", "x.java": JAVA_MAIN.format("x", "")}, "Solver"),
    ],
)
def test_the_entry_file(entry, files, main):
    found = entry(files, main)
    assert found.path.stem == "x"
    assert not found.name.startswith("old")


def test_a_file_that_both_starts_and_is_imported_is_not_passed_over(entry):
    with pytest.raises(InputError, match="--main"):
        entry({"solver.py": GUARDED, "benchmark.py": "import solver"})


def test_a_library_that_may_not_be_needed_stops_no_build(build):
    built = build({"a.py": ECHO + "def draw():\n    import json, no_such_library"})
    assert "a.py: it imports no_such_library" in built.missing_library


@pytest.mark.parametrize(
    ("needed", "files"),
    [
        ("gcc", {"a.c": '#include "own.h"\n' + C_ECHO, "own.h": "#include <no_such.h>"}),
        slow("javac", {"A.java": "import no_such.api.*;\n" + JAVA_MAIN.format("A", "")}),
    ],
)
def test_a_library_that_the_compiler_lacks_is_not_the_students_fault(build, needed, files):
    program(needed)
    with pytest.raises(InputError, match="it needs no_such") as caught:
        build(files)
    assert not isinstance(caught.value, SubmissionError)


def test_a_header_that_is_not_read_excuses_no_error(build):
    program("gcc")
    with pytest.raises(SubmissionError):
        build({"a.c": "#ifdef _WIN32\n#include <windows.h>\n#endif\nint main() { return x; }"})


@pytest.mark.parametrize(("needed", "ending"), [("ruby", "rb"), slow("node", "js")])
@pytest.mark.parametrize("lacks_one", [False, True])
def test_a_library_that_a_script_lacks_is_named(build, needed, ending, lacks_one):
    program(needed)
    names = ["zlib", "own", *["no_such"] * lacks_one]
    text = "".join(f"require('{name}')\n" for name in names)
    missing = build({f"a.{ending}": text, f"own.{ending}": ""}).missing_library
    assert missing.partition(",")[0] == "it needs no_such" * lacks_one


def test_another_entry_than_the_one_asked_for_is_noted(build):
    assert build({"a.py": ECHO}, main="solver").note == "it starts in a.py, not in solver"


@pytest.mark.parametrize("options", [{}, {"run": "./made"}, {"run": "sh made"}, {"main": "made"}])
def test_a_build_command_makes_the_program(build, options):
    files = {"a.txt": "#!/bin/sh\necho $1"}
    also = "&& cp made other" if options else ""
    assert (
        output_of(build(files, build=f"cp *.txt made && chmod +x made {also}", **options))
        == "hello"
    )


@pytest.mark.slow
def test_a_build_command_may_make_classes(build):
    program("javac")
    source = "package p;" + JAVA_MAIN.format("A", "System.out.print(a[0]);")
    assert output_of(build({"src/A.java": source}, build="javac -d out src/*.java")) == "hello"


def test_a_build_command_that_fails_is_the_students_fault(build):
    with pytest.raises(SubmissionError, match="line 3 is wrong"):
        build({"a.py": ECHO}, build="echo line $((1 + 2)) is wrong; false")


def test_a_build_has_a_limit(build, monkeypatch):
    monkeypatch.setattr(compiling, "BUILD_SECONDS", 0.1)
    with pytest.raises(UndecidedError, match="time limit"):
        build({"a.py": ECHO}, build="sleep 60")


@pytest.mark.parametrize(
    ("run", "is_folder", "printed"),
    [("cat {}", False, ECHO), ("cat {}/notes.txt", False, "notes"), ("sh ours.sh", True, "notes")],
)
def test_the_path_in_a_run_command(build, monkeypatch, tmp_path, run, is_folder, printed):
    monkeypatch.chdir(write(tmp_path, {"ours.sh": "cat $1/notes.txt"}))
    built = build({"a.py": ECHO, "notes.txt": "notes"}, is_folder, run=run)
    assert subprocess.check_output(built.command, cwd=built.folder, text=True) == printed
