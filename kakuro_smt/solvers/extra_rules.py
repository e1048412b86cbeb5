"""An extra rule is a user's Boolean SMT-LIB term over the cells, such as (< c_1_1 c_2_1).

A term is parsed here and written out again, so no text of the user's reaches a solver. It is also
evaluated here, so that a solution can be verified without any solver.
"""

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import reduce
from itertools import pairwise
from math import prod
from typing import Any, NamedTuple

from ..core.errors import InputError, quoted
from ..core.puzzle.model import Cell
from ..core.puzzle.problem import Problem
from .sexpr import expressions

Term = str | tuple["Term", ...]
"""A term is a name, a number, or a list such as an operator with its arguments."""

_DEEPEST = 100
"""A term's brackets may be nested this deep."""
_MOST_BITS = 10_000
"""No number in a term may need more bits than this.

A few nested squarings make a number so large that neither we nor a solver could be interrupted
while computing it.
"""
_CELL_BITS = 5
"""A cell's digit, which is at most 16, has this many bits."""
_LET_PREFIX = "let_"
"""This is put before each name that `let` binds, since a solver may reserve the user's name."""
_NUMBER = re.compile(r"-?[0-9]{1,100}")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")


class _TermOperator(NamedTuple):
    """An operator takes from `fewest` to `most` arguments, and `value` computes its result."""

    takes: type | None
    """Its arguments have this sort: int, bool, or None if they only need to have the same one."""
    fewest: int
    most: int | None
    value: Callable[..., int]


def _chained(compare: Callable[[Any, Any], bool]) -> Callable[..., bool]:
    return lambda *values: all(compare(a, b) for a, b in pairwise(values))


_OPERATORS = {
    "not": _TermOperator(bool, 1, 1, operator.not_),
    "and": _TermOperator(bool, 1, None, lambda *values: all(values)),
    "or": _TermOperator(bool, 1, None, lambda *values: any(values)),
    "xor": _TermOperator(bool, 2, None, lambda *values: reduce(operator.xor, values)),
    "=>": _TermOperator(bool, 2, None, lambda *values: values[-1] or not all(values[:-1])),
    "=": _TermOperator(None, 2, None, _chained(operator.eq)),
    "distinct": _TermOperator(None, 2, None, lambda *values: len(set(values)) == len(values)),
    "ite": _TermOperator(None, 3, 3, lambda condition, then, other: then if condition else other),
    "<": _TermOperator(int, 2, None, _chained(operator.lt)),
    "<=": _TermOperator(int, 2, None, _chained(operator.le)),
    ">": _TermOperator(int, 2, None, _chained(operator.gt)),
    ">=": _TermOperator(int, 2, None, _chained(operator.ge)),
    "+": _TermOperator(int, 1, None, lambda *values: sum(values)),
    "-": _TermOperator(int, 1, None, lambda first, *rest: first - sum(rest) if rest else -first),
    "*": _TermOperator(int, 1, None, lambda *values: prod(values)),
    "div": _TermOperator(int, 2, 2, operator.floordiv),
    "mod": _TermOperator(int, 2, 2, operator.mod),
    "abs": _TermOperator(int, 1, 1, abs),
}


class TermRule(NamedTuple):
    """This is the core's ExtraRule, given as a parsed term."""

    term: Term
    cells: Mapping[str, Cell]
    """These are the cells that the term mentions, by the names of their variables."""

    def __str__(self) -> str:
        return _written(self.term)

    def holds(self, digits: Mapping[Cell, int]) -> bool:
        return bool(_value(self.term, {name: digits[cell] for name, cell in self.cells.items()}))

    def is_linear(self) -> bool:
        return {"*", "div", "mod", "abs"}.isdisjoint(_words(self.term))


def with_extra_rules(problem: Problem, terms: Iterable[str]) -> Problem:
    """Returns the problem with a rule for each of the user's terms."""
    cells = dict(zip(problem.names(), problem.places))
    return problem._replace(extra=tuple(extra_rule(term, cells) for term in terms))


