"""`int`, the textbook model, and `table`, which adds the tables to it."""

from collections.abc import Iterator, Sequence

from kakuro_smt.puzzle.problem import Group, GroupOp, Problem, digits_of
from kakuro_smt.puzzle.tables import combinations, operations, table_of

from .smtlib import Formula, all_of, any_of, apply, one_of
from .textbook import Targets, group_commands


def arithmetic(op: GroupOp, target: int, names: Sequence[str]) -> str:
    """The term that says `names` make `target`."""
    if op == "+":
        return f"(= {apply('+', names)} {target})"
    cases = []
    for each in operations(op, len(names)):
        if each in "+*":
            cases.append(f"(= {apply(each, names)} {target})")
            continue
        for a, b in (names, names[::-1]):
            # Integer `div` rounds down, so a quotient is stated as a product.
            cases.append(
                f"(= (- {a} {b}) {target})" if each == "-" else f"(= {a} (* {target} {b}))"
            )
    return any_of(cases)


def any_tuple(names: Sequence[str], tuples: Sequence[Sequence[int]]) -> str:
    return any_of([all_of([f"(= {n} {d})" for n, d in zip(names, row)]) for row in tuples])


def _logic(problem: Problem) -> str:
    multiplies = any(g.op in ("*", "?") and len(g.cells) > 1 for g in problem.groups)
    return "QF_NIA" if multiplies else "QF_LIA"


def _table(group: Group, names: list[str], size: int) -> str | None:
    if group.distinct:
        sets = map(digits_of, combinations(group.target, len(names), size))
        return any_of([all_of([one_of(name, digits) for name in names]) for digits in sets])
    table = table_of(group, size)
    return None if table is None else any_tuple(names, table.tuples)


def _target(group: Group, names: list[str], size: int) -> Iterator[str]:
    yield arithmetic(group.op, group.target, names)


def _target_and_table(group: Group, names: list[str], size: int) -> Iterator[str]:
    yield from _target(group, names, size)
    if len(names) > 1 and (term := _table(group, names, size)):
        yield term


def _commands(problem: Problem, targets: Targets) -> Iterator[str]:
    for name in problem.names():
        yield f"(declare-const {name} Int)"
        yield f"(assert (and (<= 1 {name}) (<= {name} {problem.size})))"
    yield from group_commands(problem, targets)


def encode_int(problem: Problem) -> Formula:
    return Formula(_logic(problem), _commands(problem, _target), problem.names())


def encode_table(problem: Problem) -> Formula:
    return Formula(_logic(problem), _commands(problem, _target_and_table), problem.names())
