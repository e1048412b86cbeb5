"""Constraints in, formulas out. Nothing here knows of grids, files or z3."""

from collections.abc import Callable

from .bitvector import encode_bv
from .boolean import digit_names, dimacs, encode_bool
from .components import components, open_part, split
from .decided import encode_decided
from .integer import encode_int, encode_table
from .narrowing import Change, Narrower, causes, narrowed
from .problem import Domains, Group, Problem, all_digits, digits_of, domain_of, is_open
from .revision import live_combinations, revise_distinct, revise_run, reviser_for
from .smtlib import Formula, any_of, script
from .tables import combinations, fillings, operations, result_of, sum_range, table_of, within_reach
from .tuned import TUNED_STEPS, encode_tuned, strengthened

ENCODINGS: dict[str, Callable[[Problem], Formula]] = {
    "int": encode_int,
    "table": encode_table,
    "tuned": encode_tuned,
    "bv": encode_bv,
    "bool": encode_bool,
}

__all__ = [
    "ENCODINGS", "TUNED_STEPS", "Change", "Domains", "Formula", "Group", "Narrower", "Problem",
    "all_digits", "any_of", "causes", "combinations", "components",
    "digit_names", "digits_of", "dimacs", "domain_of", "encode_decided", "encode_tuned", "fillings",
    "is_open", "live_combinations", "narrowed", "open_part", "operations", "result_of",
    "revise_distinct", "revise_run", "reviser_for", "script", "split", "strengthened", "sum_range",
    "table_of", "within_reach",
]  # fmt: skip
