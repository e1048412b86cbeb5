"""The groups of the textbook model, which `int`, `table` and `bv` state alike."""

from collections.abc import Callable, Iterable, Iterator

from kakuro_smt.puzzle.problem import Group, Problem

from .smtlib import all_distinct, comment

Targets = Callable[[Group, list[str], int], Iterable[str]]
"""From a group, its variables and the largest digit to the terms that state its target."""


def group_commands(problem: Problem, targets: Targets) -> Iterator[str]:
    variables = problem.names()
    for group in problem.groups:
        names = [variables[cell] for cell in group.cells]
        yield comment(group.label)
        if group.distinct:
            yield from all_distinct(names)
        if group.op:
            yield from (f"(assert {term})" for term in targets(group, names, problem.size))
