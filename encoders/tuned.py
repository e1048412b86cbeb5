"""`tuned`: the integer model, with its rules restated as clauses that Z3 can propagate.

Z3 learns from `distinct` only after it has tried two equal digits. Clauses over atoms like
(= c_1_1 7) let it cross out candidates as a player does, and the sums stay with its arithmetic.
This is the direct encoding (Walsh, "SAT v CSP", 2000).

A run names its atoms in a `let`: a7 says that its first cell holds 7, b7 that its second does, and
has7 that any does. Two cells with the candidates 7 and 9 and the clue 16 become:

    (assert (= (+ x y) 16))
    (assert (let ((a7 (= x 7)) (a9 (= x 9)) (b7 (= y 7)) (b9 (= y 9)))
      (and (=> a7 (not b7)) (=> a9 (not b9))     ; no digit twice
           (= a7 b9) (= a9 b7))))                ; one combination
"""

from collections.abc import Callable, Iterator

from kakuro_smt.core.puzzle.domains import Domains, digits_of
from kakuro_smt.core.puzzle.matching import EXACT_SIZE, live_combinations
from kakuro_smt.core.puzzle.problem import Problem
from kakuro_smt.core.puzzle.rules import AllDifferent, Arithmetic, DistinctSum, unknown_rule

from .formula import Formula
from .integer import adds_up, state
from .reuse import remembered, same_for_every_cell
from .smtlib import all_of, any_of, comment, one_of

_LETTERS = "abcdefghijklmnopqrstuvwxyz"


def state_run(total: int, names: list[str], domains: Domains) -> Iterator[str]:
    yield f"(assert {adds_up(names, total)})"
    clauses = [*no_digit_twice(domains), *one_combination(total, domains)]
    yield from over_atoms(clauses, names, domains)


def state_line(names: list[str], domains: Domains) -> Iterator[str]:
    """Different digits with no clue. With as many digits as cells, each one occurs."""
    homes = _homes(domains)
    occurs = map(any_of, homes.values()) if len(homes) == len(domains) else ()
    yield from over_atoms([*no_digit_twice(domains), *occurs], names, domains)


StateRun = Callable[[int, list[str], Domains], Iterator[str]]


def encode_tuned(problem: Problem, state_run: StateRun = state_run) -> Formula:
    """The formula is linear, even for products. Another `state_run` makes a variant."""
    return Formula(problem, "QF_LIA", _commands(problem, state_run))


def _commands(problem: Problem, state_run: StateRun) -> Iterator[str]:
    variables, open_cells = problem.names(), set(problem.open_cells())
    for name, domain in zip(variables, problem.domains):
        yield f"(declare-const {name} Int)"
        yield _candidates(name, domain)
    if cages := [rule for rule in problem.rules if isinstance(rule, Arithmetic)]:
        from .tuned_cages import state_cages  # a Kakuro has no use for it

        yield from state_cages(problem, cages)
    for rule in problem.rules:
        if isinstance(rule, Arithmetic):
            continue
        names = [variables[cell] for cell in rule.cells]
        yield comment(str(rule.origin))
        if open_cells.isdisjoint(rule.cells):  # nothing to propagate, so as in `int`
            yield from state(rule, names)
        elif not isinstance(rule, AllDifferent | DistinctSum):
            raise unknown_rule(rule, "the encoding")
        elif len(names) > problem.size:
            yield "(assert false)"
        elif isinstance(rule, AllDifferent):
            yield from state_line(names, problem.domains_of(rule))
        elif problem.size <= EXACT_SIZE:
            yield from state_run(rule.target, names, problem.domains_of(rule))
        else:  # too many combinations to list
            yield from state(rule, names)


@same_for_every_cell
def _candidates(name: str, domain: int) -> str:
    digits = digits_of(domain)
    low, high = digits[0], digits[-1]
    if low == high:
        return f"(assert (= {name} {low}))"
    if len(digits) == high - low + 1:  # there is no gap
        return f"(assert (<= {low} {name} {high}))"
    return f"(assert (and (<= {low} {name} {high}) {one_of(name, digits)}))"


def over_atoms(clauses: list[str], names: list[str], domains: Domains) -> Iterator[str]:
    """The assertion of `clauses`, if there are any."""
    if clauses:
        atoms = " ".join(map(_atoms, names, enumerate(domains)))
        yield f"(assert (let ({atoms}) {all_of(clauses)}))"


@same_for_every_cell
def _atoms(name: str, cell: tuple[int, int]) -> str:
    position, domain = cell
    return " ".join(f"({_LETTERS[position]}{d} (= {name} {d}))" for d in digits_of(domain))


@remembered
def _homes(domains: Domains) -> dict[int, tuple[str, ...]]:
    """For each digit, the atoms that put it into a cell of the run."""
    homes: dict[int, list[str]] = {}
    for letter, domain in zip(_LETTERS, domains):
        for digit in digits_of(domain):
            homes.setdefault(digit, []).append(f"{letter}{digit}")
    return {digit: tuple(homes[digit]) for digit in sorted(homes)}


def no_digit_twice(domains: Domains) -> list[str]:
    return [_at_most_one(atoms) for atoms in _homes(domains).values() if len(atoms) > 1]


@remembered
def _at_most_one(atoms: tuple[str, ...]) -> str:
    """Each atom rules out those after it."""
    return all_of([f"(=> {a} (not {any_of(atoms[i + 1 :])}))" for i, a in enumerate(atoms[:-1])])


@remembered
def one_combination(total: int, domains: Domains) -> list[str]:
    """The digits that occur are those of one combination that still fits."""
    if len(domains) == 2:  # each digit has one partner
        first, second = map(digits_of, domains)
        return [f"(= a{d} b{total - d})" if total - d in second else f"(not a{d})" for d in first]
    homes = _homes(domains)
    occurs = " ".join([f"(has{digit} {any_of(atoms)})" for digit, atoms in homes.items()])
    choice = _choice(tuple(live_combinations(total, domains)), tuple(homes))
    return [f"(let ({occurs}) {choice})"]


@remembered
def _choice(combinations: tuple[int, ...], digits: tuple[int, ...]) -> str:
    """What all the combinations share is said once, outside the choice between them."""
    sets = list(map(digits_of, combinations))
    shared = [digit for digit in digits if all(digit in each for each in sets)]
    others = [digit for digit in digits if digit not in shared]
    cases = [all_of([f"has{d}" if d in each else f"(not has{d})" for d in others]) for each in sets]
    return all_of([*(f"has{digit}" for digit in shared), any_of(cases)])
