"""Finding the bug in a user's encoding.

It is too weak if it has a model that is no solution, and too strong if a solution is no model.
"""

import re
from collections.abc import Iterator

from ...core.errors import WrongAnswerError, printable
from ...core.job import Job
from ...core.pipeline import solutions
from ...core.puzzle.domains import all_digits
from ...core.puzzle.model import at
from ...core.puzzle.problem import Digits, Problem
from ...core.puzzle.verifier import first_violation
from ...core.solvers import DEFAULT
from ...core.solvers.method import Method, Solve
from ...core.solvers.z3.engine import Session
from ...encoders import Formula, encode_violation
from .encoding import Constraint, OwnEncoding, OwnFormula

_SHOWN_CONSTRAINTS = 12
_SHOWN_CHARACTERS = 300


def audited(solve: Solve, own: OwnEncoding) -> Solve:
    """`solve`, except that a wrong model or a missed solution is an error that names the cause."""

    def with_a_broken_rule(problem: Problem) -> Formula:
        """On every digit, since presolve's candidates would hide a weakness."""
        problem = problem.with_domains([all_digits(problem.size)] * len(problem.places))
        return OwnFormula(problem, "ALL", [*own(problem).own_commands, encode_violation(problem)])

    def solve_audited(problem: Problem, method: Method, job: Job) -> Iterator[Digits]:
        found: list[Digits] = []
        for digits in solve(problem, method, job):
            _refuse_if_wrong(own, digits)
            found.append(digits)
            yield digits
            if len(found) == 1:  # more is asked than one model, which may have been luck
                for wrong in solve(problem, method._replace(encoding=with_a_broken_rule), job):
                    _refuse_if_wrong(own, wrong)
        _refuse_if_missed(own, problem, found, method, job)

    return solve_audited


def _refuse_if_wrong(own: OwnEncoding, digits: Digits) -> None:
    entries = [(x, y, digit) for (x, y), digit in zip(own.puzzle.cells, digits)]
    if violation := first_violation(own.puzzle, entries):
        raise WrongAnswerError(
            f"{own.plugin.name} is too weak: it has a model that breaks a rule\n"
            f"  {violation.text}\n"
            f"  cells: {' '.join(map(at, violation.cells))}"
        )


def _refuse_if_missed(
    own: OwnEncoding, problem: Problem, found: list[Digits], method: Method, job: Job
) -> None:
    known = set(map(tuple, found))
    for solution in solutions(own.puzzle, job, DEFAULT._replace(constraints=method.constraints)):
        digits = [digit for _, _, digit in solution]
        if tuple(digits) not in known:
            values = dict(zip(problem.names(), digits))
            core = _core(own, problem, values, job)
            lines = [f"{own.plugin.name} is too strong: it rules out a solution, by"]
            lines += (_shown(constraint, values) for constraint in core[:_SHOWN_CONSTRAINTS])
            if len(core) > _SHOWN_CONSTRAINTS:
                lines.append(f"  and {len(core) - _SHOWN_CONSTRAINTS} more")
            raise WrongAnswerError("\n".join(lines))


def _core(own: OwnEncoding, problem: Problem, values: dict[str, int], job: Job) -> list[Constraint]:
    """An unsat core: constraints that cannot hold with `values`, and none of which is spare."""
    selectors = {f"kakuro-smt-{n}": each for n, each in enumerate(own.stated.constraints)}
    rules = [
        *own.stated.declarations,
        *(f"(assert (= {name} {digit}))" for name, digit in values.items()),
        *(f"(declare-const {s} Bool)(assert (=> {s} {c.term}))" for s, c in selectors.items()),
    ]
    session = Session(OwnFormula(problem, "ALL", rules), job, {"core.minimize": True})
    if session.check(list(selectors)) is not None:
        raise WrongAnswerError(f"the solver missed a model of {own.plugin.name}")
    core = set(session.core())
    return [constraint for selector, constraint in selectors.items() if selector in core]


def _shown(constraint: Constraint, values: dict[str, int]) -> str:
    term = constraint.term
    if len(term) > _SHOWN_CHARACTERS:
        term = term[:_SHOWN_CHARACTERS] + "..."
    names = dict.fromkeys(name for name in re.findall(r"\w+", term) if name in values)
    digits = ", ".join(f"{name} = {values[name]}" for name in names)
    return f"  {constraint.name}: {printable(term)}" + (f", where {digits}" if digits else "")
