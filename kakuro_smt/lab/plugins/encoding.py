"""This module turns a user's constraints into a Formula, which any of our SMT solvers can take."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple, Protocol

from ...core.job import Job
from ...core.puzzle.domains import all_digits, digits_of
from ...core.puzzle.model import Puzzle
from ...core.puzzle.problem import Digits, Problem
from ...core.puzzle.reduction import to_problem
from ...core.z3_solver import Options, Session
from ...encoders import Formula, Values, all_of, comment, equals_any

_SELECTORS = count()


@dataclass(frozen=True)
class Constraint:
    """This is a user's constraint in SMT-LIB. If it is `false`, `about` names its run or cage."""

    number: int
    term: str
    line: int | None = None
    about: str = ""

    def __str__(self) -> str:
        line = f", line {self.line}" if self.line else ""
        about = f", for the {self.about}" if self.about else ""
        return f"constraint {self.number}{line}{about}"


class Stated(NamedTuple):
    """This is all that an encoding states for one puzzle, in which each cell is the Int c_X_Y."""

    declarations: list[str]
    constraints: list[Constraint]
    aliases: Mapping[str, str] = {}
    """This maps each of the user's variables that is a cell to our name for that cell."""
    source: str = ""
    """This is the Python code that stated them, if any."""
    equality_as_bool: int | None = None
    """This is the first line in which that code took a Z3 `==` for Python's True or False."""


class Encoder(Protocol):
    """An encoder is a z3py function, a file of SMT-LIB, or a program that prints SMT-LIB."""

    @property
    def name(self) -> str: ...

    def state(self, puzzle: Puzzle, job: Job) -> Stated: ...

    def swapped(self) -> "Encoder":
        """Returns the same encoder, with each of its cells (x, y) taken for (y, x)."""


class OwnFormula(Formula):
    """In a user's formula, the cells have only the user's bounds, so they may hold any number."""

    def decode(self, model: Values) -> Digits:
        return [model.get(name, 0) for name in self.problem.names()]

    def holds_all(self, digits: Digits) -> str:
        return all_of(list(map(self.holds, self.problem.names(), digits)))

    def other_than(self, digits: Digits) -> str:
        return f"(assert (not {self.holds_all(digits)}))"


def session_on(puzzle: Puzzle, commands: Sequence[str], job: Job, options: Options) -> Session:
    return Session(OwnFormula(to_problem(puzzle), "ALL", commands), job, options)


def is_model(session: Session, term: str) -> bool:
    """Says whether the session's formula has a model in which `term` holds."""
    selector = f"kakuro-smt-if-{next(_SELECTORS)}"
    session.add([f"(declare-const {selector} Bool)", f"(assert (=> {selector} {term}))"])
    return session.check([selector]) is not None


class OwnEncoding:
    """This is a user's encoding of one whole puzzle. Their code runs once, when it is needed."""

    def __init__(self, encoder: Encoder, puzzle: Puzzle, job: Job) -> None:
        self.name, self.puzzle = encoder.name, puzzle
        self._encoder, self._job = encoder, job

    def __call__(self, problem: Problem) -> OwnFormula:
        rules = list(self.stated.declarations)
        for constraint in self.stated.constraints:
            rules += comment(str(constraint)), f"(assert {constraint.term})"
        for name, domain in zip(problem.names(), problem.domains):
            if domain != all_digits(problem.size):  # Presolve has taken some candidates away.
                rules.append(f"(assert {equals_any(name, digits_of(domain))})")
        return OwnFormula(problem, "ALL", rules)

    @cached_property
    def stated(self) -> Stated:
        with self._job.timing("build_seconds"):
            return self._encoder.state(self.puzzle, self._job)
