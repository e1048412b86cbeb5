"""The formula for a problem that has one candidate left in each cell."""

from collections.abc import Iterable
from itertools import chain

from kakuro_smt.puzzle.problem import Problem

from .integer import arithmetic
from .smtlib import Formula, all_of

_BATCH = 1000
"""Groups in one assertion and cells in one output, so that no one command takes long."""


def encode_decided(problem: Problem) -> Formula:
    """Every target, over the cells as constants. An output is `(digits CELL CELL ...)`.

    Z3 takes twice as long over the same with a `define-fun` and a value for each cell.
    """
    names = problem.names()
    bindings = [f"({name} {domain.bit_length()})" for name, domain in zip(names, problem.domains)]

    def bound(cells: Iterable[int], term: str) -> str:
        return f"(let ({' '.join(map(bindings.__getitem__, cells))}) {term})"

    rows = [range(len(names))[start : start + _BATCH] for start in range(0, len(names), _BATCH)]
    commands = [f"(declare-fun digits ({'Int ' * n}) Int)" for n in sorted(set(map(len, rows)))]
    clued = [group for group in problem.groups if group.op]
    for start in range(0, len(clued), _BATCH):
        groups = clued[start : start + _BATCH]
        targets = [arithmetic(g.op, g.target, [names[cell] for cell in g.cells]) for g in groups]
        cells = dict.fromkeys(chain.from_iterable([group.cells for group in groups]))
        commands.append(f"(assert {bound(cells, all_of(targets))})")
    outputs = [bound(row, f"(digits {' '.join(names[row.start : row.stop])})") for row in rows]
    return Formula("ALL", commands, outputs)