def extra_rule(text: str, cells: Mapping[str, Cell]) -> TermRule:
    """Returns the rule that `text` states about some of `cells`, or raises InputError."""
    try:
        term = _parsed(text)
        _bits(term, {})
        # A rule about no cell, such as `false`, still has to belong to some part of the grid.
        names = [word for word in _words(term) if word in cells] or [next(iter(cells))]
        if not isinstance(_value(term, dict.fromkeys(names, 1)), bool):
            raise InputError("it is a number, not something that is true or false")
    except InputError as error:
        raise InputError(f"in the rule {quoted(text)}: {error.cause}") from None
    return TermRule(term, {name: cells[name] for name in names})


def _parsed(text: str) -> Term:
    terms: list[Term] = expressions(text, tuple, _DEEPEST)
    if len(terms) != 1:
        raise InputError("expected one term, such as (< c_1_1 c_2_1)")
    return terms[0]


def _words(term: Term) -> Iterator[str]:
    if isinstance(term, str):
        yield term
    else:
        for part in term:
            yield from _words(part)


def _bits(term: Term, bound: Mapping[Term, int]) -> int:
    """Returns a bound on the bits of a term's value, or raises InputError if it is too high."""
    match term:
        case str(word):
            is_number = _NUMBER.fullmatch(word)
            return int(word).bit_length() if is_number else bound.get(word, _CELL_BITS)
        case ("let", tuple(bindings), body):
            pairs = [pair for pair in bindings if isinstance(pair, tuple) and len(pair) == 2]
            return _bits(body, {**bound, **{name: _bits(value, bound) for name, value in pairs}})
    lengths = [_bits(argument, bound) for argument in term[1:]]
    carry = len(lengths).bit_length()
    bits = sum(lengths) if term[:1] == ("*",) else max(lengths, default=0) + carry
    if bits > _MOST_BITS:
        raise InputError(f"its numbers may grow past the limit of {_MOST_BITS} bits")
    return bits


def _value(term: Term, known: Mapping[str, int]) -> int:
    """Evaluates a term to a bool or an int.

    No part is skipped, so a single evaluation finds every unknown name and every wrong sort.
    """
    match term:
        case "true" | "false":
            return term == "true"
        case str(word) if word in known:
            return known[word]
        case str(word) if _NUMBER.fullmatch(word):
            return int(word)
        case str(word):
            raise InputError(f"{quoted(word)} is not an open cell; the cell (X,Y) is c_X_Y")
        case ("let", tuple(bindings), body) if bindings:
            return _value(body, {**known, **dict(_bound(each, known) for each in bindings)})
        case ("div" | "mod" as name, _, divisor) if not _is_positive(divisor):
            raise InputError(f"'{name}' must divide by a cell or by a number from 1 up")
        case (str(name), *arguments) if name in _OPERATORS:
            return _applied(name, [_value(argument, known) for argument in arguments])
    raise InputError(f"a bracket must start with one of let {' '.join(_OPERATORS)}")


def _bound(binding: Term, known: Mapping[str, int]) -> tuple[str, int]:
    match binding:
        case (str(name), term) if _NAME.fullmatch(name) and not _is_taken(name):
            return name, _value(term, known)
    raise InputError("'let' binds new names, as in (let ((a (+ c_1_1 c_2_1))) (> a 5))")


def _is_taken(name: str) -> bool:
    return name.startswith("c_") or name in (*_OPERATORS, "let", "true", "false")


def _is_positive(term: Term) -> bool:
    return isinstance(term, str) and re.fullmatch(r"c_.*|0*[1-9][0-9]*", term) is not None


def _applied(name: str, values: list[int]) -> int:
    takes, fewest, most, value = _OPERATORS[name]
    if not fewest <= len(values) <= (most or len(values)):
        raise InputError(f"'{name}' cannot take {len(values)} arguments")
    sorts = [takes or type(values[-1])] * len(values)
    if name == "ite":
        sorts[0] = bool
    if list(map(type, values)) != sorts:
        raise InputError(f"'{name}' is given a number for a truth value, or the reverse")
    return value(*values)


def _written(term: Term) -> str:
    """Writes a term in a form that every solver accepts, such as (- 3) for -3."""
    match term:
        case str(word) if _NAME.fullmatch(word) and not _is_taken(word):
            return _LET_PREFIX + word
        case str(word) if _NUMBER.fullmatch(word):
            return f"(- {-int(word)})" if int(word) < 0 else str(int(word))
        case str(word):
            return word
        case ("and" | "or" | "+" | "*", only):
            return _written(only)
    return f"({' '.join(map(_written, term))})"
