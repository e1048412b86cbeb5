"""This module models a puzzle for CP-SAT of OR-Tools, in the way that most of its users would.

CP-SAT gets one worker, since every contender has one core.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from ...core.errors import TimeLimitError
from ...core.job import Job
from ...core.puzzle.cage_tables import table_of
from ...core.puzzle.domains import all_digits, digits_of
from ...core.puzzle.problem import Digits, Problem
from ...core.puzzle.rules import AllDifferent, Arithmetic, DistinctSum, unknown_rule
from ...solvers.bfs import fillings


def tuples_of(cage: Arithmetic, size: int, job: Job) -> Sequence[tuple[int, ...]]:
    """Returns the fillings of a cage: our own table of them, or a new list if it has none."""
    if table := table_of(cage, size):
        return table.tuples
    domains = [all_digits(size)] * len(cage.cells)
    return list(fillings(cage, domains, size, job.check))


def is_long_sum(cage: Arithmetic, size: int) -> bool:
    """Returns whether a cage is a sum with too many fillings for a table."""
    return cage.op == "+" and not table_of(cage, size)


def plain_solutions(problem: Problem, job: Job) -> Iterator[Digits]:
    """Yields the solutions of a model with an integer variable for each cell.

    A run is an all-different constraint and a sum, and a cage is a table of its fillings.
    """
    from ortools.sat.python.cp_model import CpModel, Domain, LinearExpr

    model = CpModel()
    domains = {domain: Domain.from_values(digits_of(domain)) for domain in set(problem.domains)}
    cells = [model.new_int_var_from_domain(domains[domain], "") for domain in problem.domains]
    for rule in problem.rules:
        members = [cells[cell] for cell in rule.cells]
        match rule:
            case AllDifferent():
                model.add_all_different(members)
            case DistinctSum():
                model.add_all_different(members)
                model.add(LinearExpr.sum(members) == rule.target)
            case Arithmetic() if is_long_sum(rule, problem.size):
                model.add(LinearExpr.sum(members) == rule.target)
            case Arithmetic():
                model.add_allowed_assignments(members, tuples_of(rule, problem.size, job))
            case _:
                raise unknown_rule(rule, "CP-SAT's model")
    while values := solved_values(model, {}, job):
        yield values[: len(cells)]
        model.add_forbidden_assignments(cells, [values[: len(cells)]])


def solved_values(model: Any, parameters: dict[str, Any], job: Job) -> list[int] | None:
    """Solves a model, and returns the value of each variable, or None if there is no solution."""
    from ortools.sat.python.cp_model import INFEASIBLE, OPTIMAL, CpSolver

    solver = CpSolver()
    for name, value in {"num_workers": 1, "catch_sigint_signal": False, **parameters}.items():
        setattr(solver.parameters, name, value)
    if job.time_left is not None:
        solver.parameters.max_time_in_seconds = job.time_left
    with job.timing("solve_seconds"):
        status = solver.solve(model)
    if status == INFEASIBLE:
        return None
    if status != OPTIMAL:
        raise TimeLimitError("the time limit was reached")
    return list(solver.response_proto.solution)
