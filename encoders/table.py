"""`table`: the textbook model, and beside each target the ways to make it.

Arithmetic alone cannot see that 16 in two different digits is 7 and 9. The table says so.
"""

from collections.abc import Iterator, Sequence

from kakuro_smt.core.puzzle.problem import Group, Problem, digits_of
from kakuro_smt.core.puzzle.tables import combinations, table_of

from .formula import Formula
from .integer import logic_of, rules, state
from .smtlib import all_of, any_of, one_of


def encode_table(problem: Problem) -> Formula:
    def with_table(group: Group, names: list[str]) -> Iterator[str]:
        yield from state(group, names)
        if group.op and len(names) > 1:
            yield from _table(group, names, problem.size)

    return Formula(problem, logic_of(problem), rules(problem, with_table))


def _table(group: Group, names: list[str], size: int) -> Iterator[str]:
    if group.distinct:
        sets = map(digits_of, combinations(group.target, len(names), size))
        cases = [all_of([one_of(name, digits) for name in names]) for digits in sets]
        yield f"(assert {any_of(cases)})"
    elif table := table_of(group, size):  # digits may repeat in a cage, so sets will not do
        yield f"(assert {any_tuple(names, table.tuples)})"


def any_tuple(names: Sequence[str], tuples: Sequence[Sequence[int]]) -> str:
    return any_of([all_of([f"(= {n} {d})" for n, d in zip(names, row)]) for row in tuples])
