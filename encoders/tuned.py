"""`tuned`: the integer model, with its rules restated as clauses that Z3 can propagate.

Z3 learns from `distinct` only after it has tried two equal digits. Clauses over atoms like
(= c_1_1 7) let it cross out candidates as a player does, and the sums stay with its arithmetic.
This is the direct encoding (Walsh, "SAT v CSP", 2000). A group whose cells are all decided has
nothing to propagate, and is stated as in `int`.

Z3 takes longer to read this formula than to solve it, so a run names each of its atoms once, in
a `let`: a7 says that its first cell holds 7, b7 that its second does, and has7 that any does.
"""

from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from string import ascii_lowercase

from kakuro_smt.puzzle.equations import Equation, alternatives
from kakuro_smt.puzzle.matching import live_combinations
from kakuro_smt.puzzle.problem import Domains, Group, Origin, Problem, digits_of, domain_of
from kakuro_smt.puzzle.tables import table_of

from .formula import Formula
from .integer import adds_up, bounds, multiplies, state
from .smtlib import all_distinct, all_of, any_of, comment, one_of
from .table import any_tuple

TUNED_STEPS = ("candidates", "digit-clauses", "sums", "combinations")
"""What `without` may leave out, to measure what each step buys."""

Homes = dict[int, tuple[str, ...]]
"""For each digit, the atoms that put it into a cell of a run."""


def encode_tuned(
    problem: Problem, without: Collection[str] = (), sums_only: Collection[Origin] = ()
) -> Formula:
    """The formula is linear, even for products. The runs `sums_only` are relaxed to their sums."""
    return Formula(problem, "QF_LIA", _rules(problem, without, sums_only))


def _rules(
    problem: Problem, without: Collection[str], sums_only: Collection[Origin]
) -> Iterator[str]:
    variables, open_cells = problem.names(), set(problem.open_cells())
    listed = set() if "candidates" in without else open_cells
    if sums_only:
        listed = listed & {c for g in problem.groups if g.origin not in sums_only for c in g.cells}
    for cell, (name, domain) in enumerate(zip(variables, problem.domains)):
        yield from _declare(name, digits_of(domain), cell in listed)
    large_cage = not all(g.distinct or table_of(g, problem.size) for g in problem.groups)
    for group in problem.groups:
        names = [variables[cell] for cell in group.cells]
        yield comment(group.label)
        if open_cells.isdisjoint(group.cells) and not multiplies(group):
            yield from state(group, names)
            continue
        domains = tuple([problem.domains[cell] for cell in group.cells])
        if not group.distinct:
            yield f"(assert {_cage(group, names, domains, problem.size)})"
            continue
        if group.op and "sums" not in without:
            yield f"(assert {adds_up(names, group.target)})"
        if large_cage and len(names) == problem.size:
            # Without this, such a cage takes for ever to contradict its rows.
            yield f"(assert {adds_up(names, sum(range(problem.size + 1)))})"
        if not (sums_only and group.origin in sums_only):
            yield from _run(group, names, domains, problem.size, without)


def _declare(name: str, candidates: tuple[int, ...], listed: bool) -> Iterator[str]:
    yield f"(declare-const {name} Int)"
    if len(candidates) == 1:
        yield f"(assert (= {name} {candidates[0]}))"
        return
    yield bounds(name, candidates)
    if listed:
        yield f"(assert {one_of(name, candidates)})"


def _run(
    run: Group, names: list[str], domains: Domains, size: int, without: Collection[str]
) -> Iterator[str]:
    """A group of distinct digits: a run, or a row or column of a KenKen."""
    if len(names) > size:
        yield "(assert false)"
        return
    atoms: list[str] = []
    homes: Homes = {}
    for letter, name, domain in zip(ascii_lowercase, names, domains):
        for digit, atom in _atoms(letter, domain):
            atoms.append(f"({atom} (= {name} {digit}))")
            homes[digit] = (*homes.get(digit, ()), atom)
    clauses: list[str] = []
    if "digit-clauses" in without:
        yield from all_distinct(names)
    else:
        clauses += [_at_most_one(home) for home in homes.values() if len(home) > 1]
    if "combinations" not in without:
        if run.op:
            clauses.append(_one_combination(homes, live_combinations(run.target, domains)))
        elif len(homes) == len(names):  # as many digits as cells, so each one occurs
            clauses += map(any_of, homes.values())
    if clauses:
        yield f"(assert (let ({' '.join(atoms)}) {all_of(clauses)}))"


@cache
def _atoms(letter: str, domain: int) -> list[tuple[int, str]]:
    return [(digit, f"{letter}{digit}") for digit in digits_of(domain)]


@lru_cache(maxsize=1 << 13)
def _at_most_one(atoms: tuple[str, ...]) -> str:
    """Each atom rules out those after it."""
    return all_of([f"(=> {a} (not {any_of(atoms[i + 1 :])}))" for i, a in enumerate(atoms[:-1])])


def _one_combination(homes: Homes, live: list[int]) -> str:
    """The digits that occur are those of one of the `live` combinations."""
    occurs = " ".join([f"(has{digit} {any_of(atoms)})" for digit, atoms in homes.items()])
    return f"(let ({occurs}) {_choice(domain_of(homes), tuple(live))})"


@lru_cache(maxsize=1 << 11)
def _choice(offered: int, live: tuple[int, ...]) -> str:
    """What all combinations share is said once, outside the choice between them."""
    sets = [digits_of(combination) for combination in live]
    shared = [digit for digit in digits_of(offered) if all(digit in each for each in sets)]
    others = [digit for digit in digits_of(offered) if digit not in shared]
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
