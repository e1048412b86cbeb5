"""`tuned`: the integer model, with its rules restated as clauses that Z3 can propagate.

Z3 learns from `distinct` only after it has tried two equal digits. Clauses over atoms like
(= c_1_1 7) let it cross out candidates as a player does, and the sums stay with its arithmetic.
This is the direct encoding (Walsh, "SAT v CSP", 2000). A group whose cells are all decided has
nothing to propagate, and is stated as in `int`.

Z3 takes longer to read this formula than to solve it, so a run names each of its atoms once, in
a `let`: a7 says that its first cell holds 7, b7 that its second does, and has7 that any does.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache
from string import ascii_lowercase

from kakuro_smt.core.puzzle.equations import Equation, alternatives
from kakuro_smt.core.puzzle.matching import live_combinations
from kakuro_smt.core.puzzle.problem import Domains, Group, Origin, Problem, digits_of
from kakuro_smt.core.puzzle.tables import table_of

from .formula import Formula
from .integer import adds_up, multiplies, state
from .smtlib import all_distinct, all_of, any_of, comment, one_of
from .table import any_tuple

TUNED_STEPS = ("digit-clauses", "sums", "combinations")
"""What `without` may leave out, to measure what each step buys."""

_CELL = "?"
"""Stands for a cell's name, in text that is written once and used for many cells."""


def encode_tuned(
    problem: Problem, without: Collection[str] = (), sums_only: Collection[Origin] = ()
) -> Formula:
    """The formula is linear, even for products. The runs `sums_only` are relaxed to their sums."""
    return Formula(problem, "QF_LIA", _rules(problem, without, sums_only))


def _rules(
    problem: Problem, without: Collection[str], sums_only: Collection[Origin]
) -> Iterator[str]:
    variables, open_cells, size = problem.names(), set(problem.open_cells()), problem.size
    for name, domain in zip(variables, problem.domains):
        yield f"(declare-const {name} Int)"
        yield _candidates(domain).replace(_CELL, name)
    large_cage = open_cells and not all(g.distinct or table_of(g, size) for g in problem.groups)
    for group in problem.groups:
        names = [variables[cell] for cell in group.cells]
        yield comment(group.label)
        if open_cells.isdisjoint(group.cells) and not multiplies(group):
            yield from state(group, names)
            continue
        domains = tuple([problem.domains[cell] for cell in group.cells])
        if not group.distinct:
            yield f"(assert {_cage(group, names, domains, size)})"
            continue
        if group.op and "sums" not in without:
            yield f"(assert {adds_up(names, group.target)})"
        if large_cage and len(names) == size:  # or it takes for ever to contradict its rows
            yield f"(assert {adds_up(names, sum(range(size + 1)))})"
        if len(names) > size:
            yield "(assert false)"
        elif not (sums_only and group.origin in sums_only):
            yield from _run(group, names, domains, without)


@lru_cache(maxsize=1 << 11)
def _candidates(domain: int) -> str:
    digits = digits_of(domain)
    if len(digits) == 1:
        return f"(assert (= {_CELL} {digits[0]}))"
    between = f"(<= {digits[0]} {_CELL} {digits[-1]})"
    if len(digits) <= digits[-1] - digits[0]:  # there is a gap
        return f"(assert (and {between} {one_of(_CELL, digits)}))"
    return f"(assert {between})"


def _run(run: Group, names: list[str], domains: Domains, without: Collection[str]) -> Iterator[str]:
    """A group of distinct digits: a run, or a row or column of a KenKen."""
    clauses = []
    if "digit-clauses" in without:
        yield from all_distinct(names)
    else:
        clauses += [_at_most_one(atoms) for atoms in _homes(domains).values() if len(atoms) > 1]
    if "combinations" not in without:
        clauses += _combinations(run.target if run.op else None, domains)
    if clauses:
        cells = zip(ascii_lowercase, domains, names)
        atoms = [_atoms(letter, domain).replace(_CELL, name) for letter, domain, name in cells]
        yield f"(assert (let ({' '.join(atoms)}) {all_of(clauses)}))"


@lru_cache(maxsize=1 << 13)
def _atoms(letter: str, domain: int) -> str:
    return " ".join(f"({letter}{digit} (= {_CELL} {digit}))" for digit in digits_of(domain))


@lru_cache(maxsize=1 << 9)
def _homes(domains: Domains) -> dict[int, tuple[str, ...]]:
    """For each digit, the atoms that put it into a cell of the run."""
    homes: dict[int, list[str]] = {}
    for letter, domain in zip(ascii_lowercase, domains):
        for digit in digits_of(domain):
            homes.setdefault(digit, []).append(f"{letter}{digit}")
    return {digit: tuple(homes[digit]) for digit in sorted(homes)}


@lru_cache(maxsize=1 << 13)
def _at_most_one(atoms: tuple[str, ...]) -> str:
    """Each atom rules out those after it."""
    return all_of([f"(=> {a} (not {any_of(atoms[i + 1 :])}))" for i, a in enumerate(atoms[:-1])])


@lru_cache(maxsize=1 << 9)
def _combinations(total: int | None, domains: Domains) -> list[str]:
    """The digits that occur are those of one combination that still fits."""
    homes = _homes(domains)
    if total is None:  # with as many digits as cells, each one occurs
        return list(map(any_of, homes.values())) if len(homes) == len(domains) else []
    if len(domains) == 2:  # each digit has one partner
        first, second = map(digits_of, domains)
        return [f"(= a{d} b{total - d})" if total - d in second else f"(not a{d})" for d in first]
    occurs = " ".join([f"(has{digit} {any_of(atoms)})" for digit, atoms in homes.items()])
    return [f"(let ({occurs}) {_choice(tuple(live_combinations(total, domains)), tuple(homes))})"]


@lru_cache(maxsize=1 << 11)
def _choice(combinations: tuple[int, ...], digits: tuple[int, ...]) -> str:
    """What all the combinations share is said once, outside the choice between them."""
    sets = list(map(digits_of, combinations))
    shared = [digit for digit in digits if all(digit in each for each in sets)]
    others = [digit for digit in digits if digit not in shared]
    cases = [all_of([f"has{d}" if d in each else f"(not has{d})" for d in others]) for each in sets]
    return all_of([*(f"has{digit}" for digit in shared), any_of(cases)])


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
