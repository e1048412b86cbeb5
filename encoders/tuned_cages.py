"""The cages of `tuned`: the tuples that still fit or, where they are too many, linear equations."""

from collections.abc import Iterator

from kakuro_smt.core.puzzle.arithmetic import Equation, alternatives
from kakuro_smt.core.puzzle.cage_tables import table_of
from kakuro_smt.core.puzzle.domains import Domains, digits_of
from kakuro_smt.core.puzzle.problem import Problem
from kakuro_smt.core.puzzle.rules import AllDifferent, Arithmetic

from .integer import adds_up, multiplies, state
from .smtlib import all_of, any_of, comment
from .table import any_tuple


def state_cages(problem: Problem, cages: list[Arithmetic]) -> Iterator[str]:
    variables, open_cells, size = problem.names(), set(problem.open_cells()), problem.size
    for cage in cages:
        names = [variables[cell] for cell in cage.cells]
        yield comment(str(cage.origin))
        if open_cells.isdisjoint(cage.cells) and not multiplies(cage):
            yield from state(cage, names)
        else:
            yield f"(assert {_cage(cage, names, problem.domains_of(cage), size)})"
    if open_cells and not all(table_of(cage, size) for cage in cages):
        yield from _line_totals(problem)


def _cage(cage: Arithmetic, names: list[str], domains: Domains, size: int) -> str:
    if table := table_of(cage, size):
        return any_tuple(names, table.tuples_in(domains))
    ways = alternatives(cage, size)
    return any_of([all_of([_linear(equation, names, domains) for equation in way]) for way in ways])


def _linear(equation: Equation, names: list[str], domains: Domains) -> str:
    weights = equation.weights
    if weights == tuple(range(len(weights))):  # each digit weighs itself
        return adds_up(names, equation.total)
    terms = [
        f"(ite (= {name} {digit}) {weights[digit]} 0)"
        for name, domain in zip(names, domains)
        for digit in digits_of(domain)
        if weights[digit]
    ]
    return adds_up(terms, equation.total)


def _line_totals(problem: Problem) -> Iterator[str]:
    """They are implied. But without them, a large cage takes for ever to contradict its rows."""
    variables, total = problem.names(), sum(range(problem.size + 1))
    for line in problem.rules:
        if isinstance(line, AllDifferent) and len(line.cells) == problem.size:
            yield comment(f"the total of {line.origin}")
            yield f"(assert {adds_up([variables[cell] for cell in line.cells], total)})"
