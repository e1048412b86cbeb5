"""These are the languages that we build and run. To add one, add a row to LANGUAGES.

A command is a list of words, in which these fields are filled in:

    {entry}     the file where the program starts
    {sources}   the entry and the other files that the compiler needs, as one word each
    {includes}  -I and a folder, for each folder that has a header
    {libraries} the installed C libraries whose headers the files include
    {built}     an empty folder for what the compiler makes
    {classes}   Java's class path: that folder, the submission's own .jar files, and $CLASSPATH
    {class}     the full name of the Java class that has `main`
    {memory}    the memory limit, in MB
"""

import sys
from typing import NamedTuple


class Language(NamedTuple):
    name: str
    endings: tuple[str, ...]
    install: str
    """This is the Debian package that has its programs."""
    build: tuple[str, ...]
    """This command compiles the program. For a script, it only checks the syntax."""
    run: tuple[str, ...]
    smallest: str
    """This is a right program. If it does not build either, the fault is this machine's."""
    comment: str
    """This and the next three are regular expressions."""
    main: str
    """It matches in a file that is meant to be started."""
    imports: str = ""
    """Its groups hold the names of the other files that a file imports."""
    reads: str = ""
    """It matches in a script that reads its arguments or its input. A compiled row has none."""
    library: str = ""
    """This expression's group is the name of a library or a header that a file uses."""
    uses_library: str = ""
    """This line fails if this machine lacks the library {}. For Python, see scripts.py."""
    interpreter: str = ""
    """A file with no ending is in this language if its first line, after #!, has this word."""
    c_compiler: tuple[str, ...] = ()
    """For C and C++, this is the start of `build`. c.py adds other flags to it."""
    overhead_mb: int = 0
    """Where the memory limit means the heap, the whole process may hold this much more."""

    @property
    def is_compiled(self) -> bool:
        return not self.reads


_C_COMMENT = r"//[^\n]*|/\*(?s:.*?)\*/"
_C_MAIN = r"(?:^|[;}])[ \t]*(?:(?:int|void|auto|signed|int32_t)\s+)?main\s*\("
_C_INCLUDE = r'^[ \t]*#\s*include\s*"([^"]+\.[cC]\w*)"'
_C_LIBRARY = r'^[ \t]*#\s*include\s*[<"]([\w/.+-]+)'
_GCC = ("gcc", "-O2", "-pthread", "{includes}")
_GPP = ("g++", "-O2", "-std=gnu++20", "-pthread", "{includes}")
_C_LINKING = ("-o", "{built}/main", "{sources}", "-l{libraries}", "-lm")

PYTHON = Language(
    "Python",
    endings=(".py",),
    install="python3",
    build=(sys.executable, "-I", "-m", "py_compile", "{entry}"),
    run=(sys.executable, "{entry}"),
    smallest="",
    comment=r"#[^\n]*",
    main=r"""^if\s*\(?\s*__name__\s*==\s*["']__main__""",
    imports=r"^[ \t]*(?:from\s+([\w.]+)\s+)?import\s+\(?([\w., ]*)",
    reads=r"\b(?:argv|argparse|stdin|fileinput|click|typer)\b|\b(?:input\(|open\(0)",
    interpreter="python",
)
JAVA = Language(
    "Java",
    endings=(".java",),
    install="default-jdk-headless",
    build=("javac", "-encoding", "UTF-8", "-cp", "{classes}", "-d", "{built}", "{sources}"),
    run=("java", "-Xmx{memory}m", "-XX:+UseSerialGC", "-cp", "{classes}", "{class}"),
    smallest="class Smallest { public static void main(String[] words) {} }",
    comment=_C_COMMENT,
    main=r"\bvoid\s+main\s*\(",
    library=r"^[ \t]*import\s+(?!java\.)(\w+(?:\.\w+)*(?:\.\*)?)\s*;",
    uses_library="import {};",
    overhead_mb=256,
)
LANGUAGES = (
    PYTHON,
    JAVA,
    Language(
        "Ruby",
        endings=(".rb",),
        install="ruby",
        build=("ruby", "-c", "{entry}"),
        run=("ruby", "{entry}"),
        smallest="",
        comment=r"#(?!\{)[^\n]*",
        main=r"__FILE__\s*==|==\s*__FILE__",
        imports=r"""\b(?:require|require_relative|load)[ (]*["']([^"']+)""",
        reads=r"\b(?:ARGV|ARGF|STDIN|gets|readlines)\b|\$(?:stdin|<|\*)",
        library=r"""\brequire[ (]*["'](\w[\w/-]*)["']""",
        uses_library="require '{}'",
        interpreter="ruby",
    ),
    Language(
        "JavaScript",
        endings=(".js", ".mjs", ".cjs"),
        install="nodejs",
        build=("node", "--check", "{entry}"),
        run=("node", "{entry}"),
        smallest="",
        comment=_C_COMMENT,
        main=r"\brequire\.main\b",
        imports=r"""\b(?:require\s*\(|from|import)\s*["']([^"']+)""",
        reads=r"\b(?:argv|stdin)\b|readFileSync\(\s*0",
        library=r"""\b(?:require\s*\(|from|import)\s*["']([\w@][\w/.-]*)["']""",
        uses_library="require.resolve('{}')",
        interpreter="node",
    ),
    Language(
        "C",
        endings=(".c",),
        install="gcc",
        build=(*_GCC, *_C_LINKING),
        c_compiler=_GCC,
        run=("{built}/main",),
        smallest="#include <stdio.h>\nint main(void) { return 0; }",
        comment=_C_COMMENT,
        main=_C_MAIN,
        imports=_C_INCLUDE,
        library=_C_LIBRARY,
        uses_library="#include <{}>",
    ),
    Language(
        "C++",
        endings=(".cpp", ".cc", ".cxx", ".c++", ".C"),
        install="g++",
        build=(*_GPP, *_C_LINKING),
        c_compiler=_GPP,
        run=("{built}/main",),
        smallest="#include <stdio.h>\nint main(void) { return 0; }",
        comment=_C_COMMENT,
        main=_C_MAIN,
        imports=_C_INCLUDE,
        library=_C_LIBRARY,
        uses_library="#include <{}>",
    ),
)


def languages_for(ending: str) -> list[Language]:
    """Lists the languages that a file with this ending may be in, likeliest first.

    Only .C has two. It means C++ to gcc, but on Windows it is the same as .c.
    """
    spellings = dict.fromkeys([ending, ending.lower()])
    return [each for spelling in spellings for each in LANGUAGES if spelling in each.endings]
