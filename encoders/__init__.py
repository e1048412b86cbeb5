"""Encodings: each is a function from a Problem to a Formula. Read `integer` first."""

from collections.abc import Callable

from kakuro_smt.core.puzzle.problem import Problem

from .bitvector import encode_bv
from .boolean import dimacs, encode_bool
from .formula import Formula, Values
from .integer import encode_int, encode_violation
from .smtlib import all_of, any_of, apply, comment, one_of
from .table import encode_table
from .tuned import TUNED_STEPS, encode_tuned

Encoding = Callable[[Problem], Formula]

ENCODINGS: dict[str, Encoding] = {
    "int": encode_int,
    "table": encode_table,
    "tuned": encode_tuned,
    "bv": encode_bv,
    "bool": encode_bool,
}

__all__ = [
    "ENCODINGS", "TUNED_STEPS", "Encoding", "Formula", "Values", "all_of", "any_of", "apply",
    "comment", "dimacs", "encode_bool", "encode_tuned", "encode_violation", "one_of",
]  # fmt: skip
