"""This module finds the bug in a user's encoding of one puzzle.

A model is a set of values that satisfies the formula. An encoding is too weak if it has a model
that is no solution, and too strong if a solution is no model.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from ...core.errors import WrongAnswerError, printable
from ...core.job import Job
from ...core.puzzle.domains import all_digits
from ...core.puzzle.model import Entry, Puzzle, at
from ...core.puzzle.problem import Digits, Problem, variable_name
from ...core.puzzle.verifier import Violation, violations
from ...encoders import Formula, all_of, encode_int
from ...solvers import PRESOLVING
from ...solvers.method import Method, Solve
from ...solvers.solving import solutions
from .encoding import Constraint, OwnEncoding, OwnFormula, Stated, session_on
from .mistakes import Cause, clue_as_number, own_variables, python_logic, return_for_yield
from .scopes import Scopes, names_in

TRIED_SOLUTIONS = 12
"""`check` tries this many solutions on an encoding, and no trap of `audit` has more."""
_SHOWN_CONSTRAINTS = 12
_SHOWN_CHARACTERS = 300

FaultKind = Literal["too weak", "too strong", "wrong answer", "no answer", "crash", "limit"]


@dataclass(frozen=True)
class Finding:
    """This says what is wrong on one puzzle. `digits` are a wrong grid or a missed solution."""

    fault: FaultKind
    message: str
    digits: tuple[Entry, ...] = ()
    violations: tuple[Violation, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    """These constraints rule the solution out."""
    line: int | None = None
    cause: Cause | None = None
    """This mistake in the code explains the fault."""
    output: str = ""
    """This is what a program printed."""
    evidence: str = ""
    """For an encoding, this names the broken rule, or the first of the `constraints`."""


class FindingError(WrongAnswerError):
    """This error carries a whole finding as its argument, so that a front end can draw it."""

    @property
    def finding(self) -> Finding:
        finding: Finding = self.args[0]
        return finding

    def __str__(self) -> str:
        message, cause = self.finding.message, self.finding.cause
        if cause is None:
            return message
        return f"{message}\nCause{f' (line {cause.line})' if cause.line else ''}: {cause.text}."


def with_cells(puzzle: Puzzle, digits: Sequence[int]) -> tuple[Entry, ...]:
    """Pairs each digit with its open cell, row by row."""
    return tuple((x, y, digit) for (x, y), digit in zip(puzzle.cells, digits))


def true_solutions(puzzle: Puzzle, job: Job, method: Method = PRESOLVING) -> Iterator[Digits]:
    for solution in solutions(puzzle, job, method):
        yield [digit for _, _, digit in solution]


def refuse(finding: Finding | None) -> None:
    if finding:
        raise FindingError(finding)


def diagnosed(solve: Solve, own: OwnEncoding) -> Solve:
    """Wraps `solve`, so that a wrong model or a missed solution raises an error with its cause."""

    def with_a_broken_rule(problem: Problem) -> Formula:
        """Asks for a wrong model among all digits, since presolve's candidates would hide it."""
        problem = problem.with_domains([all_digits(problem.size)] * len(problem.places))
        return OwnFormula(problem, "ALL", [*own(problem).own_commands, encode_violation(problem)])

    def solve_diagnosed(problem: Problem, method: Method, job: Job) -> Iterator[Digits]:
        def refuse_a_wrong_model() -> None:
            for wrong in solve(problem, method._replace(encoding=with_a_broken_rule), job):
                refuse(too_weak(own, wrong))

        ours = PRESOLVING._replace(constraints=method.constraints)
        found: set[tuple[int, ...]] = set()
        for digits in solve(problem, method, job):
            refuse(too_weak(own, digits))
            found.add(tuple(digits))
            if len(found) == 2:  # `check` asks for no more.
                for solution in islice(true_solutions(own.puzzle, job, ours), TRIED_SOLUTIONS):
                    if tuple(solution) not in found:
                        refuse(too_strong(own, solution, job))
            yield digits
            if len(found) == 1:  # The caller wants more, and the first model may have been luck.
                refuse_a_wrong_model()
        if method.presolve and not found:
            refuse_a_wrong_model()
        for solution in true_solutions(own.puzzle, job, ours):
            if tuple(solution) not in found:
                refuse(too_strong(own, solution, job))
                raise WrongAnswerError(f"the solver missed a model of {own.name}")

    return solve_diagnosed


