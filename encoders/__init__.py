"""Encodings: each is a function from a Problem to a Formula. Read `integer` first."""

from collections.abc import Callable, Iterable, Iterator

from kakuro_smt.core.puzzle.problem import Problem
from kakuro_smt.core.registry import Registry

from .formula import Formula, Values
from .integer import adds_up, encode_violation
from .smtlib import all_of, any_of, apply, comment, number, one_of
from .tuned import encode_tuned

Encoding = Callable[[Problem], Formula]

ENCODINGS: Registry[Encoding] = Registry(
    __name__,
    {
        "int": "integer:encode_int",
        "table": "table:encode_table",
        "tuned": "tuned:encode_tuned",
        "bv": "bitvector:encode_bv",
        "bool": "boolean:encode_bool",
    },
)


def dimacs(problem: Problem, tick: Callable[[], None], notes: Iterable[str] = ()) -> Iterator[str]:
    """The encoding `bool` as the lines of a DIMACS file."""
    from .boolean import dimacs_lines

    return dimacs_lines(problem, tick, notes)


__all__ = [
    "ENCODINGS", "Encoding", "Formula", "Values", "adds_up", "all_of", "any_of", "apply", "comment",
    "dimacs", "encode_tuned", "encode_violation", "number", "one_of",
]  # fmt: skip
