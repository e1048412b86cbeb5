"""Problems in, formulas out."""

from collections.abc import Callable

from kakuro_smt.puzzle.problem import Problem

from .bitvector import encode_bv
from .boolean import digit_names, dimacs, encode_bool
from .decided import encode_decided
from .integer import encode_int, encode_table
from .smtlib import Formula, any_of, script
from .tuned import TUNED_STEPS, encode_tuned, strengthened

ENCODINGS: dict[str, Callable[[Problem], Formula]] = {
    "int": encode_int,
    "table": encode_table,
    "tuned": encode_tuned,
    "bv": encode_bv,
    "bool": encode_bool,
}

__all__ = [
    "ENCODINGS", "TUNED_STEPS", "Formula", "any_of", "digit_names", "dimacs", "encode_decided",
    "encode_tuned", "script", "strengthened",
]  # fmt: skip
