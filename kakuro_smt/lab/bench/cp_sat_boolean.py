"""This is the quickest model for CP-SAT that we have found: Booleans under "exactly one".

These constraints propagate well by themselves. CP-SAT's own presolve and linear relaxation then
only cost time, so they are turned off.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import Any

from ...core.job import Job
from ...core.puzzle.combinations import combinations
from ...core.puzzle.domains import digits_of
from ...core.puzzle.problem import Digits, Problem
from ...core.puzzle.rules import AllDifferent, Arithmetic, DistinctSum, unknown_rule
from ...fast.presolve.singles import usable_digits
from .cp_sat import is_long_sum, solved_values, tuples_of

_SEARCH_ONLY = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
}


def boolean_solutions(problem: Problem, job: Job) -> Iterator[Digits]:
    """Yields the solutions of a model that has only Boolean variables.

    There is one for each digit of a cell, each combination of a run and each filling of a cage.
    """
    model = _BooleanModel()
    cells = [model.choice(digits_of(domain)) for domain in _usable_domains(problem)]
    for rule in problem.rules:
        members = [cells[cell] for cell in rule.cells]
        match rule:
            case DistinctSum():
                model.run(members, combinations(rule.target, len(members), problem.size))
            case AllDifferent():
                model.distinct(members, problem.size)
            case Arithmetic() if is_long_sum(rule, problem.size):
                model.adds_up(members, rule.target)
            case Arithmetic():
                model.cage(members, tuples_of(rule, problem.size, job))
            case _:
                raise unknown_rule(rule, "CP-SAT's model")
    while values := solved_values(model.model, _SEARCH_ONLY, job):
        digits = [digit for cell in cells for digit, chosen in cell.items() if values[chosen]]
        yield digits
        model.forbid([cell[digit] for cell, digit in zip(cells, digits)])


def _usable_domains(problem: Problem) -> list[int]:
    """Removes each digit that is in no combination of a cell's run, so that it needs no Boolean."""
    domains = list(problem.domains)
    for rule in problem.rules:
        if isinstance(rule, DistinctSum):
            usable = usable_digits(rule.target, len(rule.cells), 0) or 0
            for cell in rule.cells:
                domains[cell] &= usable
    return domains


Selectors = dict[Any, int]
"""This maps each alternative to the number of the Boolean that selects it."""


class _BooleanModel:
    """This writes straight into CP-SAT's protocol buffer, as its Python layer is slower."""

    def __init__(self) -> None:
        from ortools.sat.python.cp_model import CpModel

        self.model = CpModel()
        self._variables = self.model.proto.variables
        self._new_constraint: Callable[[], Any] = self.model.proto.constraints.add

    def choice(self, alternatives: Sequence[Any]) -> Selectors:
        """Makes a Boolean for each alternative, of which exactly one must be true."""
        first = len(self._variables)
        for _ in alternatives:
            self._variables.add().domain.extend((0, 1))
        choice = {each: number for number, each in enumerate(alternatives, first)}
        self._exactly_one(list(choice.values()))
        return choice

    def run(self, cells: list[Selectors], sets: tuple[int, ...]) -> None:
        """States that each digit is in exactly one cell, unless the chosen combination lacks it."""
        chosen = self.choice(sets)
        for digit in digits_of(reduce(or_, sets, 0)):
            lacking = [chosen[digits] for digits in sets if digit not in digits_of(digits)]
            self._exactly_one(_booleans_for(cells, digit) + lacking)

    def distinct(self, cells: list[Selectors], size: int) -> None:
        for digit in range(1, size + 1):
            if len(cells) == size:
                self._exactly_one(_booleans_for(cells, digit))
            else:
                self._new_constraint().at_most_one.literals.extend(_booleans_for(cells, digit))

    def cage(self, cells: list[Selectors], tuples: Sequence[tuple[int, ...]]) -> None:
        """States that a cell holds a digit exactly if the chosen filling has it there."""
        chosen = self.choice([row for row in tuples if all(d in c for d, c in zip(row, cells))])
        for position, cell in enumerate(cells):
            either = {digit: [~holds] for digit, holds in cell.items()}  # ~ negates a Boolean
            for row, number in chosen.items():
                either[row[position]].append(number)
            for literals in either.values():
                self._exactly_one(literals)

    def adds_up(self, cells: list[Selectors], total: int) -> None:
        linear = self._new_constraint().linear
        linear.vars.extend([number for cell in cells for number in cell.values()])
        linear.coeffs.extend([digit for cell in cells for digit in cell])
        linear.domain.extend((total, total))

    def forbid(self, together: list[int]) -> None:
        self._new_constraint().bool_or.literals.extend([~number for number in together])

    def _exactly_one(self, literals: list[int]) -> None:
        self._new_constraint().exactly_one.literals.extend(literals)


def _booleans_for(cells: list[Selectors], digit: int) -> list[int]:
    return [cell[digit] for cell in cells if digit in cell]
