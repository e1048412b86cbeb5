"""`bv`: the textbook model on bit-vectors, each target computed in a width that cannot overflow."""

from collections.abc import Iterator

from kakuro_smt.puzzle.problem import Group, Problem
from kakuro_smt.puzzle.tables import operations

from .smtlib import Formula, any_of, apply
from .textbook import group_commands


def encode_bv(problem: Problem) -> Formula:
    return Formula("QF_BV", _commands(problem), problem.names())


def _commands(problem: Problem) -> Iterator[str]:
    variables, size = problem.names(), problem.size
    bits = size.bit_length()
    for name in variables:
        yield f"(declare-const {name} (_ BitVec {bits}))"
        yield f"(assert (and (bvule (_ bv1 {bits}) {name}) (bvule {name} (_ bv{size} {bits}))))"
    yield from group_commands(problem, _target)


def _target(group: Group, names: list[str], size: int) -> Iterator[str]:
    ops = operations(group.op, len(names))
    yield any_of([case for op in ops for case in _cases(op, group, names, size)])


def _cases(op: str, group: Group, names: list[str], size: int) -> list[str]:
    largest = {
        "+": size * len(names),
        "*": size ** len(names),
        "-": size + group.target,
        "/": size * group.target,
    }[op]
    width = max(largest, size, group.target).bit_length()  # a literal that is too large would wrap
    extra = width - size.bit_length()
    wide = [f"((_ zero_extend {extra}) {name})" if extra else name for name in names]
    target = f"(_ bv{group.target} {width})"
    operator = "bvadd" if op in "+-" else "bvmul"
    if op in "+*":
        return [f"(= {apply(operator, wide)} {target})"]
    return [f"(= {a} ({operator} {b} {target}))" for a, b in (wide, wide[::-1])]
