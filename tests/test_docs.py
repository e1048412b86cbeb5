"""The examples and pictures in the docs are true."""

import doctest
import inspect
import os
import re
import shlex
import shutil
import subprocess

import pytest
from pypdf import PdfReader

import kakuro_smt as ks
from kakuro_smt.core.job import Job
from kakuro_smt.core.puzzle.reduction import to_problem
from kakuro_smt.core.z3_solver import Session

from .support import AMBIGUOUS, EXAMPLES, KENKEN, LAUNCHER, ROOT, SIX, TYPO, program
from .surface import surface

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
API = ROOT / "docs/api.md"
FLAG = r"(?<![\w!-])--[a-z][\w-]*"


def blocks(page, kind):
    return re.findall(f"^```{kind}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.slow  # each command is a process
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_console_examples(page, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    for example in "".join(["\n", *blocks(page, "console")]).split("\n$ ")[1:]:
        command, _, expected = (example.rstrip("\n") + "\n").partition("\n")
        command = command.replace("kakuro-smt ", shlex.join(LAUNCHER) + " ")
        command = re.sub(
            r"(^|\| )(z3|cvc5|cadical|g\+\+) ", lambda m: f"{m[1]}{program(m[2])} ", command
        )
        ran = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)
        assert ran.returncode in (0, 1), ran.stderr
        assert doctest.OutputChecker().check_output(expected, ran.stdout, doctest.ELLIPSIS), (
            ran.stdout
        )


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile(str(page), module_relative=False)
    assert (failed, tried > 0) == (0, True)


def test_the_tour_shows_the_real_example():
    code, _ = blocks(ROOT / "docs/tour.md", "python")
    assert (EXAMPLES / "bounds.py").read_text().endswith(code)


@pytest.mark.parametrize("path", [SIX, KENKEN])
def test_the_tour_builds_in_an_encoding_that_works(path):
    _, code = blocks(ROOT / "docs/tour.md", "python")
    module = {"__package__": "encoders"}
    exec(code, module)
    puzzle = ks.load(path)
    session = Session(module["encode_bounds"](to_problem(puzzle)), Job())
    assert list(session.models()) == [[digit for _, _, digit in ks.solve(puzzle).cells]]


@pytest.mark.parametrize("kind", ["kakuro", "kenken"])
def test_the_format_examples_are_one_unique_puzzle(kind):
    (puzzle,) = set(map(ks.loads, blocks(ROOT / "docs/formats.md", kind)))
    assert ks.check(puzzle).status == "unique"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in target.read_text().lower()


@pytest.fixture(scope="module")
def flags():
    """This maps each command to its long flags."""
    return {
        command: {flag for flag in its_flags if flag.startswith("--")} - {"--help", "--version"}
        for command, its_flags in surface()["flags"].items()
    }


def in_prose(page):
    """Returns the pieces of code that stand in a page's sentences and tables."""
    prose = re.sub("^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)
    return re.findall("`([^`]+)`", prose)


def test_the_docs_name_every_flag(flags):
    named = set(re.findall(FLAG, "".join(page.read_text() for page in PAGES)))
    assert set().union(*flags.values()) <= named


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_flag_that_a_page_names_exists(page, flags):
    every_flag = set().union(*flags.values())
    for code in in_prose(page):
        command = code.removeprefix("kakuro-smt ").split()[0]
        if command in flags or command.startswith("--"):
            assert set(re.findall(FLAG, code)) <= flags.get(command, every_flag), code


def test_the_table_of_functions_has_their_real_arguments():
    calls = [re.fullmatch(r"(\w+)\(([\w=, ]+)\)", code) for code in in_prose(API)]
    listed = {call[1]: call[2].split(", ") for call in calls if call and call[1].islower()}
    assert listed.keys() == {name for name in ks.__all__ if name.islower()}
    for name, arguments in listed.items():
        real = list(inspect.signature(getattr(ks, name)).parameters)
        positional = [argument for argument in arguments if not argument.endswith("=")]
        assert real[: len(positional)] == positional
        assert {argument.removesuffix("=") for argument in arguments} <= set(real)


def test_a_flag_is_a_keyword_unless_the_api_page_says_otherwise(flags):
    exceptions = re.search("the exceptions:\n\n(.*?)\n\n", API.read_text(), re.DOTALL)[1]
    excepted = {*re.findall(FLAG, exceptions), "--output", "--no-presolve"}
    for command in flags.keys() & ks.__all__:
        keywords = {flag[2:].replace("-", "_") for flag in flags[command] - excepted}
        assert keywords <= inspect.signature(getattr(ks, command)).parameters.keys()


PICTURES = {
    "solved": lambda: ks.render(ks.load(SIX), solutions=True),
    "ambiguous": lambda: ks.render(puzzle := ks.load(AMBIGUOUS), marks=ks.check(puzzle)),
    "typo": lambda: ks.render(puzzle := ks.load(TYPO), marks=ks.explain(puzzle)),
    "hint": lambda: ks.render(puzzle := ks.load(KENKEN), marks=ks.hint(puzzle, "2 0 3\n0 3 4")),
    "what-if": lambda: ks.render(
        puzzle := ks.generate(4, "expert", 3, kind="kenken"),
        marks=ks.hint(puzzle, "4..2\n....\n....\n3421"),
    ),
    "kakuro": lambda: ks.render(ks.generate(10, "hard", 3)),
    "kenken": lambda: ks.render(ks.generate(6, seed=3, kind="kenken")),
}


@pytest.mark.parametrize("name", PICTURES)
def test_pictures(name):
    """KAKURO_REDRAW=1 writes them anew."""
    path = ROOT / f"docs/images/{name}.svg"
    if os.environ.get("KAKURO_REDRAW"):
        path.write_text(PICTURES[name]())
    assert path.read_text() == PICTURES[name]()


def test_the_summary_is_one_page():
    (page,) = PdfReader(ROOT / "summary.pdf").pages
    assert "python kakuro_smt.py" in page.extract_text()
