"""This module runs a user's `encode`, and turns each z3py constraint into SMT-LIB with its line."""

import re
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from inspect import isgeneratorfunction
from types import FrameType
from typing import Any, NamedTuple

from ...core.job import POLL_SECONDS, Job
from ...core.puzzle.model import Kakuro, Puzzle
from ...core.puzzle.problem import variable_name
from ...core.z3_solver import z3py
from ...encoders import apply
from ...solvers.sexpr import expressions
from .encoding import Constraint, Stated
from .running import Plugin, PluginError, described

_MAIN_CONTEXT = threading.Lock()
"""z3py's own functions share one context, which only one thread may use at a time."""
_MOST_CONJUNCTS = 3
"""A returned And with more parts is taken apart, so that a fault can name the guilty part."""
_ASSERT = "(assert "
_CELL = re.compile(r"c_[0-9]+_[0-9]+")


class Z3pyEncoder(NamedTuple):
    """This encoder is a plug-in's function `encode(puzzle, cells)`."""

    plugin: Plugin
    is_swapped: bool = False

    @property
    def name(self) -> str:
        return self.plugin.name

    def swapped(self) -> "Z3pyEncoder":
        return self._replace(is_swapped=True)

    def state(self, puzzle: Puzzle, job: Job) -> Stated:
        while not _MAIN_CONTEXT.acquire(timeout=POLL_SECONDS):
            job.check()
        try:
            z3py()
            return self.plugin.call(job, partial(self._state, puzzle))
        finally:
            _MAIN_CONTEXT.release()

    def _state(self, puzzle: Puzzle, encode: Callable[..., Any]) -> Stated:
        z3 = z3py()
        cells = {cell: z3.Int(variable_name(cell)) for cell in puzzle.cells}
        if self.is_swapped:
            cells = {(y, x): variable for (x, y), variable in cells.items()}
        origins = _Origins(self.plugin.file, puzzle)
        recording = nullcontext() if isgeneratorfunction(encode) else origins.recording()
        untracked = _replaced(z3.Solver, "assert_and_track", _add_untracked)
        with recording, untracked, origins.watching_truth_values():
            given = list(self._each(encode(puzzle, cells), origins))
        declared, texts = _printed(term for _, term in given)
        constraints = []
        for number, ((origin, _), text) in enumerate(zip(given, texts, strict=True), 1):
            about = origin.about if text == "false" else ""
            constraints.append(Constraint(number, text, origin.line, about))
        ours = [f"(declare-fun {variable_name(cell)} () Int)" for cell in puzzle.cells]
        declarations = list(dict.fromkeys([*ours, *declared]))
        for name, times in Counter(line.split()[1] for line in declarations).items():
            if times > 1 and _CELL.fullmatch(name):
                raise PluginError(self.name, f"the name {name} belongs to a cell's Int")
        return Stated(declarations, constraints, {}, self.plugin.source, origins.equality_as_bool)

    def _each(
        self, given: Any, origins: "_Origins", yielded: "_Origin | None" = None
    ) -> Iterator[tuple["_Origin", Any]]:
        """Yields each constraint in what `encode` gives, with where it was yielded or made."""
        z3 = z3py()
        if isinstance(given, bool):
            yield yielded or _Origin(), z3.BoolVal(given)
        elif not yielded and z3.is_and(given) and given.num_args() > _MOST_CONJUNCTS:
            yield from self._each(given.children(), origins)
        elif z3.is_bool(given):
            yield yielded or origins.of_term(given) or _Origin(), given
        elif isinstance(given, z3.Solver):
            yield from self._each(given.assertions(), origins, yielded)
        elif isinstance(given, Iterable | z3.AstVector) and not isinstance(given, str):
            for item in given:
                frame = _paused_frame(given, self.plugin.file)
                yield from self._each(item, origins, origins.of_frame(frame) or yielded)
        else:
            cause = f"encode must return or yield z3py constraints, not {described(given)}"
            raise PluginError(self.name, cause, yielded.line if yielded else None)


@contextmanager
def _replaced(owner: type, name: str, method: Callable[..., Any]) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, method)
    try:
        yield
    finally:
        setattr(owner, name, original)


def _add_untracked(solver: Any, a: Any, p: Any) -> None:
    """Stands in for `assert_and_track`, whose Implies(p, a) would hold whenever `p` is false."""
    solver.add(a)


