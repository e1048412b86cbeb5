"""These are the mutation tests: python -m tests.mutants [PATH...]. They need Unix and Python 3.11.

The mutants are those of mutmut's operators. mutmut's own runner passes over whatever has a
decorator, which is much of our code, so this one runs them instead. For each mutant it forks,
gives the function its mutated code, and runs the tests that reach the mutated statement, quickest
first.

Only the quick tests in the folder that mirrors the function's own count. Only the bodies of
functions are mutated, and not what runs at import: constants, tables, defaults and decorators.
"""

import gc
import json
import os
import resource
import signal
import sys
import threading
import time
from argparse import ArgumentParser
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from hashlib import sha256
from importlib import import_module
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from types import CodeType, FunctionType
from typing import NamedTuple

import libcst as cst
import pytest
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

ROOT = Path(__file__).resolve().parent.parent
PACKAGE, ENCODERS, TESTS = ROOT / "kakuro_smt", ROOT / "encoders", ROOT / "tests"
TOO_SLOW = ["core/test_job.py", "core/test_rules.py", "formats/test_collected.py"]
"""These go through the whole product, and would take seconds for each mutant."""

SPARE_CPU_SECONDS, SLOWDOWN = 0.5, 5
"""A test that needs this much more CPU time is in an endless loop. Load does not add to it."""
BLOCKED_SECONDS = 15
"""For a deadlock, which uses no CPU time."""
MEMORY_BYTES = 4 * 2**30
OUTCOMES = {0: "survived", 1: "failed", -signal.SIGPROF: "looped", -signal.SIGALRM: "blocked"}


class Mutant(NamedTuple):
    function: str
    statement: cst.CSTNode
    """The function, or its class."""
    old: cst.CSTNode
    new: cst.CSTNode
    lines: range
    """These are the lines of the innermost statement around the change."""

    def code(self):
        """The code of the mutated function, and of those within it, by name."""
        source = text_of(self.statement.deep_replace(self.old, self.new))
        codes = [compile(source, "mutant", "exec")]
        for code in codes:  # the list grows as it is read
            codes += [each for each in code.co_consts if isinstance(each, CodeType)]
        return {code.co_qualname: code for code in codes if outermost(code) == self.function}

    def __str__(self):
        old, new = (" ".join(text_of(node).split()) for node in (self.old, self.new))
        return f"{self.lines.start} {self.function}: {old}  ->  {new}"


def text_of(node):
    return cst.Module([]).code_for_node(node)


def outermost(code):
    return code.co_qualname.partition(".<locals>")[0]


def nodes_in(node, statement):
    """Yields each node with the innermost statement around it.

    Like mutmut, this leaves out annotations and the calls of `len` and `isinstance`.
    """
    called = getattr(node.func, "value", None) if isinstance(node, cst.Call) else None
    if not isinstance(node, cst.Annotation) and called not in ("len", "isinstance"):
        statement = node if isinstance(node, cst.BaseStatement) else statement
        yield node, statement
        for child in node.children:
            yield from nodes_in(child, statement)


def mutants_of(path):
    parsed = MetadataWrapper(cst.parse_module(path.read_text()))
    positions = parsed.resolve(PositionProvider)
    for statement in parsed.module.body:
        is_class = isinstance(statement, cst.ClassDef)
        prefix = f"{statement.name.value}." if is_class else ""
        members = statement.body.body if is_class else [statement]
        for function in (each for each in members if isinstance(each, cst.FunctionDef)):
            for node, around in nodes_in(function.body, function):
                lines = range(positions[around].start.line, positions[around].end.line + 1)
                for kind, _, operator in mutation_operators:
                    for new in operator(node) if isinstance(node, kind) else ():
                        yield Mutant(prefix + function.name.value, statement, node, new, lines)


def is_code(path):
    return path.suffix == ".py"


def tests_of(path):
    """The folder of tests that mirrors a file's own, or else the nearest above it."""
    if path.parent == ENCODERS:
        return TESTS / "core/encoders"
    mirror = TESTS / path.relative_to(PACKAGE)
    return next(folder for folder in mirror.parents if any(folder.glob("test_*.py")))


def in_a_fork(work):
    """How `work` ends. It leaves nothing behind in this process, not even in a cache."""
    if pid := os.fork():
        return OUTCOMES.get(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), "crashed")
    try:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream.fileno())
        work()
        os._exit(0)
    finally:
        os._exit(1)


def run(test):
    test.ihook.pytest_runtest_setup(item=test)
    body = partial(test.ihook.pytest_runtest_call, item=test)  # this hook turns `capfd` on
    call = pytest.CallInfo.from_call(body, "call", reraise=BaseException)
    test.ihook.pytest_runtest_makereport(item=test, call=call)  # `tmp_path` wants to hear of it
    test.ihook.pytest_runtest_teardown(item=test, nextitem=None)


