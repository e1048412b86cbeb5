"""`bv`: the textbook model on bit-vectors, each target computed in a width that cannot overflow."""

from collections.abc import Iterator

from kakuro_smt.core.puzzle.problem import Group, Operation, Problem, digits_of
from kakuro_smt.core.puzzle.tables import operations

from .formula import Formula
from .smtlib import all_distinct, any_of, apply, comment


class BitVectorFormula(Formula):
    def holds(self, name: str, digit: int) -> str:
        return f"(= {name} {_literal(digit, self.problem.size)})"

    def as_integer(self, name: str) -> str:
        return self._by_cases(name)


def encode_bv(problem: Problem) -> Formula:
    return BitVectorFormula(problem, "QF_BV", _rules(problem))


def _literal(digit: int, size: int) -> str:
    return f"(_ bv{digit} {size.bit_length()})"


def _rules(problem: Problem) -> Iterator[str]:
    variables, size = problem.names(), problem.size
    for name, domain in zip(variables, problem.domains):
        yield from _declare(name, digits_of(domain), size)
    for group in problem.groups:
        names = [variables[cell] for cell in group.cells]
        yield comment(group.label)
        if group.distinct:
            yield from all_distinct(names)
        if group.op:
            ops = operations(group.op, len(names))
            ways = [way for op in ops for way in _ways(op, group, names, size)]
            yield f"(assert {any_of(ways)})"


def _declare(name: str, candidates: tuple[int, ...], size: int) -> Iterator[str]:
    low, high = _literal(candidates[0], size), _literal(candidates[-1], size)
    yield f"(declare-const {name} (_ BitVec {size.bit_length()}))"
    yield f"(assert (and (bvule {low} {name}) (bvule {name} {high})))"
    for digit in range(candidates[0], candidates[-1]):
        if digit not in candidates:
            yield f"(assert (not (= {name} {_literal(digit, size)})))"


def _ways(op: Operation, group: Group, names: list[str], size: int) -> list[str]:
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