class _Origin(NamedTuple):
    line: int | None = None
    about: str = ""
    """This names the cage or the run that the code was working on."""


class _Origins:
    """A list or a Solver does not say where a term came from, so that is noted as it is made."""

    def __init__(self, file: str, puzzle: Puzzle) -> None:
        self._file = file
        groups = puzzle.runs if isinstance(puzzle, Kakuro) else puzzle.cages
        self._groups = {id(key): str(group) for group in groups for key in (group, group.cells)}
        self._made: dict[int, tuple[Any, _Origin]] = {}
        """The key is a term's address. The term is kept too, or Z3 would reuse that address."""
        self.equality_as_bool: int | None = None

    def recording(self) -> AbstractContextManager[None]:
        boolean = z3py().BoolRef
        construct, thread = boolean.__init__, threading.get_ident()

        def construct_and_note(term: Any, *arguments: Any, **keywords: Any) -> None:
            construct(term, *arguments, **keywords)
            is_new = threading.get_ident() == thread and term.ast.value not in self._made
            if is_new and (origin := self.of_frame(sys._getframe())):
                self._made[term.ast.value] = term, origin

        return _replaced(boolean, "__init__", construct_and_note)

    def watching_truth_values(self) -> AbstractContextManager[None]:
        """Notes the first line at which Python asks whether a Z3 `==` is true.

        An `==` of two plain variables does not count, since `cell in some_list` asks that too.
        """
        z3 = z3py()
        is_true = z3.AstRef.__bool__

        def is_true_and_note(term: Any) -> Any:
            asker = sys._getframe(1)
            if asker.f_code.co_filename == self._file and z3.is_eq(term):
                is_plain = (z3.is_const(s) and not z3.is_int_value(s) for s in term.children())
                if not all(is_plain):
                    self.equality_as_bool = self.equality_as_bool or asker.f_lineno
            return is_true(term)

        return _replaced(z3.AstRef, "__bool__", is_true_and_note)

    def of_term(self, term: Any) -> _Origin | None:
        _, origin = self._made.get(term.ast.value, (None, None))
        return origin

    def of_frame(self, frame: FrameType | None) -> _Origin | None:
        """Returns the innermost line of the user's file, and a cage or run among its variables."""
        line, about = None, ""
        while frame and not about:
            if frame.f_code.co_filename == self._file:
                line = line or frame.f_lineno
                held = map(self._groups.get, map(id, frame.f_locals.values()))
                about = next(filter(None, held), "")
            frame = frame.f_back
        return _Origin(line, about) if line else None


def _paused_frame(generator: Any, file: str) -> FrameType | None:
    """Returns where a generator is paused in `file`, through every `yield from`."""
    paused = None
    while frame := getattr(generator, "gi_frame", None):
        if frame.f_code.co_filename == file:
            paused = frame
        generator = generator.gi_yieldfrom
    return paused


def _printed(terms: Iterable[Any]) -> tuple[list[str], list[str]]:
    """Returns the declarations and the terms in SMT-LIB. Z3 prints them faster all together."""
    z3 = z3py()
    holder = z3.Tactic("skip").solver()  # Unlike other solvers, it simplifies nothing away.
    for term in terms:
        z3.Z3_solver_assert(holder.ctx.ref(), holder.solver, term.as_ast())
    commands = _portable(holder.sexpr())
    assertions = [each for each in commands if each.startswith(_ASSERT)]
    declarations = [each for each in commands if not each.startswith(_ASSERT)]
    return declarations, [each[len(_ASSERT) : -1] for each in assertions]


def _portable(text: str) -> list[str]:
    """Puts each expression on one line, and rewrites (+ a) and (or), which only Z3 takes."""
    return [_word(expression) for expression in expressions(text, _closed)]


_OLDER = {"ubv_to_int": "bv2nat", "bv2int": "bv2nat"}
"""This maps Z3's names of a function to the one that every solver knows."""
_EMPTY = {"and": "true", "or": "false"}
"""Z3 prints one of these with no argument as its bare name."""


def _word(token: str) -> str:
    """Z3 does not always quote a variable's name that would read as a number."""
    return f"|{token}|" if token[0] == "-" and token[1:2].isdigit() else _EMPTY.get(token, token)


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
