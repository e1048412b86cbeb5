"""A user's z3py constraints as a Formula, which any of our SMT solvers can then take."""

import re
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from ...core.errors import SolverError
from ...core.job import POLL_SECONDS, Job
from ...core.puzzle.domains import all_digits, digits_of
from ...core.puzzle.model import Puzzle
from ...core.puzzle.problem import Digits, Problem, name_of
from ...core.puzzle.sexpr import expressions
from ...core.solvers.z3.engine import z3py
from ...encoders import Formula, Values, all_of, apply, comment, one_of
from .running import Plugin, described

_MAIN_CONTEXT = threading.Lock()
"""z3py's own functions share one context, which only one thread may use at a time."""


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
                rules.append(f"(assert {one_of(name, digits_of(domain))})")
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
        cells = {cell: z3.Int(name_of(cell)) for cell in self.puzzle.cells}
        terms = [cell == cell for cell in cells.values()]  # so that each is declared, used or not
        constraints = []
        for number, (line, term) in enumerate(self._each(encode(self.puzzle, dict(cells))), 1):
            name = f"constraint {number}" + (f", line {line}" if line else "")
            (text,) = _portable(term.sexpr())
            constraints.append(Constraint(name, text))
            terms.append(term)
        declarations = _declarations(z3.And(terms))
        for name, times in Counter(line.split()[1] for line in declarations).items():
            if times > 1 and name.startswith("c_"):
                raise SolverError(f"{self.plugin.name}: the name {name} belongs to a cell's Int")
        return Stated(declarations, constraints)

    def _each(self, given: Any, line: int | None = None) -> Iterator[tuple[int | None, Any]]:
        """The constraints in what `encode` gives, each with the line that yielded it."""
        z3 = z3py()
        if isinstance(given, bool) or z3.is_bool(given):
            yield line, z3.BoolVal(given) if isinstance(given, bool) else given
        elif isinstance(given, z3.Solver):
            yield from self._each(given.assertions(), line)
        elif isinstance(given, Iterable | z3.AstVector) and not isinstance(given, str):
            for item in given:
                yield from self._each(item, _line_of(given) or line)
        else:
            place = self.plugin.name + (f", line {line}" if line else "")
            cause = f"encode must return or yield z3py constraints, not {described(given)}"
            raise SolverError(f"{place}: {cause}")


def _declarations(term: Any) -> list[str]:
    """Of every variable in a term, the user's own among them."""
    holder = z3py().Tactic("skip").solver()  # unlike other solvers, it simplifies nothing away
    holder.add(term)
    return [command for command in _portable(holder.sexpr()) if not command.startswith("(assert ")]


def _line_of(generator: Any) -> int | None:
    """Where a generator is paused, through every `yield from`."""
    while getattr(getattr(generator, "gi_yieldfrom", None), "gi_frame", None):
        generator = generator.gi_yieldfrom
    return getattr(getattr(generator, "gi_frame", None), "f_lineno", None)


def _portable(text: str) -> list[str]:
    """Each expression on one line, without the likes of (+ a) and (or), which only Z3 takes."""
    return [_word(expression) for expression in expressions(text, _closed)]


_OLDER = {"ubv_to_int": "bv2nat", "bv2int": "bv2nat"}
"""The name that every solver knows."""
_EMPTY = {"and": "true", "or": "false"}
"""Z3 prints one of these with no argument as its bare name."""


def _word(token: str) -> str:
    # Z3 does not always quote a variable's name that would read as a number.
    return f"|{token}|" if re.match("-[0-9]", token) else _EMPTY.get(token, token)


def _closed(items: list[str]) -> str:
    match [_OLDER.get(head, head) for head in items[:1]] + [_word(item) for item in items[1:]]:
        case ["and" | "or" | "+" | "*" as operator, *arguments]:
            return apply(operator, arguments, _EMPTY.get(operator, ""))
        case ["_", "int_to_bv", width]:
            return f"(_ int2bv {width})"
        case ["distinct", _]:
            return "true"
        case ["declare-fun", name, *sorts] if name[0].isdigit():
            return f"(declare-fun |{name}| {' '.join(sorts)})"
        case words:
            return f"({' '.join(words)})"
