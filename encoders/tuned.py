"""`tuned`: narrowed integer variables under clauses that let the solver propagate."""

from collections.abc import Collection, Iterator
from itertools import combinations as choose

from kakuro_smt.presolve.narrowing import narrowed
from kakuro_smt.presolve.revision import live_combinations
from kakuro_smt.puzzle.equations import Equation, alternatives
from kakuro_smt.puzzle.problem import Domains, Group, Problem, digits_of, is_open
from kakuro_smt.puzzle.tables import table_of

from .integer import any_tuple, arithmetic
from .smtlib import Formula, all_distinct, all_of, any_of, apply, comment, one_of

TUNED_STEPS = ("narrowing", "candidates", "digit-clauses", "combinations", "sums")
"""What `without` may leave out, to measure what each step buys."""


def encode_tuned(problem: Problem, without: Collection[str] = ()) -> Formula:
    # Where narrowing finds a contradiction the full domains stay, so the formula shows it too.
    if "narrowing" not in without:
        problem = narrowed(problem) or problem
    return strengthened(problem, without)


def strengthened(
    problem: Problem, without: Collection[str] = (), sums_only: Collection[str] = ()
) -> Formula:
    """The tuned formula over the domains as they are. It is linear, even for products.

    The runs whose labels are in `sums_only` are relaxed to their sums.
    """
    return Formula("QF_LIA", _commands(problem, without, sums_only), problem.names())


def _commands(
    problem: Problem, without: Collection[str], sums_only: Collection[str]
) -> Iterator[str]:
    variables = problem.names()
    exact = {cell for g in problem.groups if g.label not in sums_only for cell in g.cells}
    for cell, (name, domain) in enumerate(zip(variables, problem.domains)):
        digits = digits_of(domain)
        yield f"(declare-const {name} Int)"
        yield f"(assert (and (<= {digits[0]} {name}) (<= {name} {digits[-1]})))"
        if "candidates" not in without and len(digits) > 1 and cell in exact:
            yield f"(assert {one_of(name, digits)})"
    by_arithmetic = not all(g.distinct or table_of(g, problem.size) for g in problem.groups)
    for index, group in enumerate(problem.groups):
        names = [variables[cell] for cell in group.cells]
        domains = tuple(problem.domains[cell] for cell in group.cells)
        yield comment(group.label)
        if group.label in sums_only:
            if group.op == "+":
                yield f"(assert {arithmetic('+', group.target, names)})"
            continue
        if not group.distinct:
            yield f"(assert {_cage(group, names, domains, problem.size)})"
            continue
        if len(names) > problem.size:
            yield "(assert false)"
            continue
        homes: dict[int, list[str]] = {digit: [] for digit in range(1, problem.size + 1)}
        for name, domain in zip(names, domains):
            for digit in digits_of(domain):
                homes[digit].append(f"(= {name} {digit})")
        if "digit-clauses" not in without:
            for atoms in homes.values():
                if len(atoms) > 1:
                    clauses = [f"(or (not {a}) (not {b}))" for a, b in choose(atoms, 2)]
                    yield f"(assert {all_of(clauses)})"
        else:
            yield from all_distinct(names)
        if group.op and "sums" not in without:
            yield f"(assert {arithmetic('+', group.target, names)})"
        if by_arithmetic and len(used := [d for d in homes if homes[d]]) == len(names):
            # A row's own total, without which a large cage that contradicts it takes for ever.
            yield f"(assert {arithmetic('+', sum(used), names)})"
        if "combinations" not in without and (any(map(is_open, domains)) or "sums" in without):
            yield from _digits_used(group, index, domains, homes)


def _digits_used(
    group: Group, index: int, domains: Domains, homes: dict[int, list[str]]
) -> Iterator[str]:
    """The digits that occur in a distinct group are those of one of its live combinations."""
    candidates = [digit for digit, atoms in homes.items() if atoms]
    if not group.op:
        if len(candidates) == len(domains):
            yield from (f"(assert {any_of(homes[digit])})" for digit in candidates)
        return
    live = live_combinations(group.target, domains)
    optional = []
    for digit in candidates:
        if all(digits >> digit - 1 & 1 for digits in live):
            yield f"(assert {any_of(homes[digit])})"
        else:
            optional.append((1 << digit - 1, name := f"u_{index}_{digit}"))
            yield f"(declare-const {name} Bool)"
            yield f"(assert (= {name} {any_of(homes[digit])}))"
    if optional or not live:
        cases = [[u if bit & digits else f"(not {u})" for bit, u in optional] for digits in live]
        yield f"(assert {any_of([all_of(case) for case in cases])})"


def _cage(cage: Group, names: list[str], domains: Domains, size: int) -> str:
    table = table_of(cage, size)
    if table is not None:
        return any_tuple(names, table.tuples_in(domains))
    return any_of(
        [
            all_of([_linear(equation, names, domains) for equation in equations])
            for equations in alternatives(cage.op, cage.target, len(names), size)
        ]
    )


def _linear(equation: Equation, names: list[str], domains: Domains) -> str:
    weights = equation.weights
    if weights == tuple(range(len(weights))):
        return arithmetic("+", equation.total, names)
    terms = [
        f"(ite (= {name} {digit}) {weights[digit]} 0)"
        for name, domain in zip(names, domains)
        for digit in digits_of(domain)
        if weights[digit]
    ]
    return f"(= {apply('+', terms, '0')} {equation.total})"
