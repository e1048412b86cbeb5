"""`tuned`: the integer model, with its rules restated as clauses that Z3 can propagate.

Z3 learns from `distinct` only after it has tried two equal digits. Clauses over atoms like
(= c_1_1 7) let it cross out candidates as a player does, and the sums stay with its arithmetic.
A group whose cells are all decided has nothing to propagate, and is stated as in `int`.
"""

from collections.abc import Callable, Collection, Iterator
from itertools import combinations as choose
from typing import NamedTuple

from kakuro_smt.puzzle.equations import Equation, alternatives
from kakuro_smt.puzzle.matching import live_combinations
from kakuro_smt.puzzle.problem import Domains, Group, Origin, Problem, digits_of
from kakuro_smt.puzzle.tables import table_of

from .formula import Formula
from .integer import adds_up, bounds, multiplies, state
from .smtlib import all_distinct, all_of, any_of, comment, one_of
from .table import any_tuple

TUNED_STEPS = ("candidates", "digit-clauses", "sums", "combinations")
"""What `without` may leave out, to measure what each step buys."""


def encode_tuned(
    problem: Problem, without: Collection[str] = (), sums_only: Collection[Origin] = ()
) -> Formula:
    """The formula is linear, even for products. The runs `sums_only` are relaxed to their sums."""
    return Formula(problem, "QF_LIA", _rules(problem, without, sums_only))


def _rules(
    problem: Problem, without: Collection[str], sums_only: Collection[Origin]
) -> Iterator[str]:
    variables, open_cells = problem.names(), set(problem.open_cells())
    steps = [step for name, step in _RUN_STEPS.items() if name not in without]
    if "digit-clauses" in without:
        steps.append(_distinct)
    if not all(group.distinct or table_of(group, problem.size) for group in problem.groups):
        steps.append(_row_total)
    listed = set() if "candidates" in without else open_cells
    if sums_only:
        listed = listed & {c for g in problem.groups if g.origin not in sums_only for c in g.cells}
    for cell, (name, domain) in enumerate(zip(variables, problem.domains)):
        yield from _declare(name, digits_of(domain), cell in listed)
    for index, group in enumerate(problem.groups):
        names = [variables[cell] for cell in group.cells]
        yield comment(group.label)
        if open_cells.isdisjoint(group.cells) and not multiplies(group):
            yield from state(group, names)
            continue
        domains = tuple([problem.domains[cell] for cell in group.cells])
        if sums_only and group.origin in sums_only:
            if group.op == "+":
                yield f"(assert {adds_up(names, group.target)})"
        elif not group.distinct:
            yield f"(assert {_cage(group, names, domains, problem.size)})"
        elif len(names) > problem.size:
            yield "(assert false)"
        else:
            run = _Run(index, group, names, domains, _homes(names, domains))
            for step in steps:
                yield from step(run)


def _declare(name: str, candidates: tuple[int, ...], listed: bool) -> Iterator[str]:
    yield f"(declare-const {name} Int)"
    if len(candidates) == 1:
        yield f"(assert (= {name} {candidates[0]}))"
        return
    yield bounds(name, candidates)
    if listed:
        yield f"(assert {one_of(name, candidates)})"


class _Run(NamedTuple):
    """A group of distinct digits: a run, or a row or column of a KenKen."""

    number: int
    group: Group
    names: list[str]
    domains: Domains
    homes: dict[int, list[str]]
    """For each digit, the atoms that put it into a cell of the run."""


def _homes(names: list[str], domains: Domains) -> dict[int, list[str]]:
    homes: dict[int, list[str]] = {}
    for name, domain in zip(names, domains):
        for digit in digits_of(domain):
            homes.setdefault(digit, []).append(f"(= {name} {digit})")
    return dict(sorted(homes.items()))


def _digit_clauses(run: _Run) -> Iterator[str]:
    """No two cells hold the same digit."""
    for atoms in run.homes.values():
        if len(atoms) > 1:
            clauses = [f"(or (not {a}) (not {b}))" for a, b in choose(atoms, 2)]
            yield f"(assert {all_of(clauses)})"


def _distinct(run: _Run) -> Iterator[str]:
    return all_distinct(run.names)


def _sum(run: _Run) -> Iterator[str]:
    if run.group.op:
        yield f"(assert {adds_up(run.names, run.group.target)})"


def _row_total(run: _Run) -> Iterator[str]:
    """Without it, a cage too large for a table takes for ever to contradict its rows."""
    if len(run.homes) == len(run.names):
        yield f"(assert {adds_up(run.names, sum(run.homes))})"


def _combinations(run: _Run) -> Iterator[str]:
    """The digits that occur are those of one live combination. u_N_D says that D occurs."""
    if not run.group.op:
        if len(run.homes) == len(run.names):
            yield from (f"(assert {any_of(atoms)})" for atoms in run.homes.values())
        return
    live = [digits_of(digits) for digits in live_combinations(run.group.target, run.domains)]
    optional = {}
    for digit, atoms in run.homes.items():
        if all(digit in digits for digits in live):
            yield f"(assert {any_of(atoms)})"
        else:
            optional[digit] = used = f"u_{run.number}_{digit}"
            yield f"(declare-const {used} Bool)"
            yield f"(assert (= {used} {any_of(atoms)}))"
    if optional or not live:
        cases = [
            all_of(
                [used if digit in digits else f"(not {used})" for digit, used in optional.items()]
            )
            for digits in live
        ]
        yield f"(assert {any_of(cases)})"


_RUN_STEPS: dict[str, Callable[[_Run], Iterator[str]]] = {
    "digit-clauses": _digit_clauses,
    "sums": _sum,
    "combinations": _combinations,
}


def _cage(cage: Group, names: list[str], domains: Domains, size: int) -> str:
    """The tuples that still fit or, for a cage too large for a table, linear equations."""
    if table := table_of(cage, size):
        return any_tuple(names, table.tuples_in(domains))
    ways = alternatives(cage.op, cage.target, len(names), size)
    return any_of([all_of([_linear(equation, names, domains) for equation in way]) for way in ways])


def _linear(equation: Equation, names: list[str], domains: Domains) -> str:
    weights = equation.weights
    if weights == tuple(range(len(weights))):
        return adds_up(names, equation.total)
    terms = [
        f"(ite (= {name} {digit}) {weights[digit]} 0)"
        for name, domain in zip(names, domains)
        for digit in digits_of(domain)
        if weights[digit]
    ]
    return adds_up(terms, equation.total)