def too_weak(own: OwnEncoding, model: Digits) -> Finding | None:
    """Returns a finding if the model breaks a rule."""
    entries = with_cells(own.puzzle, model)
    if not (broken := tuple(violations(own.puzzle, entries))):
        return None
    scopes = Scopes(own.stated, own.puzzle)
    message = (
        f"{own.name} is too weak: it has a model that breaks a rule\n"
        f"  {broken[0].text}\n  cells: {' '.join(map(at, broken[0].cells))}"
    )
    cause = _mistake_in(own.stated)
    if scopes.has_unconnected_variables():
        cause = own_variables(own.stated.source, _first_line(own.stated.constraints))
    line = cause.line if cause else _line_of(scopes, broken[0])
    return Finding(
        "too weak", message, entries, broken, line=line, cause=cause, evidence=broken[0].text
    )


def _mistake_in(stated: Stated) -> Cause | None:
    """Finds a beginner's mistake that changes the formula without raising an error."""
    if stated.equality_as_bool:
        return python_logic(stated.equality_as_bool)
    return clue_as_number(stated.source) or return_for_yield(stated.source)


def _first_line(constraints: Sequence[Constraint]) -> int | None:
    return next(filter(None, (constraint.line for constraint in constraints)), None)


def _line_of(scopes: Scopes, violation: Violation) -> int | None:
    """Returns the line that states the broken bound or cage, if just one is about those cells."""
    is_cage = violation.rule == "cage" and len(violation.cells) > 1
    if not (is_cage or violation.rule == "range"):
        return None
    lines = {constraint.line for constraint in scopes.constraints_on(violation.cells)}
    return lines.pop() if len(lines) == 1 else None


def too_strong(own: OwnEncoding, solution: Digits, job: Job) -> Finding | None:
    """Returns a finding if the solution is no model, with the constraints that rule it out.

    Those are a minimal unsat core: they cannot all hold, but without any one of them the rest can.
    """
    values = dict(zip(map(variable_name, own.puzzle.cells), solution))
    selectors = {f"kakuro-smt-{each.number}": each for each in own.stated.constraints}
    rules = [
        *own.stated.declarations,
        *(f"(assert (= {name} {digit}))" for name, digit in values.items()),
        *(f"(declare-const {s} Bool)(assert (=> {s} {c.term}))" for s, c in selectors.items()),
    ]
    session = session_on(own.puzzle, rules, job, {"core.minimize": True})
    if session.check(list(selectors)) is not None:
        return None
    chosen = set(session.unsat_core())
    values |= {alias: values[cell] for alias, cell in own.stated.aliases.items()}
    core = tuple(constraint for selector, constraint in selectors.items() if selector in chosen)
    shown = list(_shown(core, values))
    message = "\n  ".join([f"{own.name} is too strong: it rules out a solution, by", *shown])
    cause = _mistake_in(own.stated)
    line = cause.line if cause else _first_line(core)
    entries = with_cells(own.puzzle, solution)
    return Finding("too strong", message, entries, (), core, line, cause, evidence=shown[0])


def _shown(core: Sequence[Constraint], values: dict[str, int]) -> Iterator[str]:
    if not core:
        yield "the sorts of its variables, which cannot hold the digits"
    for constraint in core[:_SHOWN_CONSTRAINTS]:
        term = constraint.term
        if len(term) > _SHOWN_CHARACTERS:
            term = term[:_SHOWN_CHARACTERS] + "..."
        names = dict.fromkeys(name for name in names_in(term) if name in values)
        digits = ", ".join(f"{name} = {values[name]}" for name in names)
        yield f"{constraint}: {printable(term)}" + (f", where {digits}" if digits else "")
        if term == "false" and not constraint.line:
            yield "(that is Python's own False; yield it, and its line is named)"
    if len(core) > _SHOWN_CONSTRAINTS:
        yield f"and {len(core) - _SHOWN_CONSTRAINTS} more"


def encode_violation(problem: Problem) -> str:
    """Returns the assertion that some rule of the textbook model is broken."""
    assertions = (line for line in encode_int(problem).own_commands if line.startswith("(assert "))
    terms = [line.removeprefix("(assert ").removesuffix(")") for line in assertions]
    return f"(assert (not {all_of(terms)}))"
