"""`int`, the textbook model: a bounded integer for each cell, distinct and a sum for each run."""

from collections.abc import Callable, Iterator, Sequence

from kakuro_smt.core.puzzle.problem import Group, Operation, Problem, digits_of
from kakuro_smt.core.puzzle.tables import operations

from .formula import Formula
from .smtlib import all_distinct, all_of, any_of, apply, comment


def encode_int(problem: Problem) -> Formula:
    return Formula(problem, logic_of(problem), rules(problem, state))


def rules(problem: Problem, rule: Callable[[Group, list[str]], Iterator[str]]) -> Iterator[str]:
    """An integer for each cell, then what `rule` says of each group."""
    variables = problem.names()
    for name, domain in zip(variables, problem.domains):
        yield from declare(name, digits_of(domain))
    for group in problem.groups:
        yield comment(group.label)
        yield from rule(group, [variables[cell] for cell in group.cells])


def declare(name: str, candidates: Sequence[int]) -> Iterator[str]:
    yield f"(declare-const {name} Int)"
    yield f"(assert (and (<= {candidates[0]} {name}) (<= {name} {candidates[-1]})))"
    for digit in range(candidates[0], candidates[-1]):
        if digit not in candidates:  # presolve took it out
            yield f"(assert (not (= {name} {digit})))"


def state(group: Group, names: Sequence[str]) -> Iterator[str]:
    """The rule of one run, row, column or cage."""
    if group.distinct:
        yield from all_distinct(names)
    if group.op == "+":
        yield f"(assert {adds_up(names, group.target)})"
    elif group.op:
        ops = operations(group.op, len(names))
        ways = [way for op in ops for way in _ways(op, names, group.target)]
        yield f"(assert {any_of(ways)})"


def adds_up(names: Sequence[str], total: int) -> str:
    return f"(= {apply('+', names, '0')} {total})"


def _ways(op: Operation, names: Sequence[str], target: int) -> list[str]:
    """The terms that say a cage makes its target. For - and /, either cell may be the larger."""
    if op in ("+", "*"):
        return [f"(= {apply(op, names)} {target})"]
    a, b = names
    if op == "-":
        return [f"(= (- {a} {b}) {target})", f"(= (- {b} {a}) {target})"]
    # Integer `div` rounds down, so a quotient is stated as a product.
    return [f"(= {a} (* {target} {b}))", f"(= {b} (* {target} {a}))"]


def multiplies(group: Group) -> bool:
    return group.op in ("*", "?") and len(group.cells) > 1


def encode_violation(problem: Problem) -> str:
    """The assertion that some rule of this model is broken."""
    assertions = (line for line in rules(problem, state) if line.startswith("(assert "))
    terms = [line.removeprefix("(assert ").removesuffix(")") for line in assertions]
    return f"(assert (not {all_of(terms)}))"


def logic_of(problem: Problem) -> str:
    return "QF_NIA" if any(map(multiplies, problem.groups)) else "QF_LIA"