def profile(test, files):
    """Returns the CPU time of a test, and the lines of `files` that it runs. It must pass."""
    reached = set()

    def trace(frame, *_):
        if frame.f_code.co_filename not in files:
            return None
        reached.add((frame.f_code.co_filename, frame.f_lineno))
        return trace

    def traced():
        start = time.process_time()
        threading.settrace(trace)
        sys.settrace(trace)
        run(test)
        sys.settrace(None)
        print(json.dumps([time.process_time() - start, list(reached)]), file=report, flush=True)

    with TemporaryFile("w+") as report:
        if in_a_fork(traced) != "survived":
            pytest.exit(f"{test.nodeid} fails without any mutant", 1)
        report.seek(0)
        seconds, lines = json.load(report)
    return seconds, lines


def run_with(functions, codes, tests):
    for function in functions:
        with suppress(KeyError, ValueError):  # it is another function, or a closure that is unfit
            function.__code__ = codes[function.__code__.co_qualname]
    for seconds, test in tests:
        signal.setitimer(signal.ITIMER_PROF, SPARE_CPU_SECONDS + SLOWDOWN * seconds)
        signal.alarm(BLOCKED_SECONDS)
        run(test)


def tests_reaching(lines, tests_by_line):
    """Returns the tests that run any of these lines, each with its time, the quickest first."""
    return sorted(set().union(*(tests_by_line[line] for line in lines)), key=itemgetter(0))


def passes_unmutated(functions, mutants, tests_by_line):
    """The control: the same steps, with changes that change nothing, must kill nothing."""
    codes = {}
    for mutant in {each.function: each for each in mutants}.values():
        codes |= mutant._replace(new=mutant.old).code()
    tests = tests_reaching(list(tests_by_line), tests_by_line)
    return in_a_fork(partial(run_with, functions, codes, tests)) == "survived"


def loaded_functions(paths):
    """Every function by its file. What has been cached so far would hide a mutant, and goes."""
    for path in paths:
        import_module(
            ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        )
    functions = defaultdict(list)
    for thing in gc.get_objects():
        if type(thing) is FunctionType:
            functions[thing.__code__.co_filename].append(thing)
        elif type(thing).__name__ == "_lru_cache_wrapper":
            thing.cache_clear()
    gc.freeze()
    return functions


class Mutation:
    """A plug-in that takes over from pytest once the tests are collected."""

    def __init__(self, paths, record):
        self.paths, self.record = paths, record
        self.killed = json.loads(record.read_text()) if record and record.exists() else {}
        self.outcomes = defaultdict(Counter)

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            pytest.exit("the tests cannot be collected", 1)
        functions = loaded_functions(self.paths)
        files = set(map(str, self.paths))
        mirrors = {str(path): tests_of(path) for path in self.paths}
        tests = defaultdict(lambda: defaultdict(list))
        for test in session.items:
            seconds, lines = profile(test, files)
            for file, line in lines:
                if test.path.is_relative_to(mirrors[file]):
                    tests[file][line].append((seconds, test))
        for path in self.paths:
            self.mutate(path, functions[str(path)], tests[str(path)])
        for part, outcomes in sorted(self.outcomes.items()):
            killed = outcomes.total() - outcomes["survived"]
            print(f"{part}: {killed} of {outcomes.total()} killed {dict(outcomes)}")
        return True

    def mutate(self, path, functions, tests_by_line):
        mutants = list(mutants_of(path))
        if not passes_unmutated(functions, mutants, tests_by_line):
            pytest.exit(f"the tests of {path} fail without any mutant", 1)
        version = sha256(path.read_bytes()).hexdigest()[:12]
        for number, mutant in enumerate(mutants):
            name = f"{version} {number}"
            if not (outcome := self.killed.get(name)):
                try:
                    codes = mutant.code()
                except SyntaxError:
                    continue
                tests = tests_reaching(mutant.lines, tests_by_line)
                outcome = in_a_fork(partial(run_with, functions, codes, tests))
            if outcome == "survived":
                print(f"{path.relative_to(ROOT)}:{mutant}", flush=True)
            else:
                self.killed[name] = outcome
            self.outcomes[str(path.parent.relative_to(ROOT))][outcome] += 1
        if self.record:
            self.record.write_text(json.dumps(self.killed))


def main():
    parser = ArgumentParser("python -m tests.mutants", description="Prints the survivors.")
    parser.add_argument("paths", nargs="*", type=Path, help="files or folders (default: the core)")
    parser.add_argument("--record", type=Path, help="a file of the killed, which do not run again")
    arguments = parser.parse_args()
    named = [path.resolve() for path in arguments.paths or (PACKAGE / "core", ENCODERS)]
    paths = sorted({file for path in named for file in (path, *path.rglob("*")) if is_code(file)})
    os.environ.setdefault("KAKURO_EXAMPLES", "10")
    flags = ["-qq", "--capture=no", "--assert=plain"]
    flags += [f"-pno:{plugin}" for plugin in ("logging", "cacheprovider", "faulthandler")]
    flags += [f"--ignore={TESTS / name}" for name in TOO_SLOW]
    folders = sorted({str(tests_of(path)) for path in paths})
    plugin = Mutation(paths, arguments.record)
    with TemporaryDirectory() as scratch:
        return pytest.main([*folders, *flags, f"--basetemp={scratch}"], [plugin])


if __name__ == "__main__":
    sys.exit(main())
