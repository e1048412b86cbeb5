"""Imports follow the layers of docs/architecture.md."""

import ast
import pkgutil
from importlib.util import resolve_name

import kakuro_smt as ks

from .support import ROOT

LAYERS = [
    "__init__ __main__ cli batch records",
    "api",
    "generator rendering",
    "formats files",
    "analysis",
    "pipeline deduction",
    "solvers",
    "encoders",
    "presolve",
    "puzzle job errors version",
]
LAYER_OF = {name: number for number, names in enumerate(LAYERS) for name in names.split()}


def imports(folder):
    for path in sorted((ROOT / folder).rglob("*.py")):
        parts = path.relative_to(ROOT).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from ((parts, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                name = resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1]))
                yield from ((parts, [*name.split("."), alias.name]) for alias in node.names)


def test_no_layer_imports_one_above_it():
    for source, target in imports("kakuro_smt"):
        if target[0] == "kakuro_smt":
            assert LAYER_OF[source[1]] <= LAYER_OF[target[1]], (source, target)


def test_the_encoders_know_nothing_else():
    assert not {target[0] for _, target in imports("encoders")} & {"z3", "os"}


def test_one_module_imports_z3_and_one_runs_programs():
    for library, module in (("z3", "z3_engine"), ("subprocess", "external")):
        assert {s[-1] for s, target in imports("kakuro_smt") if target[0] == library} == {module}


def test_the_public_names():
    functions = (
        "load loads dumps solve verify to_smt2 check count explain hint steps grade generate render"
    )
    assert set(functions.split()) <= set(ks.__all__) <= set(dir(ks))
    assert not {module.name for module in pkgutil.iter_modules(ks.__path__)} & set(ks.__all__)
