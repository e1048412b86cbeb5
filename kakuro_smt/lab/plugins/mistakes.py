"""This module finds the mistakes that beginners make in a plug-in, and says how to mend them.

Python and z3py report these in ways that a beginner cannot follow, or not at all.
"""

import ast
from collections.abc import Iterator
from contextlib import suppress
from traceback import walk_tb
from typing import NamedTuple

from ...common.words import listed
from ...core.errors import printable
from ...core.puzzle.model import Cage, Clue, Kakuro, KenKen, Run


class Cause(NamedTuple):
    """A cause says why a fault arises. Code decides by `kind`, and `text` is for the user."""

    kind: str
    text: str
    line: int | None = None


SIGNATURES = {
    "encode": """\
  def encode(puzzle, cells):  # yields or returns z3py constraints
  cells[x, y] is the Z3 Int of the open cell in column x and row y, with no bounds yet.""",
    "solve": """\
  def solve(puzzle):  # returns {(x, y): digit}, or None if there is no solution""",
    "write": """\
  def write(puzzle):  # returns the text that the program is given""",
}
_PUZZLES = """\
  A Kakuro has puzzle.runs. A run has run.cells, which are (x, y), and its sum is run.clue.value.
  A KenKen has puzzle.size and puzzle.cages. A cage has cage.cells, cage.target and cage.op,
  which is one of + - * /, or g for a given digit."""
_MEMBERS: dict[type, list[str]] = {
    Kakuro: ["runs", "clues", "cells", "width", "height", "filled", "givens"],
    KenKen: ["size", "cages", "cells"],
    Run: list(Run._fields),
    Cage: list(Cage._fields),
    Clue: list(Clue._fields),
}
_DECLARING = {"Int", "Ints", "IntVector", "Bool", "Bools", "BitVec", "BitVecs", "Function", "Array"}
_TERM_AS_BOOL = (
    "Python's `if`, `and`, `or`, `not`, `max`, `min` and `1 <= x <= 9` do not work on Z3's "
    "variables; use If, And, Or or Not"
)
_FLOOR_DIVISION = "Z3's variables have no //; state a quotient as a product, as in a == target * b"
_KEYS_OF_CELLS = "write cells[x, y], for the column x and the row y of an open cell, from 0"
_CLUE_AS_NUMBER = "a clue is an object, not a number: write run.clue.value, or cage.target"


def how_to_write(*entries: str) -> str:
    """Returns lines that show the signatures of these functions, and what their arguments hold."""
    return "\n".join([*(SIGNATURES[entry] for entry in entries if entry in SIGNATURES), _PUZZLES])


def python_logic(line: int) -> Cause:
    """z3py lets `a == b` pass for Python's False, where `a < b` would raise an error."""
    text = (
        "Python's `and`, `or`, `not` and `if` take a Z3 `==` for False, and so lose a constraint; "
        "write And(a, b), Or(a, b), Not(a) or If(a, b, c)"
    )
    return Cause("python logic", text, line)


def own_variables(source: str, first_line: int | None) -> Cause:
    """Blames the line that makes the user's first variable, or else their first constraint."""
    calls = [node for node in _nodes(source) if isinstance(node, ast.Call)]
    lines = [call.lineno for call in calls if _name_of(call.func) in _DECLARING]
    text = (
        "your own variables never meet `cells`, from which the answer is read; "
        "use cells[x, y] in their place, or set each equal to its cells[x, y]"
    )
    return Cause("own variables", text, min(lines, default=first_line))


def clue_as_number(source: str) -> Cause | None:
    """Finds `run.clue` in arithmetic or in a comparison, where `==` is silently False."""
    for node in _nodes(source):
        match node:
            case ast.BinOp(left, ast.Sub() | ast.FloorDiv() | ast.Div(), right):
                operands = [left, right]
            case ast.Compare(
                left, [ast.Eq() | ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]
            ):
                operands = [left, right]
            case _:
                continue
        clues = [each for each in operands if _name_of(each) == "clue"]
        others = [each for each in operands if each not in clues]
        if clues and isinstance(clues[0], ast.Attribute) and any(map(_may_be_a_number, others)):
            return Cause("clue as number", _CLUE_AS_NUMBER, clues[0].lineno)
    return None


def return_for_yield(source: str) -> Cause | None:
    """Finds a `return` that loses constraints, because it stands in a loop or beside a `yield`."""
    for function in _nodes(source):
        if isinstance(function, ast.FunctionDef) and function.name == "encode":
            nodes = list(_own_nodes(function))
            if not any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes):
                nodes = [each for loop in nodes if isinstance(loop, ast.For) for each in loop.body]
            if lines := [n.lineno for n in nodes if isinstance(n, ast.Return) and n.value]:
                text = "`return` ends encode at once, so constraints are lost; write `yield`"
                return Cause("return for yield", text, min(lines))
    return None


def advice_on(error: BaseException, source: str, line: int | None) -> str:
    """Explains an exception that arose at `line`. It returns nothing if we know no better."""
    if isinstance(error, AttributeError):
        return _missing_member(error)
    if isinstance(error, KeyError) and _looks_in_cells(source, line):
        return f"KeyError: {printable(str(error))}; {_KEYS_OF_CELLS}"
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    in_z3 = [frame for frame in frames if frame.f_globals.get("__name__") == "z3.z3"]
    if any(frame.f_code.co_name == "__bool__" for frame in in_z3):
        return _TERM_AS_BOOL
    values = [value for frame in in_z3 for value in frame.f_locals.values()]
    written = clue_as_number(source)
    if any(isinstance(value, Clue) for value in values) or (written and written.line == line):
        return _CLUE_AS_NUMBER
    if isinstance(error, TypeError) and _divides_with_floor(source, line):
        return f"TypeError: {printable(str(error))}; {_FLOOR_DIVISION}"
    return ""


def _missing_member(error: AttributeError) -> str:
    owner, name = type(error.obj), error.name
    if error.obj is None and name == "value":
        return "run.clue is None for a run without a clue; ask `if run.clue:` first"
    if owner not in _MEMBERS:
        return ""
    said = f"a {owner.__name__} has no '{name}', but {listed(_MEMBERS[owner])}"
    other = {Kakuro: KenKen, KenKen: Kakuro}.get(owner)
    if other and name in _MEMBERS[other]:
        kind = f"this is code for a {other.__name__}, and the puzzle is a {owner.__name__}"
        return f"{kind}: {said}; check the puzzle's file, or --kind"
    return said


def _looks_in_cells(source: str, line: int | None) -> bool:
    """Says whether that line has `cells[...]`."""
    indexed = [node.value for node in _nodes(source) if isinstance(node, ast.Subscript)]
    names = [node for node in indexed if isinstance(node, ast.Name)]
    return any(name.id == "cells" and name.lineno == line for name in names)


def _divides_with_floor(source: str, line: int | None) -> bool:
    """Says whether that line has a `//`."""
    operations = [node for node in _nodes(source) if isinstance(node, ast.BinOp)]
    return any(isinstance(each.op, ast.FloorDiv) and each.lineno == line for each in operations)


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Yields all that is inside a node, except for the functions that are defined there."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef | ast.Lambda):
            yield child
            yield from _own_nodes(child)


def _nodes(source: str) -> Iterator[ast.AST]:
    with suppress(SyntaxError, ValueError):
        yield from ast.walk(ast.parse(source))


def _name_of(node: ast.AST) -> str:
    """Returns the last name of `a.b.c`, or an empty string if the node is no name."""
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _may_be_a_number(node: ast.AST) -> bool:
    return not isinstance(node, ast.Constant) or isinstance(node.value, int)
