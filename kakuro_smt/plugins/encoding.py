"""A user's z3py constraints as a Formula, which any of our SMT solvers can then take."""

import re
import threading
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from ..encoders import Formula, Values, all_of, any_of, apply, comment
from ..errors import SolverError, quoted
from ..job import POLL_SECONDS, Job
from ..puzzle.model import Puzzle
from ..puzzle.problem import Digits, Problem, all_digits, digits_of
from ..solvers.z3_engine import z3py
from .running import Plugin

_MAIN_CONTEXT = threading.Lock()
"""z3py's own functions share one context, which only one thread may use at a time."""
_TOKEN = re.compile(r'[()]|\|[^|]*\||"(?:[^"]|"")*"|[^\s()]+')


class Constraint(NamedTuple):
    name: str
    """Its number and, if it was yielded, its line."""
    term: str


class Stated(NamedTuple):
    declarations: list[str]
    constraints: list[Constraint]


class OwnFormula(Formula):
    """Its cells have no bounds but the user's, so a model may give them anything."""

    def decode(self, model: Values) -> Digits:
        return [model.get(name, 0) for name in self.problem.names()]

    def other_than(self, digits: Digits) -> str:
        same = map(self.holds, self.problem.names(), digits)
        return f"(assert (not {all_of(list(same))}))"


class OwnEncoding:
    """An encoding of one whole puzzle. The plug-in runs once, when its formula is first needed."""

    def __init__(self, plugin: Plugin, puzzle: Puzzle, job: Job) -> None:
        self.plugin, self.puzzle, self._job = plugin, puzzle, job

    def __call__(self, problem: Problem) -> Formula:
        rules = list(self.stated.declarations)
        for constraint in self.stated.constraints:
            rules += comment(constraint.name), f"(assert {constraint.term})"
        for name, domain in zip(problem.names(), problem.domains):
            if domain != all_digits(problem.size):  # what presolve has left
                rules.append(f"(assert {any_of([f'(= {name} {d})' for d in digits_of(domain)])})")
        return OwnFormula(problem, "ALL", rules)

    @cached_property
    def stated(self) -> Stated:
        while not _MAIN_CONTEXT.acquire(timeout=POLL_SECONDS):
            self._job.check()
        try:
            with self._job.timing("build_seconds"):
                z3py()
                return self.plugin.call(self._job, self._state)
        finally:
            _MAIN_CONTEXT.release()

    def _state(self, encode: Callable[..., Any]) -> Stated:
        z3 = z3py()
        cells = {(x, y): z3.Int(f"c_{x}_{y}") for x, y in self.puzzle.cells}
        terms = [cell == cell for cell in cells.values()]  # so that each is declared, used or not
        constraints = []
        for number, (line, term) in enumerate(self._each(encode(self.puzzle, dict(cells))), 1):
            name = f"constraint {number}" + (f", line {line}" if line else "")
            (text,) = _portable(term.sexpr())
            constraints.append(Constraint(name, text))
            terms.append(term)
        return Stated(_declarations(z3.And(terms)), constraints)

    def _each(self, given: Any, line: int | None = None) -> Iterator[tuple[int | None, Any]]:
        """The constraints in what `encode` gives, each with the line that yielded it."""
        z3 = z3py()
        if isinstance(given, bool) or z3.is_bool(given):
            yield line, z3.BoolVal(given) if isinstance(given, bool) else given
        elif isinstance(given, Iterable | z3.AstVector) and not isinstance(given, str):
            for item in given:
                yield from self._each(item, _line_of(given) or line)
        else:
            place = self.plugin.name + (f", line {line}" if line else "")
            cause = f"encode must return or yield z3py constraints, not {quoted(repr(given))}"
            raise SolverError(f"{place}: {cause}")


def _declarations(term: Any) -> list[str]:
    """Of every variable in a term, the user's own among them."""
    z3 = z3py()
    none = (z3.Ast * 0)()
    script = z3.Z3_benchmark_to_smtlib_string(
        term.ctx_ref(), "", "", "", "", 0, none, term.as_ast()
    )
    return [command for command in _portable(script) if command.startswith(("(declare", "(define"))]


def _line_of(generator: Any) -> int | None:
    """Where a generator is paused, through every `yield from`."""
    while getattr(getattr(generator, "gi_yieldfrom", None), "gi_frame", None):
        generator = generator.gi_yieldfrom
    return getattr(getattr(generator, "gi_frame", None), "f_lineno", None)


def _portable(text: str) -> list[str]:
    """Each expression on one line, without the likes of (+ a) and (or), which only Z3 takes."""
    open_lists: list[list[str]] = [[]]
    for token in _TOKEN.findall(text):
        if token == "(":
            open_lists.append([])
        elif token == ")":
            closed = open_lists.pop()
            open_lists[-1].append(_closed(closed))
        else:
            is_operator = len(open_lists) > 1 and not open_lists[-1]
            open_lists[-1].append(token if is_operator else _EMPTY.get(token, token))
    return open_lists[0]


_EMPTY = {"and": "true", "or": "false"}
"""Z3 prints one of these with no argument as its bare name."""


def _closed(items: list[str]) -> str:
    match items:
        case ["and" | "or" | "+" | "*" as operator, *arguments]:
            return apply(operator, arguments, _EMPTY.get(operator, ""))
        case ["distinct", _]:
            return "true"
    return f"({' '.join(items)})"
